"""The commands. Each function has its operands and its answer here; its keywords are the options
in the table of commands, which the compiled module holds. The first type of an answer is the usual
one. tools/manual/write_stub.py tells type checkers which keywords give the others."""

from collections.abc import Iterable
from typing import Literal

from grundy import _arguments as read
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
from grundy._arguments import Number, Path
from grundy._arrays import table_as_array
from grundy._call import Call, GameLike, Otherwise
from grundy._documents import Bytes, Text
from grundy._errors import InputError
from grundy._games import Game, Position, functions_named_in, teach
from grundy._keywords import command
from grundy._play import with_moves
from grundy._rows import Rows
from grundy._table import Table
from grundy._terms import Terms, terms_of

Kind = Literal["heatmap", "positions", "ratio", "distance", "row", "periods", "tiling", "tree"]


@command
def games(call: Call, game: Game | str | None = None) -> Records | Otherwise:
    """Lists the games, or gives the exact rules of one.

    >>> grundy.games("maharaja")[0].piles
    2
    """
    if isinstance(game, Game):
        game = str(game)
        teach(call.bench, functions_named_in(game))
    return call.about(game, "game").answer(Records)


@command
def value(
    call: Call,
    position: Position | GameLike | Number | None = None,
    *piles: Number,
    game: GameLike | None = None,
) -> Solution | Otherwise:
    """The value of a position or a sum, its winner, and every winning move.

    >>> answer = grundy.value("wythoff(3,4) + *3")
    >>> answer.value, answer.winner, answer.status
    (1, 'first', 'theorem')
    >>> answer.winning_moves[0].to
    [{'game': 'wythoff', 'piles': [2, 4]}]
    >>> grundy.value("wythoff", 4, 10**18).value
    1000000000000000003

    With `file` it gives Records, one for each line. A line has a sum or, with `game`, piles.
    `explain` says why each part is won or lost. `remoteness` gives the length of best play.
    """
    if game is not None:
        call.about_piles(game, piles if position is None else (position, *piles))
    elif piles:
        call.about_piles(position, piles)
    else:
        call.about_position(position, "position")
    if call.has("file"):
        return call.answer(Records)
    return with_moves(call.answer(Solution), call, position if game is None else game)


@command
def options(call: Call, position: Position | GameLike, *piles: Number) -> Records | Otherwise:
    """Every option of a position or a sum, with its value and whether the move to it wins.

    >>> [(one.option, one.value) for one in grundy.options("wythoff(1,1)")]
    [('wythoff(0,0)', 0), ('wythoff(0,1)', 1), ('wythoff(1,0)', 1)]
    """
    if piles:
        call.about_piles(position, piles)
    else:
        call.about_position(position, "position")
    return call.answer(Records)


@command
def table(
    call: Call, game: GameLike | None = None, *, stream: bool = False
) -> Table | Rows | Otherwise:
    """A region of a game's table, as an array in which the first pile numbers the rows.

    >>> values = grundy.table("wythoff", rows=range(3), columns=range(6))
    >>> values
    x\\y  0  1  2  3  4  5
      0  0  1  2  3  4  5
      1  1  2  0  4  5  3
      2  2  0  1  5  3  4
    (wythoff, computed)
    >>> int(values[1, 3]), values.status
    (4, 'computed')

    With `stream` it gives Rows, and holds the table only if the game is a Python function:

    >>> sum(int(row.sum()) for x, row in grundy.table("wythoff", size=1000, stream=True))
    623349351
    """
    call.about_game(game)
    if not (call.is_written or call.has("for")):
        return table_as_array(call, read.flag("stream", stream))
    if read.flag("stream", stream):
        raise InputError("leave out stream: the table is written")
    return call.answer(Records)


@command
def sequence(call: Call, game: GameLike | None = None) -> Terms | Otherwise:
    """Terms of a row, a column, a diagonal or the antidiagonals, or a one-pile game's values.

    >>> [term.value for term in grundy.sequence("wythoff", diagonal=0, count=8)]
    [0, 2, 1, 6, 7, 8, 3, 5]
    >>> grundy.sequence("kayles", from_=10**18, count=12).status
    'period'
    """
    call.about_game(game)
    if call.is_written or call.only("for", "fields", "genus", "transpose"):
        return call.answer(Records)
    return terms_of(call)


@command
def stats(call: Call, game: GameLike | None = None) -> Answer | Otherwise:
    """The `cells`, `p_positions`, `max` and `sum` of a region, which may be larger than memory.

    >>> grundy.stats("wythoff", size=1000).sum
    623349351
    """
    return call.about_game(game).answer(Answer)


@command
def positions(call: Call, game: GameLike) -> Records | Otherwise:
    """The positions of one value: the first `count`, the `nth`, or those of a region.

    >>> [(p.x, p.y) for p in grundy.positions("wythoff", value=0, count=5)]
    [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)]
    >>> grundy.positions("wythoff", value=0, nth=10**30)[0].x
    1618033988749894848204586834365

    `with_` adds any of the columns difference, ratio, zeckendorf and offset. `fit` gives the
    least-squares line in place of the positions.
    """
    return call.about_game(game).answer(Records)


