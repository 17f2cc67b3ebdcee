#include "games/continued_fraction.hpp"

#include <algorithm>
#include <utility>

#include "core/run.hpp"

namespace grundy {
namespace {

template <class Number>
void expand(Number smaller, Number larger, std::vector<Number>& quotients) {
  if (smaller > larger) std::swap(smaller, larger);
  while (smaller != 0) {
    if constexpr (std::is_same_v<Number, Integer>) {
      if (quotients.size() % 256 == 255) CurrentRun::check_interrupt();
    }
    quotients.push_back(larger / smaller);
    larger -= quotients.back() * smaller;
    std::swap(smaller, larger);
  }
}

// Some steps of Euclid's algorithm, all with one quotient q, as a symmetric matrix. One step takes
// (smaller, larger) to (larger − q·smaller, smaller).
struct Steps {
  Integer top, side, bottom;
  std::int64_t count;

  Steps twice() const {
    return {top * top + side * side, side * (top + bottom), side * side + bottom * bottom,
            2 * count};
  }
};

// A run within 64 bits is short, so it is walked step by step.
OpeningRun small_opening_run(Pile a, Pile b) {
  Pile smaller = std::min(a, b), larger = std::max(a, b);
  const Pile q = larger / smaller;
  for (std::int64_t taken = 0;; ++taken) {
    const Pile quotient = larger / smaller, rest = larger % smaller;
    if (quotient < q) return {q, taken - 1, false};
    if (quotient > q || rest == 0) return {q, taken, rest == 0};
    larger = std::exchange(smaller, rest);
  }
}

}  // namespace

std::vector<Integer> partial_quotients(const Integer& a, const Integer& b) {
  std::vector<Integer> quotients;
  expand(a, b, quotients);
  return quotients;
}

const std::vector<Pile>& small_partial_quotients(Pile a, Pile b) {
  thread_local std::vector<Pile> quotients;
  quotients.clear();
  expand(a, b, quotients);
  return quotients;
}

OpeningRun opening_run(const Integer& a, const Integer& b) {
  if (a.fits_slong_p() && b.fits_slong_p()) return small_opening_run(a.get_si(), b.get_si());
  Integer smaller = std::min(a, b);
  Integer larger = std::max(a, b);
  const Integer q = larger / smaller;
  std::int64_t taken = 0;

  // If steps with quotient q end at 0 < smaller < larger, then, read backwards, each of them was a
  // true step with a remainder. So the run's length can be found by doubling, then halving.
  const auto take = [&](const Steps& steps) {
    Integer next_smaller = steps.top * smaller + steps.side * larger;
    Integer next_larger = steps.side * smaller + steps.bottom * larger;
    if (next_smaller <= 0 || next_smaller >= next_larger) return false;
    smaller = std::move(next_smaller);
    larger = std::move(next_larger);
    taken += steps.count;
    return true;
  };
  std::vector<Steps> strides{{-q, 1, 0, 1}};
  while (take(strides.back())) strides.push_back(strides.back().twice());
  for (strides.pop_back(); !strides.empty(); strides.pop_back()) take(strides.back());

  if (larger / smaller < q) return {q, taken - 1, false};
  return {q, taken, larger % smaller == 0};
}

}  // namespace grundy
