#include "engine/cubes/estimates.hpp"

#include <algorithm>
#include <cmath>

#include "engine/cubes/machine.hpp"

namespace grundy {
namespace {

double squares_in_rows(Extent extent, Pile rows, Pile side = cubes::side) {
  return real(rows) * (real(divide_up(extent.columns, side)) - real(rows - 1) / 2);
}

double bytes_of_lines(Extent extent) {
  return 2.0 * cubes::cpu_layers * sizeof(cubes::Face) * real(extent.columns / cubes::side + 8);
}

// The rates are those of a present-day server core.
double seconds_for_squares(Extent extent) {
  return squares_in_rows(extent, divide_up(extent.rows, cubes::side)) * 0.32e-6 *
         std::pow(real(extent.rows), 0.18);
}

double seconds_for(Extent extent, double cells) {
  constexpr double seconds_per_cell = 0.4e-6, seconds_per_byte_of_lines = 7e-11;
  const double slabs = (real(extent.columns) + real(extent.rows) / 2) / cubes::slab_values;
  return seconds_for_squares(extent) + slabs * bytes_of_lines(extent) * seconds_per_byte_of_lines +
         cells * seconds_per_cell;
}

// On an H100. However few cubes a step has, it takes some time, and each slab has its own steps.
double seconds_on_gpu(Extent extent, double cells) {
  constexpr double cores_like_it = 210, seconds_per_step = 1e-5, memory = 8e10, least_memory = 5e9;
  const double room = std::max(memory - 1.1 * value_sweep_page_bytes(extent), least_memory);
  const double values = real(extent.columns) + real(extent.rows) / 2;
  const double slabs = 1 + values / cubes::slab_values * bytes_of_lines(extent) / room;
  const double steps = 0.75 * slabs * real(extent.rows + extent.columns) / cubes::side;
  return seconds_for(extent, cells) / cores_like_it + steps * seconds_per_step;
}

// Strips take turns at being busy, so four of them give about twice the speed in half the memory.
double gain_of(int strips) { return std::sqrt(strips); }

}  // namespace

Range strip_rows(Extent extent, int strip, int strips, Pile side) {
  const Pile rows = divide_up(extent.rows, side);
  const auto first_row = [&](int number) {
    const double above = squares_in_rows(extent, rows, side) * number / strips;
    Pile x = number;  // Each strip has a row.
    while (x < rows - (strips - number) && squares_in_rows(extent, x, side) < above) ++x;
    return x;
  };
  return {first_row(strip), strip + 1 == strips ? rows - 1 : first_row(strip + 1) - 1};
}

// A thread keeps some steps behind the one before it, and has lines of its own.
int value_sweep_threads(Extent extent, Range rows, const Run& run) {
  constexpr double share_of_lines = 0.25;
  const double fitting = std::min(real(rows.size()) / (2 * cubes::cpu_layers),
                                  share_of_lines * run.memory_budget() / bytes_of_lines(extent));
  return static_cast<int>(std::clamp<double>(fitting, 1, run.threads));
}

// The formula is fitted to measurements.
double value_sweep_page_bytes(Extent extent) {
  return 4e6 + 0.16 * std::pow(std::min(real(extent.columns), 2.2 * real(extent.rows)), 1.83);
}

// The line sweep takes twice as long over the squares, but has no other costs to speak of.
bool is_faster_by_value(Extent extent, double cells, int strips) {
  return seconds_for(extent, cells) / gain_of(strips) < 2 * seconds_for_squares(extent);
}

Estimate value_sweep_estimate(Extent extent, double cells, int strips, const Run& run) {
  constexpr double bytes_per_cell = 40;
  if (run.gpu) return {seconds_on_gpu(extent, cells), cells * bytes_per_cell};
  const Range rows = strip_rows(extent, 0, 1);
  const double groups = squares_in_rows(extent, rows.size()) / cubes::side;
  const int threads = value_sweep_threads(extent, rows, run);
  return {seconds_for(extent, cells) / gain_of(strips) / std::min(threads, available_cores()),
          value_sweep_page_bytes(extent) / gain_of(strips) +
              groups * sizeof(cubes::Group) / strips + threads * bytes_of_lines(extent) +
              cells * bytes_per_cell};
}

}  // namespace grundy
