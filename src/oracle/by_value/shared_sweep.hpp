// Runs a value sweep to its end, with checkpoints, on all the ranks that there are.
#pragma once

#include "engine/cubes/value_sweep.hpp"
#include "oracle/oracles.hpp"

namespace grundy {

/// What a value sweep with so many wanted cells would take, if it is the better way to them than a
/// sweep that hands out tiles.
std::optional<Estimate> estimate_if_better_by_value(const Game& game, Extent extent, double cells,
                                                    const Run& run);
/// What the better of those two sweeps would take.
Estimate estimate_for_cells(const Game& game, Extent extent, double cells, const Run& run);

/// The cells may lie on either side of the diagonal. Throws LimitError if it is past the limits.
ValueSweepResult sweep_by_value(const Game& game, ValueSweepTask task, Oracles& oracles);

/// The sum of each patch, row by row; none unless the run has a GPU that can sweep them.
std::vector<cubes::Count> patch_sums_on_gpu(const Game& game, const cubes::Patches& patches,
                                            Oracles& oracles);

/// What each rank but the first does.
void serve_sweeps(Oracles& oracles);

}  // namespace grundy
