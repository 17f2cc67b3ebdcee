// What a value sweep costs, and how it is shared among threads and processes.
#pragma once

#include "core/run.hpp"
#include "core/tile.hpp"
#include "engine/cubes/cube.hpp"

namespace grundy {

/// Strip number `strip` of so many, in rows of squares with this side. They have about as many
/// cells each.
Range strip_rows(Extent extent, int strip, int strips, Pile side = cubes::side);
/// The threads that are worth having for a strip.
int value_sweep_threads(Extent extent, Range rows, const Run& run);

/// The most memory that the pages of open cells take at once.
double value_sweep_page_bytes(Extent extent);
/// Whether this sweep is faster than the line sweep, with so many wanted cells and strips.
bool is_faster_by_value(Extent extent, double cells, int strips);
/// The time of the whole sweep, and the memory of one strip.
Estimate value_sweep_estimate(Extent extent, double cells, int strips, const Run& run);

}  // namespace grundy
