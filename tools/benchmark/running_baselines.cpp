// Short programs, each for one game, that carry what they know from one position to the next.
#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <numeric>
#include <vector>

#include "baselines.hpp"

namespace grundy {
namespace {

// Sets of the values up to a bound, side by side.
class RunningSets {
 public:
  using Set = std::span<std::uint64_t>;

  RunningSets(std::size_t sets, std::size_t bound) : words_(bound / 64 + 1), all_(sets * words_) {}
  Set operator[](std::size_t i) { return {&all_[i * words_], words_}; }

  static void add(Set set, int value) { set[value / 64] |= std::uint64_t{1} << value % 64; }
  static void unite(Set set, Set other) {
    std::ranges::transform(set, other, set.begin(), std::bit_or());
  }
  static int mex(Set a, Set b, Set c) {
    int word = 0;
    while (~(a[word] | b[word] | c[word]) == 0) ++word;
    return 64 * word + std::countr_one(a[word] | b[word] | c[word]);
  }
  static int place_mex(Set a, Set b, Set c) {
    const int value = mex(a, b, c);
    for (const Set set : {a, b, c}) add(set, value);
    return value;
  }

 private:
  std::size_t words_;
  std::vector<std::uint64_t> all_;
};

}  // namespace

// Calls `solve` for each position with the numbers of three summaries, one for the cuts of each
// row. A row that reaches a new length starts from the summary of the shorter one, by inherit(new,
// old).
template <class Inherit, class Solve>
void go_through_chomp(std::size_t side, const Inherit& inherit, const Solve& solve) {
  const std::size_t middle = side * side, empty = middle + side;
  for (std::size_t a = 1; a < side; ++a) {
    for (std::size_t c = 0; c <= a; ++c) inherit(a * side + c, (a - 1) * side + std::min(c, a - 1));
    for (std::size_t b = 0; b <= a; ++b) {
      inherit(middle + b, b == 0 ? empty : middle + b - 1);
      inherit(empty + 1, empty);
      for (std::size_t c = 0; c <= b; ++c) solve(b * side + c, middle + c, empty + 1);
    }
  }
}

std::int64_t chomp_sum(int most) {
  const std::size_t side = most + 1;
  RunningSets sets(side * side + side + 2, 3 * side);
  std::int64_t sum = 0;
  go_through_chomp(
      side,
      [&](std::size_t to, std::size_t from) { std::ranges::copy(sets[from], sets[to].begin()); },
      [&](auto... three) { sum += RunningSets::place_mex(sets[three]...); });
  return sum;
}

std::int64_t chomp_p_positions(int most) {
  const std::size_t side = most + 1;
  std::vector<char> has_p(side * side + side + 2);
  std::int64_t count = 0;
  go_through_chomp(
      side, [&](std::size_t to, std::size_t from) { has_p[to] = has_p[from]; },
      [&](auto... three) {
        if ((has_p[three] | ...) == 0) ++count, ((has_p[three] = 1), ...);
      });
  return count;
}

// A cell has a set for each pile that stays. That of a rectangle holds those of the two below it.
std::int64_t moore3_sum(int most) {
  const std::size_t side = most + 1;
  RunningSets same_x(side * side, 3 * side), same_y = same_x, same_z = same_x;
  std::int64_t sum = 0;
  for (std::size_t x = 0; x < side; ++x) {
    for (std::size_t i = 0; i < side * side; ++i) {
      std::ranges::fill(same_x[i], 0);
      for (RunningSets* const sets : {&same_x, &same_z}) {
        if (i >= side) RunningSets::unite((*sets)[i], (*sets)[i - side]);
      }
      for (RunningSets* const sets : {&same_x, &same_y}) {
        if (i % side > 0) RunningSets::unite((*sets)[i], (*sets)[i - 1]);
      }
      sum += RunningSets::place_mex(same_x[i], same_y[i], same_z[i]);
    }
  }
  return sum;
}

// By the sum of the piles. The set of a pile has the values of the earlier cells with that pile.
std::int64_t yama_sum(int most) {
  RunningSets with_pile(2 * most + 2, 2 * most + 2);
  std::vector<int> values(2 * most + 1);
  std::int64_t sum = 0;
  for (int total = 0; total <= 2 * most; ++total) {
    for (int x = 0, y = total; x <= y; ++x, --y) {
      values[x] = values[y] =
          RunningSets::mex(with_pile[x + 1], with_pile[y + 1], with_pile[y + 1]);
      sum += y > most ? 0 : x == y ? values[x] : 2 * values[x];
    }
    for (int x = 0; x <= total; ++x) RunningSets::add(with_pile[x], values[x]);
  }
  return sum;
}

// Raising the limit r adds one option, until r is the whole heap. No value reaches 64.
std::int64_t fibonacci_nim_sum(int most) {
  const std::size_t side = most + 1;
  std::vector<std::uint8_t> values(side * side);
  for (std::size_t n = 1; n < side; ++n) {
    std::uint64_t seen = 0;
    for (std::size_t r = 1; r < side; ++r) {
      if (r <= n) seen |= std::uint64_t{1} << values[(n - r) * side + std::min(2 * r, n - r)];
      values[n * side + r] = std::countr_one(seen);
    }
  }
  return std::accumulate(values.begin(), values.end(), std::int64_t{0});
}

// The options of n are the heaps from half of n up. A value leaves the set with its last heap.
std::int64_t halving_sum(int most) {
  std::vector<int> values(most + 1), in_window(most + 2);
  RunningSets sets(1, most + 2);
  const RunningSets::Set window = sets[0];
  for (int n = 1, oldest = 0; n <= most; ++n) {
    ++in_window[values[n - 1]];
    RunningSets::add(window, values[n - 1]);
    for (; 2 * oldest < n; ++oldest) {
      const int value = values[oldest];
      if (--in_window[value] == 0) window[value / 64] ^= std::uint64_t{1} << value % 64;
    }
    values[n] = RunningSets::mex(window, window, window);
  }
  return std::accumulate(values.begin(), values.end(), std::int64_t{0});
}

std::int64_t wythoff_remoteness_sum(int most) {
  constexpr int none = 1 << 30;
  struct Line {
    int quickest_win = none;
    int slowest_loss = 0;
  };
  std::vector<Line> rows(most + 1), columns(most + 1), diagonals(2 * most + 1);
  std::int64_t sum = 0;
  for (int x = 0; x <= most; ++x) {
    for (int y = 0; y <= most; ++y) {
      const std::array lines{&rows[x], &columns[y], &diagonals[most + y - x]};
      int win = none, loss = 0;
      for (const Line* line : lines) {
        win = std::min(win, line->quickest_win);
        loss = std::max(loss, line->slowest_loss);
      }
      const int remoteness = win < none ? win : loss;
      for (Line* line : lines) {
        if (remoteness % 2 == 0) line->quickest_win = std::min(line->quickest_win, remoteness + 1);
        line->slowest_loss = std::max(line->slowest_loss, remoteness + 1);
      }
      sum += remoteness;
    }
  }
  return sum;
}

// The table is symmetric, and each option lies in the same row.
std::int64_t euclid_remoteness_sum(int most) {
  constexpr int none = 1 << 30;
  const std::size_t side = most + 1;
  std::vector<int> table(side * side);
  for (std::size_t x = 1; x < side; ++x) {
    for (std::size_t y = x; y < side; ++y) {
      int win = none, loss = 0;
      for (std::size_t taken = x; taken <= y; taken += x) {
        const int option = table[x * side + y - taken];
        if (option % 2 == 0) win = std::min(win, option);
        loss = std::max(loss, option);
      }
      table[x * side + y] = table[y * side + x] = 1 + (win < none ? win : loss);
    }
  }
  return std::accumulate(table.begin(), table.end(), std::int64_t{0});
}

}  // namespace grundy
