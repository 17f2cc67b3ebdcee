// Linear relations. Let the weights obey U″ = aU′ + bU. To decide Σ cᵢxᵢ ≤ c or = c, let v_m be the
// value of the sum if m zeros follow the digits read so far. The v_m obey the same recurrence, so
// (v₀, v₁) is the state, and v₀ is compared with c at the end.
//
// Let L be the sum of the sizes of the negative coefficients. Greedy digits that fill m places are
// worth less than U_m. So with m digits to come the sum is at least w_m = v_m − L·U_m, and the w_m
// obey the recurrence too. If max(c,0) < w₀ ≤ w₁, then they never fall, since a + b ≥ 1 and a ≥ 1.
// The sum is then too large whatever follows. The same holds the other way round for a sum that is
// too small. Only finitely many states are left, because the second root of the recurrence lies
// between −1 and 1. In Tribonacci digits the recurrence has three terms, the state is (v₀, v₁, v₂),
// and the test is max(c,0) < w₀ ≤ w₁ ≤ w₂. A constant above 256 is read as one more number.
//
// Floors. Let ε and ε′ be the two roots, with b = ±1, and let s(n) be n with a zero appended. Then
// s(n) − nε = (U₁ − ε) Σ dᵢ ε′ⁱ, where the dᵢ are the digits of n. For greedy digits this lies
// strictly between −1 and 1, and the last digit that is not 0 decides its sign. So ⌊nε⌋ is s(n) or
// s(n) − 1, and an automaton can tell which. Every other floor in that field is ⌊(⌊pnε⌋ + qn)/r⌋
// for some p, q and r.
#include "engine/automata/arithmetic.hpp"

#include <algorithm>

#include "engine/automata/exploration.hpp"
#include "engine/automata/operations.hpp"

namespace grundy {
namespace {

// What is known of Σ cᵢxᵢ after some digits: its value if the numbers end here, after one more
// zero, and after two. With more zeros the values obey the recurrence of the weights.
struct PartialSum {
  std::int64_t now = 0;
  std::int64_t shifted = 0;
  std::int64_t twice = 0;
};

class SumReader {
 public:
  SumReader(const Numeration& numeration, std::span<const std::int32_t> coefficients,
            std::int64_t bound)
      : numeration_(numeration), bound_(bound) {
    for (const std::int64_t coefficient : coefficients)
      (coefficient > 0 ? gain_ : loss_) += std::abs(coefficient);
  }

  PartialSum after(PartialSum sum, std::int64_t digit_sum) const {
    const Numeration& system = numeration_;
    return {sum.shifted + digit_sum, sum.twice + digit_sum * system.weights()[1],
            system.a() * sum.twice + system.b() * sum.shifted + system.c() * sum.now +
                digit_sum * system.weights()[2]};
  }

  bool stays_above(PartialSum sum) const { return outgrows(sum, loss_, bound_); }
  bool stays_below(PartialSum sum) const {
    return outgrows({-sum.now, -sum.shifted, -sum.twice}, gain_, -bound_);
  }

 private:
  // The m digits to come take off at most `loss` times the m-th weight. What is then left obeys the
  // recurrence too, and once that is positive and does not fall, it never falls.
  bool outgrows(PartialSum sum, std::int64_t loss, std::int64_t bound) const {
    const std::int64_t least = sum.now - loss, next = sum.shifted - loss * numeration_.weights()[1];
    return least > std::max<std::int64_t>(bound, 0) && next >= least &&
           sum.twice - loss * numeration_.weights()[2] >= next;
  }

