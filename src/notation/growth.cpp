#include "notation/growth.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "notation/interval.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

// least · rate^j ≤ f(first + j) ≤ most · rate^j for all j ≥ 0, where rate ≥ 1.
struct Envelope {
  Integer least, most;
  mpq_class rate = 1;

  Envelope at_rate(const mpq_class& faster) const {
    if (faster == rate) return *this;
    return {std::min<Integer>(least, 0), std::max<Integer>(most, 0), faster};
  }
};

Envelope envelope_of_sum(const Envelope& a, const Envelope& b) {
  const mpq_class rate = std::max(a.rate, b.rate);
  const Envelope c = a.at_rate(rate), d = b.at_rate(rate);
  return {c.least + d.least, c.most + d.most, rate};
}

Envelope envelope_of_product(const Envelope& a, const Envelope& b) {
  const auto [least, most] = std::ranges::minmax(std::array<Integer, 4>{
      a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
  return {least, most, a.rate * b.rate};
}

std::optional<Envelope> envelope_of(const Formula& formula, Pile first) {
  const std::array k{first};
  if (formula.op == Op::constant) return Envelope{evaluate(formula, k), evaluate(formula, k)};
  if (formula.op == Op::variable && first > 0) return Envelope{0, first, 1 + mpq_class(1, first)};
  std::vector<Envelope> parts;
  for (const Formula& operand : formula.operands) {
    const std::optional<Envelope> part = envelope_of(operand, first);
    if (!part) return std::nullopt;
    parts.push_back(*part);
  }
  if (formula.op == Op::negate) return envelope_of_product(parts[0], {-1, -1});
  if (formula.op == Op::add || formula.op == Op::multiply) {
    return std::accumulate(parts.begin() + 1, parts.end(), parts[0],
                           formula.op == Op::add ? envelope_of_sum : envelope_of_product);
  }
  if (parts.size() != 2) return std::nullopt;
  const auto is_fixed = [&](std::size_t i) { return formula.operands[i].op == Op::constant; };
  const Envelope &a = parts[0], &b = parts[1];
  if (formula.op == Op::divide && is_fixed(1) && b.least > 0)
    return Envelope{a.least / b.least - 2, a.most / b.least + 1, a.rate};
  if (formula.op != Op::power) return std::nullopt;
  if (is_fixed(1) && 0 <= b.least && b.least <= 64) {
    Envelope whole{1, 1};
    for (int i = 0; i < b.least; ++i) whole = envelope_of_product(whole, a);
    return whole;
  }
  const Interval steps = steps_from(formula.operands[1], first);
  if (!is_fixed(0) || a.least == 0 || steps.least != steps.most || steps.least < 0 ||
      steps.least > 64)
    return std::nullopt;
  Integer rate;
  mpz_pow_ui(rate.get_mpz_t(), Integer(abs(a.least)).get_mpz_t(), steps.least);
  const Integer size = abs(evaluate(formula, k));
  return Envelope{a.least > 0 ? size : Integer(-size), size, rate};
}

}  // namespace

bool stays_above(const Formula& formula, Pile first, const Integer& bound) {
  const std::optional<Envelope> envelope = envelope_of(formula, first);
  return envelope && envelope->least > 0 && envelope->least > bound;
}

}  // namespace grundy
