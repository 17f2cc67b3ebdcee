"""Positions that know themselves, arrays of positions, and positions of any type."""

import functools
import pickle
from fractions import Fraction

import numpy
import pytest

import grundy

W = grundy.Game("wythoff")


def test_a_position_knows_its_piles_value_and_options():
    assert (W(3, 4).piles, W(3, 4).value, W(3, 4).game) == ((3, 4), 2, W)
    assert set(W(1, 1).options) == {W(0, 0), W(0, 1), W(1, 0)}
    both = W(1, 2) + "kayles(3)"
    assert {option.value for option in both.options} >= set(range(both.value))
    assert both.value not in {option.value for option in both.options}
    with pytest.raises(grundy.InputError, match="sum"):
        _ = both.piles


@pytest.mark.parametrize(
    "position",
    [W(3, 4) + "*3", "kayles(9) + euclid(5,12)", "wythoff[pass](3,5)", "selective(*2, kayles(5))"],
)
def test_a_winning_move_can_be_played(position):
    moves = grundy.value(position).winning_moves
    assert moves
    for move in [*moves, pickle.loads(pickle.dumps(moves[0]))]:
        assert move.after.value == 0


RULES = """
heap = nim[piles=1]
both = selective(kayles, heap)
two = heap + kayles
mine = wythoff | leap(1,3)
"""


@pytest.mark.parametrize(
    "position",
    [
        *("heap(3)", "heap[pass](3)", "both(5,2)", "two(2,5)", "two[pass](2,5)"),
        grundy.Game("heap", RULES)(3) + grundy.Game("nim")(1, 5),
        grundy.Game("mine", RULES)(3, 4) + grundy.Game("mine", "mine = euclid")(5, 17),
        grundy.Game("mine", "mine = euclid")(5, 17) + "mine(3,4)",
    ],
)
def test_a_move_leaves_each_part_with_its_own_rules(position):
    moves = grundy.value(position, rules=RULES).winning_moves
    assert moves
    for move in [*moves, pickle.loads(pickle.dumps(moves[0]))]:
        assert move.after.value == 0
        assert 0 not in {option.value for option in move.after.options}
        assert grundy.value(str(move.after), rules=RULES).value == 0


def test_a_move_keeps_its_python_game_when_a_later_one_takes_the_name():
    grundy.game(lambda n: range(max(n - 2, 0), n), name="take")
    (move,) = grundy.value("take(4)").winning_moves
    grundy.game(lambda n: range(n), name="take")
    assert (move.after.piles, move.after.value) == ((3,), 0)


def test_a_move_of_a_python_game_can_be_pickled_again_but_not_played():
    (move,) = grundy.value(grundy.game(lambda n: range(n))(3)).winning_moves
    for _ in range(2):
        move = pickle.loads(pickle.dumps(move))
    assert move.to[0].piles == [0]
    with pytest.raises(grundy.InputError, match="original"):
        _ = move.after


def test_the_pass_of_a_python_game_is_an_option():
    game = grundy.game(lambda n: range(n), pass_=True)
    assert sorted(option.value for option in game(2).options) == [0, 2, 2]


def test_parameters_are_keywords():
    assert grundy.Game("wythoff", a=2) == grundy.Game("wythoff[a=2]")
    assert grundy.Game("wythoff[misere]", a=2) == grundy.Game("wythoff[a=2,misere]")
    with pytest.raises(grundy.InputError, match="a=N"):
        grundy.Game("wythoff", b=2)


def test_any_real_that_is_whole_is_a_number_and_a_list_may_be_a_range():
    assert W(numpy.float32(3), Fraction(8, 2)) == W(3, 4)
    assert grundy.table(W, rows=[1, 2], columns=[0, 1, 2]).tolist() == [[1, 2, 0], [2, 0, 1]]
    for wrong in (2.5, 1e23, Fraction(1, 2), float("nan")):
        with pytest.raises(TypeError):
            W(wrong, 1)


