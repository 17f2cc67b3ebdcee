// Solves a corner of a game with linear moves, row by row, and looks at few of its options.
//
// A cell's series of options mostly extends that of an earlier cell. So the cell takes over that
// cell's summary, and reads only the terms that are new.
#pragma once

#include "engine/graph/search.hpp"
#include "games/pieces.hpp"

namespace grundy {

/// Blocking needs that no option is listed twice. Misère play and a pass need to know from the
/// pieces alone whether a cell has a move.
bool can_solve_pieces(const Game& game, const PiecePlan& plan);

/// Fills the plan's region. The arrays of the findings must have room for just that.
/// The progress is advanced by `weight`.
void solve_pieces(Findings& findings, const PiecePlan& plan, int threads, Progress& progress,
                  double weight);

/// On one thread.
Estimate piece_estimate(const Game& game, const PiecePlan& plan);

/// As many of the run's threads as are likely to help, and have room for their summaries.
int threads_for_pieces(const Game& game, const PiecePlan& plan, const Run& run);

}  // namespace grundy
