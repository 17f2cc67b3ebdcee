// Formulas in machine words. Whatever is out of the ordinary is left to the exact evaluation.
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "core/primes.hpp"
#include "core/run.hpp"
#include "notation/formula.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;
using Word = std::int64_t;

// Stands for failure. Every other word can be negated.
constexpr Word failed = std::numeric_limits<Word>::min();

// The floating root is only a first guess.
Word isqrt(Word n) {
  const auto size = static_cast<std::uint64_t>(n);
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(n)));
  while (root * root > size) --root;
  while ((root + 1) * (root + 1) <= size) ++root;
  return static_cast<Word>(root);
}

Word fibonacci(Word n) {
  Word before = 1, now = 0;
  for (; n > 0; --n) before = std::exchange(now, now + before);
  return now;
}

Word product(Word a, Word b) {
  Word result = 0;
  return __builtin_mul_overflow(a, b, &result) ? failed : result;
}

Word power(Word base, Word exponent) {
  if (exponent < 0) return failed;
  if (exponent == 0) return 1;
  const Word half = power(base, exponent / 2);
  const Word even = half == failed ? failed : product(half, half);
  return even == failed || exponent % 2 == 0 ? even : product(even, base);
}

Word floor_root(Word factor, Word radicand) {
  const Word square = product(factor, factor);
  const Word whole = square == failed || radicand < 0 ? failed : product(square, radicand);
  if (whole == failed) return failed;
  return factor >= 0 || whole == 0 ? isqrt(whole) : -isqrt(whole - 1) - 1;
}

// The last term that is taken, if the largest Fibonacci number that fits is taken each time.
Word least_fibonacci_term(Word n) {
  Word term = 1, before = 1;
  while (before <= n - term) before = std::exchange(term, term + before);
  for (; n > 0 && n != term; term = std::exchange(before, term - before)) n -= term < n ? term : 0;
  return n;
}

Word of_one(Op op, Word a) {
  constexpr Word largest_phi_factor = 1'000'000'000;  // 5n² still fits
  constexpr Word last_fibonacci = 92, last_factorial = 20;
  switch (op) {
    case Op::negate:
      return -a;
    case Op::opposite:
      return 1 - a;
    case Op::abs:
      return std::abs(a);
    case Op::isqrt:
      return a < 0 ? failed : isqrt(a);
    case Op::floor_phi:
      return a < 0 || a > largest_phi_factor ? failed : (a + isqrt(5 * a * a)) / 2;
    case Op::popcount:
      return a < 0 ? failed : std::popcount(static_cast<std::uint64_t>(a));
    case Op::bit_length:
      return static_cast<Word>(std::bit_width(static_cast<std::uint64_t>(std::abs(a))));
    case Op::least_fib:
      return least_fibonacci_term(std::abs(a));
    case Op::is_prime:
      return is_prime(a);
    case Op::factorial:
      return a < 0 || a > last_factorial ? failed : a == 0 ? 1 : a * of_one(op, a - 1);
    case Op::fib:
      return a < 0 || a > last_fibonacci ? failed : fibonacci(a);
    default:
      return failed;
  }
}

Word valuation(Word n, Word base) { return n % base != 0 ? 0 : 1 + valuation(n / base, base); }

[[gnu::always_inline]] inline Word of_two(Op op, Word a, Word b) {
  const auto rounds_up = [&] { return (a < 0) != (b < 0) && a % b != 0; };
  Word sum = 0;
  switch (op) {
    case Op::add:
      return __builtin_add_overflow(a, b, &sum) ? failed : sum;
    case Op::multiply:
      return product(a, b);
    case Op::divide:
      return b == 0 ? failed : a / b - (rounds_up() ? 1 : 0);
    case Op::modulo:
      return b == 0 ? failed : a % b + (rounds_up() ? b : 0);
    case Op::power:
      return power(a, b);
    case Op::nim_add:
      return a ^ b;
    case Op::equal:
      return a == b;
    case Op::unequal:
      return a != b;
    case Op::less:
      return a < b;
    case Op::at_most:
      return a <= b;
    case Op::greater:
      return a > b;
    case Op::at_least:
      return a >= b;
    case Op::min:
      return std::min(a, b);
    case Op::max:
      return std::max(a, b);
    case Op::bit_and:
      return a & b;
    case Op::bit_or:
      return a | b;
    case Op::valuation:
      return a == 0 || b < 2 ? failed : valuation(a, b);
    case Op::floor_root:
      return floor_root(a, b);
    case Op::gcd:
      return std::gcd(a, b);
    default:
      return failed;
  }
}

struct Evaluation {
  const Word* variables;
  Externals* externals;

  // Half of all nodes are leaves. This is small enough to be inlined, so they cost no call.
  Word value(const Formula& formula) const {
    if (formula.op == Op::variable) return variables[formula.index];
    if (formula.op == Op::constant) return formula.small_constant.value_or(failed);
    return compound(formula);
  }