  const Numeration& numeration_;
  std::int64_t bound_;
  std::int64_t gain_ = 0, loss_ = 0;
};

}  // namespace

Automaton all_numbers(const Numeration& numeration, int tracks, Meter& meter) {
  const int bits = numeration.bits_per_digit();
  Exploration states(1, bits, meter);
  const Automaton one = states.from(std::array{0U}, [&](StateKey state) {
    for (int digit = 0; digit < numeration.digits(); ++digit) {
      if (const auto next = numeration.after(static_cast<int>(state[0]), digit))
        states.add_edge(digit, std::array{static_cast<std::uint32_t>(*next)});
    }
    return numeration.may_end(static_cast<int>(state[0]));
  });
  Automaton all{0, bits, 1};
  all.edges.push_back({0, 1});
  all.close_state(1);
  while (all.tracks < tracks) all = product(all, one, {}, Connective::both, meter);
  return all;
}

Automaton one_number(const Numeration& numeration, const Integer& n, Meter& meter) {
  const Digits digits = numeration.digits_of(n);
  Exploration places(1, numeration.bits_per_digit(), meter);
  return places.from(std::array{0U}, [&](StateKey read) {
    if (read[0] == 0) places.add_edge(0, read);
    if (read[0] < digits.size()) places.add_edge(digits[read[0]], std::array{read[0] + 1});
    return read[0] == digits.size();
  });
}

// A key is a state of `numbers` and a partial sum, or only that state once the sum stays below.
Automaton linear_relation(const Numeration& numeration, const Automaton& numbers,
                          std::span<const std::int32_t> coefficients, bool is_equation,
                          std::int32_t bound, Meter& meter) {
  const SumReader reader(numeration, coefficients, bound);
  std::vector<std::int64_t> digit_sums(numbers.edges.size());
  for (std::size_t i = 0; i < digit_sums.size(); ++i) {
    for (int track = 0; track < numbers.tracks; ++track)
      digit_sums[i] +=
          std::int64_t{coefficients[track]} * numbers.digit(numbers.edges[i].letter, track);
  }
  const auto word = [](std::int64_t n) {
    if (std::in_range<std::int32_t>(n)) return static_cast<std::uint32_t>(n);
    throw LimitError("a linear relation has too large a factor");
  };
  Exploration sums(numbers.tracks, numbers.bits, meter);
  const auto expand = [&](StateKey key) {
    const bool is_below = key.size() == 1;
    const auto number = [&](std::size_t i) { return static_cast<std::int32_t>(key[i]); };
    const PartialSum sum = is_below ? PartialSum{} : PartialSum{number(1), number(2), number(3)};
    for (std::size_t i = numbers.first_edge[key[0]]; i < numbers.first_edge[key[0] + 1]; ++i) {
      const auto [letter, to] = numbers.edges[i];
      const PartialSum next = reader.after(sum, digit_sums[i]);
      if (is_below || reader.stays_below(next)) {
        if (!is_equation) sums.add_edge(letter, std::array{to});
      } else if (!reader.stays_above(next)) {
        sums.add_edge(letter, std::array{to, word(next.now), word(next.shifted), word(next.twice)});
      }
    }
    meter.spend(3 * static_cast<double>(numbers.edges_of(key[0]).size()));
    return numbers.accepts[key[0]] != 0 &&
           (is_below || (is_equation ? sum.now == bound : sum.now <= bound));
  };
  return minimised(sums.from(std::array{numbers.start, 0U, 0U, 0U}, expand), meter);
}

Automaton digit_by_digit(const Numeration& base, std::uint32_t (*of)(std::uint32_t, std::uint32_t),
                         Meter& meter) {
  const int bits = base.bits_per_digit();
  Exploration states(3, bits, meter);
  return states.from(std::array{0U}, [&](StateKey only) {
    for (std::uint32_t pair = 0; pair < 1U << 2 * bits; ++pair)
      states.add_edge(pair << bits | of(pair >> bits, pair & ((1U << bits) - 1)), only);
    return true;
  });
}

// The key says whether the 1 of the power has been read.
Automaton lowest_powers(const Numeration& numeration, Meter& meter) {
  const int bits = numeration.bits_per_digit();
  Exploration states(2, bits, meter);
  return states.from(std::array{0U}, [&](StateKey is_past) {
    states.add_edge(0, is_past);
    for (int digit = 1; is_past[0] == 0 && digit < numeration.digits(); ++digit) {
      states.add_edge(digit << bits, is_past);
      states.add_edge(digit << bits | 1, std::array{1U});
    }
    return is_past[0] != 0;
  });
}

// The key is the last digit of the second number, which must be the next of the first.
Automaton shifted_numbers(const Numeration& numeration, Meter& meter) {
  const int bits = numeration.bits_per_digit();
  Exploration states(2, bits, meter);
  return states.from(std::array{0U}, [&](StateKey last) {
    for (std::uint32_t digit = 0; std::cmp_less(digit, numeration.digits()); ++digit)
      states.add_edge(last[0] << bits | digit, std::array{digit});
    return last[0] == 0;
  });
}

// A digit that has z zeros after it adds a multiple of (U₁ − ε)·ε′ᶻ to the excess, where ε′ is the
// conjugate of ε, and the last such digit decides the sign. The key is that sign, or 0 for n = 0.
Automaton overshooting_numbers(const Numeration& numeration, Meter& meter) {
  constexpr std::uint32_t positive = 1, negative = 2;
  const bool alternates = numeration.b() > 0;
  const std::uint32_t at_the_end =
      numeration.second_weight() == numeration.digits() ? positive : negative;
  Exploration signs(1, numeration.bits_per_digit(), meter);
  return signs.from(std::array{0U}, [&](StateKey sign) {
    signs.add_edge(
        0, std::array{sign[0] != 0 && alternates ? positive + negative - sign[0] : sign[0]});
    for (int digit = 1; digit < numeration.digits(); ++digit)
      signs.add_edge(digit, std::array{at_the_end});
    return sign[0] == positive;
  });
}

}  // namespace grundy
