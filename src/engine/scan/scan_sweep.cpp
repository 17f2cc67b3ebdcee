// Threads take strips of tiles in order, and each follows the strip above it.
//
// A cone is the union of the offset rays along one of its edges, so its line takes in the line of
// such a ray. Starts and steps may be up to 256. If a switch has no value at some cell, or f comes
// back to an earlier value along a line, the rest of the table is solved move by move.
#include "engine/scan/scan_sweep.hpp"

#include <deque>

#include "engine/grid.hpp"
#include "engine/scan/tile_solver.hpp"
#include "engine/wavefront.hpp"

namespace grundy {

bool is_scanned(const Game& game) { return scan::scanned_structure(game) != nullptr; }

void sweep_by_scan(const Game& game, Extent extent, const TileSink& sink, const Run& run,
                   Pile least_panel, Value cap) {
  const scan::ScanPlan plan = scan::scan_plan(game, extent, least_panel, cap);
  const auto [rows, columns] = plan.extent;
  // A line that passes to another thread must be fetched into its cache. In a tall strip that
  // happens less often.
  constexpr Pile most_tiles_high = 4, least_strips_per_thread = 6;
  const Pile height =
      tile_side * std::clamp<Pile>(rows / tile_side / run.threads / least_strips_per_thread, 1,
                                   most_tiles_high);
  const Pile strips = divide_up(rows, height), panels = divide_up(columns, plan.panel_width);
  const std::vector stages =
      game->after_pass ? std::vector{*game->after_pass, game} : std::vector{game};
  std::deque<scan::Board> boards;
  while (boards.size() < stages.size()) boards.emplace_back(plan);
  std::vector<std::deque<scan::TileSolver>> workers(std::min<Pile>(run.threads, strips));
  Wavefront wavefront(strips);
  Progress progress(
      run, game.name(),
      cell_count(extent.region()) - (plan.halved ? cell_count(Region::square(rows)) / 2 : 0));

  const auto sweep_strip = [&](Pile job, int worker) {
    // A thread that has caught up lets the one before it get ahead, so that they share no cache
    // line.
    constexpr Pile lead = 4 * tile_side;
    const Pile strip = job % strips, top = strip * height, left = job / strips * plan.panel_width;
    const Pile end = std::min(left + plan.panel_width, columns);
    std::deque<scan::TileSolver>& solvers = workers[worker];
    while (solvers.size() < stages.size())
      solvers.emplace_back(stages[solvers.size()], plan, boards[solvers.size()]);
    wavefront.wait_for(strip, left);
    wavefront.wait_for(strips - 1, left - plan.panel_width);  // at most two panels at once
    Pile allowed = strip == 0 ? end : 0;
    for (Pile y = std::max(left, plan.halved ? top : 0); y < end; y += tile_side) {
      if (y >= allowed) allowed = wavefront.wait_for(strip - 1, std::min(y + lead, end));
      const Pile bottom = std::min({top + height, rows, plan.halved ? y + 1 : rows});
      for (Pile x = top; x < bottom; x += tile_side) {
        const Region square = tile_region(plan.extent, x, y);
        Tile tile = solvers.front().solve(square, nullptr);
        if (solvers.size() > 1) tile = solvers.back().solve(square, &solvers.front());
        if (!game.symmetric() || x <= y) sink(plan.transposed ? mirrored(tile) : tile, worker);
        progress.advance(cell_count(square));
      }
      wavefront.announce(strip, std::min(y + tile_side, columns));
    }
  };
  wavefront.run(run, strips * panels, static_cast<int>(workers.size()), sweep_strip);
}

}  // namespace grundy
