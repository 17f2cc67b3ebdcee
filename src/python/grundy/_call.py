"""One call of a command: its workbench, what it is about, and the answer to it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeVar, cast

from grundy import _arguments as read
from grundy import _native
from grundy._answers import Answer, Records, Status, Verdicts, judged, safe_from_rounding
from grundy._arguments import Options
from grundy._benches import Bench, Loan, Pool, Setup
from grundy._documents import Bytes, Text, document
from grundy._errors import Error
from grundy._functions import FunctionGame
from grundy._games import Game, Position, piles_text
from grundy._progress import log

GameLike = Game | str | Callable[..., Iterable[Any]]
# What a keyword such as `for_`, `format` or `output` may make of an answer.
Otherwise = Records | Text | Bytes | None
Usual = TypeVar("Usual", bound=Answer | Records)

_FOUND_FALSE = 1  # an exit code


class Call:
    has_python_games = False
    typed = ""

    def __init__(self, name: str, options: Options, pool: Pool, setup: Setup, bench: Bench) -> None:
        self.name = name
        self.options = options
        self.pool = pool
        self.setup = setup
        self.bench = bench
        self.is_written = "format" in options or "output" in options
        self.operands: list[str] = []
        self._game: _native.Game | None = None
        self.sum: list[_native.Position] = []
        self.stated: list[object] = []  # for each part of the sum: its game, or its text
        self._games: dict[int, _native.Game] = {}  # by id, so that the parts of a sum share values

    def has(self, option: str) -> bool:
        return option in self.options

    def only(self, *options: str) -> Options:
        return {option: self.options[option] for option in options if self.has(option)}

    # What it is about. Text stays text, since it may name the parameter of a family.

    def about(self, text: object, name: str) -> Self:
        if text is not None:
            self.operands.append(read.text(name, text))
        return self

    def about_game(self, game: object) -> Self:
        if game is None or isinstance(game, str):
            return self.about(game, "game")
        self._game = self.in_cpp(game)
        return self

    def about_position(self, position: object, name: str) -> Self:
        if position is None or isinstance(position, str):
            return self.about(position, name)
        if not isinstance(position, Position):
            read.mistyped(name, "a sum such as 'wythoff(3,4) + *3', or game(3, 4)", position)
        for part in position._parts:
            if isinstance(part, str):
                self.sum += self.bench.native.sum(part, None)
            else:
                self._add_part(self.in_cpp(part[0]), part[1])
            stated = part if isinstance(part, str) else part[0]
            self.stated += [stated] * (len(self.sum) - len(self.stated))
        return self

    def about_piles(self, game: object, piles: Sequence[object]) -> None:
        if not self.has("for") and piles:
            played = self.in_cpp(game)
            return self._add_part(played, [read.within("a pile", pile, 0) for pile in piles])
        self.operands = [", ".join(read.number("a pile", pile) for pile in piles)] if piles else []
        if isinstance(game, str):
            self.options["game"] = [read.text("game", game)]
        else:
            self._game = self.in_cpp(game)

    def _add_part(self, game: _native.Game, piles: Sequence[int]) -> None:
        if len(piles) == game.piles:
            self.sum.append(_native.Position(game, piles))
        else:  # Nim takes any number.
            self.sum += self.bench.native.sum(piles_text(piles), game)

    def in_cpp(self, game: object) -> _native.Game:
        if isinstance(game, str):
            return self.bench.native.game(read.text("game", game))
        if isinstance(game, Game):
            self._games[id(game)] = self._games.get(id(game)) or game._in_cpp()
            return self._games[id(game)]
        if not callable(game):
            read.mistyped("game", "a Game, or a spelling such as 'wythoff'", game)
        return FunctionGame(game, {})._in_cpp()

    # Its answer.

    def arguments(self, options: Options) -> _native.Arguments:
        return _native.Arguments(self.operands, options, self._game, self.sum)

    def run(self, options: Options) -> _native.Result:
        return _native.run(
            self.bench.native, self.name, self.arguments(options), self.typed, Answer
        )

    def for_later(self, options: Options) -> Callable[[], bytes]:
        """What the command writes with these options, at any later time. It keeps no workbench."""
        name, arguments = self.name, self.arguments(options)
        pool, setup = self.pool, self.setup._replace(quiet=True)

        def written() -> bytes:
            with Loan(pool, setup) as bench:
                return _native.run(bench.native, name, arguments, "", Answer).written

        return written

    def answer(self, kind: type[Usual]) -> Usual | Otherwise:
        return self._answer(kind, self.run(self.options))

    def verdict(self, kind: type[Usual]) -> Usual | Verdicts | Text | Bytes:
        """The answer to a claim, which is true only if the claim held."""
        result = self.run(self.options)
        answer: Any = self._answer(kind, result)
        if answer is None or isinstance(answer, Records):
            records = Verdicts(judged(record) for record in answer or ())
            vars(records).update(vars(answer or records))
            answer = records
        answer._truth = result.exit == 0
        return cast("Usual | Verdicts | Text | Bytes", answer)

    def _answer(self, kind: type[Usual], result: _native.Result) -> Usual | Otherwise:
        if result.fault and result.exit == _FOUND_FALSE:
            raise Error(result.fault)
        if result.fault:
            self.bench.listener.note(result.fault)
        for line, error in result.bad_lines:
            log.warning("grundy: %s, line %d: %s", self.options["file"][0], line, error)
        records, written = result.records, result.written
        if self.has("output") or self.has("remove"):
            if not written:  # It was not held.
                return None
        elif self.is_written or result.format != "json":
            return document(written, result.format)

        if result.has_long_integers:
            safe_from_rounding(records)
        answer: Answer | Records
        if issubclass(kind, Answer) and not self.has("for"):
            answer = kind(records[0])
            if result.fault:
                answer["reason"] = result.fault
        else:
            answer = Records(records)
            if result.status:
                answer.status = cast(Status, result.status)
            if self.has("file"):
                answer.errors = [Answer(line=line, error=error) for line, error in result.bad_lines]
        answer._text = written.decode(errors="replace").rstrip("\n")
        return cast("Usual | Records", answer)
