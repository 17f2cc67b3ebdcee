#include "rules/by_amounts.hpp"

#include <algorithm>
#include <utility>

#include "rules/normal_form.hpp"
#include "rules/ruled_game.hpp"
#include "rules/simple_moves.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

// form / divisor, rounded down.
struct Quotient {
  LinearForm form;
  Integer divisor = 1;
};

// A loop's first turn is the greatest of these, or its last turn the least.
std::optional<std::vector<Quotient>> bounds_of(const Formula& end, bool is_last) {
  if (const auto form = linear_form(end)) return std::vector<Quotient>{{*form}};
  if (is_last && end.op == Op::divide && end.operands[1].op == Op::constant &&
      end.operands[1].constant > 0) {
    if (const auto form = linear_form(end.operands[0]))
      return std::vector<Quotient>{{*form, end.operands[1].constant}};
  }
  if (end.op != (is_last ? Op::min : Op::max)) return std::nullopt;
  std::vector<Quotient> all;
  for (const Formula& operand : end.operands) {
    const auto more = bounds_of(operand, is_last);
    if (!more) return std::nullopt;
    all.insert(all.end(), more->begin(), more->end());
  }
  return all;
}

// The amounts as numbers, if they are those of a step.
std::optional<Piles> step_of(const std::vector<LinearForm>& amounts) {
  Piles step;
  for (const auto& [coefficients, constant] : amounts) {
    if (!coefficients.empty() || constant < 0 || constant > max_step) return std::nullopt;
    step.push_back(constant.get_si());
  }
  return std::ranges::max(step) > 0 ? std::optional(step) : std::nullopt;
}

LinearForm with_variable(LinearForm form, int variable, const LinearForm& value) {
  const Integer factor = form[variable];
  form.coefficients.erase(variable);
  form.add(value, factor);
  return form;
}

// A linear form is least at an end of each loop.
bool is_never_negative(const LinearForm& amount, std::span<const Loop> loops, int piles) {
  if (loops.empty()) return amount.is_never_negative();
  const int turn = piles + static_cast<int>(loops.size()) - 1;
  const auto outer = loops.first(loops.size() - 1);
  if (amount[turn] == 0) return is_never_negative(amount, outer, piles);
  const auto bounds =
      bounds_of(amount[turn] > 0 ? loops.back().first : loops.back().last, amount[turn] < 0);
  return bounds && std::ranges::any_of(*bounds, [&](const Quotient& bound) {
           return bound.divisor == 1 &&
                  is_never_negative(with_variable(amount, turn, bound.form), outer, piles);
         });
}

// Whether a turn past this end of a family's only loop would take more than a pile holds.
bool is_idle(const Quotient& bound, bool is_last, const std::vector<LinearForm>& amounts) {
  const int piles = static_cast<int>(amounts.size()), turn = piles;
  for (int i = 0; i < piles; ++i) {
    if (sgn(amounts[i][turn]) != (is_last ? 1 : -1)) continue;
    // The amount at that end, less the pile; all times the divisor.
    LinearForm excess;
    excess.add(with_variable(amounts[i], turn, {}), bound.divisor);
    excess.add(bound.form, amounts[i][turn]);
    excess.add({{{i, 1}}}, -bound.divisor);
    if (excess.is_never_negative()) return true;
  }
  return false;
}

// Solves the amounts for the variables of one or two loops, which gives those in x, y, k and l.
std::optional<std::vector<Quotient>> turns_from(const std::vector<LinearForm>& amounts,
                                                std::size_t loops) {
  std::vector<LinearForm> rests;  // each amount less its part in the loops
  for (int i = 0; i < 2; ++i) {
    LinearForm piles_part = amounts[i];
    std::erase_if(piles_part.coefficients, [](const auto& term) { return term.first >= 2; });
    rests.emplace_back(LinearForm{{{taken_k + i, 1}}}).add(piles_part, -1);
  }
  const auto combined = [&](const Integer& a, const Integer& b, const Integer& divisor) {
    Quotient turn{{}, abs(divisor)};
    turn.form.add(rests[0], a * sgn(divisor));
    turn.form.add(rests[1], b * sgn(divisor));
    return turn;
  };
  const Integer a = amounts[0][2], b = amounts[0][3], c = amounts[1][2], d = amounts[1][3];
  if (loops == 0) return std::vector<Quotient>{};
  if (loops == 1 && (a != 0 || c != 0))
    return std::vector{a != 0 && abs(c) != 1 ? combined(1, 0, a) : combined(0, 1, c)};
  if (loops == 2 && abs(a * d - b * c) == 1)
    return std::vector{combined(d, -b, a * d - b * c), combined(-c, a, a * d - b * c)};
  return std::nullopt;
}

