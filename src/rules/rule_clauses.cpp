// The conditions and loops around rules: `RULES if …`, `if … then … else …` and `RULES for …`.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/integer.hpp"
#include "grundy/error.hpp"
#include "notation/formula_text.hpp"
#include "rules/move_rules.hpp"
#include "rules/rule_reader.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

const std::string& name_of(const Node& loop) { return loop.children[1].text; }

// The condition of an `if`, or the range of a `for`.
const Node& formula_in(const Node& clause) { return clause.children.back(); }

// The member of a set whose number is the variable `turn`. The members here count from `first`.
Formula member_at(const Formula& turn, std::span<const Formula> members, Pile first = 0) {
  if (members.size() == 1) return members.front();
  const auto half = std::ssize(members) / 2;
  return formula_of(Op::choice, {formula_of(Op::less, {turn, constant_formula(first + half)}),
                                 member_at(turn, members.first(half), first),
                                 member_at(turn, members.subspan(half), first + half)});
}

// The piles are the first variables. Any later one is an amount or a loop.
bool names_only_piles(const Formula& formula, int piles) {
  if (formula.op == Op::variable) return formula.index < piles;
  return std::ranges::all_of(
      formula.operands, [&](const Formula& operand) { return names_only_piles(operand, piles); });
}

std::string conditional_text(const Spelling& moves, const Formula& condition) {
  const bool is_union = moves.names.size() + moves.terms.size() > 1;
  const std::string head = moves.text(), tail = condition_text(condition);
  return fmt::format("{} if {}", is_union ? '(' + head + ')' : head,
                     condition.op == Op::choice ? '(' + tail + ')' : tail);
}

// Puts a condition on the rules that are no moves: terminal and forced cells, and domains.
void restrict_cells(Meaning& meaning, const Formula& condition) {
  const auto restrict = [&](std::vector<Formula>& list, bool is_domain) {
    if (list.empty()) return;
    if (!names_only_piles(condition, meaning.piles()))
      reject(condition.span, "a condition on a domain or on terminal cells can name only piles");
    for (Formula& cells : list) {
      cells = is_domain ? formula_of(Op::any, {formula_of(Op::opposite, {condition}), cells})
                        : formula_of(Op::all, {condition, cells});
    }
    std::erase_if(list, [&](const Formula& cells) { return cells.is_constant(is_domain ? 1 : 0); });
  };
  restrict(meaning.rules->terminal, false);
  restrict(meaning.rules->forced_p, false);
  restrict(meaning.rules->domain, true);
  Pile& least_pile = meaning.rules->least_pile;
  if (condition.is_constant(0)) least_pile = 0;
  if (least_pile > 0 && !condition.is_constant(1))
    reject(condition.span, "least_pile holds for all positions or for none; use domain(…)");
}

}  // namespace

Meaning RuleReader::only_if(Meaning moves, const Formula& condition, const Node& node) const {
  shared_.bytes_read += moves.size() * formula_in(node).span.text().size();
  // Beside moves, the cells stay as they are: `chomp if x < 5` has the positions of Chomp.
  if (moves.states_moves) {
    ++shared_.conditions_on_moves;
  } else {
    restrict_cells(moves, condition);
  }
  const bool is_by_amounts = moves.is_worded_by_amounts && scope_.bound.empty();
  if (is_by_amounts && condition.is_constant(0)) moves.rules->moves.clear();
  Meaning result =
      term(is_by_amounts ? conditional_text(moves.spelling, condition) : respelled(node),
           restricted(std::move(*moves.rules), condition), is_by_amounts);
  result.states_moves = moves.states_moves;
  return result;
}

Meaning RuleReader::read_choice(const Node& node) {
  const Formula condition = compile_condition(node.children[0], scope_of_piles(true));
  const auto branch = [&](const Node& rules, const Formula& when) {
    Meaning meaning = read_moves(rules);
    restrict_cells(meaning, when);
    return only_if(std::move(meaning), when, node);
  };
  Meaning both = branch(node.children[1], condition);
  join(both, branch(node.children[2], formula_of(Op::opposite, {condition})), node.span);
  both.spelling = {.terms = {respelled(node)}};
  return both;
}

Meaning RuleReader::read_restriction(const Node& node) {
  for (const Node* clause = &node; clause->is_operation("if") || clause->is_operation("for");
       clause = &clause->children.front()) {
    if (clause->is_operation("for")) return read_loops(node);
  }
  Meaning moves = read_moves(node.children[0]);
  return only_if(std::move(moves), compile_condition(node.children[1], scope_of_piles(true)), node);
}

RuleReader::Comprehension RuleReader::comprehension_of(const Node& node) const {
  Comprehension found{&node};
  Items waiting;
  for (; found.body->is_operation("if") || found.body->is_operation("for");
       found.body = &found.body->children.front()) {
    waiting.insert(waiting.begin(), found.body);
  }
  const auto is_ready = [&](const Node* clause) {
    return std::ranges::none_of(waiting, [&](const Node* loop) {
      return loop->is_operation("for") && mentions(formula_in(*clause), name_of(*loop));
    });
  };
  const Scope around = scope_of_piles(false);
  while (!waiting.empty()) {
    const auto next = std::ranges::find_if(waiting, is_ready);
    if (next == waiting.end())
      reject(node.span, "the range of a loop here depends on its own name");
    const Node* const clause = found.clauses.emplace_back(*next);
    waiting.erase(next);
    if (!clause->is_operation("for")) continue;
    const std::string& name = name_of(*clause);
    const auto is_namesake = [&](const Node* loop) { return name_of(*loop) == name; };
    if (std::ranges::any_of(found.loops, is_namesake) || scope_.bound.contains(name) ||
        std::ranges::count(around.variables, name) > 0) {
      reject(clause->children[1].span, "this is already the name of a pile or a loop");
    }
    found.loops.push_back(clause);
  }
  return found;
}

