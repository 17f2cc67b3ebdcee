#pragma once

#include <bit>
#include <cstdint>

#include "grundy/region.hpp"

namespace grundy {

/// A piece of a set that is kept as bits.
using BitWord = std::uint64_t;
constexpr Pile word_bits = 64;
constexpr BitWord full_word = ~BitWord{0};

/// Where a bit of a set lies, even if its number is negative.
constexpr Pile word_of(Pile bit) { return bit >> 6; }
constexpr int place_in_word(Pile bit) { return static_cast<int>(bit & (word_bits - 1)); }
constexpr BitWord mask_of(Pile bit) { return BitWord{1} << place_in_word(bit); }

/// Calls visit(i) for each bit i that is set, from the lowest up.
template <class Bits, class Visit>
void for_each_bit(Bits bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// The 64 bits from bit `shift` of `low` on, where `high` is the word after it.
constexpr BitWord straddling_word(BitWord low, BitWord high, Pile shift) {
  return low >> shift | high << 1 << (word_bits - 1 - shift);  // a shift by 64 is undefined
}

}  // namespace grundy
