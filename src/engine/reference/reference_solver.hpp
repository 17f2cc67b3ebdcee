// The reference solver: mex over a game's listed options, and nothing else. It serves any game,
// and every faster path is tested against it.
#pragma once

#include <vector>

#include "core/run.hpp"
#include "core/tile.hpp"
#include "games/ruleset.hpp"

namespace grundy {

/// A corner of a table, row by row.
struct ReferenceTable {
  Extent extent;
  std::vector<Value> values;

  Value at(Pile x, Pile y = 0) const { return values[x * extent.columns + y]; }
};

/// For a one-pile game the extent has one column. GeneralMoves must only take, from two piles.
ReferenceTable reference_table(const Game& game, Extent extent, const Run& run = {});

}  // namespace grundy
