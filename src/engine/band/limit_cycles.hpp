// The cycles that a row can run into, whatever its history, once the rows above are periodic.
//
// The state of a row is its set of open cells. Two states that differ by a *swap*, which closes one
// cell and opens another, differ by at most one swap ever after. So if every state that is one swap
// from a known cycle runs into a known cycle, then so does every state with as many closed cells.
// limit_cycles.cpp has the proof.
#pragma once

#include <vector>

#include "engine/band/blocked_cells.hpp"

namespace grundy {

struct LimitCycles {
  /// The offsets along each cycle, from a value at which a lap starts. Each is a whole number of
  /// laps. They are all that there are, unless they are more than were asked for.
  std::vector<std::vector<Offset>> cycles{};
  /// Every state is on one of them after so many values.
  Pile settling = 0;
};

/// The cycles of blocked.row(). It stops once it has more than `most_cycles`. Throws LimitError if
/// it would have to hold the offsets of more than `most_values`.
LimitCycles limit_cycles(const BandRules& rules, BlockedCells& blocked, Pile most_cycles,
                         Pile most_values, const Run& run);

}  // namespace grundy
