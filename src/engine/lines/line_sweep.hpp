// Tables of games of rays and leaps, in nearly constant time a cell: see docs/algorithms.md.
#pragma once

#include "core/run.hpp"
#include "engine/lines/plan.hpp"
#include "engine/sweep.hpp"
#include "games/ruleset.hpp"

namespace grundy {

/// The rays and leaps of a game that has no other moves, but for a pass. Null for any other game.
const LineStructure* rays_and_leaps(const Game& game);

/// The same, but the game may also have a few offset rays that are parallel to its rays.
const LineStructure* swept_lines(const Game& game);

/// As sweep(), for such a game, without a check of limits.
void sweep_lines(const Game& game, Extent extent, const TileSink& sink, const Run& run,
                 Pile least_panel = lines::usual_panel);

Estimate line_sweep_estimate(const Game& game, Extent extent, const Run& run);

/// No value that the sweep meets is larger.
double largest_line_value(const Game& game, Extent extent);

}  // namespace grundy
