// A condition is multiplied out into clauses, each a conjunction of parts that speak only of the
// amounts, only of the cell moved from, or only of the cell moved to. The parts that speak of a
// cell are the clause's *switches*: they turn its moves on or off there. Clauses with the same
// switches share one set of amounts, which is then covered with patterns.
//
// A switch on the cell moved from acts when a line is read, and one on the cell moved to when a
// value is put in it. On a ray, f(from) == f(to) empties the line where f changes.
//
// Linear means sums with whole factors, `abs`, `min`, `max`, and `//` and `%` by fixed numbers.
// Such a condition changes its mind only in a few strips from the origin, and far out it repeats.
// So it is drawn on a grid that holds a whole period of every strip and sector, and covered there
// with cones, rays and leaps. A cover that is right on that grid is right everywhere. The grid has
// at most 1024 cells a side; a condition that needs more, or a modulus above 60, has no normal form
// and is tried move by move.
#include "rules/normal_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "notation/formula_text.hpp"
#include "notation/program.hpp"
#include "rules/linear_form.hpp"
#include "rules/patterns.hpp"
#include "rules/simple_moves.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

struct Clause {
  Formula amounts = truth_formula(true);
  NormalMoves switches;
};
using Clauses = std::optional<std::vector<Clause>>;

class ClauseFinder {
 public:
  explicit ClauseFinder(const Moves& moves) : moves_(moves) {}

  Clauses clauses(const Formula& condition) const {
    if (condition.is_constant(0)) return std::vector<Clause>{};
    if (!speaks_of_piles(condition)) {
      std::vector<Clause> only(1);
      only.front().amounts = condition;
      return only;
    }
    if (const Formula from = on_step(condition); !speaks_of_amounts(from))
      return one(&NormalMoves::from, from);
    if (const Formula to = on_step(moved(condition, 1)); !speaks_of_amounts(to))
      return one(&NormalMoves::to, to);
    if (condition.op == Op::all || condition.op == Op::any) return joined(condition);
    if (condition.op == Op::opposite) return negation(condition.operands.front());
    for (std::size_t side = 0; condition.op == Op::equal && side < 2; ++side) {
      const Formula& here = condition.operands[side];
      if (speaks_of_amounts(here) || here.is_truth) continue;
      if (unordered_key(on_step(moved(here, -1))) ==
          unordered_key(on_step(condition.operands[1 - side])))
        return one(&NormalMoves::stretch, here);
    }
    return std::nullopt;
  }

 private:
  template <class Switch>
  static Clauses one(Switch NormalMoves::* which, const Formula& formula) {
    std::vector<Clause> only(1);
    NormalMoves& switches = only.front().switches;
    switches.*which = formula;
    if (switches.from.is_constant(0) || switches.to.is_constant(0)) only.clear();
    return only;
  }

  Formula on_step(const Formula& formula) const { return on_the_step(moves_, formula); }

  Clauses negation(const Formula& condition) const {
    if (condition.op == Op::opposite) return clauses(condition.operands.front());
    if (condition.op != Op::all && condition.op != Op::any) return std::nullopt;
    std::vector<Formula> parts;
    parts.reserve(condition.operands.size());
    for (const Formula& part : condition.operands)
      parts.push_back(formula_of(Op::opposite, {part}));
    return clauses(
        normalised(formula_of(condition.op == Op::all ? Op::any : Op::all, std::move(parts))));
  }

  Clauses joined(const Formula& condition) const {
    constexpr std::size_t most_clauses = 64;
    std::vector<Clause> all(condition.op == Op::all ? 1 : 0);
    for (const Formula& operand : condition.operands) {
      const Clauses more = clauses(operand);
      if (!more) return std::nullopt;
      if (condition.op == Op::any) {
        all.insert(all.end(), more->begin(), more->end());
        continue;
      }
      for (const Clause& a : std::exchange(all, {})) {
        for (const Clause& b : *more) {
          if (a.switches.stretch && b.switches.stretch) return std::nullopt;
          Clause& both = all.emplace_back(a.switches.stretch ? a : b);
          both.amounts = formula_of(Op::all, {a.amounts, b.amounts});
          both.switches.from = formula_of(Op::all, {a.switches.from, b.switches.from});
          both.switches.to = formula_of(Op::all, {a.switches.to, b.switches.to});
        }
      }
      if (all.size() > most_clauses) return std::nullopt;
    }
    return all;
  }

