// The band's kernel for any rays and leaps. For each value, the token has a bit for every line of
// every ray, set while the line lacks the value, and the offsets of the last few rows for the
// leaps. The lines through 64 neighbouring cells are neighbouring bits, so a row is searched by
// words.

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "engine/band/band_kernel.hpp"
#include "engine/word.hpp"

namespace grundy {
namespace {

constexpr Pile words_for(Pile bits) { return word_of(bits + word_bits - 1); }

TokenWord bits_from(const TokenWord* words, Pile bit) {
  const TokenWord* word = words + word_of(bit);
  return straddling_word(word[0], word[1], bit & (word_bits - 1));
}

// One value's share of a token. It starts with the offsets of the last `leap_rows` rows.
class TokenLayout {
 public:
  explicit TokenLayout(const BandRules& rules) {
    const Pile last_row = rules.rows() - 1;
    for (const Step leap : rules.leaps()) leap_rows_ = std::max(leap_rows_, leap.p);
    words_ = leap_rows_;
    for (const Step ray : rules.rays()) {
      const Pile lead = word_bits + BandRules::behind(last_row) + ray.q * (last_row / ray.p);
      const Pile words = words_for(lead + rules.ahead(last_row) + 2 * word_bits);
      families_.push_back({ray, words_ * word_bits + lead, words * word_bits});
      words_ += ray.p * words;
    }
  }

  Pile words() const { return words_; }
  Pile slot_of_row(Pile x) const { return leap_rows_ > 0 ? x % leap_rows_ : -1; }

  /// The bit of the line of ray number `i` through the cell of row x with the offset 0.
  Pile line_bit(std::size_t i, Pile x) const {
    const auto& [ray, origin, pitch] = families_[i];
    return origin + x % ray.p * pitch - x / ray.p * ray.q;
  }

 private:
  struct Family {
    Step ray;
    Pile origin;
    Pile pitch;  // The rows of each class modulo p have lines of their own.
  };

  Pile leap_rows_ = 0;
  Pile words_ = 0;
  std::vector<Family> families_;
};

class WordSegment : public BandSegment {
 public:
  WordSegment(const BandRules& rules, Range rows)
      : rules_(rules),
        rows_(rows),
        layout_(rules),
        value_(rules.first_value()),
        ring_words_(std::bit_ceil<std::uint64_t>(words_for(rules.window(rows.last)) + 3)) {
    for (Pile x = rows.first; x <= rows.last; ++x) state_.push_back(start_row(x));
  }

  void place_packet(TokenWord* token, const OffsetSheet& sheet) override {
    while (entered_words_ * word_bits < value_ + packet_values + rules_.ahead(rows_.last)) {
      for (Pile x = rows_.first; x <= rows_.last; ++x) {
        open_word(state_[x - rows_.first], entered_words_) =
            rules_.open_cells(x, entered_words_ * word_bits);
      }
      ++entered_words_;
    }
    for (Pile i = 0; i < packet_values; ++i, ++value_, token += layout_.words()) {
      for (Pile x = rows_.first; x <= rows_.last; ++x) {
        const Pile offset = place(state_[x - rows_.first], token);
        if (sheet.rows.contains(x)) sheet.row(x)[i] = static_cast<Offset>(offset);
      }
    }
  }

  OpenBits open_cells(Pile x, Pile strip) override {
    const Pile column = strip * packet_values;
    if (word_of(column) >= entered_words_) return ~OpenBits{0};
    return static_cast<OpenBits>(open_word(state_[x - rows_.first], word_of(column)) >>
                                 column % word_bits);
  }

  void jump_to(const BandState& state) override {
    value_ = state.value;
    entered_words_ = words_for(value_ + rules_.ahead(rows_.last));
    for (Pile x = rows_.first; x <= rows_.last; ++x) {
      Row& row = state_[x - rows_.first];
      row.first_word = word_of(value_ - BandRules::behind(x));
      for (Pile column = row.first_word * word_bits; word_of(column) < entered_words_;
           column += packet_values) {
        open_word(row, word_of(column)) |= TokenWord{state.open_cells(x, column / packet_values)}
                                           << column % word_bits;
      }
    }
  }

 private:
  struct Leap {
    Pile slot;  // of the row that it leads to
    Pile q;
  };
  struct Row {
    std::vector<TokenWord> open;  // a ring of words
    Pile first_word = 0;          // none before it has an open cell
    Pile slot = -1;
    std::vector<Pile> line_bits{};
    std::vector<Leap> leaps{};
  };

  Row start_row(Pile x) const {
    Row row{.open = std::vector<TokenWord>(ring_words_), .slot = layout_.slot_of_row(x)};
    for (std::size_t i = 0; i < rules_.rays().size(); ++i) {
      row.line_bits.push_back(layout_.line_bit(i, x));
    }
    for (const Step leap : rules_.leaps()) {
      if (rules_.allows(leap, x)) row.leaps.push_back({layout_.slot_of_row(x - leap.p), leap.q});
    }
    return row;
  }

  TokenWord& open_word(Row& row, Pile word) const { return row.open[word & (ring_words_ - 1)]; }

  // The cells of a word from which no move leads to the current value.
  TokenWord free_cells(const Row& row, const TokenWord* token, Pile word, TokenWord cells) const {
    const Pile offset = word * word_bits - value_;
    for (const Pile line : row.line_bits) cells &= bits_from(token, line + offset);
    if (cells == 0) return 0;
    for (const Leap& leap : row.leaps) {
      const Pile attacked = value_ + static_cast<Pile>(token[leap.slot]) + leap.q;
      if (word_of(attacked) == word) cells &= ~mask_of(attacked);
    }
    return cells;
  }

  // Returns the offset.
  Pile place(Row& row, TokenWord* token) const {
    while (open_word(row, row.first_word) == 0) ++row.first_word;
    for (Pile word = row.first_word; word < entered_words_; ++word) {
      const TokenWord cells = free_cells(row, token, word, open_word(row, word));
      if (cells == 0) continue;
      const Pile column = word * word_bits + std::countr_zero(cells);
      const Pile offset = column - value_;
      open_word(row, word) &= ~mask_of(column);
      for (const Pile line : row.line_bits)
        token[word_of(line + offset)] &= ~mask_of(line + offset);
      if (row.slot >= 0) token[row.slot] = static_cast<TokenWord>(offset);
      return offset;
    }
    throw std::logic_error("the row band found no cell for a value within its window");
  }

  const BandRules& rules_;
  Range rows_;
  TokenLayout layout_;
  Pile value_;
  Pile ring_words_;
  Pile entered_words_ = 0;
  std::vector<Row> state_;
};

}  // namespace

BandKernel word_kernel(const BandRules& rules) {
  static_assert(packet_values % token_group == 0);
  return {static_cast<std::size_t>(packet_values * TokenLayout(rules).words()),
          [&rules](Range rows) { return std::make_unique<WordSegment>(rules, rows); }};
}

}  // namespace grundy
