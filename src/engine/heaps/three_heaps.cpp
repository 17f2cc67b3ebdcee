// The test of a hexadecimal game's period. A move may leave three heaps. Let t be the most that it
// takes, and suppose that G(n + p) = G(n) + s from n = e ≥ 1 on, among the first N ≥ 3e + 3p + t
// heaps. If s = 0, that goes on, since the largest part of any split can gain or lose p. If s > 0,
// extend the values by that law. They are the true ones if, for every heap n ≥ N, no option has the
// value of n, and every smaller value is an option's. Austin, and Howse and Nowakowski, gave tests
// of this by a long table. Ours decides the two conditions directly.
//
// No option has the heap's value. If a part of size e or more gains p, then its value and the
// heap's both gain s. So the *excess*, which is the sum of the parts' values less the heap's value,
// is that of a split whose parts are all below e + p. The xor of three numbers is their sum less
// twice their bitwise majority. So an option with the heap's value has a majority of half the
// excess. A part below e has a known value, and any other has known bits below the lowest bit of s.
// The test tries every split into parts below e + p, and requires that these bits rule that
// majority out.
//
// Every smaller value is an option's. Take a power of two B, and a multiple P of p over which a
// value gains S, a multiple of B. Look at the options whose parts, but for one part a, xor to less
// than B. If a ≥ e, then adding 2P to a gives an option of n + 2P whose value is 2S larger: it
// *climbs*. If there are two other parts, both e or more, then adding P to each gives an option of
// n + 2P with the same value: it *stays*. For each of 2P consecutive heaps, the test requires a V
// such that each value below V has an option that stays, each of the next 2S has one that can do
// either, and each larger one has an option that climbs. By climbing i times and staying otherwise,
// those of the middle kind fill the gap between the others.
//
// The second condition asks for more than is needed, so a true period may fail the test.
#include "engine/heaps/three_heaps.hpp"

#include <array>
#include <numeric>
#include <set>

#include "games/heap_moves.hpp"

namespace grundy {
namespace {

constexpr std::array<std::uint8_t, 3> may_leave{may_leave_one, may_leave_two, may_leave_three};

constexpr Pile majority(Pile a, Pile b, Pile c) { return (a & b) | (a & c) | (b & c); }

// The law gives each heap a value. It is the mex if no option has that value, and each smaller one
// is an option's.
class ShiftedLaw {
 public:
  ShiftedLaw(std::span<const std::uint8_t> digits, const LineLaw& law, Meter& meter)
      : digits_(digits), g_(law), meter_(meter), start_(std::max<Pile>(law.period.preperiod, 1)) {}

  // A part that gains a period adds the shift both to its own value and to that of the heap. So it
  // changes neither their difference, nor the bits below the shift's lowest. And the xor of three
  // values is their sum less twice their bitwise majority.
  bool no_option_has_its_value() const {
    const Pile end = start_ + g_.period.period, low_bits = (g_.period.shift & -g_.period.shift) - 1;
    const auto value = [&](Pile part) { return part > 0 ? g_(part) : 0; };
    const auto surely = [&](Pile part) {
      return part < start_ ? value(part) : value(part) & low_bits;
    };
    const auto perhaps = [&](Pile part) {
      return part < start_ ? value(part) : value(part) | ~low_bits;
    };
    for (Pile a = start_; a < end; ++a) {
      for (Pile b = 0; b <= a; ++b) {
        meter_.spend(10 * real(b * std::ssize(digits_)));
        for (Pile c = 0; c <= b; ++c) {
          for (Pile take = 0; take < std::ssize(digits_); ++take) {
            if ((digits_[take] & may_leave[c > 0 ? 2 : b > 0 ? 1 : 0]) == 0) continue;
            const Pile excess = value(a) + value(b) + value(c) - g_(a + b + c + take);
            if (excess < 0 || excess % 2 != 0) continue;
            const Pile least = majority(surely(a), surely(b), surely(c));
            const Pile most = majority(perhaps(a), perhaps(b), perhaps(c));
            if ((least & ~(excess / 2)) == 0 && (excess / 2 & ~most) == 0) return false;
          }
        }
      }
    }
    return true;
  }

  // It looks at the options whose parts, but for one, xor to less than `small`, a power of 2. In a
  // lap, a part's value rises by a multiple of that. So two laps more on the one part make an
  // option's value *climb* with the heap's, and one lap more on each of the others let it *stay*.
  bool smaller_values_are_options(Pile small) const {
    const Pile periods = small / std::gcd(small, g_.period.shift), first = std::ssize(g_.terms);
    const Pile end = first + 2 * periods * g_.period.period, rise = 2 * periods * g_.period.shift;
    meter_.spend(5 * real(end) * real(end));
    // By how many they are and by their sum: the xor of the other parts, and whether they can stay.
    std::array<std::vector<std::set<std::pair<Pile, bool>>>, 3> others;
    others.fill(decltype(others)::value_type(end));
    others[0][0] = {{0, false}};
    for (Pile b = 1; b < end; ++b) {
      if (g_(b) < small) others[1][b] = {{g_(b), false}};
      for (Pile c = 1; c <= b && b + c < end; ++c) {
        if (const Pile both = g_(b) ^ g_(c); both < small)
          others[2][b + c].emplace(both, c >= start_);
      }
    }
    enum Way { stays = 1, climbs = 2, does_either = 4 };
    for (Pile heap = first; heap < end; ++heap) {
      meter_.spend(10 * real(heap * small * std::ssize(digits_)));
      std::vector<int> ways(g_(heap));
      for (Pile take = 0; take < std::ssize(digits_); ++take) {
        for (const auto& [value, can_stay] : others[2][heap - take]) {
          if ((digits_[take] & may_leave_two) != 0 && can_stay && value < std::ssize(ways))
            ways[value] |= stays;
        }
        for (std::size_t count = 0; count < others.size(); ++count) {
          for (Pile a = 1; (digits_[take] & may_leave[count]) != 0 && a <= heap - take; ++a) {
            for (const auto& [rest, can_stay] : others[count][heap - take - a]) {
              const int way = a < start_ ? (can_stay ? stays : 0)
                              : can_stay ? stays | climbs | does_either
                                         : climbs;
              if (const Pile value = g_(a) ^ rest; value < std::ssize(ways)) ways[value] |= way;
            }
          }
        }
      }
      // The gap that opens between those that stay and those that climb is filled from the middle.
      const Pile middle = (std::ssize(ways) - rise) / 2;
      if (std::ssize(ways) < rise) return false;
      for (Pile value = 0; value < std::ssize(ways); ++value) {
        const Way needed = value < middle ? stays : value < middle + rise ? does_either : climbs;
        if ((ways[value] & needed) == 0) return false;
      }
    }
    return true;
  }

 private:
  std::span<const std::uint8_t> digits_;
  const LineLaw& g_;
  Meter& meter_;
  Pile start_;  // A heap from here on may gain a period.
};

}  // namespace

bool holds_for_ever(std::span<const std::uint8_t> digits, const LineLaw& law, Meter& meter) {
  const Pile known = std::ssize(law.terms);
  if (known <
      3 * (std::max<Pile>(law.period.preperiod, 1) + law.period.period) + std::ssize(digits))
    return false;
  if (law.period.shift <= 0) return law.period.shift == 0;
  const ShiftedLaw shifted(digits, law, meter);
  if (!shifted.no_option_has_its_value()) return false;
  for (Pile small = 1; 2 * std::lcm(small, law.period.shift) <= law(known); small *= 2) {
    if (shifted.smaller_values_are_options(small)) return true;
  }
  return false;
}

}  // namespace grundy
