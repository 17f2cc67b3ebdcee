// The P-positions of a game with linear moves, with no table of its cells.
//
// A series starts at its anchor. For each anchor it is enough to know how many steps further the
// nearest P-position lies, since a cell is won just if one of its series is longer than that.
// With blocking, each anchor counts the P-positions on its line.
#pragma once

#include <optional>

#include "core/run.hpp"
#include "engine/value_runs.hpp"
#include "games/pieces.hpp"
#include "games/ruleset.hpp"

namespace grundy {

/// Nothing if the game has a pass, or if an option does not tell its anchor. With blocking, each
/// series must lead right up to its cell, and no option may be listed twice.
std::optional<Estimate> p_positions_estimate(const Game& game, const PiecePlan& plan);

class PPositionList {
 public:
  /// Those of the plan's region. There must be an estimate for it.
  PPositionList(const Game& game, const PiecePlan& plan, const Run& run);

  bool contains(PileSpan piles) const;

  /// Those within a box, in the order of their piles.
  void for_each_in(const Box& box, const std::function<void(const Piles&)>& visit) const;

  /// Gives 0 for them, 1 for the other positions and no_position for other cells, in runs along
  /// the last pile. The box lies in the corner that was planned.
  void read(const Box& box, const RunSink& sink) const;

  double bytes() const { return sizeof(Pile) * static_cast<double>(places_.capacity()); }

 private:
  Pile place_of(PileSpan piles) const;

  Game game_;
  const Run& run_;
  Piles strides_;
  std::vector<Pile> places_;  // in the plan's table, in order
};

}  // namespace grundy
