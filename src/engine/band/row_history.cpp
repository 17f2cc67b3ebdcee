#include "engine/band/row_history.hpp"

#include <algorithm>

namespace grundy {
namespace {

// The periods of a cycle are the multiples of the least one, so the primes can be taken out of its
// length one at a time.
Pile least_period(const std::vector<Offset>& cycle) {
  Pile period = std::ssize(cycle);
  const auto try_without = [&](Pile prime) {
    const Pile part = period / prime;
    if (std::equal(cycle.begin() + part, cycle.begin() + period, cycle.begin())) period = part;
  };
  Pile rest = period;
  for (Pile prime = 2; prime * prime <= rest; ++prime) {
    for (; rest % prime == 0; rest /= prime) try_without(prime);
  }
  if (rest > 1) try_without(rest);
  return period;
}

}  // namespace

void RowHistory::restart(Pile value) {
  head_ = 0;
  first_ = end_ = value;
}

void RowHistory::deepen(Pile depth) {
  if (depth <= std::ssize(ring_)) return;
  std::vector<Offset> ring = before(end_, end_ - first_);
  head_ = std::ssize(ring);
  ring.reserve(depth);
  ring.resize(depth);
  ring_ = std::move(ring);
}

void RowHistory::append(std::span<const Offset> offsets) {
  while (!offsets.empty()) {
    const Pile count = std::min<Pile>(std::ssize(offsets), std::ssize(ring_) - head_);
    std::copy_n(offsets.begin(), count, ring_.begin() + head_);
    offsets = offsets.subspan(count);
    head_ = (head_ + count) % std::ssize(ring_);
    end_ += count;
  }
  first_ = std::max(first_, end_ - std::ssize(ring_));
}

std::vector<Offset> RowHistory::before(Pile end, Pile count) const {
  const Pile start = index_of(end - count);
  const Pile before_wrap = std::min(count, std::ssize(ring_) - start);
  std::vector<Offset> offsets;
  offsets.reserve(count);
  offsets.insert(offsets.end(), ring_.begin() + start, ring_.begin() + start + before_wrap);
  offsets.insert(offsets.end(), ring_.begin(), ring_.begin() + count - before_wrap);
  return offsets;
}

bool RowHistory::matches(Pile end, std::span<const Offset> offsets) const {
  Pile value = end - std::ssize(offsets);
  return std::ranges::all_of(offsets, [&](Offset offset) { return at(value++) == offset; });
}

RowPattern::RowPattern(std::vector<Offset> cycle, Pile first_value) : offsets_(std::move(cycle)) {
  offsets_.resize(least_period(offsets_));
  std::ranges::rotate(offsets_, offsets_.end() - first_value % period());
  Offset least = offsets_.front(), most = least;
  for (const Offset offset : offsets_) {
    least = std::min(least, offset);
    most = std::max(most, offset);
  }
  range_ = {least, most};
}

void RowPattern::note_exceptions(Pile first_value, std::span<const Offset> offsets,
                                 RowCell& last) const {
  Pile value = first_value;
  Pile phase = value % period();
  for (const Offset offset : offsets) {
    if (value + offset > last.column && offset != offsets_[phase]) last = {value + offset, value};
    ++value;
    if (++phase == period()) phase = 0;
  }
}

std::vector<Offset> RowPattern::block_from(Pile column) const {
  const Pile length = period();
  std::vector<Offset> block(length);
  const Pile start = column % length;
  for (Pile value = 0; value < length; ++value) {
    Pile index = value + offsets_[value] - start;
    while (index < 0) index += length;
    while (index >= length) index -= length;
    block[index] = static_cast<Offset>(-offsets_[value]);
  }
  return block;
}

}  // namespace grundy
