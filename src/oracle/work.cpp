#include "oracle/work.hpp"

#include <cmath>
#include <numbers>

#include "engine/graph/graph_solver.hpp"
#include "engine/heaps/heap_sweep.hpp"
#include "engine/levels/level_sets.hpp"
#include "engine/lines/line_sweep.hpp"
#include "engine/scan/scan_sweep.hpp"
#include "engine/sweep.hpp"
#include "games/ruleset.hpp"

namespace grundy {
namespace {

// The mean number of options over a lattice of cells spread across the extent.
double mean_options(const Game& game, double rows, double columns) {
  constexpr int samples_per_side = 3;
  const auto sample = [](double side, int i) {
    return static_cast<Pile>(side * (2 * i + 1) / (2 * samples_per_side));
  };
  Options options;
  double total = 0;
  for (int i = 0; i < samples_per_side; ++i) {
    for (int j = 0; j < samples_per_side; ++j) {
      const Cell cell{game->least_pile + sample(rows, i), game->least_pile + sample(columns, j)};
      options.clear();
      game->options(cell, options);
      total += static_cast<double>(options.size());
    }
  }
  return total / (samples_per_side * samples_per_side);
}

// Far cells may have too many options to list. So count them in a small corner and in one of half
// its size, and extend the power law between the two.
double options_per_cell(const Game& game, Extent extent) {
  constexpr double largest_listed = 128;
  const double scale = static_cast<double>(std::max(extent.rows, extent.columns)) / largest_listed;
  const auto shrunk_by = [&](double factor) {
    return 1 + mean_options(game, static_cast<double>(extent.rows) / factor,
                            static_cast<double>(extent.columns) / factor);
  };
  if (scale <= 1) return shrunk_by(1);
  const double small = shrunk_by(scale);
  return small *
         std::pow(scale, std::round(std::clamp(std::log2(small / shrunk_by(2 * scale)), 1.0, 2.0)));
}

}  // namespace

double options_of_cell(const Game& game, Cell cell) {
  const auto [a, b] = std::minmax(cell.x, cell.y);
  if (game->structure_as<ChainStructure>() != nullptr)
    return static_cast<double>(b) / static_cast<double>(a + 1);
  return 2 * options_per_cell(game, {cell.x + 1, cell.y + 1});
}

double rows_holding(const Game& game, Pile positions) {
  return (game.symmetric() ? std::numbers::phi : 1) * static_cast<double>(positions);
}

Extent extent_to(const Game& game, Cell cell) {
  return extent_for(game, {{cell.x, cell.x}, {cell.y, cell.y}});
}

double sweep_work(const Game& game, Extent extent, Value cap) {
  if (game->general)
    return work_of_seconds(sweep_estimate(game, extent, {}).seconds) / general_leeway;
  if (game.piles() == 1) return work_of_seconds(heap_sweep_estimate(game, extent.rows).seconds);
  if (is_scanned(game))
    return work_of_seconds(scan_estimate(game, extent, {.threads = 1}, cap).seconds) /
           general_leeway;
  const LineStructure* lines = rays_and_leaps(game);
  if (lines == nullptr && game->structure_as<ChainStructure>() == nullptr)
    return sweep_work(make_game(as_general(*game)), extent);
  const auto rows = static_cast<double>(std::max(extent.rows, tile_side));
  const auto columns = static_cast<double>(std::max(extent.columns, tile_side));
  const double work = rows * (2 * columns - (game.symmetric() ? rows : 0));
  if (lines == nullptr || is_plain_wythoff(game)) return work;
  const double tables = game->tables();
  const auto rays = static_cast<double>(lines->rays.size());
  const auto leaps = static_cast<double>(lines->leaps.size());
  return tables * work * (1 + rays + leaps / 2);
}

}  // namespace grundy
