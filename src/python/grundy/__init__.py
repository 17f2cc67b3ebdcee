"""Sprague-Grundy values, tables, periods and proofs for impartial games.

Each command of the program `grundy` is a function here. Its options are keywords, and the keys of
its JSON are attributes of the answer.

>>> import grundy
>>> grundy.value("wythoff(3,4) + *3").winner
'first'
>>> grundy.period("wythoff", rows=5)[0].period
24
"""

from grundy import _native
from grundy._answers import (
    Answer,
    CheckResult,
    Description,
    ProveResult,
    Quotient,
    Records,
    Solution,
    Verdicts,
)
from grundy._commands import (
    check,
    compute,
    describe,
    games,
    merge,
    options,
    period,
    plot,
    positions,
    prove,
    quotient,
    sequence,
    sql,
    stats,
    table,
    tables,
    value,
    verify,
)
from grundy._documents import Bytes, Text
from grundy._errors import Error, FileError, InputError, LimitError
from grundy._functions import game
from grundy._games import Game, Position
from grundy._play import Move
from grundy._rows import Rows
from grundy._table import Table
from grundy._terms import Terms
from grundy._workbench import Workbench

__version__: str = _native.version()
__all__ = [
    "Answer",
    "Bytes",
    "CheckResult",
    "Description",
    "Error",
    "FileError",
    "Game",
    "InputError",
    "LimitError",
    "Move",
    "Position",
    "ProveResult",
    "Quotient",
    "Records",
    "Rows",
    "Solution",
    "Table",
    "Terms",
    "Text",
    "Verdicts",
    "Workbench",
    "check",
    "compute",
    "describe",
    "game",
    "games",
    "merge",
    "options",
    "period",
    "plot",
    "positions",
    "prove",
    "quotient",
    "sequence",
    "sql",
    "stats",
    "table",
    "tables",
    "value",
    "verify",
]

# Tracebacks and pickles then name no private module.
for _name in __all__:
    globals()[_name].__module__ = __name__
