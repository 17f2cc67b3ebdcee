#include "baselines.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

namespace grundy {
namespace {

using Word = std::uint64_t;
constexpr std::size_t word_bits = 64;
constexpr Word full = ~Word{0};

// The values on one line.
struct ValueSet {
  Word* words;
  std::size_t full_words = 0;  // how many words at the start are full

  void add(std::size_t word, Word bit) {
    words[word] |= bit;
    while (words[full_words] == full) ++full_words;
  }
};

}  // namespace

std::int64_t wythoff_sum_by_rescan(std::size_t size) {
  std::vector<std::uint32_t> table(size * size);
  std::vector<std::size_t> seen_from(3 * size + 1, table.size());  // the last cell to see a value
  for (std::size_t x = 0; x < size; ++x) {
    for (std::size_t y = x; y < size; ++y) {
      const std::size_t cell = x * size + y;
      for (std::size_t k = 0; k < y; ++k) seen_from[table[x * size + k]] = cell;
      for (std::size_t k = 0; k < x; ++k) seen_from[table[y * size + k]] = cell;
      for (std::size_t k = 1; k <= x; ++k) seen_from[table[cell - k * (size + 1)]] = cell;
      std::uint32_t mex = 0;
      while (seen_from[mex] == cell) ++mex;
      table[cell] = table[y * size + x] = mex;
    }
  }
  return std::accumulate(table.begin(), table.end(), std::int64_t{0});
}

std::int64_t wythoff_sum_by_line_scan(std::size_t size) {
  const std::size_t words_a_set = 2 * size / word_bits + 2;
  std::vector<Word> words(2 * size * words_a_set);
  std::vector<ValueSet> sets;  // first the rows, which are also the columns; then the diagonals
  sets.reserve(2 * size);
  for (std::size_t i = 0; i < 2 * size; ++i) sets.push_back({&words[i * words_a_set]});

  std::size_t sum = 0;
  for (std::size_t x = 0; x < size; ++x) {
    for (std::size_t y = x; y < size; ++y) {
      ValueSet &row = sets[x], &column = sets[y], &diagonal = sets[size + y - x];
      const auto used = [&](std::size_t i) {
        return row.words[i] | column.words[i] | diagonal.words[i];
      };
      std::size_t word = std::max({row.full_words, column.full_words, diagonal.full_words});
      while (used(word) == full) ++word;
      const int place = std::countr_one(used(word));
      for (ValueSet* line : {&row, &column, &diagonal}) line->add(word, Word{1} << place);
      sum += (word * word_bits + place) * (x == y ? 1 : 2);
    }
  }
  return static_cast<std::int64_t>(sum);
}

void write_cells(std::span<std::uint32_t> cells) { std::iota(cells.begin(), cells.end(), 0U); }

}  // namespace grundy
