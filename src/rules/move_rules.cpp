#include "rules/move_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "notation/formula_text.hpp"

namespace grundy {
namespace {

using ConditionText = std::string (*)(const Formula&);

std::string text_of(const Moves& moves, ConditionText text) {
  if (moves.kind == Moves::Kind::any) return fmt::format("moves({})", text(*moves.condition));
  return fmt::format("{}({},{}){}", moves.kind == Moves::Kind::ray ? "ray" : "leap", moves.step.p,
                     moves.step.q, moves.condition ? " if " + text(*moves.condition) : "");
}

std::set<std::string> terms_of(const MoveRules& rules, ConditionText text) {
  std::set<std::string> terms;
  for (const Moves& moves : rules.moves) terms.insert(text_of(moves, text));
  for (const Formula& cells : rules.terminal) terms.insert("terminal(" + text(cells) + ")");
  for (const Formula& cells : rules.forced_p) terms.insert("force_p(" + text(cells) + ")");
  if (rules.least_pile > 0) terms.insert(fmt::format("least_pile({})", rules.least_pile));
  return terms;
}

void exchange_piles(Formula& formula) {
  if (formula.op == Formula::Op::variable) formula.index ^= 1;  // x with y, and k with l
  for (Formula& operand : formula.operands) exchange_piles(operand);
}

}  // namespace

const std::vector<std::string>& variable_names() {
  static const std::vector<std::string> names{"x", "y", "k", "l"};
  return names;
}

std::string condition_text(const Formula& condition) {
  return to_text(condition, variable_names());
}

TargetRules as_read(const MoveRules& rules) {
  TargetRules all{
      .terminal = rules.terminal, .forced_p = rules.forced_p, .least_pile = rules.least_pile};
  for (const auto& [kind, step, condition] : rules.moves) {
    TargetRules one{
        .moves = {kind == Moves::Kind::any ? taking_targets(2)
                  : kind == Moves::Kind::ray
                      ? ray_targets({step.p, step.q})
                      : leap_targets({constant_formula(step.p), constant_formula(step.q)})}};
    all =
        united(std::move(all), restricted(std::move(one), condition.value_or(truth_formula(true))));
  }
  return all;
}

MoveRules mirrored(MoveRules rules) {
  for (Moves& moves : rules.moves) {
    std::swap(moves.step.p, moves.step.q);
    if (moves.condition) exchange_piles(*moves.condition);
  }
  std::ranges::for_each(rules.terminal, exchange_piles);
  std::ranges::for_each(rules.forced_p, exchange_piles);
  return rules;
}

bool is_symmetric(const MoveRules& rules) {
  return unordered_key(rules) == unordered_key(mirrored(rules));
}

std::string unordered_key(const MoveRules& rules) {
  return fmt::format("{}", fmt::join(terms_of(rules, unordered_key), " | "));
}

std::string to_text(const MoveRules& rules) {
  const std::set<std::string> terms = terms_of(rules, condition_text);
  return terms.empty() ? "moves(0 == 1)" : fmt::format("{}", fmt::join(terms, " | "));
}

}  // namespace grundy
