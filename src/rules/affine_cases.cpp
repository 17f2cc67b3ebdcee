// A comparison, min, max or abs cuts a polyhedron in two, and is affine on each side.
#include "rules/affine_cases.hpp"

#include <numeric>

namespace grundy {
namespace {

using Op = Formula::Op;

Floor whole_number(Pile n) { return {Affine{} + n}; }

Floor divided(const Affine& form, Pile divisor) {
  const Floor quotient{form, divisor};
  const auto is_multiple = [&](Pile coefficient) { return coefficient % divisor == 0; };
  return std::ranges::all_of(form.coefficients, is_multiple) ? Floor{quotient.exact()} : quotient;
}

Floor negated(const Floor& a) { return {-1 * a.form + (a.divisor - 1), a.divisor}; }

Floor plus(const Floor& a, const Floor& b) {
  if (a.divisor == 1 && b.divisor > 1) return plus(b, a);
  return divided(a.form + a.divisor * b.exact(), a.divisor);
}

// `yes` where a >= b, and else `no`.
AffineCases by_order(const Polyhedron& where, const Floor& a, const Floor& b, const Floor& yes,
                     const Floor& no) {
  if (std::min(a.divisor, b.divisor) > 1 && implies(where, b.divisor * a.form - a.divisor * b.form))
    return {{where, yes}};
  const Affine test = plus(a, negated(b)).form;
  if (test.is_constant()) return {{where, test.constant >= 0 ? yes : no}};
  if (implies(where, test)) return {{where, yes}};
  if (implies(where, -1 * test - 1)) return {{where, no}};
  return {{cut(where, test), yes}, {cut(where, -1 * test - 1), no}};
}

AffineCases cases_of_two(Op op, const Polyhedron& where, const Floor& a, const Floor& b) {
  const Floor yes = whole_number(1), no{};
  const bool a_is_number = a.form.is_constant(), b_is_number = b.form.is_constant();
  const Pile divisor = b_is_number ? b.exact().constant : 0;
  if (op == Op::add) return {{where, plus(a, b)}};
  if (op == Op::multiply && a_is_number) return {{where, {a.exact().constant * b.exact()}}};
  if (op == Op::multiply && b_is_number) return cases_of_two(op, where, b, a);
  if (op == Op::divide && divisor > 0) return {{where, divided(a.exact(), divisor)}};
  if (op == Op::modulo && divisor > 0)
    return {{where, {a.exact() - divisor * Floor{a.exact(), divisor}.exact()}}};
  if (op == Op::min) return by_order(where, b, a, a, b);
  if (op == Op::max) return by_order(where, a, b, a, b);
  if (op == Op::at_least || op == Op::less)
    return op == Op::less ? by_order(where, a, b, no, yes) : by_order(where, a, b, yes, no);
  if (op == Op::at_most || op == Op::greater)
    return cases_of_two(op == Op::greater ? Op::less : Op::at_least, where, b, a);
  if (op == Op::equal || op == Op::unequal) {
    const Floor same = op == Op::equal ? yes : no, other = op == Op::equal ? no : yes;
    return all_from(by_order(where, a, b, yes, no), [&](const AffineCase& c) {
      return c.value.form == yes.form ? by_order(c.where, b, a, same, other)
                                      : AffineCases{{c.where, other}};
    });
  }
  const auto value = a_is_number && b_is_number
                         ? apply_quickly(op, a.exact().constant, b.exact().constant)
                         : std::nullopt;
  if (!value) throw NotTractable();
  return {{where, whole_number(*value)}};
}

AffineCases cases_of_one(Op op, const AffineCase& operand) {
  const auto& [where, a] = operand;
  if (op == Op::negate) return {{where, negated(a)}};
  if (op == Op::opposite) return {{where, {-1 * a.form + 1}}};
  if (op == Op::abs) return by_order(where, a, {}, a, negated(a));
  const auto value =
      a.form.is_constant() ? apply_quickly(op, a.exact().constant, std::nullopt) : std::nullopt;
  if (!value) throw NotTractable();
  return {{where, whole_number(*value)}};
}

}  // namespace

Affine Floor::exact() const {
  Affine quotient = form;
  for (int i = 0; Pile & coefficient : quotient.coefficients) {
    if (coefficient % divisor != 0)
      throw NeedsResidues(i, divisor / std::gcd(coefficient, divisor));
    coefficient /= divisor;
    ++i;
  }
  quotient.constant = floor_quotient(form.constant, divisor);
  return quotient;
}

AffineCases extreme_cases(Op op, const Polyhedron& where, const std::vector<Floor>& values) {
  AffineCases cases{{where, values.front()}};
  for (const Floor& next : std::span(values).subspan(1))
    cases = all_from(cases,
                     [&](const AffineCase& c) { return cases_of_two(op, c.where, c.value, next); });
  return cases;
}

AffineCases cases_of(const Formula& formula, const Polyhedron& where,
                     const std::vector<Affine>& variables) {
  const Op op = formula.op;
  if (op == Op::variable) return {{where, {variables.at(formula.index)}}};
  if (op == Op::constant && formula.small_constant)
    return {{where, whole_number(*formula.small_constant)}};
  if (formula.operands.empty() || formula.body || op == Op::external) throw NotTractable();
  AffineCases cases = cases_of(formula.operands.front(), where, variables);
  if (op == Op::choice) {
    return all_from(cases, [&](const AffineCase& test) {
      return cases_of(formula.operands[test.value.form.constant != 0 ? 1 : 2], test.where,
                      variables);
    });
  }
  const bool is_logic = op == Op::all || op == Op::any;
  if (formula.operands.size() == 1 && !is_logic)
    return all_from(cases, [&](const AffineCase& a) { return cases_of_one(op, a); });
  for (const Formula& next : std::span(formula.operands).subspan(1)) {
    cases = all_from(cases, [&](const AffineCase& a) {
      if (is_logic && (a.value.form.constant != 0) == (op == Op::any)) return AffineCases{a};
      const AffineCases nexts = cases_of(next, a.where, variables);
      return is_logic ? nexts : all_from(nexts, [&](const AffineCase& b) {
        return cases_of_two(op, b.where, a.value, b.value);
      });
    });
  }
  return cases;
}

}  // namespace grundy