  const Moves& moves_;
};

std::string key_of_switches(const NormalMoves& moves) {
  return fmt::format("from {} to {} along {}", unordered_key(moves.from), unordered_key(moves.to),
                     moves.stretch ? unordered_key(*moves.stretch) : "");
}

// That k and l are those of a ray or a leap.
Formula on_line(Moves::Kind kind, Step step) {
  const auto is_zero = [](const Formula& number) {
    return formula_of(Op::equal, {number, constant_formula(0)});
  };
  const auto form = [](Pile k, Pile l, Pile constant) {
    LinearForm sum{.constant = constant};
    sum.add({{{taken_k, 1}}}, k);
    sum.add({{{taken_l, 1}}}, l);
    return as_formula(sum);
  };
  if (kind == Moves::Kind::any) return truth_formula(true);
  if (kind == Moves::Kind::leap)
    return formula_of(Op::all, {is_zero(form(1, 0, -step.p)), is_zero(form(0, 1, -step.q))});
  Formula is_parallel = is_zero(form(step.q, -step.p, 0));
  if (std::gcd(step.p, step.q) == 1) return is_parallel;
  return formula_of(
      Op::all, {is_parallel,
                is_zero(formula_of(Op::modulo, {step.p > 0 ? form(1, 0, 0) : form(0, 1, 0),
                                                constant_formula(step.p > 0 ? step.p : step.q)}))});
}

// All the moves that have the same switches.
struct Group {
  NormalMoves switches{};
  std::vector<Formula> conditions{};
  std::set<std::pair<Moves::Kind, Step>> steps{};

  // Short rays and leaps are covered together with the conditions, so that their spelling makes no
  // difference. Long ones would need too large a grid, so each is a pattern of its own.
  std::optional<std::vector<Pattern>> patterns() const {
    constexpr Pile longest_joined = 8;
    if (conditions.empty()) return with_steps({}, 0);
    for (const Pile longest : {longest_joined, Pile{1}}) {
      std::vector<Formula> all = conditions;
      for (const auto& [kind, step] : steps) {
        if (std::max(step.p, step.q) <= longest) all.push_back(on_line(kind, step));
      }
      if (auto found = patterns_of(formula_of(Op::any, std::move(all))))
        return with_steps(std::move(*found), longest);
    }
    return std::nullopt;
  }

  std::vector<Pattern> with_steps(std::vector<Pattern> all, Pile longer_than) const {
    for (const auto& [kind, step] : steps) {
      if (std::max(step.p, step.q) > longer_than)
        all.push_back({kind == Moves::Kind::ray ? step : Step{}, {}, {step}});
    }
    return all;
  }
};

CellFormula::Side side_of(const Formula& formula) {
  Program compiled(2);
  const Program::Register result = compiled.add_value(formula);
  compiled.end();
  const auto fill = [=](const Region& region, Pile* values) {
    Program program = compiled;
    for (Pile x = region.rows.first; x <= region.rows.last; ++x) {
      for (Pile y = region.columns.first, terms = 0; y <= region.columns.last; y += terms) {
        program[pile_x] = {x};
        program[pile_y] = {y, 1};
        terms = region.columns.last - y + 1;
        const bool has_value = program.run(0, terms) == Program::Outcome::met;
        const Progression run = has_value ? program[result] : Progression{CellFormula::undefined};
        for (Pile i = 0; i < terms; ++i) *values++ = run[i];
      }
    }
  };
  return {unordered_key(formula), fill};
}

CellFormula cell_formula(const Formula& formula) {
  if (formula.is_truth && formula.is_constant(1)) return {};
  return {side_of(formula), side_of(normalised(substituted(
                                formula, [](int index) { return variable_formula(index ^ 1); })))};
}

bool may_fail(const NormalMoves& moves) {
  return moves.stretch || !is_total(moves.from) || !is_total(moves.to);
}

