#include "engine/tile_totals.hpp"

#include "engine/vector_target.hpp"

// Highway compiles the rest of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/tile_totals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Adds up `rows` rows of tile_side consecutive values. Returns false, with `totals` untouched, if
// some value is so large that a 32-bit sum might overflow; no_position is such a value.
bool add_small_values(const Value* values, Pile rows, std::ptrdiff_t step, TileTotals& totals) {
  // The sum must fit a signed word, since that is how GCC adds up the lanes of AVX-512.
  constexpr Value largest_small = no_position / 2 / (tile_side * tile_side);
  const hn::CappedTag<Value, tile_side> d;
  auto sum = hn::Zero(d), max = hn::Zero(d), minus_zeros = hn::Zero(d);
  for (Pile row = 0; row < rows; ++row) {
    for (std::size_t y = 0; y < tile_side; y += hn::Lanes(d)) {
      const auto value = hn::LoadU(d, values + row * step + y);
      sum = hn::Add(sum, value);
      max = hn::Max(max, value);
      minus_zeros = hn::Add(minus_zeros, hn::VecFromMask(d, hn::Eq(value, hn::Zero(d))));
    }
  }
  const Value largest = hn::GetLane(hn::MaxOfLanes(d, max));
  if (largest > largest_small) return false;
  totals = {.positions = rows * tile_side,
            .zeros = Value{0} - hn::GetLane(hn::SumOfLanes(d, minus_zeros)),
            .sum = hn::GetLane(hn::SumOfLanes(d, sum)),
            .max = largest};
  return true;
}

// Any values. The two halves of each are added up apart, so that 32 bits hold the sums of a block.
void add_any_values(const Value* values, Pile count, std::ptrdiff_t step, TileTotals& totals) {
  constexpr Pile block = 1 << 14;
  const hn::ScalableTag<Value> d;
  const auto lanes = static_cast<Pile>(hn::Lanes(d));
  const auto total = [d](auto parts) { return Pile{hn::GetLane(hn::SumOfLanes(d, parts))}; };
  Pile i = 0;
  while (step == 1 && i + lanes <= count) {
    auto low = hn::Zero(d), high = low, max = low, gaps = low, zeros = low;
    const Pile first = i;
    for (; i + lanes <= std::min(count, first + block); i += lanes) {
      const auto there = hn::LoadU(d, values + i);
      const auto gap = hn::VecFromMask(d, hn::Eq(there, hn::Set(d, no_position)));
      const auto value = hn::AndNot(gap, there);
      low = hn::Add(low, hn::And(value, hn::Set(d, 0xFFFF)));
      high = hn::Add(high, hn::ShiftRight<16>(value));
      max = hn::Max(max, value);
      gaps = hn::Sub(gaps, gap);
      zeros = hn::Sub(zeros, hn::VecFromMask(d, hn::Eq(there, hn::Zero(d))));
    }
    totals.positions += i - first - total(gaps);
    totals.zeros += total(zeros);
    totals.sum += total(low) + (total(high) << 16);
    totals.max = std::max(totals.max, hn::GetLane(hn::MaxOfLanes(d, max)));
  }
  for (; i < count; ++i) {
    const Value value = values[i * step];
    if (value == no_position) continue;
    ++totals.positions;
    totals.zeros += value == 0 ? 1 : 0;
    totals.sum += value;
    totals.max = std::max(totals.max, value);
  }
}

}  // namespace grundy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy {

HWY_EXPORT(add_small_values);
HWY_EXPORT(add_any_values);

TileTotals totals_of(const Tile& tile) {
  TileTotals totals;
  const Tile by_rows = tile.y_step == 1 && tile.region.columns.size() > 1 ? tile : mirrored(tile);
  const auto& [rows, columns] = by_rows.region;
  if (by_rows.y_step == 1 && columns.size() == tile_side &&
      GRUNDY_DISPATCH(add_small_values)(by_rows.values, rows.size(), by_rows.x_step, totals)) {
    return totals;
  }
  for (Pile row = 0; row < rows.size(); ++row) {
    GRUNDY_DISPATCH(add_any_values)(by_rows.values + row * by_rows.x_step, columns.size(),
                                    by_rows.y_step, totals);
  }
  return totals;
}

}  // namespace grundy
#endif
