#include "rules/simple_moves.hpp"

#include <algorithm>
#include <array>

#include "notation/formula_text.hpp"
#include "rules/linear_form.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

std::vector<Formula> conjuncts_of(const Formula& condition) {
  if (condition.op != Op::all) return {condition};
  std::vector<Formula> all;
  for (const Formula& part : condition.operands)
    std::ranges::move(conjuncts_of(part), std::back_inserter(all));
  return all;
}

// The ray or the leap that some equations keep k and l to; else any move.
Moves shape_of(const std::vector<Formula>& conjuncts) {
  Moves shape;
  std::array<std::optional<Pile>, 2> fixed;
  for (const Formula& part : conjuncts) {
    const auto form =
        part.op == Op::equal && part.operands[1].is_constant(0) && !speaks_of_piles(part)
            ? linear_form(part.operands[0])
            : std::nullopt;
    if (!form) continue;
    const Integer a = (*form)[taken_k], b = (*form)[taken_l], c = -form->constant;
    if (abs(a) + abs(b) + abs(c) > max_step) continue;
    if (a + b == 1 && a * b == 0 && c >= 0) fixed.at(a == 1 ? 0 : 1) = c.get_si();
    if (c == 0 && a * b <= 0) shape = {Moves::Kind::ray, {std::abs(b.get_si()), a.get_si()}};
  }
  const Step step{fixed[0].value_or(0), fixed[1].value_or(0)};
  return fixed[0] && fixed[1] && step != Step{} ? Moves{Moves::Kind::leap, step} : shape;
}

// On a ray, an amount that counts the steps stands for both.
Formula in_fewest_amounts(const Moves& moves, const Formula& formula) {
  const Step step = moves.step;
  if (moves.kind != Moves::Kind::ray) return on_the_step(moves, formula);
  if (step.p != 1 && step.q != 1) return formula;
  return normalised(substituted(formula, [&](int index) {
    if (index < taken_k) return variable_formula(index);
    LinearForm amount;
    amount.add({{{step.p == 1 ? taken_k : taken_l, 1}}}, index == taken_k ? step.p : step.q);
    return as_formula(amount);
  }));
}

Moves simplest(Moves moves) {
  static const std::string takes_something = unordered_key(normalised(taking_targets(2).condition));
  if (!moves.condition) return moves;
  std::vector<Formula> parts = conjuncts_of(normalised(*moves.condition));
  if (moves.kind == Moves::Kind::any) moves = shape_of(parts);
  const bool needs_guards = std::ranges::any_of(
      parts, [](const Formula& part) { return speaks_of_piles(part) && !is_total(part); });
  std::erase_if(parts, [&](const Formula& part) {
    if (needs_guards && speaks_of_piles(part)) return false;
    return on_the_step(moves, moved(part, 1)).is_constant(1) ||
           unordered_key(part) == takes_something;
  });
  parts.push_back(truth_formula(true));
  moves.condition = in_fewest_amounts(moves, formula_of(Op::all, std::move(parts)));
  if (moves.kind != Moves::Kind::any && moves.condition->is_constant(1)) moves.condition.reset();
  return moves;
}

}  // namespace

MoveRules simplified(MoveRules rules) {
  std::ranges::transform(rules.moves, rules.moves.begin(), simplest);
  std::erase_if(rules.moves, [](const Moves& moves) {
    return moves.condition && moves.condition->is_constant(0);
  });
  return rules;
}

bool is_total(const Formula& formula) {
  const bool divides = formula.op == Op::divide || formula.op == Op::modulo;
  if (divides ? formula.operands[1].op != Op::constant || formula.operands[1].constant == 0
              : formula.op == Op::power || formula.op > Op::gcd)
    return false;
  return std::ranges::all_of(formula.operands, is_total);
}

Formula moved(const Formula& formula, int sign) {
  return normalised(substituted(formula, [&](int index) {
    return index >= taken_k ? variable_formula(index)
                            : as_formula({{{index, 1}, {index + 2, sign}}});
  }));
}

Formula on_the_step(const Moves& moves, const Formula& formula) {
  if (moves.kind == Moves::Kind::any) return formula;
  return normalised(substituted(formula, [&](int index) {
    if (index < taken_k) return variable_formula(index);
    LinearForm amount;
    amount.add(moves.kind == Moves::Kind::ray ? LinearForm{{{taken_k, 1}}, 1} : LinearForm{{}, 1},
               index == taken_k ? moves.step.p : moves.step.q);
    return as_formula(amount);
  }));
}

}  // namespace grundy