// A formula of a family, in x, y, k and l.
Formula in_amounts(const Formula& formula, const std::vector<Quotient>& turns) {
  return substituted(formula, [&](int index) {
    if (index < 2) return variable_formula(index < 0 ? taken_k + amount_from(index) : index);
    const auto& [form, divisor] = turns[index - 2];
    return divisor == 1 ? as_formula(form)
                        : formula_of(Op::divide, {as_formula(form), constant_formula(divisor)});
  });
}

// An idle end of a loop may tie the amounts to the piles, and so hide a structure. But it is part
// of the text by which stores know a game.
enum class IdleEnds { kept, dropped };

// The family as moves(…).
std::optional<Moves> as_condition(const Targets& moves, IdleEnds idle_ends) {
  const auto amounts = amounts_of(moves);
  const auto only_takes = [&](const LinearForm& amount) {
    return is_never_negative(amount, moves.loops, 2);
  };
  if (!amounts || !std::ranges::all_of(*amounts, only_takes)) return std::nullopt;
  const auto turns = turns_from(*amounts, moves.loops.size());
  if (!turns) return std::nullopt;
  std::vector<Formula> all;
  all.reserve(amounts->size());
  for (int i = 0; i < 2; ++i)
    all.push_back(formula_of(
        Op::equal, {variable_formula(taken_k + i), in_amounts(as_formula((*amounts)[i]), *turns)}));
  for (std::size_t i = 0; i < moves.loops.size(); ++i) {
    all.push_back(in_amounts(moves.loops[i].guard, *turns));
    for (const bool is_last : {false, true}) {
      const auto bounds = bounds_of(is_last ? moves.loops[i].last : moves.loops[i].first, is_last);
      if (!bounds) return std::nullopt;
      for (const Quotient& bound : *bounds) {
        if (idle_ends == IdleEnds::dropped && moves.loops.size() == 1 &&
            is_idle(bound, is_last, *amounts))
          continue;
        const auto times = [](const Integer& factor, const Formula& number) {
          return formula_of(Op::multiply, {constant_formula(factor), number});
        };
        all.push_back(
            formula_of(is_last ? Op::at_most : Op::at_least,
                       {times(bound.divisor, as_formula((*turns)[i].form)),
                        times((*turns)[i].divisor, in_amounts(as_formula(bound.form), *turns))}));
      }
    }
  }
  all.push_back(in_amounts(moves.condition, *turns));
  const Formula condition = normalised(formula_of(Op::all, std::move(all)));
  const Formula stands_still = normalised(substituted(condition, [](int index) {
    return index < 2 ? variable_formula(index) : constant_formula(0);
  }));
  if (!stands_still.is_constant(0)) return std::nullopt;
  return Moves{.condition = condition};
}

// The family as a ray, a leap or all that takes, with a condition. One that was stated so comes
// back with the very same condition.
std::optional<Moves> as_shape(Targets moves) {
  const auto amounts = amounts_of(moves);
  const auto turns = amounts ? turns_from(*amounts, moves.loops.size()) : std::nullopt;
  if (!turns) return std::nullopt;
  Formula condition = truth_formula(true);
  for (Loop& loop : moves.loops)
    condition = both(condition, std::exchange(loop.guard, truth_formula(true)));
  condition = both(condition, std::exchange(moves.condition, truth_formula(true)));
  if (moves.loops.size() == 2) {
    static const std::string all_that_takes = unordered_key(taking_targets(2), 2);
    moves.condition = condition.op == Op::all ? condition.operands.front() : condition;
    if (unordered_key(moves, 2) != all_that_takes) return std::nullopt;
    if (condition.op != Op::all) return Moves{.condition = truth_formula(true)};
    condition.operands.erase(condition.operands.begin());
    if (condition.operands.size() == 1) condition = Formula(condition.operands.front());
    return Moves{.condition = in_amounts(condition, *turns)};
  }
  Moves shape{.kind = moves.loops.empty() ? Moves::Kind::leap : Moves::Kind::ray};
  const std::optional<Piles> step = moves.loops.empty() ? step_of(*amounts) : ray_of(moves, 2);
  if (!step) return std::nullopt;
  shape.step = {(*step)[0], (*step)[1]};
  const Formula rest = in_amounts(condition, *turns);
  if (!rest.is_constant(1)) shape.condition = rest;
  return shape;
}

