"""A type checker sees the type that each call gives."""

import subprocess
import sys
from pathlib import Path

import grundy

CALLS = {
    "check('x < 9', size=2)": "CheckResult",
    "check('x < a', size=2, for_={'a': [1, 2]})": "Verdicts",
    "compute('nim', size=2)": "Answer",
    "describe('nim')": "Description",
    "describe('nim', format='png')": "Bytes",
    "games('nim')": "Records",
    "options('*2')": "Records",
    "period('kayles')": "Records",
    "period('kayles', explain=True)": "Text",
    "plot('heatmap', 'nim', size=2, dpi=50)": "Bytes",
    "plot('heatmap', 'nim', size=2, format='svg')": "Text",
    "positions('nim', value=0, count=2)": "Records",
    "prove('x >= 0')": "ProveResult",
    "quotient('octal[0.75]')": "Quotient",
    "sequence('kayles', count=2)": "Terms",
    "sequence('kayles', count=2, fields='n')": "Records",
    "sequence('kayles', count=2, genus=True)": "Records",
    "sql('SELECT 1')": "Records",
    "stats('nim', size=2)": "Answer",
    "table('nim', size=2)": "Table",
    "table('nim', size=2, format='latex')": "Text",
    "table('nim', size=2, format='npy')": "Bytes",
    "table('nim', size=2, stream=True)": "Rows",
    "table('wythoff[a=a]', size=2, for_={'a': [1, 2]})": "Records",
    "tables()": "Records",
    "value('*2')": "Solution",
    "value('*2').winning_moves[0]": "Move",
    "value('*2').winning_moves[0].after": "Position",
    "value(file='sums.txt')": "Records",
    "verify('nim', size=2)": "Verdicts",
    "Workbench().table('nim', size=2)": "Table",
    "Workbench().table('nim', size=2, stream=True)": "Rows",
}


def test_each_call_gives_its_type():
    Path("sums.txt").write_text("*2\n")
    for call, name in CALLS.items():
        assert type(eval(f"grundy.{call}")) is getattr(grundy, name), call


def test_mypy_sees_those_types():
    lines = [f"assert_type(grundy.{call}, grundy.{name})" for call, name in CALLS.items()]
    Path("use.py").write_text(
        "\n".join(["from typing import assert_type", "import grundy", *lines])
    )
    ran = subprocess.run([sys.executable, "-m", "mypy", "use.py"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