  Word external(const Formula& call) const {
    std::array<Word, 6> arguments{};
    const std::size_t count = call.operands.size();
    if (count > arguments.size()) return failed;
    for (std::size_t i = 0; i < count; ++i) {
      arguments[i] = value(call.operands[i]);
      if (arguments[i] == failed) return failed;
    }
    return externals->quick(call.index, {arguments.data(), count}).value_or(failed);
  }

  // A long loop is left to the exact evaluation, which can be stopped.
  Word over_range(const Formula& loop) const {
    constexpr Word most_turns = 1 << 20;
    std::array<Word, 8> own{};  // the ends, and then the body's other variables
    if (loop.operands.size() > own.size()) return failed;
    for (std::size_t i = 0; i < loop.operands.size(); ++i) {
      own[i] = value(loop.operands[i]);
      if (own[i] == failed) return failed;
    }
    const Word first = own[0], last = own[1];
    Word total = 0;
    if (last == std::numeric_limits<Word>::max()) return failed;
    CurrentRun::check_interrupt();
    for (Word& turn = own[1] = first; turn <= last && total != failed; ++turn) {
      const Word term = Evaluation{&turn, externals}.value(*loop.body);
      if (term == failed || turn - first > most_turns) return failed;
      if (loop.op == Op::exists && term != 0) return 1;
      total = of_two(Op::add, total, term);
    }
    return total;
  }

  Word compound(const Formula& formula) const {
    if (formula.body) return over_range(formula);
    if (formula.op == Op::external) return external(formula);
    auto next = formula.operands.begin();
    const auto end = formula.operands.end();
    Word result = value(*next++);
    if (formula.op == Op::choice) return result == failed ? failed : value(next[1 - result]);
    if (formula.op == Op::all || formula.op == Op::any) {
      const Word undecided = formula.op == Op::all ? 1 : 0;
      while (result == undecided && next != end) result = value(*next++);
      return result;
    }
    if (next == end && result != failed) return of_one(formula.op, result);
    while (next != end && result != failed) {
      const Word operand = value(*next++);
      result = operand == failed ? failed : of_two(formula.op, result, operand);
    }
    return result;
  }
};

// Each of the listed operations gets a loop of its own, with no switch in it.
template <Op... listed>
void combine(Op op, RowOfWords& a, const RowOfWords& b, int count) {
  const auto with = [&](auto which) {
    for (int i = 0; i < count; ++i)
      a[i] = a[i] == failed || b[i] == failed ? failed : of_two(which, a[i], b[i]);
    return true;
  };
  if (!((op == listed && with(std::integral_constant<Op, listed>())) || ...)) with(op);
}

}  // namespace

// An operand that `and`, `or` or a choice does not need is evaluated too, but cannot fail the cell.
void evaluate_along(const Formula& formula, std::span<const Word> variables, int count,
                    const Externals& externals, RowOfWords& values) {
  const Op op = formula.op;
  const auto own = std::span(values).first(count);
  if (op == Op::variable && formula.index + 1 == std::ssize(variables))
    return std::iota(own.begin(), own.end(), variables.back());
  if (op == Op::variable || op == Op::constant || formula.body) {
    std::ranges::fill(own, op == Op::variable ? variables[formula.index]
                                              : formula.small_constant.value_or(failed));
    return;
  }
  if (op == Op::external || op == Op::choice) {
    std::vector<RowOfWords> all(formula.operands.size());
    for (std::size_t i = 0; i < all.size(); ++i)
      evaluate_along(formula.operands[i], variables, count, externals, all[i]);
    std::ranges::fill(own, failed);
    if (op == Op::external) return externals.at_hand(formula.index, all, count, values);
    for (int i = 0; i < count; ++i) own[i] = all[0][i] == failed ? failed : all[2 - all[0][i]][i];
    return;
  }
  const bool is_logic = op == Op::all || op == Op::any;
  evaluate_along(formula.operands.front(), variables, count, externals, values);
  if (formula.operands.size() == 1 && !is_logic) {
    for (Word& value : own)
      value = value == failed ? failed : op == Op::negate ? -value : of_one(op, value);
  }
  for (const Formula& operand : std::span(formula.operands).subspan(1)) {
    const Word undecided = op == Op::all ? 1 : 0;
    if (is_logic && std::ranges::find(own, undecided) == own.end()) return;
    RowOfWords next;
    evaluate_along(operand, variables, count, externals, next);
    for (int i = 0; is_logic && i < count; ++i) own[i] = own[i] == undecided ? next[i] : own[i];
    using enum Formula::Op;
    if (!is_logic)
      combine<add, multiply, nim_add, equal, less, at_most, min, max>(op, values, next, count);
  }
}

std::optional<std::int64_t> apply_quickly(Op op, std::int64_t a, std::optional<std::int64_t> b) {
  const Word value = b ? of_two(op, a, *b) : of_one(op, a);
  return value == failed ? std::nullopt : std::optional(value);
}

std::optional<std::int64_t> evaluate_quickly(const Formula& formula,
                                             std::span<const std::int64_t> variables,
                                             Externals* externals) {
  const Word value = Evaluation{variables.data(), externals}.value(formula);
  return value == failed ? std::nullopt : std::optional(value);
}

}  // namespace grundy
