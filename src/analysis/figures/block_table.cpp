#include "analysis/figures/block_table.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <mutex>
#include <span>

#include "analysis/positions/positions.hpp"
#include "core/integer.hpp"
#include "core/wording.hpp"
#include "engine/levels/level_sets.hpp"
#include "games/ruleset.hpp"
#include "oracle/by_value/shared_sweep.hpp"

namespace grundy {
namespace {

Range block_piles(Range piles, Pile block, Pile i) {
  return intersection(piles, {piles.first + i * block, piles.first + (i + 1) * block - 1});
}

Region block_region(const BlockTable& table, Pile i, Pile j) {
  return {block_piles(table.region.rows, table.block.rows, i),
          block_piles(table.region.columns, table.block.columns, j)};
}

// The sum of the values, or the number of zeros. Neither minds the order, so a mirrored tile is
// read the way it lies in memory.
template <class Number>
double total_of(const TileOf<Number>& given, Reduction reduction) {
  const auto tile = given.x_step < given.y_step ? mirrored(given) : given;
  const Pile length = tile.region.columns.size();
  std::conditional_t<std::is_same_v<Number, Value>, std::uint64_t, Wide> total = 0;
  for (Pile x = tile.region.rows.first; x <= tile.region.rows.last; ++x) {
    const Number* const row = &tile.at(x, tile.region.columns.first);
    if (reduction == Reduction::mean_value) {
      for (Pile i = 0; i < length; ++i) total += row[i * tile.y_step];
    } else {
      for (Pile i = 0; i < length; ++i) total += row[i * tile.y_step] == 0 ? 1 : 0;
    }
  }
  return static_cast<double>(total);
}

// Calls visit(block, part) with the part of the tile in each block that it meets.
template <class Number, class Visit>
void for_each_block(const BlockTable& table, const TileOf<Number>& tile, const Visit& visit) {
  const auto blocks_met = [](Range piles, Range all, Pile block) {
    return Range{(piles.first - all.first) / block, (piles.last - all.first) / block};
  };
  const Range rows = blocks_met(tile.region.rows, table.region.rows, table.block.rows);
  const Range columns = blocks_met(tile.region.columns, table.region.columns, table.block.columns);
  for (Pile i = rows.first; i <= rows.last; ++i) {
    for (Pile j = columns.first; j <= columns.last; ++j)
      visit(i * table.blocks.columns + j, clipped(tile, block_region(table, i, j)));
  }
}

// Totals are whole numbers, and below 2^53 they add exactly, so the order of the tiles changes
// nothing.
template <class Number>
void add_tile(BlockTable& table, std::vector<double>& blanks, const TileOf<Number>& tile) {
  for_each_block(table, tile, [&](Pile block, const TileOf<Number>& part) {
    const auto add = [&](std::vector<double>& totals, double more) {
      std::atomic_ref(totals[block]).fetch_add(more, std::memory_order_relaxed);
    };
    if (blanks.empty()) return add(table.values, total_of(part, table.reduction));
    double total = 0, positions = 0;
    for_each_position(part, [&](Pile /*x*/, Pile /*y*/, Number value) {
      total += table.reduction == Reduction::mean_value ? static_cast<double>(value)
               : value == 0                             ? 1
                                                        : 0;
      ++positions;
    });
    add(table.values, total);
    add(blanks, cell_count(part.region) - positions);
  });
}

// Counts the cells of each value in each block, as long as the values are few.
class ValueCounts {
 public:
  struct TooMany {};

  explicit ValueCounts(BlockTable& table) : table_(table), positions_(table.values.size()) {}

  template <class Number>
  void add(Pile block, const TileOf<Number>& cells) {
    std::array<std::pair<std::int64_t, float>, most_values> counts{};
    std::size_t used = 0;
    for_each_position(cells, [&](Pile /*x*/, Pile /*y*/, std::int64_t value) {
      std::size_t i = 0;
      while (i < used && counts[i].first != value) ++i;
      if (i == most_values) throw TooMany();
      counts[i] = {value, counts[i].second + 1};
      used = std::max(used, i + 1);
    });
    const std::lock_guard lock(adding_);
    for (const auto& [value, count] : std::span(counts).first(used)) {
      if (table_.shares.size() == most_values && !table_.shares.contains(value)) throw TooMany();
      table_.shares.try_emplace(value, positions_.size()).first->second[block] += count;
      positions_[block] += count;
    }
  }

