#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/word.hpp"

namespace grundy {

/// A set of integers of either sign, read 64 at a time. It takes a bit for each integer that it
/// covers, and only those may be read or changed.
class BitLine {
 public:
  void cover(Range range) {
    const Pile first = word_of(range.first);
    const Pile last = word_of(range.last) + 1;  // a window reads two words
    if (words_.empty()) first_word_ = first;
    if (first < first_word_) {
      const Pile added = std::max<Pile>(first_word_ - first, std::ssize(words_) / 2);
      words_.insert(words_.begin(), added, 0);
      first_word_ -= added;
    }
    if (last - first_word_ >= std::ssize(words_)) words_.resize(last - first_word_ + 1);
  }

  /// Says that the integers below i need not be covered any more.
  void forget_below(Pile i) {
    const Pile stale = std::min<Pile>(word_of(i) - first_word_, std::ssize(words_));
    if (stale <= std::ssize(words_) / 4) return;  // so that each word is moved only a few times
    words_.erase(words_.begin(), words_.begin() + stale);
    first_word_ += stale;
  }

  BitWord word(Pile index) const { return words_[index - first_word_]; }
  BitWord& word(Pile index) { return words_[index - first_word_]; }

  bool contains(Pile i) const { return (word(word_of(i)) >> place_in_word(i) & 1) != 0; }
  void insert(Pile i) { word(word_of(i)) |= BitWord{1} << place_in_word(i); }

  /// Bit k tells whether i + k is a member.
  BitWord window(Pile i) const {
    return straddling_word(word(word_of(i)), word(word_of(i) + 1), place_in_word(i));
  }

  /// As word() and window(), but the integers need not be covered. Those that are not are no
  /// members.
  BitWord any_word(Pile index) const {
    return static_cast<std::size_t>(index - first_word_) < words_.size() ? word(index) : 0;
  }
  BitWord any_window(Pile i) const {
    return straddling_word(any_word(word_of(i)), any_word(word_of(i) + 1), place_in_word(i));
  }

  /// How many members are at least i.
  Pile count_from(Pile i) const {
    Pile count = std::popcount(word(word_of(i)) >> place_in_word(i));
    for (Pile place = word_of(i) - first_word_ + 1; place < std::ssize(words_); ++place) {
      count += std::popcount(words_[place]);
    }
    return count;
  }

  double bytes() const { return static_cast<double>(sizeof(BitWord) * words_.capacity()); }

 private:
  Pile first_word_ = 0;
  std::vector<BitWord> words_;
};

}  // namespace grundy
