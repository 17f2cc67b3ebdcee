// The positions of one value, by x and then y. Of a symmetric game, only those with x ≤ y.
#pragma once

#include "oracle/oracles.hpp"

namespace grundy {

/// Those in a region, of any game.
void positions_in(const Game& game, Value value, const Region& region, const CellSink& sink,
                  Oracles& oracles);

/// Of a symmetric game, the piles with those that have the same range in the box put in order.
Piles first_image(const Game& game, const Box& box, Piles piles);

/// The positions in a box of more than two piles. None is left out, even in a symmetric game.
void positions_in(const Game& game, Value value, const Box& box,
                  const std::function<void(const Piles&)>& sink, Oracles& oracles);

/// The positions of a value in rows of any size. Throws LimitError unless there is a way without a
/// table.
void positions_in(const Game& game, Value value, const LargeRows& rows, const LargeCellSink& sink,
                  Oracles& oracles);

/// The first `count`, or all of them if they are proved to be fewer. False unless the
/// rules show that a row holds a value only finitely often, so that they can be counted off.
/// Where they must be sought in ever larger tables, LimitError ends the search at the reach.
bool first_positions(const Game& game, Value value, Pile count, const CellSink& sink,
                     Oracles& oracles);

/// Position number n of that list, counting from 0. In Wythoff's game, one that is too far to
/// count up to within the reach comes from Nivasch's recursion, and rests on his conjecture.
std::optional<NthPosition> nth_position(const Game& game, Value value, const Integer& n,
                                        Oracles& oracles);

/// The first positions of a value in the order of their piles, from ever larger corners. False
/// unless the domain leaves only finitely many positions for each first pile, as in Chomp.
bool count_off(const Game& game, Value value, const Integer& count,
               const std::function<void(const Piles&)>& sink, Oracles& oracles);

}  // namespace grundy
