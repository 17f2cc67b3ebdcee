"""The answer of `sequence`."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Self, cast, overload

import numpy

from grundy._answers import Answer, Listing, Status
from grundy._call import Call
from grundy._table import Array


class Terms(Listing):
    """The terms of a sequence, each an answer with its `n` and its `value`. They are held as an
    array, which `numpy.asarray` gives. `list` and `pandas.DataFrame` give the answers."""

    def __init__(self, indices: range | Array, values: Array, status: Status) -> None:
        self._indices, self._values, self.status = indices, values, status

    def __len__(self) -> int:
        return len(self._values)

    @overload
    def __getitem__(self, place: int) -> Answer: ...
    @overload
    def __getitem__(self, place: slice) -> Self: ...
    def __getitem__(self, place: int | slice) -> Answer | Self:
        if isinstance(place, slice):
            return type(self)(self._indices[place], self._values[place], self.status)
        return Answer(n=int(self._indices[place]), value=int(self._values[place]))

    def __iter__(self) -> Iterator[Answer]:
        terms = zip(self._indices, self._values, strict=True)
        return (Answer(n=int(n), value=int(value)) for n, value in terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """Without a copy it is read-only, so that the terms stay what their status says."""
        if copy:
            return numpy.array(self._values, dtype)
        values = self._values.view()
        values.flags.writeable = False
        return numpy.asarray(values, dtype)


def terms_of(call: Call) -> Terms:
    made: list[Array] = []

    def allocate(count: int) -> int:
        made.append(numpy.empty(count, numpy.int64))
        return made[0].ctypes.data

    runs, status = call.bench.native.fill_sequence(call.arguments(call.options), allocate)
    spans = [range(first, first + length) for first, length in runs]
    indices = (
        spans[0] if len(spans) == 1 else numpy.fromiter(chain.from_iterable(spans), numpy.int64)
    )
    return Terms(indices, made[0][: len(indices)], cast(Status, status))
