// Solves the cells of a box one after another, each by a search.
#pragma once

#include "engine/graph/search.hpp"

namespace grundy {

/// On one thread. Throws LimitError past `work`.
void walk_box(Findings& findings, const Box& box, double work);

/// On all threads, but for the cells of the corners that are `done`. The progress is advanced to
/// corner_weight(corner).
void walk_corner(Findings& findings, const Box& corner, std::span<const Box> done,
                 Progress& progress);

/// Cells further out have more options, so progress is weighed by their piles.
double corner_weight(const Box& corner);

}  // namespace grundy
