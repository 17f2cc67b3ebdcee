"""What a position knows of itself, and where its moves lead."""

from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from grundy import _arguments as read
from grundy import _native
from grundy._answers import Answer, Solution
from grundy._benches import RuleFiles
from grundy._call import Call
from grundy._errors import InputError, LimitError
from grundy._games import Game, Position, piles_text
from grundy._keywords import command

Part = tuple[Game, tuple[int, ...]] | str


def _part(name: str, piles: list[int], known: list[Game], rules: RuleFiles) -> Part:
    """A position that play has led to."""
    for game in known:
        if relative := game._relative_named(name):
            return relative, tuple(piles)
    rules += tuple(file for game in known for file in game._rules)
    try:
        return Game(name, rules), tuple(piles)
    except InputError:  # A compound whose parts may split is no game, but text can state it.
        return f"({name})({piles_text(piles)})"


def _games_in(position: object) -> list[Game]:
    parts = position._parts if isinstance(position, Position) else [(position,)]
    return [part[0] for part in parts if isinstance(part, tuple) and isinstance(part[0], Game)]


class Move(Answer):
    """A winning move. It replaces the part number `part` by the positions `to`."""

    part: int
    to: list[Answer]
    _start: tuple[list[Answer], list[Game], RuleFiles]

    @property
    def after(self) -> Position:
        """The sum that the move leaves."""
        parts, games, rules = self._start
        left = [*parts[: self.part], *self.to, *parts[self.part + 1 :]]
        return Position(*(_part(one.game, one.piles, games, rules) for one in left))

    def __getstate__(self) -> dict[str, object]:
        has_functions = any(game._python_games() for game in self._start[1])
        return {} if has_functions else vars(self)


def with_moves(answer: Any, call: Call, *subjects: object) -> Any:
    """Lets the winning moves of a solution be played."""
    if isinstance(answer, Solution) and "winning_moves" in answer:
        games = [game for subject in subjects for game in _games_in(subject)]
        for move in answer["winning_moves"]:
            move.__class__, move._start = Move, (answer["parts"], games, call.setup.rules)
        for game in games:
            answer._text = game._shown(answer._text)
            answer["position"] = game._shown(answer["position"])
    return answer


def _parts(natives: list[_native.Position], games: list[Game]) -> list[Part]:
    return [_part(one.game.name, one.piles, games, ()) for one in natives]


def _options(call: Call, position: Position) -> list[Position]:
    games = _games_in(position)
    natives = call.about_position(position, "position").sum
    parts = _parts(natives, games)
    found = (
        Position(*parts[:place], *_parts(option, games), *parts[place + 1 :])
        for place, native in enumerate(natives)
        for option in call.bench.native.options(native)
    )
    return list(dict.fromkeys(found))


def _values(call: Call, game: Game, *piles: ArrayLike) -> NDArray[numpy.int64]:
    if len(piles) != game.piles:
        raise InputError(f"{game.name} takes an array for each of its piles: {game.piles}")
    columns = numpy.broadcast_arrays(*map(_whole_numbers, piles))
    positions = numpy.ascontiguousarray(numpy.stack(columns, axis=-1))
    found = numpy.empty(columns[0].shape, numpy.int64)
    call.bench.native.values(
        call.in_cpp(game), positions.ctypes.data, found.ctypes.data, found.size
    )
    return found


def _whole_numbers(given: ArrayLike) -> NDArray[numpy.int64]:
    array = numpy.asarray(given)
    if array.dtype.kind not in "iu":
        numbers = [read.integer("a pile", one) for one in array.ravel().tolist()]
        array = numpy.array(numbers, dtype=object).reshape(array.shape)
    if array.size > 0 and not -(2**63) < array.min() <= array.max() < 2**63:
        raise LimitError("the piles in an array must be below 2^62; `value` takes larger ones")
    return array.astype(numpy.int64, copy=False)


options_of = command(_options, "value")
values_of = command(_values, "value")