  void turn_into_shares() {
    for (auto& [value, counts] : table_.shares) {
      for (std::size_t i = 0; i < counts.size(); ++i) counts[i] /= std::max(positions_[i], 1.0F);
    }
  }

 private:
  static constexpr std::size_t most_values = 8;

  BlockTable& table_;
  std::vector<float> positions_;
  std::mutex adding_;
};

// If the table has only a few values, finds the share of each in each block, by reading the cells
// again. Means that lie far apart show at once that there are too many.
void add_shares(BlockTable& table, const Reading& reading) try {
  constexpr double widest_span = 16;
  const double most = std::ranges::max(table.values);
  const auto is_far = [&](double mean) {
    return mean != BlockTable::blank && most - mean > widest_span;
  };
  if (std::ranges::any_of(table.values, is_far)) return;
  ValueCounts counts(table);
  reading.for_each_tile({table.region}, [&](const auto& tile, int /*worker*/) {
    for_each_block(table, tile, [&](Pile block, const auto& part) { counts.add(block, part); });
  });
  counts.turn_into_shares();
} catch (const ValueCounts::TooMany&) {
  table.shares.clear();
}

// Level sets find the P-positions of a large region without its other values.
void count_p_positions(BlockTable& table, const Game& game, Oracles& oracles) {
  const auto count = [&](Cell cell) {
    const Pile x = table.region.rows.first, y = table.region.columns.first;
    ++table.values[(cell.x - x) / table.block.rows * table.blocks.columns +
                   (cell.y - y) / table.block.columns];
  };
  positions_in(game, 0, table.region, [&](Cell cell, Status /*status*/) { count(cell); }, oracles);
  if (!game.symmetric()) return;
  const auto count_image = [&](Cell cell, Status /*status*/) {
    if (cell.x < cell.y) count(mirrored(cell));
  };
  positions_in(game, 0, mirrored(table.region), count_image, oracles);
}

[[noreturn]] void refuse_as_empty(const Game& game, const Region& region) {
  throw InputError(fmt::format("{} has no position in {}", game.name(), describe(region)));
}

}  // namespace

BlockTable reduce_table(const Game& game, const Region& region, Reduction reduction,
                        Pile resolution, Oracles& oracles) {
  const Range domain{game->least_pile, max_pile};
  BlockTable table{intersection(region, {domain, game.piles() == 1 ? Range{0, 0} : domain}),
                   reduction};
  const auto& [rows, columns] = table.region;
  if (table.region.empty()) refuse_as_empty(game, region);
  table.block = {divide_up(rows.size(), resolution), divide_up(columns.size(), resolution)};
  table.blocks = {divide_up(rows.size(), table.block.rows),
                  divide_up(columns.size(), table.block.columns)};
  table.values.resize(table.blocks.rows * table.blocks.columns);

  // How many cells of each block are no position. Only these two kinds of game can have any.
  std::vector<double> blanks(game->general || game->is_formula() ? table.values.size() : 0);
  const auto add = [&](const auto& tile, int /*worker*/) { add_tile(table, blanks, tile); };
  const Value highest = reduction == Reduction::mean_value ? no_position : 0;
  std::optional<Reading> reading;
  if (highest == 0 && has_level_sets(game)) {
    count_p_positions(table, game, oracles);
  } else if (const auto sums =
                 patch_sums_on_gpu(game, {table.region, table.block, table.blocks}, oracles);
             !sums.empty()) {
    table.values.assign(sums.begin(), sums.end());
  } else {
    reading = oracles.of(game).read_whole(table.region, highest);
    reading->for_each_tile({table.region}, add);
  }

  for (Pile i = 0; i < table.blocks.rows; ++i) {
    for (Pile j = 0; j < table.blocks.columns; ++j) {
      double& value = table.values[i * table.blocks.columns + j];
      const double positions = cell_count(block_region(table, i, j)) -
                               (blanks.empty() ? 0 : blanks[i * table.blocks.columns + j]);
      value = positions == 0 ? BlockTable::blank : value / positions;
    }
  }
  if (std::ranges::max(table.values) == BlockTable::blank) refuse_as_empty(game, region);
  if (reading && reduction == Reduction::mean_value) add_shares(table, *reading);
  return table;
}

}  // namespace grundy
