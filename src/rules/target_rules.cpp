#include "rules/target_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "grundy/game.hpp"
#include "notation/formula_text.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

constexpr std::array cell_conditions{std::pair{&TargetRules::terminal, "terminal"},
                                     std::pair{&TargetRules::forced_p, "force_p"},
                                     std::pair{&TargetRules::domain, "domain"}};

template <class Moves, class Visit>
void for_each_formula_of(Moves& moves, const Visit& visit) {
  for (auto& part : moves.parts) std::ranges::for_each(part, visit);
  for (auto& loop : moves.loops) {
    for (auto* formula : {&loop.guard, &loop.first, &loop.last}) visit(*formula);
  }
  visit(moves.condition);
}

void renumber(Formula& formula, const std::function<int(int)>& number) {
  if (formula.op == Op::variable) formula.index = number(formula.index);
  for (Formula& operand : formula.operands) renumber(operand, number);
}

Formula minus(const Formula& a, const Formula& b) {
  if (b.is_constant(0)) return a;
  return formula_of(Op::add,
                    {a, b.op == Op::negate ? b.operands.front() : formula_of(Op::negate, {b})});
}

// What a move takes from a pile, if it leaves this.
Formula amount_leaving(const Formula& left, int pile) {
  const auto is_pile = [&](const Formula& term) {
    return term.op == Op::variable && term.index == pile;
  };
  if (is_pile(left)) return constant_formula(0);
  if (left.op != Op::add || left.operands.size() != 2 || !is_pile(left.operands[0]))
    return minus(variable_formula(pile), left);
  const Formula& term = left.operands[1];
  return term.op == Op::negate ? term.operands[0] : formula_of(Op::negate, {term});
}

bool never_moves(const Targets& moves) { return moves.condition.is_constant(0); }

template <class Term, class Key>
void erase_repeats(std::vector<Term>& terms, const Key& key) {
  std::set<std::string> seen;
  if (terms.size() > 1)
    std::erase_if(terms, [&](const Term& term) { return !seen.insert(key(term)).second; });
}

TargetRules with_piles_exchanged(TargetRules rules, int i, int j) {
  const auto other = [=](int pile) { return pile == i ? j : pile == j ? i : pile; };
  const auto exchanged = [=](int index) {
    return index < 0 ? amount_from(other(amount_from(index))) : other(index);
  };
  for (Targets& moves : rules.moves) {
    moves = renumbered(std::move(moves), exchanged);
    for (std::size_t part = 0; part < moves.parts.size(); ++part) {
      if (!moves.exits.contains(part)) std::swap(moves.parts[part][i], moves.parts[part][j]);
    }
  }
  for (const auto& [list, word] : cell_conditions) {
    for (Formula& cells : rules.*list) renumber(cells, exchanged);
  }
  return rules;
}

// Loops and conditions only say which values the variables take together, so their order is free.
std::string key_of_clauses(const Targets& moves, const std::vector<int>& variables) {
  std::set<std::string> clauses{unordered_key(moves.condition)};
  for (std::size_t i = 0; i < moves.loops.size(); ++i) {
    const Loop& loop = moves.loops[i];
    clauses.insert(unordered_key(loop.guard));
    clauses.insert(fmt::format("v{} in {}..{}", variables[i], unordered_key(loop.first),
                               unordered_key(loop.last)));
  }
  clauses.erase("1");
  std::multiset<std::string> parts;
  for (const std::vector<Formula>& part : moves.parts) {
    std::vector<std::string> keys;
    keys.reserve(part.size() + 1);
    for (const Formula& pile : part) keys.push_back(unordered_key(pile) + ',');
    if (const auto exit = moves.exits.find(parts.size()); exit != moves.exits.end()) {
      if (exit->second.is_symmetric) std::ranges::sort(keys);
      keys.push_back(fmt::format("game{}", exit->second.game));
    }
    parts.insert(fmt::format("{}", fmt::join(keys, "")));
  }
  return fmt::format("to({}) {}", fmt::join(parts, "+"), fmt::join(clauses, " "));
}

