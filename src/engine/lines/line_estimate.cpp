// What a line sweep will cost. The rates are those of a present-day server core; the estimate is
// meant to be right within a factor of two or so.
#include <algorithm>
#include <cmath>

#include "engine/lines/block.hpp"
#include "engine/lines/family.hpp"
#include "engine/lines/kernel.hpp"
#include "engine/lines/line_sweep.hpp"
#include "engine/lines/strip.hpp"

namespace grundy {
namespace {

using namespace lines;

// The time of one round over a batch of squares: for each ray or leap, and for each block.
constexpr double seconds_per_wythoff_step = 0.12e-6;
constexpr double seconds_per_general_step = 0.17e-6;
constexpr double seconds_per_block_and_lane = 7e-9;
// Once for each square.
constexpr double seconds_per_square = 0.25e-6;
constexpr double seconds_per_leap_line = 6e-9;

constexpr double bytes_per_worker = 300e3;

// The lines of a step that pass through a square, and their blocks.
double lines_per_square(Step step) {
  const double inner =
      real(std::max<Pile>(0, square_side - step.p)) * real(std::max<Pile>(0, square_side - step.q));
  return square_cells - inner;
}
double blocks_per_square(Step step) {
  return std::min(real(step.p + step.q), lines_per_square(step));
}

double batch_seconds(const Plan& plan, int lanes, bool has_pass) {
  const double squares = real(std::min<Pile>(lanes, plan.squares.rows));
  const double rays = real(std::ssize(plan.rays));
  const double steps = rays + real(plan.leaps.size() + plan.feeds.size()) + (has_pass ? 1 : 0);
  double blocks = 0, leap_lines = has_pass ? square_cells : 0;
  for (const Step ray : plan.rays) blocks += blocks_per_square(ray);
  for (const Step leap : plan.leaps) leap_lines += lines_per_square(leap);
  for (const Plan::Feed& feed : plan.feeds) leap_lines += lines_per_square(feed.leap);
  // Values spread further with more rays, and slowly with distance from the axes.
  const double rounds =
      1 + std::max(0.0, rays - 1) * (0.5 + 0.28 * std::log2(real(plan.squares.rows)));
  const bool is_wythoff = leap_lines == 0 && LineStructure{.rays = plan.rays}.has_wythoff_moves();
  const double round = steps * (is_wythoff ? seconds_per_wythoff_step : seconds_per_general_step) +
                       blocks * lanes * seconds_per_block_and_lane;
  return rounds * round + squares * (seconds_per_square + leap_lines * seconds_per_leap_line);
}

// Finding the fixed cells may mean evaluating a formula at each cell, so a sample is taken.
double fixed_cell_seconds(const LineStructure& structure, Extent extent) {
  if (!structure.fixed_cells) return 0;
  const Region area =
      intersection(extent.region(), structure.fixed_extent.value_or(extent).region());
  if (area.empty()) return 0;
  const Pile x = area.rows.last / 2, y = area.columns.last / 2;
  const Region sample = intersection(area, {{x, x + square_side - 1}, {y, y + square_side - 1}});
  constexpr double work_per_call = 50, work_per_fixed_cell = 30;
  ConditionWork conditions;
  conditions.add(work_per_call +
                 work_per_fixed_cell * real(std::ssize(structure.fixed_cells(sample))));
  return seconds_of_work(conditions.total()) * cell_count(area) / cell_count(sample);
}

// The state of the lines that cross the front of the sweep.
double ray_bytes(const Plan& plan, Step ray, Pile height, double workers) {
  const double rows = real(plan.squares.rows) * square_side;
  // Between two strips lie the lines of a whole panel. Within one, only those between its rows.
  const Pile squares_wide = plan.squares.rows <= height ? 8 * height : 2 * plan.panel_width;
  const double columns = real(std::min(plan.squares.columns, squares_wide)) * square_side;
  const double rows_at_once =
      plan.panels() > 1 ? rows : std::min(rows, workers * real(height) * square_side);
  // In a halved table the front shortens as the lines grow, and the two peak midway.
  const double depth = plan.halved ? std::min(rows, columns / 2) : rows;
  const double width = plan.halved ? columns - depth : columns;
  const double blocks = (real(ray.p) * width + real(ray.q) * rows_at_once) / square_side;
  // The values that a block has begun to use and has not spent; measured on Wythoff's game.
  const double span = depth * (plan.halved ? 1.5 - 0.5 * rows / columns : 1.5) *
                      std::max(1.0, real(plan.rays.size() + plan.feeds.size()) / 4);
  const double held = depth / real(std::max<Pile>(1, std::max(ray.p, ray.q))) * square_side;
  const double pages = std::min(held, span / page_values) + 2;
  return blocks * (pages * sizeof(Page) + (1 + 2 * span / volume_values) * sizeof(Volume));
}

// About Places::size(), as a double that cannot overflow.
double places(const Plan& plan, Step step) {
  const double rows = real(plan.squares.rows), width = real(plan.panel_width);
  const double numbers = plan.halved ? real(step.p + step.q) * width / 2  // shared with the mirror
                                     : real(step.p) * width + real(step.q) * rows;
  constexpr double with_rings = 7;
  return numbers * (plan.panels() > 1 ? with_rings : 1);
}

double board_bytes(const Plan& plan, Pile height, double workers) {
  double bytes = 0;
  for (const Step ray : plan.rays) {
    bytes += ray_bytes(plan, ray, height, workers) + places(plan, ray) * sizeof(Block);
  }
  for (const Step leap : plan.leaps) bytes += places(plan, leap) * square_side * sizeof(Value);
  return bytes;
}

}  // namespace

Estimate line_sweep_estimate(const Game& game, Extent extent, const Run& run) {
  const Plan plan = plan_for(game, extent);
  const int lanes = chosen_kernel().lanes;
  const int stages = game->tables();
  const Pile height = strip_height(lanes, stages);
  const double workers = real(std::min<Pile>(run.threads, divide_up(plan.squares.rows, height)));
  const double batches = plan.squares_to_solve() / real(std::min<Pile>(lanes, plan.squares.rows));
  const double fixing = fixed_cell_seconds(*swept_lines(game), extent) * plan.squares_to_solve() /
                        cell_count(plan.squares.region());
  Estimate cost;
  for (int stage = 0; stage < stages; ++stage) {
    cost.seconds += batches * batch_seconds(plan, lanes, stage > 0) + fixing;
    cost.bytes += board_bytes(plan, height, workers) + workers * bytes_per_worker;
  }
  cost.seconds /= std::min(workers, real(available_cores()));
  return cost;
}

double largest_line_value(const Game& game, Extent extent) {
  const Plan plan = plan_for(game, extent);
  return plan.most_options() + (game->after_pass ? 1 : 0);
}

}  // namespace grundy
