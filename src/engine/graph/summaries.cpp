#include "engine/graph/summaries.hpp"

#include <utility>

namespace grundy {

void Summary::widen(std::size_t word) {
  bits.resize(word + 1);
  if (!tallies.empty()) tallies.resize(bits.size() * word_bits);
}

void Summary::drop_first() {
  if (tallies.empty()) {
    tallies.resize(bits.size() * word_bits);
    for (Pile i = 0; i < count; ++i) ++tallies[PositionTable::load(anchor + i * step)];
  }
  const Value value = PositionTable::load(std::exchange(anchor, anchor + step));
  --count;
  if (--tallies[value] > 0) return;
  bits[word_of(value)] ^= mask_of(value);
  full_words = std::min<std::size_t>(full_words, value / word_bits);
}

Summary* Summaries::not_at_hand(const Key& low, Pile count, bool may_slide) {
  const Key high{low.anchor + (count - 1) * low.step, -low.step, low.kind};
  for (const Key& key : {low, high}) {
    Slot& slot = slot_of(key);
    if (slot.key != key) continue;
    if (slot.summary == nullptr)
      slot.summary = &summaries_.emplace_back(Summary{key.anchor, key.step});
    if (slot.summary->count > count && slot.summary->user != position_)
      *slot.summary = {key.anchor, key.step};
    return slot.summary;
  }
  // The same window, a step or two earlier?
  constexpr Pile longest_slide = 2;
  for (Pile slide = 1;
       may_slide && slide <= longest_slide && low.anchor - array_ >= slide * low.step; ++slide) {
    const Key before{low.anchor - slide * low.step, low.step, low.kind};
    Slot& slot = slot_of(before);
    if (slot.key != before) continue;
    Summary* window = slot.summary;
    if (window == nullptr) {
      if (slot_of({high.anchor - slide * low.step, high.step, high.kind}).key.anchor == nullptr)
        break;
      window = &summaries_.emplace_back(Summary{low.anchor, low.step});
    } else if (std::abs(window->count - count) <= slide && window->user != position_) {
      slot.summary = nullptr;
      for (Pile i = 0; i < slide; ++i) window->drop_first();
    } else {
      break;
    }
    insert({low, window});
    return window;
  }
  insert({low});
  insert({high});
  return nullptr;
}

void Summaries::insert(const Slot& slot) {
  if (2 * used_slots_ >= slots_.size()) {
    --hash_shift_;
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (old.key.anchor != nullptr) slot_of(old.key) = old;
    }
    if (3 * real(slots_.size() * sizeof(Slot)) > most_bytes_) next_tidying_ = 0;
  }
  ++used_slots_;
  slot_of(slot.key) = slot;
}

void Summaries::tidy(const PositionTable& table, double most_bytes) {
  double bytes = 3 * real(slots_.size() * sizeof(Slot));  // while they double
  for (const Summary& summary : summaries_) bytes += summary.bytes();
  if (table.array_size() != array_size_ || bytes > most_bytes) *this = {};
  array_ = table.array();
  array_size_ = table.array_size();
  next_tidying_ = position_ + slots_.size();
  most_bytes_ = most_bytes;
}

}  // namespace grundy