// Adds a family that has no such shape: as a condition, or else turn by turn of a short loop.
bool add_rewritten(const Targets& moves, std::vector<Moves>& all) {
  if (const std::optional<Moves> family = as_condition(moves, IdleEnds::dropped))
    return all.push_back(*family), true;
  if (moves.loops.size() != 1) return false;
  const auto& [guard, first, last] = moves.loops.front();
  if (first.op != Op::constant || last.op != Op::constant ||
      last.constant - first.constant + all.size() >= max_rules)
    return false;
  for (Integer turn = first.constant; turn <= last.constant; ++turn) {
    const auto at_turn = [&](const Formula& formula) {
      return substituted(
          formula, [&](int i) { return i < 2 ? variable_formula(i) : constant_formula(turn); });
    };
    Targets one{.parts = moves.parts, .condition = both(guard, at_turn(moves.condition))};
    if (one.condition.is_constant(0)) continue;
    for (std::vector<Formula>& part : one.parts)
      std::ranges::transform(part, part.begin(), at_turn);
    const std::optional<Moves> leap = as_shape(std::move(one));
    if (!leap) return false;
    all.push_back(*leap);
  }
  return true;
}

}  // namespace

std::optional<std::vector<LinearForm>> amounts_of(const Targets& moves) {
  if (moves.parts.size() != 1) return std::nullopt;
  std::vector<LinearForm> amounts;
  for (const Formula& pile : moves.parts.front()) {
    const std::optional<LinearForm> left = linear_form(pile);
    if (!left) return std::nullopt;
    amounts.emplace_back(LinearForm{{{static_cast<int>(amounts.size()), 1}}}).add(*left, -1);
  }
  return amounts;
}

// A family with one loop is a ray if the turn at one end of the loop takes the step once, and the
// other end lies at least as far out as a pile allows. So `to(k, y) for k in 0..x - 1` is ray(1,0).
std::optional<Piles> ray_of(const Targets& moves, int piles) {
  const auto amounts = amounts_of(moves);
  if (!amounts || moves.loops.size() != 1 || !moves.condition.is_constant(1) ||
      !moves.loops[0].guard.is_constant(1))
    return std::nullopt;
  const bool rises =
      std::ranges::any_of(*amounts, [&](const LinearForm& amount) { return amount[piles] > 0; });
  const std::optional<LinearForm> near =
      linear_form(rises ? moves.loops[0].first : moves.loops[0].last);
  const auto far = bounds_of(rises ? moves.loops[0].last : moves.loops[0].first, rises);
  if (!near || !far) return std::nullopt;
  std::vector<LinearForm> once;
  for (const LinearForm& amount : *amounts) {
    once.push_back(with_variable(amount, piles, *near));
    if (once.back().constant != (rises ? 1 : -1) * amount[piles]) return std::nullopt;
  }
  const std::optional<Piles> step = step_of(once);
  if (!step) return std::nullopt;
  const auto is_no_limit = [&](const Quotient& bound) { return is_idle(bound, rises, *amounts); };
  return std::ranges::all_of(*far, is_no_limit) ? step : std::nullopt;
}

std::optional<MoveRules> as_move_rules(const TargetRules& rules) {
  if (rules.piles != 2 || !rules.domain.empty()) return std::nullopt;
  MoveRules taking{{}, rules.terminal, rules.forced_p, rules.least_pile};
  bool is_rewritten = false;
  for (const Targets& moves : rules.moves) {
    const std::optional<Moves> shape = as_shape(moves);
    if (shape) taking.moves.push_back(*shape);
    if (!shape && !add_rewritten(moves, taking.moves)) return std::nullopt;
    is_rewritten = is_rewritten || !shape;
  }
  const bool is_in_vain =
      is_rewritten && plain_lines(structure_of(simplified(taking), false)) == nullptr;
  return is_in_vain ? std::nullopt : std::optional(taking);
}

std::optional<MoveRules> as_linear_conditions(const TargetRules& rules) {
  if (rules.piles != 2 || !rules.domain.empty()) return std::nullopt;
  MoveRules taking{{}, rules.terminal, rules.forced_p, rules.least_pile};
  for (const Targets& moves : rules.moves) {
    const std::optional<Piles> ray = ray_of(moves, 2);
    const std::optional<Moves> family =
        ray ? Moves{Moves::Kind::ray, {(*ray)[0], (*ray)[1]}} : as_condition(moves, IdleEnds::kept);
    if (!family) return std::nullopt;
    if (!family->condition || !family->condition->is_constant(0)) taking.moves.push_back(*family);
  }
  return normal_form(taking.moves) ? std::optional(taking) : std::nullopt;
}

}  // namespace grundy
