// Linear moves, cut into pieces that have no cases left in them.
//
// `to(k, min(y, k)) for k in 0..x - 1` has two pieces: the series (0,0), (1,1), …, and the series
// (y,y), (y+1,y), …. Within a piece, the first option and the number of options are affine in the
// position. So a solver can step from one position to the next by additions alone.
#pragma once

#include <functional>
#include <vector>

#include "core/box.hpp"
#include "core/polyhedron.hpp"

namespace grundy {

/// Its variables are those of a cell, one for each pile, and then a *turn* for each count.
struct Piece {
  std::vector<Affine> cell{};  ///< Coordinate i is a multiple of variable i, plus a residue.
  Polyhedron where{};          ///< The positions that have these options.
  /// Each turn runs from 0 to its count less 1, and no count is less than 1. There are none for a
  /// single option, one for a series, and two for a *sheet*, which is a series of series. The
  /// second count may depend on the first turn.
  std::vector<Affine> counts{};
  std::vector<Affine> option{};  ///< The piles that the move leaves.

  /// From an earlier cell to this one, for each variable; or empty. If that cell has the piece, its
  /// options are the first of this cell's. So the very first option, the *anchor*, stays in place.
  Piles shift{};
  /// A series that keeps neither end is a *window*. From the earlier cell, its anchor has moved on
  /// by so many options.
  Pile slide = 0;
  /// The last series of a sheet are new, so many of them. They are pieces too, just before it.
  Pile gain = 0;

  bool is_sheet() const { return counts.size() == 2; }
  int turn(int count) const { return static_cast<int>(cell.size()) + count; }

  /// The values that all its variables take together.
  Polyhedron moves() const {
    Polyhedron all = where;
    for (int i = 0; i < std::ssize(counts); ++i) {
      const Affine turns = Affine::variable(turn(i));
      all = cut(cut(std::move(all), turns), counts[i] - 1 - turns);
    }
    return all;
  }
};

/// How to solve a corner. Its cells get coordinates in whose order every move leads to an earlier
/// cell. If the moves only take, those are the piles.
struct PiecePlan {
  std::vector<Piece> pieces{};
  std::vector<Affine> piles{};  ///< Of the cell with given coordinates.
  /// Each exchanges two piles, where that gives an earlier cell of the region. In a symmetric game
  /// such a cell need only be copied.
  std::vector<Piece> mirrors{};
  Polyhedron region{};  ///< In coordinates. It holds the corner's positions, and no move leaves it.
  Box cells{};          ///< The coordinates of the region lie in this corner,
  Box table{};          ///< and its piles in this one.
  /// The pieces leave out what is not linear in the domain and in the terminal cells. This tells
  /// whether those conditions hold a cell back from moving. It is null if there are none.
  std::function<bool(PileSpan piles)> is_held_back{};
};

}  // namespace grundy