void RuleReader::for_each_turn(std::span<const Node* const> clauses,
                               const std::function<void()>& visit) {
  constexpr Pile most_turns = 1'000'000;
  if (clauses.empty()) return visit();
  const Node& clause = *clauses.front();
  const Node& formula = formula_in(clause);
  if (clause.is_operation("if")) {
    if (!compile_condition(formula, scope_of_piles(true)).is_constant(0))
      for_each_turn(clauses.subspan(1), visit);
    return;
  }
  const bool is_set = formula.is_operation("{}");
  const Integer first = is_set ? 0 : number(formula.children.front());
  const Integer last = is_set ? formula.children.size() - 1 : number(formula.children.back());
  if (last >= first) shared_.turns += std::min<Integer>(last - first + 1, most_turns + 1).get_si();
  if (shared_.turns > most_turns)
    throw LimitError(
        pointing_at(formula.span, fmt::format("such loops may take {} turns", most_turns)));
  const std::map<std::string, Integer> parameters = scope_.constants;
  for (Integer turn = first; turn <= last; ++turn) {
    scope_.constants[name_of(clause)] = is_set ? number(formula.children[turn.get_ui()]) : turn;
    for_each_turn(clauses.subspan(1), visit);
  }
  scope_.constants = parameters;
}

// `leap(k, 2*k) for k in 1..5` is five leaps, which the sweeps can take.
Meaning RuleReader::unrolled(const Comprehension& rules, const Node& node) {
  Meaning all = no_moves("");
  for_each_turn(rules.clauses, [&] {
    shared_.bytes_read += node.span.text().size();
    Meaning one = read_moves(*rules.body);
    for (const Node* clause : rules.clauses) {
      if (clause->is_operation("if"))
        one = only_if(std::move(one), compile_condition(formula_in(*clause), scope_of_piles(true)),
                      *clause);
    }
    join(all, std::move(one), node.span);
  });
  all.spelling = {.terms = {respelled(node)}};
  return all;
}

Meaning RuleReader::read_loops(const Node& node) {
  const Comprehension rules = comprehension_of(node);
  const auto first_open = static_cast<int>(scope_.bound.size());
  const Scope outside = scope_;
  std::vector<Loop> loops;
  Formula guard = truth_formula(true), condition = guard;
  const auto is_over_set = [](const Node* loop) { return formula_in(*loop).is_operation("{}"); };
  bool are_fixed = !mentions(*rules.body, "to") || std::ranges::all_of(rules.loops, is_over_set);
  for (const Node* clause : rules.clauses) {
    const Node& formula = formula_in(*clause);
    if (clause->is_operation("if")) {
      const Formula more = compile_condition(formula, scope_of_piles(true));
      const bool is_guard = loops.size() < rules.loops.size() && !uses_variable(more, piles_) &&
                            !uses_variable(more, piles_ + 1);
      Formula& list = is_guard ? guard : condition;
      list = formula_of(Op::all, {list, more});
      continue;
    }
    const bool is_set = is_over_set(clause);
    if (formula.children.size() == 1 && !is_set)
      reject(formula.span, "a loop of moves needs an end, as in 1..x");
    std::vector<Formula> items;  // the two ends, or the members
    items.reserve(formula.children.size());
    for (const Node& item : formula.children)
      items.push_back(compile_number(item, scope_of_piles(false)));
    const Loop& loop = loops.emplace_back(Loop{
        std::exchange(guard, truth_formula(true)), is_set ? constant_formula(0) : items.front(),
        is_set ? constant_formula(items.size() - 1) : items.back()});
    for (int i = 0; i < piles_ + first_open; ++i) {
      const int index = i < piles_ ? i : open_loop(i - piles_);
      are_fixed = are_fixed && std::ranges::none_of(items, [&](const Formula& item) {
                    return uses_variable(item, index);
                  });
    }
    are_fixed = are_fixed && loop.last.constant - loop.first.constant < max_rules;
    const Formula turn =
        variable_formula(open_loop(first_open + static_cast<int>(loops.size()) - 1));
    scope_.bound[name_of(*clause)] = is_set ? member_at(turn, items) : turn;
  }
  if (are_fixed) {
    scope_ = outside;
    return unrolled(rules, node);
  }
  TargetRules body = *read_moves(*rules.body).rules;
  scope_ = outside;
  // Only moves can be put inside a loop. Rules that have none would lose its range and conditions.
  if (body.moves.empty() && (body.size() > 0 || body.least_pile > 0)) {
    reject(node.span,
           fmt::format("a loop around rules with no moves needs fixed ends and fewer than {} turns",
                       max_rules));
  }
  return term(respelled(node),
              inside_loops(restricted(std::move(body), condition), loops, first_open));
}

}  // namespace grundy
