// The values of many positions of one game, in any order.
#include <fmt/format.h>

#include <numeric>

#include "workbench/state.hpp"

namespace grundy {
namespace {

class ScatteredValues {
 public:
  ScatteredValues(const Game& game, PileSpan piles, std::span<std::int64_t> values,
                  Oracles& oracles)
      : game_(game), piles_(piles), values_(values), oracles_(oracles) {}

  // One sweep serves them all, unless their values come more cheaply one by one.
  Status find() {
    const double listing = work_per_listed_cell * real(values_.size());
    if (game_.piles() <= 2) {
      Region region = no_cells;
      for (std::size_t i = 0; i < values_.size(); ++i) {
        const auto [x, y] = cell_of(piles_at(i));
        region = bounding(region, {{x, x}, {y, y}});
      }
      const double most = game_->theorems.value ? listing : listing + oracles_.run().work_budget();
      if (oracle().work_by_mex(region, no_position).value_or(INFINITY) <= most)
        return by_sweep(region);
    }
    return game_->theorems.value ? by_theorem() : one_by_one();
  }

 private:
  static constexpr std::size_t batch = 1 << 14;

  Oracle& oracle() { return oracles_.turn_to(game_); }
  PileSpan piles_at(std::size_t i) const {
    return piles_.subspan(i * game_.piles(), game_.piles());
  }

  // The cells are sorted by the tiles that hold them, so each tile finds its own at once.
  Status by_sweep(const Region& region) {
    const Pile across = region.columns.last / tile_side - region.columns.first / tile_side + 1;
    const auto tile_of = [&](Cell cell) {
      return (cell.x / tile_side - region.rows.first / tile_side) * across + cell.y / tile_side -
             region.columns.first / tile_side;
    };
    std::vector<std::size_t> ends(tile_of({region.rows.last, region.columns.last}) + 2);
    for (std::size_t i = 0; i < values_.size(); ++i) ++ends[tile_of(cell_of(piles_at(i))) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::pair<Cell, std::size_t>> sorted(values_.size());
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Cell cell = cell_of(piles_at(i));
      sorted[ends[tile_of(cell)]++] = {cell, i};
    }
    const Reading reading = oracle().read_by_mex(region, no_position);
    reading.for_each_swept_tile(region, [&](const Tile& tile, int /*worker*/) {
      const auto [rows, columns] = tile.region;
      const Pile number = tile_of({rows.first, columns.first});
      for (std::size_t i = number == 0 ? 0 : ends[number - 1]; i < ends[number]; ++i) {
        const auto [cell, place] = sorted[i];
        if (contains(tile.region, cell)) values_[place] = widened(tile.at(cell.x, cell.y));
      }
    });
    return reading.status;
  }

  // The oracle would choose the theorem too, but choosing takes longer than the formula.
  Status by_theorem() {
    LargePiles large(game_.piles());
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (i % batch == 0) oracles_.run().check_interrupt();
      std::ranges::copy(piles_at(i), large.begin());
      values_[i] = game_->contains(piles_at(i)) ? narrowed(game_->theorems.value(large)) : no_value;
    }
    return Status::theorem;
  }

  Status one_by_one() {
    const Budget budget{oracles_.run().work_budget()};
    Status weakest = Status::computed;
    std::vector<Position> positions(std::min(batch, values_.size()),
                                    position_at(game_, piles_at(0)));
    for (std::size_t first = 0; first < values_.size(); first += batch) {
      std::vector<const Position*> asked;
      for (std::size_t i = first; i < std::min(first + batch, values_.size()); ++i) {
        values_[i] = no_value;
        std::ranges::copy(piles_at(i), positions[i - first].piles.begin());
        if (game_->contains(piles_at(i))) asked.push_back(&positions[i - first]);
      }
      Oracle& source = oracle();
      source.expect(asked, false, budget);
      for (const Position* const position : asked) {
        oracles_.run().check_interrupt();
        Knowledge known = source.value(*position, budget);
        if (!known.is_exact()) known = source.value(*position, budget, {.is_open = true});
        if (!known.is_exact())
          throw prefixed(short_text(*position) + ": ", source.obstacle(*position, budget));
        values_[first + (position - positions.data())] = narrowed(known.least);
        weakest = std::max(weakest, known.status);
      }
    }
    return weakest;
  }

  const Game& game_;
  PileSpan piles_;
  std::span<std::int64_t> values_;
  Oracles& oracles_;
};

}  // namespace

Status Workbench::values(const Game& game, std::span<const Pile> piles,
                         std::span<std::int64_t> values) {
  require_moves(game);
  if (piles.size() != values.size() * game.piles())
    throw InputError(fmt::format("{} has {}", game.name(), piles_in_words(game.piles())));
  if (values.empty()) return Status::computed;
  const auto [least, most] = std::ranges::minmax(piles);
  if (least < 0) throw InputError("a pile cannot be negative");
  if (most > max_pile) throw LimitError(fmt::format("here the piles go up to {}", max_pile));
  return state_->call(
      [&](Oracles& oracles) { return ScatteredValues(game, piles, values, oracles).find(); });
}

}  // namespace grundy
