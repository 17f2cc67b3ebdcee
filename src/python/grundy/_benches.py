"""The C++ workbenches behind the package.

One serves a single call at a time, so each call borrows one from a Pool. A call from another thread
or from within a Python game gets a second one, and no call ever waits for another.
"""

import atexit
import os
import threading
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from grundy import _arguments as read
from grundy import _native
from grundy._arguments import Path
from grundy._errors import InputError
from grundy._progress import Listener


@dataclass(frozen=True)
class RuleFile:
    text: str
    origin: str
    path: str = ""  # if it was read from a file: where that is, whatever the current folder

    def as_it_is_now(self) -> "RuleFile":
        if not os.path.isfile(self.path):
            return self
        return RuleFile(_native.read_text_file(self.path), self.origin, self.path)


Rules = Path | Iterable[Path | RuleFile]
RuleFiles = tuple[RuleFile, ...]


# The keywords of every function, and of Workbench.
SETTINGS = {option.keyword: option for option in _native.setting_options()}
_OF_THE_WORKBENCH = {name: one for name, one in SETTINGS.items() if name not in ("rules", "quiet")}


def rule_files(name: str, given: object) -> RuleFiles:
    """Each is a path, or else the text of a rule file."""
    files = []
    for one in read.one_or_many(given):
        if isinstance(one, RuleFile):
            files.append(one)
        elif isinstance(one, str) and "=" in read.text(name, one) and not os.path.exists(one):
            files.append(RuleFile(one, name))
        else:
            path = read.path(name, one)
            files.append(RuleFile(_native.read_text_file(path), path, os.path.abspath(path)))
    return tuple(files)


class Setup(NamedTuple):
    """Settings, as text."""

    options: tuple[tuple[str, str], ...] = ()
    rules: RuleFiles = ()
    quiet: bool = False

    def with_rules_reread(self) -> "Setup":
        return self._replace(rules=tuple(file.as_it_is_now() for file in self.rules))

    def with_default(self, option: str, text: str) -> "Setup":
        return self._replace(options=tuple(sorted(({option: text} | dict(self.options)).items())))

    def changed_by(self, given: Mapping[str, object]) -> "Setup":
        changed = {name: texts[0] for name, texts in read.options(_OF_THE_WORKBENCH, given).items()}
        rules, quiet = given.get("rules"), given.get("quiet")
        options = self.options
        if given.get("gpu") is False:
            options = tuple(one for one in options if one[0] != "gpu")
        return Setup(
            tuple(sorted((dict(options) | changed).items())) if changed else options,
            self.rules if rules is None else self.rules + rule_files("rules", rules),
            self.quiet if quiet is None else read.flag("quiet", quiet),
        )


class Bench:
    """A C++ workbench, and the Python games that it knows by name."""

    def __init__(self, setup: Setup) -> None:
        self.listener = Listener()
        options = {name: [text] for name, text in setup.options}
        self.native = _native.Workbench(self.listener, _native.Arguments([], options, None, []))
        for file in setup.rules:
            self.native.add_rules(file.text, file.origin)
        self._has_rules = bool(setup.rules)
        self._known: dict[str, _native.GameDefinition] = {}

    def learn(self, name: str, definition: _native.GameDefinition) -> None:
        if self._known.get(name) is definition:
            return
        if self._has_rules and name not in self._known and name in self.native.game_names():
            raise InputError(f"{name} names both a Python game and one of the rules; rename one")
        self.native.add_game(definition)
        self._known[name] = definition


_busy: dict[Bench, threading.Thread] = {}
_is_exiting = False


class Pool:
    """The last few workbenches that were used, with what they have computed."""

    MOST_KEPT = 4

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.idle: dict[object, Bench] = {}


class Loan:
    """`with Loan(pool, setup) as bench`. Unless `is_kept`, the workbench serves just this loan."""

    def __init__(self, pool: Pool, setup: Setup, is_kept: bool = True) -> None:
        self._idle = pool.idle if is_kept else {}
        # SQLite's connections must not cross a fork.
        self._key = os.getpid(), os.environ.get("GRUNDY_DB"), setup.options, setup.rules
        kept = self._idle.pop(self._key, None)
        self._bench = kept or Bench(setup)
        self._bench.listener.quiet, self._bench.listener.stop = setup.quiet, None

    def __enter__(self) -> Bench:
        thread = threading.current_thread()
        if _is_exiting and thread is not threading.main_thread():
            raise SystemExit
        _busy[self._bench] = thread
        return self._bench

    def __exit__(self, *_: object) -> None:
        del _busy[self._bench]
        self._bench.listener.end_call()
        self._idle[self._key] = self._bench
        for oldest in list(self._idle)[: -Pool.MOST_KEPT]:
            self._idle.pop(oldest, None)


@atexit.register
def _stop_other_threads() -> None:
    """Python would end a daemon thread in the middle of C++, and that aborts the process."""
    global _is_exiting
    _is_exiting = True
    for bench, thread in list(_busy.items()):
        while bench in _busy and thread.is_alive() and thread is not threading.current_thread():
            bench.listener.stop = bench.listener.stop or threading.Event()
            bench.listener.stop.set()
            time.sleep(0.01)