std::string family_text(const Targets& moves, int piles) {
  std::vector<std::string> names = pile_names(piles);
  for (std::size_t i = 1; i <= moves.loops.size(); ++i) names.push_back(fmt::format("k{}", i));
  const auto enclosed = [&](const Formula& formula) {
    const std::string text = to_text(formula, names);
    return formula.op == Op::choice ? '(' + text + ')' : text;
  };
  const auto clause = [&](const Formula& condition) {
    return condition.is_constant(1) ? "" : " if " + enclosed(condition);
  };
  std::string text;
  for (const std::vector<Formula>& part : moves.parts) {
    std::vector<std::string> texts(part.size());
    std::ranges::transform(part, texts.begin(),
                           [&](const Formula& pile) { return to_text(pile, names); });
    std::string target = fmt::format("{}", fmt::join(texts, ", "));
    if (const auto exit = moves.exits.find(&part - moves.parts.data()); exit != moves.exits.end())
      target = fmt::format("g{}({})", exit->second.game, target);
    text += fmt::format("{}to({})", text.empty() ? "" : " + ", target);
  }
  for (int i = piles; const Loop& loop : moves.loops) {
    text += fmt::format("{} for {} in {}..{}", clause(loop.guard), names[i++], enclosed(loop.first),
                        enclosed(loop.last));
  }
  return text + clause(moves.condition);
}

template <class MovesText, class CellsText>
std::string joined_terms(const TargetRules& rules, const MovesText& moves_text,
                         const CellsText& cells_text) {
  std::set<std::string> terms;
  for (const Targets& moves : rules.moves) terms.insert(moves_text(moves, rules.piles));
  if (terms.empty())
    terms.insert(fmt::format("to({}) if 0 == 1", fmt::join(pile_names(rules.piles), ", ")));
  for (const auto& [list, word] : cell_conditions) {
    for (const Formula& cells : rules.*list)
      terms.insert(fmt::format("{}({})", word, cells_text(cells)));
  }
  if (rules.least_pile > 0) terms.insert(fmt::format("least_pile({})", rules.least_pile));
  return fmt::format("{}", fmt::join(terms, " | "));
}

}  // namespace

// A domain need make sense only for piles that are not too small.
Formula position_formula(const TargetRules& rules, const std::vector<Formula>& piles) {
  Formula is_in = truth_formula(true);
  for (std::size_t i = 0; i < piles.size() && (rules.least_pile > 0 || !rules.domain.empty()); ++i)
    is_in = both(is_in, formula_of(Op::at_least, {piles[i], constant_formula(rules.least_pile)}));
  for (const Formula& cells : rules.domain)
    is_in = both(is_in, substituted(cells, [&](int pile) { return piles[pile]; }));
  return is_in;
}

Targets renumbered(Targets moves, const std::function<int(int)>& number) {
  for_each_formula_of(moves, [&](Formula& formula) { renumber(formula, number); });
  return moves;
}

Targets guarded(Targets moves, const Formula& condition) {
  Formula& first = moves.loops.empty() ? moves.condition : moves.loops.front().guard;
  first = both(condition, first);
  return moves;
}

Targets leap_targets(const std::vector<Formula>& amounts) {
  Targets moves{.parts = {{}}, .only_takes = true};
  for (int i = 0; const Formula& amount : amounts) {
    moves.parts[0].push_back(minus(variable_formula(i++), amount));
    moves.only_takes = moves.only_takes && amount.op == Op::constant && amount.constant >= 0;
  }
  return moves;
}

Targets ray_targets(const std::vector<Pile>& amounts) {
  const auto piles = static_cast<int>(amounts.size());
  const Formula times = variable_formula(piles);
  std::vector<Formula> taken, fitting;
  for (int i = 0; i < piles; ++i) {
    const Formula size = constant_formula(std::abs(amounts[i]));
    const Formula multiple = size.constant > 1    ? formula_of(Op::multiply, {size, times})
                             : size.constant == 1 ? times
                                                  : size;
    taken.push_back(amounts[i] < 0 ? formula_of(Op::negate, {multiple}) : multiple);
    if (amounts[i] > 0)
      fitting.push_back(amounts[i] == 1 ? variable_formula(i)
                                        : formula_of(Op::divide, {variable_formula(i), size}));
  }
  Targets moves = leap_targets(taken);
  moves.loops = {{.first = constant_formula(1),
                  .last = fitting.size() == 1 ? fitting.front() : formula_of(Op::min, fitting)}};
  moves.only_takes = std::ranges::min(amounts) >= 0;
  return moves;
}

Targets taking_targets(int piles) {
  if (piles == 1) return ray_targets({1});
  const std::vector taken{variable_formula(2), variable_formula(3)};
  return {leap_targets(taken).parts,
          {{.first = constant_formula(0), .last = variable_formula(0)},
           {.first = constant_formula(0), .last = variable_formula(1)}},
          formula_of(Op::greater, {formula_of(Op::add, taken), constant_formula(0)}),
          true};
}

