#include "engine/levels/wythoff_levels.hpp"

#include <bit>

namespace grundy {
namespace {

constexpr Pile rows_covered = 256;

}  // namespace

WythoffLevels::WythoffLevels(Pile first_row, std::span<const Pile> first_free_diagonals,
                             Pile kept_column)
    : x_(first_row), kept_column_(kept_column), placed_(first_free_diagonals.size()) {
  const auto [least, most] = std::ranges::minmax(first_free_diagonals);
  words_ = {word_of(least), word_of(most) + 1};
  for (const Pile first : first_free_diagonals) levels_.push_back({word_of(first)});
  cover_lines();
  for (std::size_t value = 0; value < levels_.size(); ++value) {
    Level& level = levels_[value];
    level.diagonals.word(level.first_open_word) =
        ~(full_word << place_in_word(first_free_diagonals[value]));
  }
}

std::span<const Placed> WythoffLevels::place(std::span<Placed> positions) {
  const Pile x = x_;
  for (Placed& position : positions) {
    Level& level = levels_[position.value];
    Pile word = level.first_open_word - 1;
    BitWord barred = full_word;
    while (barred == full_word) {
      ++word;
      barred =
          level.diagonals.word(word) | row_.word(word) | level.columns.window(x + word * word_bits);
    }
    const BitWord first_free = ~barred & (barred + 1);
    position.y = x + word * word_bits + std::countr_zero(first_free);
    row_.word(word) |= first_free;
    level.diagonals.word(word) |= first_free;
    level.columns.insert(position.y);

    if (word == words_.last) {  // the last word stays empty, so that every search ends
      ++words_.last;
      cover_lines();
    }
    while (level.diagonals.word(level.first_open_word) == full_word) ++level.first_open_word;
  }
  for (Pile word = words_.first; word < words_.last; ++word) row_.word(word) = 0;
  if (++x_ % rows_covered == 0) {
    words_.first = std::ranges::min_element(levels_, {}, &Level::first_open_word)->first_open_word;
    cover_lines();
  }
  return positions;
}

void WythoffLevels::cover_lines() {
  const Range diagonals{words_.first * word_bits, (words_.last + 1) * word_bits};
  const Range columns{std::min({kept_column_, x_, x_ + diagonals.first}),
                      x_ + rows_covered + diagonals.last};
  const auto slide = [](BitLine& line, Range range) {
    line.forget_below(range.first);
    line.cover(range);
  };
  slide(row_, diagonals);
  for (Level& level : levels_) {
    slide(level.diagonals, diagonals);
    slide(level.columns, columns);
  }
}

Pile WythoffLevels::count(Value value) const {
  const Pile first = levels_[value].first_open_word * word_bits;
  return first + levels_[value].diagonals.count_from(first);
}

Pile WythoffLevels::count_before_column(Value value, Pile y) const {
  return count(value) - levels_[value].columns.count_from(y);
}

double WythoffLevels::bytes() const {
  double total = 0;
  for (const Level& level : levels_) {
    total += sizeof level + level.diagonals.bytes() + level.columns.bytes();
  }
  return total;
}

}  // namespace grundy
