#include "engine/graph/position_table.hpp"

#include <cmath>
#include <utility>

#include "core/run.hpp"
#include "engine/pool.hpp"

namespace grundy {

Box PositionTable::box() const {
  Box box;
  for (const Pile side : sides_) box.sides.push_back({0, side - 1});
  return box;
}

const Value* PositionTable::hashed_place(const Piles& piles) const {
  const auto entry = hashed_.find(piles);
  return entry != hashed_.end() ? &entry->second : nullptr;
}

double PositionTable::bytes() const {
  const std::size_t bytes_per_entry = 88 + sizeof(Pile) * sides_.size();
  return real(sizeof(Value) * array_.size() + bytes_per_entry * hashed_.size());
}

bool PositionTable::resize(const Piles& sides, double most_cells, int wanted) {
  double cells = 1;
  for (const Pile side : sides) cells *= real(side);
  if (cells > most_cells || bytes() + sizeof(Value) * cells > most_bytes_) return false;
  const auto old = std::exchange(array_, {});
  array_.resize(static_cast<std::size_t>(cells), boost::container::default_init);
  prefer_huge_pages(array_.data(), sizeof(Value) * array_.size());
  // The first touch of the memory can take as long as all the solving.
  constexpr double cells_worth_a_thread = 1 << 19;
  const auto threads = static_cast<int>(std::min(real(wanted), cells / cells_worth_a_thread));
  at_once({.threads = threads}, threads, [&](int worker, int workers) {
    std::fill(array_.data() + array_.size() * worker / workers,
              array_.data() + array_.size() * (worker + 1) / workers, unsolved);
  });
  Box lines = box();
  sides_ = sides;
  strides_ = strides_of(box());
  const Pile length = std::exchange(lines.sides.back(), {0, 0}).size();
  Piles line(sides.size());
  for (auto next = old.begin(); next != old.end(); next += length, next_cell(line, lines)) {
    std::copy_n(next, length, array_place(line));
  }
  std::erase_if(hashed_, [&](const auto& entry) {
    Value* const found = array_place(entry.first);
    if (found != nullptr) *found = entry.second;
    return found != nullptr;
  });
  return true;
}

bool PositionTable::reserve(const Box& corner, int threads) {
  Piles sides = sides_;
  for (std::size_t i = 0; i < sides.size(); ++i)
    sides[i] = std::max(sides[i], corner.sides[i].last + 1);
  if (sides != sides_ && !resize(sides, INFINITY, threads)) return false;
  reserved_cells_ = std::max(reserved_cells_, cell_count(corner));
  return true;
}

// The array may grow to cells_per_value cells for each value put, which takes about the memory that
// hashing those values would.
void PositionTable::put(const Piles& piles, Value value) {
  constexpr double cells_per_value = 32, cells_for_free = 1 << 21, growth_of_a_table = 8;
  if (array_place(piles) == nullptr) {
    Piles sides = sides_;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (piles[i] >= sides[i]) sides[i] = std::max(piles[i] + 1, sides[i] + sides[i] / 2);
    }
    const double fair_cells =
        cells_for_free + cells_per_value * puts_ + growth_of_a_table * reserved_cells_;
    resize(sides, std::min(fair_cells, most_bytes_ / 2 / sizeof(Value)), 1);
  }
  Value* const found = array_place(piles);
  (found != nullptr ? *found : hashed_[piles]) = value;
  ++puts_;
}

}  // namespace grundy
