"""Games and their positions."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from grundy import _arguments as read
from grundy import _native
from grundy._answers import Answer
from grundy._arguments import Number
from grundy._benches import Bench, RuleFiles, Rules, Setup, rule_files
from grundy._errors import InputError

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

    from grundy._functions import FunctionGame

# The Python games that text can name.
named_functions: dict[str, "FunctionGame"] = {}


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def functions_named_in(text: str) -> dict[str, "FunctionGame"]:
    words = words_in(text) if named_functions else []
    return {word: named_functions[word] for word in words if word in named_functions}


def teach(bench: Bench, functions: dict[str, "FunctionGame"]) -> None:
    for name, function in functions.items():
        bench.learn(name, function._definition(name))


def _bracketed(spelling: str) -> str:
    """So that piles can follow."""
    return spelling if re.fullmatch(r"\w+(\[[^][]*\])?", spelling) else f"({spelling})"


class Game:
    """An impartial game, spelled as on the command line. Call it with piles for a position.

    `rules` is a rule file, or its text, whose games the spelling may name. Further keywords are
    parameters: `Game("wythoff", a=2)`.

    >>> queen = grundy.Game("wythoff")
    >>> queen(3, 4) + queen(1, 2)
    wythoff(3,4) + wythoff(1,2)
    >>> grundy.Game("camel[n=5]", rules="camel[n=3] = wythoff | mirror(leap(1,n))").piles
    2
    """

    def __init__(self, spelling: str, rules: Rules | None = None, **parameters: Number) -> None:
        self._spelling = read.text("spelling", spelling).strip()
        if parameters:
            given = ",".join(f"{name}={read.number(name, one)}" for name, one in parameters.items())
            head = self._spelling
            self._spelling = f"{head[:-1]},{given}]" if head.endswith("]") else f"{head}[{given}]"
        self._rules: RuleFiles = () if rules is None else rule_files("rules", rules)
        self._functions = functions_named_in(spelling)
        self._resolved: _native.Game | None = None
        self._in_cpp()

    @property
    def name(self) -> str:
        """The canonical spelling."""
        return self._in_cpp().name

    @property
    def piles(self) -> int:
        return self._in_cpp().piles

    @property
    def symmetric(self) -> bool:
        """Whether the order of the piles is known to make no difference."""
        return self._in_cpp().symmetric

    def __call__(self, *piles: Number) -> "Position":
        return Position((self, tuple(read.within("a pile", one, 0) for one in piles)))

    def values(self, *piles: "ArrayLike", **settings: Any) -> "NDArray[numpy.int64]":
        """The values of many positions: an array for each pile, broadcast as NumPy does. One sweep
        serves them all. Piles that are no position get -1.

        >>> grundy.Game("wythoff").values([1, 3], [2, 4]).tolist()
        [0, 2]
        """
        from grundy._play import values_of

        return values_of(self, *piles, **settings)

    def __str__(self) -> str:
        """Text that stands for this very game on any workbench: f"{game}(x,y) <= x + y"."""
        if self._rules and not self._functions:
            asked = _native.Arguments([f"({self._spelling})"], {}, None, [])
            rules = _native.run(self._bench(), "games", asked, "", dict).records[0]["rules"]
            return _bracketed(rules.partition("=")[2].strip())
        exact = re.sub(r"\w+", lambda word: str(self._functions.get(word[0], word[0])), self.name)
        return _bracketed(exact)

    def __repr__(self) -> str:
        return f"Game({self.name!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_resolved": None}

    def _key(self) -> object:
        return self.name, self._rules, tuple(self._functions.values())

    def _python_games(self) -> "list[FunctionGame]":
        return list(self._functions.values())

    def _meaning_of(self, piles: tuple[int, ...]) -> tuple[Any, ...]:
        return piles

    def _shown(self, text: str) -> str:
        """The text, with this game's positions as its author knows them."""
        return text

    def _in_cpp(self) -> _native.Game:
        if self._resolved is None or self._functions:  # A function may have changed.
            self._resolved = self._resolve()
        return self._resolved

    def _resolve(self) -> _native.Game:
        return self._bench().game(self._spelling)

    def _bench(self) -> _native.Workbench:
        bench = Bench(Setup(rules=self._rules))
        teach(bench, self._functions)
        return bench.native


class Position:
    """A position, or a sum of them: `game(3, 4) + other(5) + "*3"`."""

    def __init__(self, *parts: tuple[Game, tuple[int, ...]] | str) -> None:
        self._parts = parts

    def _only_part(self) -> tuple[Game, tuple[int, ...]]:
        if len(self._parts) != 1 or isinstance(self._parts[0], str):
            raise InputError(f"{self!r} is a sum, and has no one game and piles; ask its parts")
        return self._parts[0]

    @property
    def parts(self) -> "list[Position]":
        return [Position(part) for part in self._parts]

    @property
    def game(self) -> Game:
        return self._only_part()[0]

    @property
    def piles(self) -> tuple[Any, ...]:
        return self.game._meaning_of(self._only_part()[1])

    @property
    def value(self) -> int | None:
        """None if it is out of reach, or rests on a conjecture."""
        from grundy._commands import value

        answer = value(self if self._parts else "*0", fields="value,status")
        assert isinstance(answer, Answer)
        return None if answer.status == "conjecture" else answer.value

    @property
    def options(self) -> "list[Position]":
        """What each move leaves."""
        from grundy._play import options_of

        return options_of(self)

    def __add__(self, other: "Position | str") -> "Position":
        if isinstance(other, str):
            return Position(*self._parts, read.text("a position", other))
        if isinstance(other, Position):
            return Position(*self._parts, *other._parts)
        return NotImplemented

    def __radd__(self, other: str | int) -> "Position":
        if isinstance(other, str):
            return Position(read.text("a position", other), *self._parts)
        return self if other == 0 else NotImplemented  # sum() starts at 0

    def _spelled(self, spelling: Callable[[Game], str]) -> str:
        return " + ".join(
            part if isinstance(part, str) else f"{spelling(part[0])}({piles_text(part[1])})"
            for part in self._parts
        )

    def __repr__(self) -> str:
        text = self._spelled(lambda game: _bracketed(game.name))
        for game in {part[0] for part in self._parts if not isinstance(part, str)}:
            text = game._shown(text)
        return text

    def __str__(self) -> str:
        return self._spelled(str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._parts == other._parts

    def __hash__(self) -> int:
        return hash(self._parts)


def piles_text(piles: Iterable[int]) -> str:
    return ",".join(map(_native.decimal, piles))
