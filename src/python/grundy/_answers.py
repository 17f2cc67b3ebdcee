"""Answers: the records of a command, with their keys as attributes."""

import base64
import copy
import html
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, Self

from grundy._display import GAP, as_html, as_text, cell_text, shown
from grundy._documents import Claim
from grundy._errors import Error

if TYPE_CHECKING:
    from grundy._play import Move

Status = Literal["computed", "theorem", "period", "conjecture", "unknown"]
Verdict = Literal["proved", "refuted", "undetermined"]


class Answer(dict[str, Any]):
    """A dict whose keys are attributes too. It shows itself as the command would print it."""

    _text = ""

    def __getattr__(self, name: str) -> Any:
        for key in (name, name.removesuffix("_")):  # `except_`
            if key in self:
                return self[key]
        raise AttributeError(f"this answer has no '{name}', but has {', '.join(self)}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return self._text or super().__repr__()


class Solution(Answer):
    """Of `value`. What is out of reach is None, and `reason` then says why."""

    position: str
    value: int | None
    winner: Literal["first", "second"] | None
    status: Status
    parts: list[Answer]
    winning_moves: "list[Move]"
    winning_moves_complete: bool


class _Judged(Claim):
    """Without the verdict of its call, as in a slice or a copy, it is true only if its own keys
    show a success."""

    def _truth_of_contents(self) -> bool:
        signs = [("result", "ok"), ("holds", True), ("status", "proved")]
        records: Any = self if isinstance(self, list) else [self]
        return len(records) > 0 and all(
            any(record.get(key) == good for key, good in signs) for record in records
        )


class _JudgedAnswer(_Judged, Answer):
    def copy(self) -> Self:
        return copy.copy(self)


def judged(record: Answer) -> Answer:
    """One record among the verdicts of `verify` or of a family."""
    return _JudgedAnswer(record.items())


class CheckResult(_JudgedAnswer):
    """Of `check`. It is true if the statement holds on the region."""

    holds: bool | None  # None if no cell was checked
    checked: int
    skipped: int
    failures: int
    status: Status
    counterexamples: list[Answer]


class ProveResult(_JudgedAnswer):
    """Of `prove`. It is true only if the statement is proved."""

    status: Verdict
    counterexample: Answer | None
    skipped: bool | None  # Whether the proof is only for the positions of its games.
    reason: str | None


class Description(_JudgedAnswer):
    """Of `describe`. It is true only if it is proved. A notebook shows a small automaton too."""

    status: Verdict
    numeration: str
    states: int | None
    formula: str | None
    expression: str | None
    states_at_least: int
    reason: str | None

    _draw: Callable[[], bytes] | None = None

    def __getstate__(self) -> dict[str, object]:
        return {"_text": self._text, "_truth": self._truth}

    def _repr_html_(self) -> str | None:
        most_states = 24
        if self._draw is None or not 0 < (self.get("states") or 0) <= most_states:
            return None
        try:
            picture = base64.b64encode(self._draw()).decode()
        except Error:
            return None
        return (
            f"<pre>{html.escape(repr(self))}</pre>"
            f'<img alt="The automaton" src="data:image/svg+xml;base64,{picture}">'
        )


class Quotient(Answer):
    """Of `quotient`."""

    status: Literal["proved", "partial"]
    heaps: int
    order: int
    p_portion: int
    presentation: str


class Listing(Sequence[Answer]):
    """Answers with the same keys, which show themselves as a table."""

    status: Status  # of a sequence, whose terms have none of their own
    _text = ""

    def _lines(self) -> list[list[str]]:
        records = [None if place is None else self[place] for place in shown(len(self), 30)]
        keys = dict.fromkeys(
            key
            for record in records
            if record is not None
            for key, entry in record.items()
            if not isinstance(entry, list | None)
        )
        return [
            list(keys),
            *([GAP if one is None else cell_text(one.get(key)) for key in keys] for one in records),
        ]

    def _footer(self) -> str:
        count = f"{len(self)} record{'' if len(self) == 1 else 's'}"
        return f"{count}, {self.status}" if hasattr(self, "status") else count

    def __repr__(self) -> str:
        return self._text or f"{as_text(self._lines())}\n({self._footer()})".lstrip("\n")

    def _repr_html_(self) -> str | None:
        return None if self._text else as_html(self._lines(), self._footer(), set())


class Records(list[Answer], Listing):
    """A list of answers with the same keys, which `pandas.DataFrame` takes as it is."""

    errors: list[Answer]  # of a file of sums: the `line` and `error` of each line with no answer
    __repr__ = Listing.__repr__


class Verdicts(_Judged, Records):
    """Of `verify`, or of a family of claims. It is true only if every record is a success."""

    def __getitem__(self, key: Any) -> Any:
        return Verdicts(part) if isinstance(part := super().__getitem__(key), list) else part

    def copy(self) -> Self:
        return copy.copy(self)


class _Whole(Fraction):
    """An integer that pandas takes for an object."""

    def __index__(self) -> int:
        return self.numerator

    def __xor__(self, other: int) -> int:
        return self.numerator ^ operator.index(other)

    __rxor__ = __xor__

    def __repr__(self) -> str:
        return repr(self.numerator)


class _Unrounded(Answer):
    """A record in a list that pandas would round, since it makes floats of a column of integers
    with a gap. One entry of another type prevents that. So the dict itself, which is what pandas
    copies, holds an equal Fraction, and every other way in gives the int."""

    def __getitem__(self, key: str) -> Any:
        entry = super().__getitem__(key)
        return int(entry) if isinstance(entry, Fraction) else entry

    def __reduce__(self) -> tuple[Any, ...]:
        return _Unrounded, (dict(self),)

    def __repr__(self) -> str:
        return repr(dict(self.items()))

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def items(self) -> Any:
        return {key: self[key] for key in self}.items()

    def values(self) -> Any:
        return dict(self.items()).values()


def safe_from_rounding(records: list[Any]) -> None:
    """Changes the list, and the lists within it."""
    first_long: dict[str, int] = {}
    for place, record in enumerate(records):
        for key, entry in record.items() if isinstance(record, Answer) else ():
            if type(entry) is int and abs(entry) > 2**53:
                first_long.setdefault(key, place)
            elif type(entry) is list:
                safe_from_rounding(entry)
    for key, place in first_long.items():
        if any(type(record.get(key)) is not int for record in records):
            exact = _Whole(records[place][key])
            records[place] = _Unrounded(records[place], **{key: exact})