TargetRules united(TargetRules a, TargetRules b) {
  std::ranges::move(b.moves, std::back_inserter(a.moves));
  for (const auto& [list, word] : cell_conditions)
    std::ranges::move(b.*list, std::back_inserter(a.*list));
  a.least_pile = std::max(a.least_pile, b.least_pile);
  return a;
}

TargetRules without_repeats(TargetRules rules) {
  erase_repeats(rules.moves,
                [&](const Targets& moves) { return unordered_key(moves, rules.piles); });
  for (const auto& [list, word] : cell_conditions)
    erase_repeats(rules.*list, [](const Formula& cells) { return unordered_key(cells); });
  return rules;
}

// Once the rules hold under every order of the piles before j, exchanging j with each of those
// gives every order of one pile more.
TargetRules in_every_order(TargetRules rules) {
  for (int j = 1; j < rules.piles; ++j) {
    const TargetRules before = rules;
    for (int i = 0; i < j && rules.size() <= max_rules; ++i)
      rules = without_repeats(united(std::move(rules), with_piles_exchanged(before, i, j)));
  }
  return rules;
}

TargetRules restricted(TargetRules rules, const Formula& condition) {
  const int piles = rules.piles;
  const bool names_amounts = uses_variable(condition, piles) || uses_variable(condition, piles + 1);
  if (names_amounts && (rules.splits() || rules.has_exits())) {
    reject(condition.span,
           "k and l mean nothing for a move that splits or leads into another game; name a loop "
           "instead");
  }
  Formula added = condition;
  renumber(added, [&](int index) {
    return index == piles || index == piles + 1 ? amount_from(index - piles) : index;
  });
  for (Targets& moves : rules.moves) moves.condition = both(moves.condition, added);
  std::erase_if(rules.moves, never_moves);
  return rules;
}

TargetRules with_amounts_written_out(TargetRules rules) {
  for (Targets& moves : rules.moves) {
    moves.condition = substituted(moves.condition, [&](int index) {
      return index >= 0 ? variable_formula(index)
                        : amount_leaving(moves.parts[0][amount_from(index)], amount_from(index));
    });
  }
  std::erase_if(rules.moves, never_moves);
  return rules;
}

TargetRules inside_loops(TargetRules rules, const std::vector<Loop>& loops, int first_open) {
  const auto count = static_cast<int>(loops.size());
  const auto number = [&](int index) {
    if (index >= open_loop(first_open)) return rules.piles + index - open_loop(first_open);
    return index < rules.piles || index >= open_loop(0) ? index : index + count;
  };
  for (Targets& moves : rules.moves) {
    moves.loops.insert(moves.loops.begin(), loops.begin(), loops.end());
    moves = renumbered(std::move(moves), number);
  }
  return rules;
}

bool is_symmetric(const TargetRules& rules) {
  const std::string key = unordered_key(rules);
  for (int i = 1; i < rules.piles; ++i) {
    if (unordered_key(with_piles_exchanged(rules, 0, i)) != key) return false;
  }
  return rules.piles > 1;
}

std::string unordered_key(const Targets& moves, int piles) {
  constexpr std::size_t most_loops_reordered = 4;
  std::vector<int> variables(moves.loops.size());
  std::iota(variables.begin(), variables.end(), piles);
  std::string least = key_of_clauses(moves, variables);
  while (variables.size() <= most_loops_reordered &&
         std::ranges::next_permutation(variables).found) {
    const auto number = [&](int index) {
      return index < piles || index >= open_loop(0) ? index : variables[index - piles];
    };
    least = std::min(least, key_of_clauses(renumbered(moves, number), variables));
  }
  return least;
}

std::string unordered_key(const TargetRules& rules) {
  return joined_terms(
      rules, [](const Targets& moves, int piles) { return unordered_key(moves, piles); },
      [](const Formula& cells) { return unordered_key(cells); });
}

std::string to_text(const TargetRules& rules) {
  return joined_terms(rules, family_text, [&](const Formula& cells) {
    return to_text(cells, pile_names(rules.piles));
  });
}

void for_each_formula(const TargetRules& rules, const std::function<void(const Formula&)>& visit) {
  for (const Targets& moves : rules.moves) for_each_formula_of(moves, visit);
  for (const auto& [list, word] : cell_conditions) std::ranges::for_each(rules.*list, visit);
}

}  // namespace grundy
