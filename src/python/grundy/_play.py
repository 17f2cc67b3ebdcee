"""What a position knows of itself, and where its moves lead."""

from itertools import chain
from typing import TypeVar

import numpy
from numpy.typing import ArrayLike, NDArray

from grundy import _arguments as read
from grundy import _native
from grundy._answers import Answer, Solution
from grundy._call import Call
from grundy._errors import InputError, LimitError
from grundy._games import Game, Position
from grundy._keywords import command
from grundy._origins import Origin, Part

Found = TypeVar("Found")


class Move(Answer):
    """A winning move. It replaces the part number `part` by the positions `to`."""

    part: int
    to: list[Answer]
    _start: list[tuple[Answer, Origin]] | None = None

    @property
    def after(self) -> Position:
        """The sum that the move leaves."""
        if self._start is None:
            raise InputError("a copy of a move has no Python game; ask the original for `after`")
        left = list(self._start)
        left[self.part : self.part + 1] = [(one, left[self.part][1]) for one in self.to]
        return Position(*(part for one, its in left for part in its.parts(one.game, one.piles)))

    def __getstate__(self) -> dict[str, object]:
        """Without Python games, since not every function can be pickled."""
        return {} if any(its.functions for _, its in self._start or ()) else vars(self)


def _origins(call: Call, stated: list[object]) -> list[Origin]:
    distinct = {id(one): one for one in stated}
    made = {key: Origin(one, call.setup.rules) for key, one in distinct.items()}
    return [made[id(one)] for one in stated]


def with_moves(answer: Found, call: Call, subject: object) -> Found:
    """Lets a solution's winning moves be played. `subject` is the sum, or the game of its piles."""
    if isinstance(answer, Solution) and "winning_moves" in answer:
        stated = call.stated or [subject] * len(answer.parts)
        start = list(zip(answer.parts, _origins(call, stated), strict=True))
        for move in answer.winning_moves:
            move.__class__, move._start = Move, start
        for game in {id(one): one for one in stated if isinstance(one, Game)}.values():
            answer._text = game._shown(answer._text)
            answer["position"] = game._shown(answer["position"])
    return answer


def _options(call: Call, position: Position) -> list[Position]:
    def parts_of(natives: list[_native.Position], origin: Origin) -> list[Part]:
        return [part for one in natives for part in origin.parts(one.game.name, one.piles)]

    natives = call.about_position(position, "position").sum
    start = list(zip(natives, _origins(call, call.stated), strict=True))
    parts = [parts_of([native], origin) for native, origin in start]
    found = (
        Position(*chain(*parts[:place], parts_of(option, origin), *parts[place + 1 :]))
        for place, (native, origin) in enumerate(start)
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
