// In some games, common and rare values change places at every other heap. A Walsh–Hadamard
// transform scores all masks at once, and the one with the fewest rare heaps is taken. It is chosen
// again whenever the heaps have grown by half.
#include "engine/heaps/sparse_space.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace grundy {
namespace {

// Listing the splits with a rare part beats scanning all splits if under one heap in so many is
// rare.
constexpr Pile heaps_for_each_rare = 8;

// Turns counts[v] into the sum over v of ±counts[v], with − where v has odd parity within the
// index: the Walsh–Hadamard transform. It scores every mask at once.
void score_masks(std::vector<Pile>& counts) {
  for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
    for (std::size_t low = 0; low < counts.size(); ++low) {
      if ((low & bit) != 0) continue;
      const Pile high = counts[low | bit];
      counts[low | bit] = counts[low] - high;
      counts[low] += high;
    }
  }
}

}  // namespace

Value value_bound(std::span<const Value> values) {
  Value bits = 0;
  for (const Value value : values) bits |= value;
  return std::bit_ceil(bits + 1);
}

std::optional<SparseSpace> find_sparse_space(const HeapMoves& moves,
                                             std::span<const Value> values) {
  const Pile size = std::ssize(values);
  const Pile parity = moves.leaving_two.front() % 2;
  const bool may_alternate =
      std::ranges::all_of(moves.leaving_two, [&](Pile take) { return take % 2 == parity; });

  // The alternation is one more bit of the value, above the others.
  const Value alternating = value_bound(values);
  std::vector<Pile> scores(std::size_t{2} * alternating);
  for (Pile heap = 0; heap < size; ++heap)
    ++scores[values[heap] + (heap + parity) % 2 * alternating];
  score_masks(scores);

  const auto best =
      std::min_element(scores.begin(), scores.end() - (may_alternate ? 0 : alternating));
  const Pile rare = (size + *best) / 2;  // a score is the rare less the common
  if (rare * heaps_for_each_rare > size) return std::nullopt;
  const auto mask = static_cast<Value>(best - scores.begin());
  if (mask < alternating) return SparseSpace{mask};
  return SparseSpace{mask - alternating, parity};
}

}  // namespace grundy