// The family of one start, with a loop for each step.
Targets targets_of(const Pattern& pattern, Step start) {
  std::array amounts{LinearForm{.constant = start.p}, LinearForm{.constant = start.q}};
  std::vector<Loop> loops;
  // The innermost loop should run along a row.
  const auto [outer, inner] = std::minmax(pattern.step, pattern.second_step, std::greater());
  for (const Step step : {outer, inner}) {
    if (step == Step{}) continue;
    const int pile = step.p > 0 ? pile_x : pile_y;
    LinearForm room{{{pile, 1}}};
    room.add(amounts.at(pile), -1);
    loops.push_back(
        {.first = constant_formula(0),
         .last = formula_of(Op::divide,
                            {as_formula(room), constant_formula(step.p > 0 ? step.p : step.q)})});
    const LinearForm turn{{{1 + static_cast<int>(loops.size()), 1}}};
    amounts[0].add(turn, step.p);
    amounts[1].add(turn, step.q);
  }
  return {leap_targets({as_formula(amounts[0]), as_formula(amounts[1])}).parts, std::move(loops),
          truth_formula(true), true};
}

}  // namespace

std::optional<NormalForm> normal_form(const std::vector<Moves>& all) {
  std::map<std::string, Group> groups;
  for (const Moves& moves : all) {
    const Clauses found =
        ClauseFinder(moves).clauses(normalised(moves.condition.value_or(truth_formula(true))));
    if (!found) return std::nullopt;
    for (const auto& [amounts, switches] : *found) {
      Group& group = groups.try_emplace(key_of_switches(switches), Group{switches}).first->second;
      if (moves.kind != Moves::Kind::any && amounts.is_constant(1)) {
        group.steps.emplace(moves.kind, moves.step);
      } else {
        group.conditions.push_back(formula_of(Op::all, {on_line(moves.kind, moves.step), amounts}));
      }
    }
  }
  NormalForm form;
  for (const auto& [key, group] : groups) {
    const std::optional<std::vector<Pattern>> patterns = group.patterns();
    if (!patterns) return std::nullopt;
    for (const Pattern& pattern : *patterns) {
      NormalMoves& moves = form.emplace_back(group.switches);
      moves.pattern = pattern;
      if (moves.stretch && !moves.is_ray()) return std::nullopt;
    }
  }
  // A switch is idle where the same moves are also there without it.
  std::set<Pattern> unswitched;
  for (const NormalMoves& moves : form) {
    if (!moves.is_switched()) unswitched.insert(moves.pattern);
  }
  std::erase_if(form, [&](const NormalMoves& moves) {
    return moves.is_switched() && !may_fail(moves) && unswitched.contains(moves.pattern);
  });
  return form;
}

std::string unordered_key(const NormalForm& form) {
  std::set<std::string> keys;
  for (const NormalMoves& moves : form) {
    const auto& [step, second, starts] = moves.pattern;
    for (const auto [p, q] : starts) {
      keys.insert(fmt::format("({},{}) + ({},{}) + ({},{}) {}", p, q, step.p, step.q, second.p,
                              second.q, key_of_switches(moves)));
    }
  }
  return fmt::format("{}", fmt::join(keys, " | "));
}

TargetRules as_quick_targets(const MoveRules& rules) {
  TargetRules all = as_targets(rules);
  const auto is_reworked = [](const Moves& moves) { return moves.kind == Moves::Kind::any; };
  std::vector<Moves> kept = rules.moves, reworked;
  std::ranges::copy_if(rules.moves, std::back_inserter(reworked), is_reworked);
  const std::optional<NormalForm> form = normal_form(reworked);
  if (!form || std::ranges::any_of(*form, may_fail)) return all;
  std::erase_if(kept, is_reworked);
  all.moves = as_targets({kept}).moves;
  for (const NormalMoves& moves : *form) {
    for (const Step start : moves.pattern.starts) {
      const TargetRules one{.moves = {moves.is_ray() ? ray_targets({start.p, start.q})
                                                     : targets_of(moves.pattern, start)}};
      const Formula to =
          substituted(moves.to, [](int pile) { return as_formula({{{pile, 1}, {pile + 2, -1}}}); });
      all = united(std::move(all), with_amounts_written_out(restricted(one, both(moves.from, to))));
    }
  }
  return all;
}

SwitchedMoves as_switched(const NormalMoves& moves) {
  return {moves.pattern, cell_formula(moves.from), cell_formula(moves.to),
          moves.stretch ? cell_formula(*moves.stretch) : CellFormula{}};
}

}  // namespace grundy