@pytest.mark.parametrize("name", ["wythoff", "euclid", "grossman", "chocolate", "kayles", "chomp"])
def test_values_of_arrays_are_those_of_the_table(name):
    game = grundy.Game(name)
    piles = numpy.random.default_rng(1).integers(0, 150 if game.piles < 3 else 9, (game.piles, 300))
    found = game.values(*piles)
    for position, value in zip(piles.T.tolist(), found.tolist(), strict=True):
        try:
            assert value == game(*position).value
        except grundy.InputError:
            assert value == -1


@pytest.mark.parametrize("layout", [numpy.transpose, numpy.asfortranarray, numpy.flip])
def test_values_do_not_depend_on_how_the_arrays_lie_in_memory(layout):
    xs, ys = map(layout, numpy.indices((3, 5)))
    assert W.values(xs, ys).tolist() == grundy.table(W, size=5)[xs, ys].tolist()


@pytest.mark.parametrize("name", ["euclid", "grossman", "m_euclid"])
def test_far_values_of_euclids_games_depend_only_on_the_ratio(name):
    game = grundy.Game(name)
    xs, ys = numpy.indices((60, 60))
    assert (game.values(xs * 10**16, ys * 10**16) == grundy.table(game, size=60)).all()


def test_values_are_broadcast_and_reach_far():
    assert W.values([[0], [1]], range(3)).tolist() == [[0, 1, 2], [1, 2, 0]]
    assert W.values(4, [10**18]).tolist() == [10**18 + 3]
    assert W.values([], []).shape == (0,)
    for wrong, error in [([-1], grundy.InputError), ([2**70], grundy.LimitError)]:
        with pytest.raises(error):
            W.values(wrong, [1])
    with pytest.raises(grundy.LimitError, match="wythoff"):
        W.values([10**12], [10**13])


def test_sequences_and_tables_go_into_numpy_and_pandas():
    assert numpy.asarray(grundy.sequence(W, row=1, count=4)).tolist() == [1, 2, 0, 4]
    frame = grundy.table("grossman", rows=range(1, 3), columns=range(3)).to_pandas()
    assert frame.loc[2, 1] == 1
    assert frame[0].isna().all()
    assert grundy.table("kayles", rows=range(5, 7)).to_pandas()[5] == 4


def test_the_terms_of_a_sequence_keep_their_indices_across_gaps():
    odd = grundy.game(lambda n: range(n), domain=lambda n: n % 4 != 2)
    terms = grundy.sequence(odd, count=8)
    assert [(term.n, term.value) for term in terms] == list(
        zip([0, 1, 3, 4, 5, 7], range(6), strict=True)
    )
    assert terms == grundy.sequence(odd, count=8, fields="n,value")
    assert (terms[-1], terms[2:4]) == ({"n": 7, "value": 5}, list(terms)[2:4])
    with pytest.raises(ValueError, match="read-only"):
        numpy.asarray(terms)[0] = 9
    assert numpy.array(terms).flags.writeable


def node_kayles(cells):
    for x, y in cells:
        yield cells - {(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def grid(columns):
    return frozenset((x, y) for x in range(3) for y in range(columns))


def test_positions_may_be_any_hashable_objects():
    game = grundy.game(node_kayles, positions="any")
    assert [game(grid(n)).value for n in range(1, 7)] == [2, 1, 1, 0, 3, 3]  # OEIS A316632
    answer = grundy.value(game(grid(1)) + "*1")
    assert "frozenset" in repr(answer)
    assert answer.winning_moves[0].after.value == 0
    assert {option.piles[0] for option in game(grid(1)).options} == set(node_kayles(grid(1)))
    with pytest.raises(grundy.InputError, match="no piles"):
        grundy.table(grundy.game(node_kayles, positions="any"), size=5)


def test_such_positions_may_split_or_be_played_misere():
    @grundy.game(positions="any")
    def pins(row):
        for first in range(len(row)):
            yield from (
                [row[:first], row[end:]] for end in (first + 1, first + 2) if row[end - 1 :]
            )

    assert [pins("x" * n).value for n in range(12)] == grundy.table("kayles", size=12).tolist()

    @functools.cache
    def wins(cells):
        return not cells or any(not wins(option) for option in node_kayles(cells))

    misere = grundy.game(node_kayles, positions="any", misere=True)
    assert [misere(grid(n)).value > 0 for n in range(5)] == [wins(grid(n)) for n in range(5)]
