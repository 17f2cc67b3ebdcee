#include "engine/sweep.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>

#include "core/limits.hpp"
#include "core/wording.hpp"
#include "engine/chains/chain_sweep.hpp"
#include "engine/graph/graph_solver.hpp"
#include "engine/grid.hpp"
#include "engine/heaps/heap_sweep.hpp"
#include "engine/lines/line_sweep.hpp"
#include "engine/scan/scan_sweep.hpp"
#include "games/slice.hpp"

namespace grundy {
namespace {

// The largest value that a table may hold. It is below 2³² by enough for the rest of its word of
// values, and for no_position.
constexpr double largest_value = 4e9;

// One extent of one game, and how to solve it.
struct SweepTask {
  const Game& game;
  Extent extent;
  const Run& run;
  SweepOptions options{};
};

// The general solver, for a game with GeneralMoves or a slice of one.

Box corner_of(const SweepTask& task) {
  return corner_box(whole_box(task.game, task.extent.region()));
}

void sweep_general(const SweepTask& task, const TileSink& sink) {
  GraphSolver solver(whole_game(task.game), task.run);
  Progress progress(task.run, task.game.name(), corner_weight(corner_of(task)));
  sweep_graph(solver, task.game, task.extent, sink, progress);
}

// A game with no structure goes to the general solver too. That holds the whole table.

Estimate listing_estimate(const SweepTask& task) {
  return graph_estimate(make_game(as_general(*task.game)), corner_of(task), task.run);
}

void sweep_listed(const SweepTask& task, const TileSink& sink) {
  const auto& [game, extent, run, options] = task;
  const Game general = make_game(as_general(*game));
  const Box corner = box_of(extent.region(), 2);
  GraphSolver solver(general, run);
  if (options.known) solver.reserve(corner);
  for (Pile x = 0; options.known && x < extent.rows; x += tile_side) {
    for (Pile y = game.symmetric() ? x : 0; y < extent.columns; y += tile_side) {
      const Region square = tile_region(extent, x, y);
      const std::vector<Value> values = options.known(square);
      if (values.empty()) continue;
      for_each_position(Tile{square, values.data(), square.columns.size(), 1},
                        [&](Pile a, Pile b, Value value) { solver.learn({a, b}, value); });
    }
  }
  Progress progress(run, game.name(), corner_weight(corner));
  sweep_graph(solver, general, extent, sink, progress);
}

void sweep_scanned(const SweepTask& task, const TileSink& sink);

// One way of solving a table.
struct Kernel {
  bool (*applies)(const Game&);
  Estimate (*cost)(const SweepTask&);
  void (*run)(const SweepTask&, const TileSink&);
  // No value is larger. Null if time or memory runs out long before the values grow too large.
  double (*value_bound)(const SweepTask&) = nullptr;
};

// A game takes the first that applies.
constexpr std::array kernels{
    Kernel{.applies = [](const Game& game) { return game->general != nullptr; },
           .cost =
               [](const SweepTask& t) {
                 return graph_estimate(whole_game(t.game), corner_of(t), t.run);
               },
           .run = sweep_general},
    Kernel{.applies = [](const Game& game) { return game.piles() == 1; },
           .cost = [](const SweepTask& t) { return heap_sweep_estimate(t.game, t.extent.rows); },
           .run = [](const SweepTask& t,
                     const TileSink& sink) { sweep_heaps(t.game, t.extent.rows, sink, t.run); }},
    Kernel{.applies = [](const Game& game) { return swept_lines(game) != nullptr; },
           .cost = [](const SweepTask& t) { return line_sweep_estimate(t.game, t.extent, t.run); },
           .run = [](const SweepTask& t,
                     const TileSink& sink) { sweep_lines(t.game, t.extent, sink, t.run); },
           .value_bound = [](const SweepTask& t) { return largest_line_value(t.game, t.extent); }},
    Kernel{
        .applies = [](const Game& game) { return game->structure_as<ChainStructure>() != nullptr; },
        .cost = [](const SweepTask& t) { return chain_sweep_estimate(t.extent, t.run); },
        .run = [](const SweepTask& t,
                  const TileSink& sink) { sweep_chains(t.game, t.extent, sink, t.run); },
        .value_bound = [](const SweepTask& t) { return real(t.extent.columns); }},
    Kernel{.applies = is_scanned,
           .cost =
               [](const SweepTask& t) {
                 return scan_estimate(t.game, t.extent, t.run, t.options.cap);
               },
           .run = sweep_scanned,
           .value_bound =
               [](const SweepTask& t) { return real(t.extent.rows) + real(t.extent.columns); }},
    Kernel{.applies = [](const Game& /*game*/) { return true; },
           .cost = listing_estimate,
           .run = sweep_listed},
};

// The line sweep pays more for a leap than the general solver does, but it holds no table.
const Kernel& kernel_for(const SweepTask& task) {
  constexpr std::size_t many_leaps = 32;
  const Kernel& first =
      *std::ranges::find_if(kernels, [&](const Kernel& one) { return one.applies(task.game); });
  const LineStructure* const lines = rays_and_leaps(task.game);
  if (lines == nullptr || lines->leaps.size() < many_leaps) return first;
  const Estimate listed = kernels.back().cost(task);
  const bool is_better =
      listed.seconds < first.cost(task).seconds && listed.bytes < task.run.memory_budget() / 2;
  return is_better ? kernels.back() : first;
}

bool values_fit(const Kernel& kernel, const SweepTask& task) {
  return kernel.value_bound == nullptr || kernel.value_bound(task) <= largest_value;
}

// The extent, cut to piles below `size`.
Extent within(Extent extent, Pile size) {
  return {std::min(extent.rows, size), std::min(extent.columns, size)};
}

// The estimate of a task that is within the limits; else it throws.
Estimate allowed_cost(const Kernel& kernel, const SweepTask& task, const Estimator& estimate) {
  const Game& game = task.game;
  const Extent extent = task.extent;
  const double budget = task.run.memory_budget();
  const auto fits = [&](Extent part, const Estimate& cost) {
    return is_within_limits(cost, budget) && values_fit(kernel, {game, part, task.run});
  };
  const Estimate cost = estimate(extent);
  if (fits(extent, cost)) return cost;
  const std::string solving = fmt::format(
      "solving {} of {}",
      game.piles() == 1 ? "heaps " + describe(extent.region().rows) : describe(extent.region()),
      game.name());
  std::string cause =
      is_within_limits(cost, budget)
          ? fmt::format("{} may meet values past {:.0f}, the largest that a table holds", solving,
                        largest_value)
          : past_limits(solving, cost, budget).cause();
  const Pile size = largest_size(std::max(extent.rows, extent.columns), [&](Pile tried) {
    const Extent part = within(extent, tried);
    return fits(part, estimate(part));
  });
  if (size == 0) throw LimitError(cause + ", and no size would fit", raising("max_memory"), cost);
  if (const Extent part = within(extent, size); game.piles() == 2 && part.rows != part.columns) {
    cause += fmt::format("; the largest region that would fit is about {} by {}", part.rows,
                         part.columns);
  }
  throw LimitError(cause, shrinking(real(size)), cost);
}

// The caller's `other_bytes` are taken to shrink in proportion to the table.
Estimate allowed_cost(const Kernel& kernel, const SweepTask& task, double other_bytes) {
  return allowed_cost(kernel, task, [&](Extent part) {
    Estimate cost = kernel.cost({task.game, part, task.run, task.options});
    cost.bytes += other_bytes * cell_count(part.region()) / cell_count(task.extent.region());
    return cost;
  });
}

void sweep_with(const Kernel& kernel, const SweepTask& task, const TileSink& sink) {
  const Estimate cost = allowed_cost(kernel, task, 0);
  task.run.announce("solving " + task.game.name(), cost.seconds);
  kernel.run(task, sink);
}

// If the scan gives up, the tiles that it has not handed out come from listing the moves.
void sweep_scanned(const SweepTask& task, const TileSink& sink) {
  const Pile tiles_per_row = tiles_along(task.extent.columns);
  std::vector<char> is_given(tiles_along(task.extent.rows) * tiles_per_row);
  const auto give_once = [&](const Tile& tile, int worker) {
    char& flag = is_given[tile.region.rows.first / tile_side * tiles_per_row +
                          tile.region.columns.first / tile_side];
    if (std::exchange(flag, 1) == 0) sink(tile, worker);
  };
  try {
    sweep_by_scan(task.game, task.extent, give_once, task.run, usual_scan_panel, task.options.cap);
  } catch (const Unscannable&) {
    sweep_with(kernels.back(), task, give_once);
  }
}

}  // namespace

Extent extent_for(const Game& game, const Region& region) {
  Extent extent{region.rows.last + 1, region.columns.last + 1};
  if (game.symmetric() && extent.rows > extent.columns) std::swap(extent.rows, extent.columns);
  return extent;
}

void sweep(const Game& game, Extent extent, const TileSink& sink, const Run& run,
           const SweepOptions& options) {
  const SweepTask task{game, extent, run, options};
  sweep_with(kernel_for(task), task, sink);
}

TileSink with_both_halves(Extent wanted, TileSink sink) {
  return [wanted, sink = std::move(sink)](const Tile& swept, int worker) {
    const Tile tile = wanted.rows > wanted.columns ? mirrored(swept) : swept;
    sink(tile, worker);
    const bool is_on_diagonal = tile.region.rows.first == tile.region.columns.first;
    const Tile image = clipped(mirrored(tile), wanted.region());
    if (!is_on_diagonal && !image.region.empty()) sink(image, worker);
  };
}

Estimate sweep_estimate(const Game& game, Extent extent, const Run& run, Value cap) {
  const SweepTask task{game, extent, run, {.cap = cap}};
  return kernel_for(task).cost(task);
}

Estimate require_within_limits(const Game& game, Extent extent, const Run& run,
                               const Estimator& estimate) {
  return allowed_cost(kernel_for({game, extent, run}), {game, extent, run}, estimate);
}

bool is_sweepable(const Game& game, Extent extent, const Run& run, double other_bytes, Value cap) {
  return is_within_limits(sweep_estimate(game, extent, run, cap),
                          run.memory_budget() - other_bytes) &&
         values_fit(kernel_for({game, extent, run}), {game, extent, run});
}

void require_sweepable(const Game& game, Extent extent, const Run& run, double other_bytes) {
  allowed_cost(kernel_for({game, extent, run}), {game, extent, run}, other_bytes);
}

}  // namespace grundy
