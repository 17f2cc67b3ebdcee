#include "rules/loop_shapes.hpp"

#include <numeric>

#include "notation/formula_text.hpp"
#include "notation/sieve.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

constexpr Pile most_residues = 24, no_residues = most_residues + 1;

Pile residues_in(const Formula& formula, int variable) {
  if (!Sieve::suits(formula, variable)) return 1;
  Pile residues = 1;
  Formula outline{.op = formula.op};  // as it would be if its operands were linear
  for (const Formula& operand : formula.operands) {
    residues = std::min(no_residues, std::lcm(residues, residues_in(operand, variable)));
    outline.operands.push_back(uses_variable(operand, variable) ? variable_formula(variable)
                                                                : Formula{});
  }
  if (!Sieve::suits(outline, variable)) return residues;
  const bool divides = formula.op == Op::divide || formula.op == Op::modulo;
  const Pile divisor = divides ? formula.operands.back().small_constant.value_or(0) : 0;
  return divisor > 0 && divisor < no_residues ? std::min(no_residues, residues * divisor)
                                              : no_residues;
}

// 1 or −1 if the formula is ±variable plus terms without it; else 0.
int sign_in(const Formula& formula, int variable) {
  if (formula.op == Op::variable) return formula.index == variable ? 1 : 0;
  const auto uses = [&](const Formula& operand) { return uses_variable(operand, variable); };
  if ((formula.op != Op::add && formula.op != Op::negate) ||
      std::ranges::count_if(formula.operands, uses) != 1)
    return 0;
  return (formula.op == Op::add ? 1 : -1) *
         sign_in(*std::ranges::find_if(formula.operands, uses), variable);
}

// The parts `a % b == c` of a condition, as the remainder and what it must be.
std::vector<std::pair<const Formula&, const Formula&>> remainders_in(const Formula& condition) {
  std::vector<std::pair<const Formula&, const Formula&>> all;
  for (const Formula& part :
       condition.op == Op::all ? std::span(condition.operands) : std::span(&condition, 1)) {
    for (int side = 0; part.op == Op::equal && side < 2; ++side) {
      if (part.operands[side].op == Op::modulo)
        all.emplace_back(part.operands[side], part.operands[1 - side]);
    }
  }
  return all;
}

}  // namespace

std::optional<Pile> residues_of(const Targets& moves, int variable) {
  Pile residues = residues_in(moves.condition, variable);
  for (const std::vector<Formula>& part : moves.parts) {
    for (const Formula& pile : part)
      residues = std::min(no_residues, std::lcm(residues, residues_in(pile, variable)));
  }
  return residues <= most_residues ? std::optional(residues) : std::nullopt;
}

std::optional<Congruence> congruence_of(const Targets& moves, int variable) {
  for (const auto& [remainder, wanted] : remainders_in(moves.condition)) {
    if (uses_variable(wanted, variable) || uses_variable(remainder.operands[1], variable)) continue;
    const int sign = sign_in(remainder.operands[0], variable);
    if (sign == 0) continue;
    const Formula rest = substituted(remainder.operands[0], [&](int index) {
      return index == variable ? constant_formula(0) : variable_formula(index);
    });
    const Formula residue = formula_of(Op::add, {wanted, formula_of(Op::negate, {rest})});
    return Congruence{sign > 0 ? residue : formula_of(Op::negate, {residue}),
                      remainder.operands[1]};
  }
  return std::nullopt;
}

std::optional<Formula> multiple_of(const Targets& moves, int variable) {
  for (const auto& [remainder, wanted] : remainders_in(moves.condition)) {
    const Formula &number = remainder.operands[0], &divisor = remainder.operands[1];
    if (wanted.is_constant(0) && divisor.op == Op::variable && divisor.index == variable &&
        !uses_variable(number, variable))
      return number;
  }
  return std::nullopt;
}

bool takes_any_amounts(const Targets& moves, int piles) {
  if (piles != 2 || moves.loops.size() != 2) return false;
  const Targets any = taking_targets(piles);
  Targets bare = moves;
  bare.condition = any.condition;
  const auto key = [](const Formula& formula) { return unordered_key(formula); };
  return unordered_key(bare, piles) == unordered_key(any, piles) &&
         key(moves.loops[0].last) == key(any.loops[0].last) &&
         key(moves.parts[0][0]) == key(any.parts[0][0]);
}

}  // namespace grundy
