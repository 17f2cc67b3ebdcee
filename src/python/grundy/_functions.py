"""Games that are Python functions."""

import functools
import inspect
import itertools
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypedDict, Unpack, overload

from grundy import _arguments as read
from grundy import _native
from grundy._benches import Bench, Setup
from grundy._errors import ArgumentError, InputError
from grundy._games import Game, named_functions
from grundy._progress import log

Moves = Callable[..., Iterable[Any]]


class Play(TypedDict, total=False):
    """The keywords of `game`."""

    name: str
    piles: int
    symmetric: bool
    domain: Callable[..., object] | None
    misere: bool
    pass_: bool
    block: int
    fingerprint: str | None
    positions: Literal["piles", "any"]


@functools.cache
def _is_free(name: str) -> bool:
    bench = Bench(Setup()).native
    if name in bench.game_names() + _native.function_names():
        return False
    try:
        bench.add_rules(f"{name} = nim", "")
    except InputError:  # It is a word of the language.
        return False
    return True


def _piles_of(function: Moves) -> int:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:
        parameters = []
    piles = sum(
        one.kind <= one.POSITIONAL_OR_KEYWORD and one.default is one.empty for one in parameters
    )
    if piles == 0 or any(one.kind == one.VAR_POSITIONAL for one in parameters):
        raise InputError("the function does not show how many piles it takes; add piles=N")
    return piles


class FunctionGame(Game):
    """What `game` makes."""

    _rules = ()

    def __init__(self, function: Moves, play: Play) -> None:
        domain = play.get("domain")
        for name, given in [("game", function), ("domain", domain or function)]:
            if not callable(given):
                read.mistyped(name, "a function of the piles", given)
        if unknown := sorted(play.keys() - Play.__annotations__.keys()):
            raise ArgumentError(f"game has no keyword '{unknown[0]}'")
        typed = read.text("name", play.get("name", getattr(function, "__name__", "game")))
        stem = re.sub(r"[^a-z0-9]+", "_", typed.lower()).lstrip("_0123456789").rstrip("_") or "game"
        self._is_renamed = not _is_free(stem)
        self._stem = f"my_{stem}" if self._is_renamed else stem
        self.__wrapped__ = function
        self._domain = domain
        piles = play["piles"] if "piles" in play else _piles_of(function)
        self._piles = read.within("piles", piles, 1, _native.MAX_PILES)
        self._symmetric = read.flag("symmetric", play.get("symmetric", False))
        self._misere = read.flag("misere", play.get("misere", False))
        self._pass = read.flag("pass_", play.get("pass_", False))
        self._block = read.within("block", play.get("block", 0), 0, 10**6)
        self._fingerprint = read.text("fingerprint", play.get("fingerprint") or "")
        self._made: dict[str, _native.GameDefinition] = {}  # by name

    @property
    def name(self) -> str:
        """That of its function, until a later game takes that name over."""
        return self._stem if named_functions.setdefault(self._stem, self) == self else str(self)

    def __str__(self) -> str:
        """A name that no other game ever gets, since no stem has two underscores in a row."""
        names = (f"{self._stem}__{number}" for number in itertools.count(1))
        return next(name for name in names if named_functions.setdefault(name, self) == self)

    @property
    def piles(self) -> int:
        return self._piles

    @property
    def symmetric(self) -> bool:
        return self._symmetric and self._piles > 1

    def __reduce__(self) -> tuple[Any, ...]:
        function = self.__wrapped__
        # Pickle looks a function up by its name, which a decorator has given to the game.
        if inspect.isfunction(function):
            holder = getattr(sys.modules.get(function.__module__), function.__qualname__, None)
            if isinstance(holder, FunctionGame) and holder.__wrapped__ is function:
                function.__qualname__ += ".__wrapped__"
        state: dict[str, Any] = vars(self) | {"_made": {}}
        return object.__new__, (FunctionGame,), state

    def _key(self) -> object:
        play = self._piles, self._symmetric, self._misere, self._pass, self._block
        return self.__wrapped__, self._domain, play, self._fingerprint

    def _python_games(self) -> "list[FunctionGame]":
        return [self]

    def _after_pass(self) -> Game:
        passed = object.__new__(type(self))
        vars(passed).update(vars(self), _pass=False, _made={})
        return passed

    def _definition(self, name: str) -> _native.GameDefinition:
        if name not in self._made:
            self._made[name] = _native.GameDefinition(
                name,
                self._piles,
                self._symmetric,
                self.__wrapped__,
                self._fingerprint,
                self._domain,
                self._misere,
                self._pass,
                self._block,
            )
        return self._made[name]

    def _in_cpp(self) -> _native.Game:
        return _native.Game(self._definition(self.name))


@overload
def game(function: Moves, /, **play: Unpack[Play]) -> Game: ...
@overload
def game(**play: Unpack[Play]) -> Callable[[Moves], Game]: ...
def game(function: Moves | None = None, /, **play: Unpack[Play]) -> Game | Callable[[Moves], Game]:
    """Makes a game of a function that takes the piles and yields the options.

    An option is a tuple of piles; with one pile, a number will do. A move that splits yields a list
    of them. Sums and statements can then name the game.

    >>> @grundy.game
    ... def take_or_split(n):
    ...     yield from range(n)
    ...     for part in range(1, n // 2 + 1):
    ...         yield [(part,), (n - part,)]
    >>> grundy.table(take_or_split, size=9).tolist()
    [0, 1, 2, 4, 3, 5, 6, 8, 7]
    >>> grundy.value("take_or_split(3) + *4").winner
    'second'

    The keywords are `name`; `piles`, for a function of *piles; `symmetric`, if their order makes no
    difference; `domain`, a function that says which piles are positions; and `misere`, `pass_` and
    `block`, as in a spelling. With `positions="any"` the function takes one hashable position of
    any type, and yields such positions, or lists of them.

    Its values last for one call, since a function may depend on anything. To keep them, and to
    store them, give a `fingerprint`: text that stands for these very moves, such as
    "take or split, version 1". Change it whenever they change.
    """
    if function is None:
        return lambda later: game(later, **play)
    from grundy._any_positions import AnyPositionsGame

    kinds = {"piles": FunctionGame, "any": AnyPositionsGame}
    if (kind := kinds.get(read.text("positions", play.get("positions", "piles")))) is None:
        read.mistyped("positions", "'piles' or 'any'", play["positions"])
    made = kind(function, play)
    named_functions[made._stem] = made
    if made._is_renamed:
        taken = made._stem.removeprefix("my_")
        log.warning("grundy: the name %s is taken, so text must call this game my_%s", taken, taken)
    return made
