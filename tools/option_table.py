"""The manual's table of which command takes which option, from what the program's help says.

Usage: option_table.py PROGRAM    It rewrites the table in docs/commands.md.
"""

import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs/commands.md"


def _help(program: str | Path, *words: str) -> str:
    return subprocess.check_output([program, *words, "--help"], encoding="utf-8")


def page_with_table(program: str | Path) -> str:
    takers: dict[str, list[str]] = {}
    for name in re.findall(r"^  ([a-z]+)  ", _help(program), re.MULTILINE):
        own = _help(program, name).partition("Options of every command")[0]
        for option in re.findall(r"^  (?:-\w, )?(--[a-z-]+)", own, re.MULTILINE):
            takers.setdefault(option, []).append(name)
    everyone = {name for names in takers.values() for name in names}
    groups: dict[str, list[str]] = {}
    for option, names in sorted(takers.items(), key=lambda item: (-len(item[1]), item[1], item[0])):
        others = ", ".join(sorted(everyone - set(names)))
        is_common = 2 * len(names) > len(everyone)
        cell = ", ".join(names) if not is_common else f"All but {others}" if others else "All"
        groups.setdefault(cell, []).append(f"`{option}`")
    rows = "".join(f"| {' '.join(options)} | {names} |\n" for names, options in groups.items())
    head = "| Options | Commands |\n|---|---|\n"
    return re.sub(re.escape(head) + r"(\|.*\n)*", head + rows, PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    PAGE.write_text(page_with_table(sys.argv[1]), encoding="utf-8")
