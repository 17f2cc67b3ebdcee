// A *slot* keeps what matters about the values of some options. Each kind of play has its own.
//
// clear(slot) empties one, add(slot, value) gives it an option, and value(slots) is the value of a
// position that has the options of all those slots. Without blocking, join(slot, other) gives a
// slot the options of another. For plain mex, remove(slot, value) takes out all of one value.
#pragma once

#include <array>
#include <bit>
#include <deque>
#include <stdexcept>

#include "core/limits.hpp"
#include "engine/graph/folds.hpp"

namespace grundy {

using Slot = std::uint32_t;

/// What the slots keep of a group of values lies in one *plane*. Planes are added as values grow.
template <class Group, Value group_size>
class SlotPlanes {
 public:
  SlotPlanes(Pile slots, Pile groups_each, double most_bytes)
      : size_(slots * groups_each), most_bytes_(most_bytes) {}

  /// Null for no_position, which is no option.
  Group* plane_of(Value value) {
    if (value / group_size >= count_) [[unlikely]] {
      if (value == no_position) return nullptr;
      make_room(value);
    }
    return starts_[value / group_size];
  }
  std::span<Group* const> all() const { return {starts_.data(), count_}; }

 private:
  [[gnu::noinline]] void make_room(Value value) {
    if (value >= unsolved) throw std::logic_error("a plan has a move to a cell that is not solved");
    count_ = value / group_size + 1;
    require_memory("keeping the values of these lines", real(count_ * sizeof(Group)) * real(size_),
                   most_bytes_);
    while (planes_.size() < count_) starts_.push_back(planes_.emplace_back(size_).data());
  }

  Pile size_;
  double most_bytes_;
  std::deque<std::vector<Group>> planes_;
  std::vector<Group*> starts_;
  std::uint32_t count_ = 0;
};

/// For mex, each value has a bit. With blocking it has block + 1, of which the nth says that more
/// than n options have it.
template <bool with_blocking>
class SlotSets {
 public:
  static constexpr Pile most_blocked = 7;
  static constexpr Value group_size = with_blocking ? 128 : 512;

  SlotSets(Pile slots, Pile block, double most_bytes)
      : levels_(block + 1), planes_(slots, levels_, most_bytes) {}

  void clear(Slot slot) {
    for (Bits* const plane : planes_.all()) std::fill_n(&plane[slot * levels()], levels(), Bits{});
  }

  [[gnu::always_inline]] void add(Slot slot, Value value) {
    Bits* const plane = planes_.plane_of(value);
    if (plane == nullptr) return;
    Bits* const more_than = plane + slot * levels();
    const std::size_t word = value % group_size / word_bits;
    const BitWord bit = BitWord{1} << value % word_bits;
    for (Pile n = levels() - 1; n > 0; --n)
      more_than[n].word(word) |= more_than[n - 1].word(word) & bit;
    more_than[0].word(word) |= bit;
  }

  void remove(Slot slot, Value value)
    requires(!with_blocking)
  {
    planes_.plane_of(value)[slot].word(value % group_size / word_bits) &=
        ~(BitWord{1} << value % word_bits);
  }

  void join(Slot slot, Slot other)
    requires(!with_blocking)
  {
    for (Bits* const plane : planes_.all()) plane[slot] |= plane[other];
  }

  [[gnu::always_inline]] Value value(std::span<const Slot> slots) const {
    Value first = 0;
    for (const Bits* const plane : planes_.all()) {
      const Bits used = used_in(plane, slots);
      for (const Pair pair : used.pairs) {
        if (pair[0] != full_word) return first + std::countr_one(pair[0]);
        if (pair[1] != full_word) return first + word_bits + std::countr_one(pair[1]);
        first += 2 * word_bits;
      }
    }
    return first;
  }

 private:
  using Pair = BitWord __attribute__((vector_size(16)));

  struct alignas(group_size / 8) Bits {
    Pair pairs[group_size / 128];

    BitWord& word(std::size_t i) { return reinterpret_cast<BitWord*>(pairs)[i]; }
    void operator|=(const Bits& other) {
      for (std::size_t i = 0; i < std::size(pairs); ++i) pairs[i] |= other.pairs[i];
    }
  };

  // The values that more options have than may be blocked.
  [[gnu::always_inline]] Bits used_in(const Bits* plane, std::span<const Slot> slots) const {
    std::array<Bits, with_blocking ? most_blocked + 1 : 1> all{};
    for (const Slot slot : slots) {
      const Bits* const more_than = &plane[slot * levels()];
      for (Pile n = levels() - 1; n >= 0; --n) {
        all[n] |= more_than[n];
        for (Pile m = 0; m < n; ++m)
          all[n].pairs[0] |= all[m].pairs[0] & more_than[n - 1 - m].pairs[0];
      }
    }
    return all[levels() - 1];
  }

  Pile levels() const { return with_blocking ? levels_ : 1; }

  Pile levels_;
  SlotPlanes<Bits, group_size> planes_;
};

/// Where more options are blocked, the values are few, and each has a count.
class SlotCounts {
 public:
  static constexpr Value group_size = 8;

  SlotCounts(Pile slots, Pile block, double most_bytes)
      : block_(block), planes_(slots, 1, most_bytes) {}

  void clear(Slot slot) {
    for (Counts* const plane : planes_.all()) plane[slot] = {};
  }
  void add(Slot slot, Value value) {
    if (Counts* const plane = planes_.plane_of(value)) ++plane[slot][value % group_size];
  }
  /// Returns whether that was the last option of this value.
  bool take_out(Slot slot, Value value) {
    Counts* const plane = planes_.plane_of(value);
    return plane != nullptr && --plane[slot][value % group_size] == 0;
  }

  Value value(std::span<const Slot> slots) {
    Value value = 0;
    for (const Counts* const plane : planes_.all()) {
      Counts all{};
      for (const Slot slot : slots)
        std::ranges::transform(all, plane[slot], all.begin(), std::plus());
      for (const std::uint32_t count : all) {
        if (count <= block_) return value;
        ++value;
      }
    }
    return value;
  }

 private:
  using Counts = std::array<std::uint32_t, group_size>;

  Pile block_;
  SlotPlanes<Counts, group_size> planes_;
};

class SlotRemoteness {
 public:
  SlotRemoteness(Pile slots, Pile /*block*/, double /*most_bytes*/) : folds_(slots) {}

  void clear(Slot slot) { folds_[slot] = {}; }
  void add(Slot slot, Value value) { folds_[slot].take(value); }
  void join(Slot slot, Slot other) { folds_[slot].take(folds_[other]); }

  Value value(std::span<const Slot> slots) const {
    RemotenessFold all;
    for (const Slot slot : slots) all.take(folds_[slot]);
    return all.result();
  }

 private:
  std::vector<RemotenessFold> folds_;
};

}  // namespace grundy
