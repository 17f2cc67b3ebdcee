// Finds the positions of the values 0..h, in any game whose moves only take, and computes no larger
// value.
//
// In the order of their piles, each position that takes a value marks those that can move to it,
// and the next unmarked one takes it too. With blocking, marks are counted. So only the few
// positions of these values list any moves.
#pragma once

#include <memory>
#include <numeric>
#include <vector>

#include "core/run.hpp"
#include "engine/value_runs.hpp"
#include "engine/word.hpp"
#include "games/lister.hpp"
#include "games/ruleset.hpp"

namespace grundy {

/// Whether the moves of a game with GeneralMoves can be read backwards, and its values are a mex.
bool can_be_marked(const Game& game);

/// It assumes that a row has about one position of each value. It times nothing, so it is the same
/// in every run.
Estimate marking_estimate(const Game& game, const Box& corner, Value highest, const Run& run);

class MarkedCorner {
 public:
  /// Throws LimitError past `most_work`.
  MarkedCorner(const Game& game, const Box& corner, Value highest, double most_work,
               const Run& run);

  /// The value of a position, or highest + 1 if the value is larger.
  Value at(PileSpan piles) const;

  /// Gives the values of a box within the corner, in runs along the last pile, with no_position
  /// where a cell is none.
  void read(const Box& box, const RunSink& sink) const;

 private:
  template <class Marks>
  class Marker;
  using Bits = std::vector<BitWord>;

  /// The number of a cell's bit. Each row begins a new word.
  Pile place(PileSpan piles) const {
    return std::inner_product(piles.begin(), piles.end(), strides_.begin(), Pile{0});
  }

  Game game_;
  const Run& run_;
  Box corner_;
  Piles strides_;
  std::vector<Bits> levels_;
};

}  // namespace grundy
