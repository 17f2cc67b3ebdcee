// Formulas in integers of any size. GMP aborts when it runs out of memory, so a result that could
// be huge has its size bounded before it is computed.
#include <fmt/format.h>

#include "core/integer.hpp"
#include "core/primes.hpp"
#include "core/run.hpp"
#include "core/zeckendorf.hpp"
#include "grundy/error.hpp"
#include "notation/formula.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

constexpr long max_bits = max_digits * 10L / 3;  // no number within max_digits has more

[[noreturn]] void refuse_size(const Formula& formula) {
  throw LimitError(pointing_at(
      formula.span, fmt::format("this number is past the limit of {} digits", max_digits)));
}

long bit_length(const Integer& n) { return static_cast<long>(mpz_sizeinbase(n.get_mpz_t(), 2)); }

Integer within_limit(Integer n, const Formula& formula) {
  if (bit_length(n) <= 3L * max_digits) return n;
  static const Integer too_large("1" + std::string(max_digits, '0'), 10);
  if (abs(n) >= too_large) refuse_size(formula);
  return n;
}

Integer power(const Integer& base, const Integer& exponent, const Formula& formula) {
  if (exponent < 0) reject(formula.span, "an exponent cannot be negative");
  if (exponent == 0) return 1;
  if (abs(base) <= 1) return exponent % 2 == 0 ? abs(base) : base;
  if (exponent * (bit_length(base) - 1) > max_bits) refuse_size(formula);
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
  return result;
}

Integer valuation(const Integer& n, const Integer& base, const Formula& formula) {
  if (n == 0) reject(formula.span, "every power divides 0, so it has no valuation");
  if (base < 2) reject(formula.span, "the base of valuation(n, base) is at least 2");
  Integer rest;
  return mpz_remove(rest.get_mpz_t(), n.get_mpz_t(), base.get_mpz_t());
}

Integer of_one(const Formula& formula, const Integer& a) {
  const Op op = formula.op;
  if ((op == Op::isqrt || op == Op::fib || op == Op::popcount || op == Op::factorial) && a < 0) {
    reject(formula.span, fmt::format("{} of a negative number", spelling(op)));
  }
  switch (op) {
    case Op::negate:
      return -a;
    case Op::opposite:
      return a == 0 ? 1 : 0;
    case Op::abs:
      return abs(a);
    case Op::isqrt:
      return sqrt(a);
    case Op::floor_phi:
      return floor_phi(a);
    case Op::popcount:
      return mpz_popcount(a.get_mpz_t());
    case Op::bit_length:
      return a == 0 ? 0 : mpz_sizeinbase(a.get_mpz_t(), 2);
    case Op::least_fib: {
      const std::string digits = zeckendorf(abs(a));
      return a == 0 ? a : fibonacci(Integer(digits.size() - digits.rfind('1') + 1));
    }
    case Op::is_prime:
      if (a < 0 || a.fits_slong_p()) return a > 0 && is_prime(a.get_si());
      if (mpz_probab_prime_p(a.get_mpz_t(), 1) == 0) return 0;
      throw LimitError(
          pointing_at(formula.span, "is_prime can be sure of a prime only below 2^63"));
    case Op::factorial:
      if (a > max_digits) refuse_size(formula);
      return factorial(a);
    case Op::fib:
      if (a > 2 * max_bits) refuse_size(formula);
      return fibonacci(a);
    default:
      throw std::logic_error("an operation on one number has no evaluation");
  }
}

Integer of_two(const Formula& formula, const Integer& a, const Integer& b) {
  if ((formula.op == Op::divide || formula.op == Op::modulo) && b == 0) {
    reject(formula.span, "division by zero");
  }
  switch (formula.op) {
    case Op::add:
      return a + b;
    case Op::multiply:
      return a * b;
    case Op::divide:
      return floor_divide(a, b);
    case Op::modulo:
      return floor_modulo(a, b);
    case Op::power:
      return power(a, b, formula);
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
      return valuation(a, b, formula);
    case Op::floor_root:
      if (b < 0) reject(formula.span, "the root of a negative number");
      return a >= 0 || b == 0 ? Integer(sqrt(a * a * b)) : Integer(-sqrt(a * a * b - 1) - 1);
    case Op::gcd:
      return gcd(a, b);
    default:
      throw std::logic_error("an operation on two numbers has no evaluation");
  }
}

// `own` has the ends of the range, and then the other variables of the body.
Integer evaluate_loop(const Formula& loop, std::vector<Integer> own, Externals* externals) {
  constexpr int most_turns = 100'000'000;
  const Integer last = std::exchange(own[1], own[0]);
  own.erase(own.begin());
  const auto refuse = [&] {
    throw LimitError(pointing_at(loop.span, fmt::format("this takes over {} turns", most_turns)));
  };
  if (loop.op == Op::sum && last - own[0] >= most_turns) refuse();
  std::vector<std::int64_t> small(own.size());
  Integer total;
  for (int turns = 0; own[0] <= last && (loop.op == Op::sum || total == 0); ++own[0]) {
    if (++turns > most_turns) refuse();
    CurrentRun::check_interrupt();
    std::ranges::transform(own, small.begin(), &Integer::get_si);
    const auto quick = std::ranges::all_of(own, &Integer::fits_slong_p)
                           ? evaluate_quickly(*loop.body, small, externals)
                           : std::nullopt;
    total += quick ? Integer(*quick) : evaluate_at(*loop.body, own, externals);
  }
  return within_limit(total, loop);
}

}  // namespace

Integer evaluate(const Formula& formula, std::span<const std::int64_t> variables,
                 Externals* externals) {
  const auto operand = [&](std::size_t i) {
    return evaluate(formula.operands[i], variables, externals);
  };
  const std::size_t count = formula.operands.size();
  if (formula.op == Op::constant) return formula.constant;
  if (formula.op == Op::variable) return variables[formula.index];
  if (formula.op == Op::external || formula.body) {
    std::vector<Integer> arguments(count);
    for (std::size_t i = 0; i < count; ++i) arguments[i] = operand(i);
    return formula.body ? evaluate_loop(formula, std::move(arguments), externals)
                        : externals->exact(formula, arguments);
  }
  if (formula.op == Op::choice) return operand(operand(0) != 0 ? 1 : 2);
  if (formula.op == Op::all || formula.op == Op::any) {
    const int decisive = formula.op == Op::any ? 1 : 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (operand(i) == decisive) return decisive;
    }
    return 1 - decisive;
  }
  Integer result = operand(0);
  if (count == 1) return within_limit(of_one(formula, result), formula);
  for (std::size_t i = 1; i < count; ++i) {
    result = within_limit(of_two(formula, result, operand(i)), formula);
  }
  return result;
}

Integer evaluate_at(const Formula& formula, const std::vector<Integer>& variables,
                    Externals* externals) {
  const auto value = [&](int variable) { return constant_formula(variables.at(variable)); };
  return evaluate(substituted(formula, value), {}, externals);
}

}  // namespace grundy