@command
def period(call: Call, game: GameLike | Iterable[Number] | None = None) -> Records | Otherwise:
    """The least preperiod, period and shift of each line. Only a `proved` one is a fact.

    >>> grundy.period("wythoff", rows=range(3, 6))
    axis  line  preperiod  period  shift  status  checked_to
     row     3          8       6      6  proved          23
     row     4          9      12     12  proved          33
     row     5         27      24     24  proved          66
    (3 records)

    `explain` gives text about one line. If `recheck` rejects a period, it raises Error. In place of
    a game it takes your own terms:

    >>> grundy.period([5] + [1, 2, 4] * 30)[0].period
    3
    """
    if isinstance(game, Iterable) and not isinstance(game, str):
        call.options["terms"] = [read.terms("game", game)]
        return call.answer(Records)
    return call.about_game(game).answer(Records)


@command
def quotient(call: Call, game: GameLike) -> Quotient | Otherwise:
    """The misère quotient of a one-pile game: for all heaps, or for those up to `heaps`.

    >>> found = grundy.quotient("octal[0.75]")
    >>> found.status, found.order, found.p_portion
    ('proved', 8, 2)
    """
    return call.about_game(game).answer(Quotient)


@command
def check(call: Call, statement: str) -> CheckResult | Verdicts | Text | Bytes:
    """Tests a statement on every cell of a region, and keeps `count` counterexamples.

    >>> grundy.check("grossman(x,y) == abs(x*x - y*y) // (x*y)", size=100).holds
    True
    >>> grundy.check("wythoff(x,y) < 3", size=10).counterexamples[0]
    {'x': 0, 'y': 3, 'left': 3, 'right': 3}
    """
    return call.about(statement, "statement").verdict(CheckResult)


@command
def describe(call: Call, game: GameLike) -> Description | Verdicts | Text | Bytes:
    """Finds the pattern of one value, and proves it for all piles.

    >>> found = grundy.describe("wythoff[a=2]")
    >>> found.status, found.formula
    ('proved', '(⌊n√2⌋, ⌊n√2⌋ + 2n) for n ≥ 0')

    The format `latex` gives a theorem, and `png`, `svg`, `pdf` and `dot` give the automaton.
    """
    found = call.about_game(game).verdict(Description)
    if isinstance(found, Description):
        same = call.only("value", "numeration", "at", "measure")
        found._draw = call.for_later(same | {"format": ["svg"], "no-title": [""]})
    return found


@command
def prove(call: Call, statement: str) -> ProveResult | Verdicts | Text | Bytes:
    """Decides a linear statement of `check` for all piles.

    >>> grundy.prove("(r_wythoff(x,y) == 0) == (wythoff(x,y) == 0)").status
    'proved'
    >>> grundy.prove("(maharaja(x,y) == 0) == (wythoff(x,y) == 0)").counterexample
    {'x': 1, 'y': 2}
    """
    return call.about(statement, "statement").verdict(ProveResult)


@command
def plot(call: Call, kind: Kind, game: GameLike | Position | None = None) -> Bytes | Otherwise:
    """Draws a figure of a game; `tiling` and `tree` take a position in its place.

    It gives a PNG that a notebook shows, unless `format` or `output` asks for something else.

    >>> figure = grundy.plot("heatmap", "wythoff", size=256)
    >>> grundy.plot("tree", "euclid(7,3)", output="tree.pdf")
    """
    call.about(kind, "kind")
    call.about_position(game, "game") if kind in ("tiling", "tree") else call.about_game(game)
    figure = call.answer(Records)
    if isinstance(figure, Bytes) and call.has("dpi"):
        figure._dpi = read.real_of(call.options["dpi"][0])
    return figure


@command
def compute(call: Call, game: GameLike) -> Answer | Otherwise:
    """Stores a region of a game's table, and counts the tiles that were `written` and `kept`.

    >>> grundy.compute("wythoff", size=100, db="mine.db")
    mine.db holds rows 0..99, columns 0..99 of wythoff: 3 tiles written, 0 kept
    """
    return call.about_game(game).answer(Answer)


@command
def merge(call: Call, *stores: Path | Iterable[Path]) -> Records | Otherwise:
    """Adds the tables and periods of other stores to this one: all, or nothing.

    >>> _ = grundy.compute("euclid", size=50, db="part.db")
    >>> grundy.merge("part.db", db="all.db")[0].tiles_added
    1
    """
    call.operands = [read.path("stores", path) for one in stores for path in read.one_or_many(one)]
    return call.answer(Records)


@command
def tables(call: Call) -> Records | Otherwise:
    """Lists what is stored, or removes all that is stored of a game.

    >>> _ = grundy.compute("euclid", size=50, db="mine.db")
    >>> [(one.game, one.rows, one.state) for one in grundy.tables(db="mine.db")]
    [('euclid', '0..49', 'complete')]
    """
    return call.answer(Records)


@command
def sql(call: Call, query: str) -> Records | Otherwise:
    """Runs one read-only query on the views `cells`, `periods` and `tables` of the store.

    >>> _ = grundy.compute("wythoff", size=100, db="mine.db")
    >>> grundy.sql("SELECT y FROM cells WHERE x = 3 AND g = 0", db="mine.db")[0].y
    5
    """
    call.operands = [read.text("query", query)]
    return call.answer(Records)


@command
def verify(call: Call, game: GameLike | None = None) -> Verdicts | Text | Bytes:
    """Checks a region against the definition and the theorems; with no region, the store.

    The list is true only if every check was made and found no fault.

    >>> bool(grundy.verify("grossman", size=100))
    True
    """
    return call.about_game(game).verdict(Verdicts)
