// A game of plain rays on any number of piles. Each line keeps the set of its values as bits, and a
// cell takes the least value that none of its lines has.
#pragma once

#include "engine/graph/search.hpp"

namespace grundy {

/// Whether the game's moves are such rays. It may be played with blocking, or for
/// remoteness.
bool has_ray_kernel(const Game& game);

/// Fills the whole arrays of the findings, on one thread. The progress is advanced by `weight`.
void solve_rays(Findings& findings, Progress& progress, double weight);

/// What solving the corner by its rays takes.
Estimate ray_estimate(const Game& game, const Box& corner);

}  // namespace grundy
