#include "rules/taken_amounts.hpp"

#include <algorithm>
#include <array>

#include "core/limits.hpp"
#include "notation/interval.hpp"
#include "rules/linear_form.hpp"
#include "rules/normal_form.hpp"
#include "rules/target_game.hpp"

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

bool names_piles(const Formula& formula, int piles) {
  for (int i = 0; i < piles; ++i) {
    if (uses_variable(formula, i)) return true;
  }
  return false;
}

// True only if raising a pile cannot lower the number.
bool never_falls(const Formula& number, int piles) {
  const auto is_positive = [](const Formula& factor) { return factor.constant > 0; };
  const std::vector<Formula>& operands = number.operands;
  if (number.op == Op::variable || !names_piles(number, piles)) return true;
  const bool keeps_order =
      number.op == Op::add || number.op == Op::min || number.op == Op::max ||
      number.op == Op::isqrt ||
      (operands.size() == 2 && number.op == Op::divide && is_positive(operands[1])) ||
      (operands.size() == 2 && number.op == Op::multiply &&
       std::ranges::any_of(operands, is_positive));
  return keeps_order && std::ranges::all_of(operands, [&](const Formula& operand) {
           return never_falls(operand, piles);
         });
}

std::optional<Moves> as_moves(const Targets& moves) {
  const auto amounts = amounts_of(moves);
  const auto only_takes = [&](const LinearForm& amount) {
    return is_never_negative(amount, moves.loops, 2);
  };
  if (!amounts || !std::ranges::all_of(*amounts, only_takes)) return std::nullopt;
  const auto turns = turns_from(*amounts, moves.loops.size());
  if (!turns) return std::nullopt;
  const auto in_amounts = [&](const Formula& formula) {
    return substituted(formula, [&](int index) {
      if (index < 2) return variable_formula(index);
      const auto& [form, divisor] = (*turns)[index - 2];
      return divisor == 1 ? as_formula(form)
                          : formula_of(Op::divide, {as_formula(form), constant_formula(divisor)});
    });
  };
  std::vector<Formula> all;
  all.reserve(amounts->size());
  for (int i = 0; i < 2; ++i)
    all.push_back(formula_of(
        Op::equal, {variable_formula(taken_k + i), in_amounts(as_formula((*amounts)[i]))}));
  for (std::size_t i = 0; i < moves.loops.size(); ++i) {
    all.push_back(in_amounts(moves.loops[i].guard));
    for (const bool is_last : {false, true}) {
      const auto bounds = bounds_of(is_last ? moves.loops[i].last : moves.loops[i].first, is_last);
      if (!bounds) return std::nullopt;
      for (const auto& [form, divisor] : *bounds) {
        const auto times = [](const Integer& factor, const Formula& number) {
          return formula_of(Op::multiply, {constant_formula(factor), number});
        };
        all.push_back(formula_of(is_last ? Op::at_most : Op::at_least,
                                 {times(divisor, as_formula((*turns)[i].form)),
                                  times((*turns)[i].divisor, in_amounts(as_formula(form)))}));
      }
    }
  }
  all.push_back(in_amounts(moves.condition));
  const Formula condition = normalised(formula_of(Op::all, std::move(all)));
  const Formula stands_still = normalised(substituted(condition, [](int index) {
    return index < 2 ? variable_formula(index) : constant_formula(0);
  }));
  if (!stands_still.is_constant(0)) return std::nullopt;
  return Moves{.condition = condition};
}

}  // namespace

std::optional<MoveRules> as_move_rules(const TargetRules& rules) {
  if (rules.piles != 2 || !rules.domain.empty()) return std::nullopt;
  MoveRules taking{
      .terminal = rules.terminal, .forced_p = rules.forced_p, .least_pile = rules.least_pile};
  for (const Targets& moves : rules.moves) {
    const std::optional<Piles> ray = ray_of(moves, 2);
    const std::optional<Moves> family =
        ray ? Moves{Moves::Kind::ray, {(*ray)[0], (*ray)[1]}} : as_moves(moves);
    if (!family) return std::nullopt;
    if (!family->condition || !family->condition->is_constant(0)) taking.moves.push_back(*family);
  }
  return normal_form(taking.moves) ? std::optional(taking) : std::nullopt;
}

// A family with one loop is a ray if the turn at one end of the loop takes the step once, and the
// other end lies at least as far out as a pile allows. So `to(k, y) for k in 0..x - 1` is ray(1,0).
std::optional<Piles> ray_of(const Targets& moves, int piles) {
  constexpr int longest_step = 1'000'000'000;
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
  Piles step;
  for (const LinearForm& amount : *amounts) {
    const LinearForm once = with_variable(amount, piles, *near);
    if (!once.coefficients.empty() || once.constant != (rises ? 1 : -1) * amount[piles] ||
        once.constant < 0 || once.constant > longest_step)
      return std::nullopt;
    step.push_back(once.constant.get_si());
  }
  const auto is_no_limit = [&](const Quotient& bound) {
    for (int i = 0; i < piles; ++i) {
      if (step[i] == 0) continue;
      // The amount at that end, less the pile; all times the divisor.
      LinearForm excess;
      excess.add(with_variable((*amounts)[i], piles, {}), bound.divisor);
      excess.add(bound.form, (*amounts)[i][piles]);
      excess.add({{{i, 1}}}, -bound.divisor);
      if (excess.is_never_negative()) return true;
    }
    return false;
  };
  return std::ranges::all_of(*far, is_no_limit) ? std::optional(step) : std::nullopt;
}

std::optional<std::vector<Pile>> subtraction_set_of(const TargetRules& rules, Pile most) try {
  if (rules.piles != 1 || rules.size() > rules.moves.size() || rules.least_pile > 0 ||
      rules.splits())
    return std::nullopt;
  const auto names_pile = [](const Formula& formula) { return uses_variable(formula, 0); };
  std::vector<Pile> set;
  for (const Targets& moves : rules.moves) {
    const Formula& left = moves.parts.front().front();
    const Loop loop = moves.loops.empty() ? Loop{} : moves.loops.front();
    // The loop may grow with the heap, as long as it leaves out no move.
    if (left.op != Op::add || left.operands.front().op != Op::variable ||
        std::ranges::count_if(left.operands, names_pile) != 1 ||
        !names_pile(left.operands.front()) || moves.loops.size() > 1 ||
        names_pile(moves.condition) || names_pile(loop.first) || !loop.guard.is_constant(1) ||
        steps_from(loop.last, 0).least < 0)
      return std::nullopt;
    const Integer first = evaluate(loop.first), last = evaluate(loop.last, std::array{most});
    if (first < 0 || last - first > 4 * most) return std::nullopt;
    for (Pile turn = first.get_si(); turn <= last; ++turn) {
      if (turn % tile_side == 0) CurrentRun::check_interrupt();
      const std::array<Pile, 2> at_zero{0, turn};
      if (!holds(moves.condition, at_zero)) continue;
      const Integer amount = -evaluate(left, at_zero);
      if (amount > most) continue;
      if (amount < 1 || evaluate(loop.last, std::array{Pile{amount.get_si()}}) < turn)
        return std::nullopt;
      set.push_back(amount.get_si());
    }
  }
  std::ranges::sort(set);
  return set;
} catch (const InputError&) {  // the solver reports it, if a heap meets it
  return std::nullopt;
}

bool has_fixed_amounts(const Targets& moves, int piles) {
  const auto is_free = [piles](const Formula& formula) { return !names_piles(formula, piles); };
  for (int i = 0; moves.parts.size() == 1 && i < piles; ++i) {
    const Formula& left = moves.parts.front()[i];
    const std::span terms = left.op == Op::add ? std::span(left.operands) : std::span(&left, 1);
    if (terms[0].op != Op::variable || terms[0].index != i ||
        !std::ranges::all_of(terms.subspan(1), is_free))
      return false;
  }
  return moves.parts.size() == 1 && is_free(moves.condition) &&
         std::ranges::all_of(moves.loops, [&](const Loop& loop) {
           return is_free(loop.guard) && is_free(loop.first) && never_falls(loop.last, piles);
         });
}

std::optional<std::vector<Targets>> leaps_within(const Targets& moves, const Box& corner,
                                                 std::size_t most) try {
  const auto piles = static_cast<int>(corner.sides.size());
  const std::unique_ptr<Lister> lister =
      compiled_lister(std::make_shared<const TargetRules>(TargetRules{piles, {moves}}));
  SeriesList list(piles, [&](double foreseen) {
    if (list.work() + foreseen > slight_work) throw past_reach("listing the leaps");
  });
  const auto amounts_from = [&](const Piles& from) {
    std::set<Piles> all;
    list.cut_at(0);
    lister->list(from, list);
    for (SeriesList::Place place = 0; place != list.end(); place = list.after(place)) {
      for (Pile i = 0; i < list[place].count && all.size() <= most; ++i) {
        Piles amounts = list.option(list[place], i).front();
        std::ranges::transform(from, amounts, amounts.begin(), std::minus());
        all.insert(std::move(amounts));
      }
    }
    return all;
  };
  const auto fits_at_once = [&](const Piles& amounts) {
    list.cut_at(0);
    lister->list(amounts, list);
    for (SeriesList::Place place = 0; place != list.end(); place = list.after(place)) {
      const OptionSeries series = list[place];
      for (Pile i = 0; i < series.count; ++i) {
        const auto is_0 = [&](Progression pile) { return pile[series.term(i)] == 0; };
        if (std::all_of(series.piles, series.piles + piles, is_0)) return true;
      }
    }
    return false;
  };
  Piles far;
  for (const Range side : corner.sides) far.push_back(side.last);
  const std::set<Piles> all = amounts_from(far);
  if (all.size() > most || !amounts_from(Piles(piles)).empty()) return std::nullopt;
  std::vector<Targets> leaps;
  for (const Piles& amounts : all) {
    if (std::ranges::min(amounts) < 0 || !fits_at_once(amounts)) return std::nullopt;
    std::vector<Formula> taken;
    for (const Pile amount : amounts) taken.push_back(constant_formula(amount));
    leaps.push_back(leap_targets(taken));
  }
  return leaps;
} catch (const InputError&) {  // the solver reports it, if a position meets it
  return std::nullopt;
} catch (const LimitError&) {
  return std::nullopt;
}

bool can_be_reversed(const TargetRules& rules) {
  const auto is_free_of_piles = [&](const LinearForm& amount) {
    return amount.coefficients.empty() || amount.coefficients.begin()->first >= rules.piles;
  };
  return std::ranges::all_of(rules.moves, [&](const Targets& moves) {
    const auto amounts = amounts_of(moves);
    const auto starts_at_a_number = [](const Loop& loop) {
      return loop.first.op == Op::constant && loop.first.constant >= 0;
    };
    // Each loop must add to an amount, so that the corner bounds it.
    for (int turn = rules.piles; amounts && turn < rules.piles + std::ssize(moves.loops); ++turn) {
      if (std::ranges::min(*amounts, {},
                           [&](const LinearForm& amount) { return amount[turn]; })[turn] < 0)
        return false;
      if (std::ranges::none_of(*amounts,
                               [&](const LinearForm& amount) { return amount[turn] > 0; }))
        return false;
    }
    return moves.only_takes && amounts && std::ranges::all_of(*amounts, is_free_of_piles) &&
           std::ranges::all_of(moves.loops, starts_at_a_number);
  });
}

TargetRules reversed(const TargetRules& rules, const Box& corner) {
  const int piles = rules.piles;
  TargetRules back{.piles = piles, .domain = rules.domain, .least_pile = rules.least_pile};
  for (int i = 0; i < piles; ++i) {
    back.domain.insert(
        back.domain.begin(),
        formula_of(Op::at_most, {variable_formula(i), constant_formula(corner.sides[i].last)}));
  }
  for (const Targets& moves : rules.moves) {
    std::vector<LinearForm> sources = amounts_of(moves).value();
    Targets& backwards = back.moves.emplace_back(Targets{.parts = {{}}});
    for (int i = 0; i < piles; ++i) {
      sources[i].add({{{i, 1}}}, 1);
      backwards.parts[0].push_back(as_formula(sources[i]));
    }
    std::vector<Formula> all = back.domain;
    for (int turn = piles; const Loop& loop : moves.loops) {
      const auto pile = static_cast<int>(
          std::ranges::find_if(sources,
                               [&](const LinearForm& source) { return source[turn] > 0; }) -
          sources.begin());
      backwards.loops.push_back(
          {.first = loop.first, .last = as_formula({{{pile, -1}}, corner.sides[pile].last})});
      all.insert(all.end(),
                 {loop.guard, formula_of(Op::at_most, {variable_formula(turn++), loop.last})});
    }
    for (const auto* list : {&rules.terminal, &rules.forced_p}) {
      for (const Formula& cells : *list) all.push_back(formula_of(Op::opposite, {cells}));
    }
    all.push_back(moves.condition);
    backwards.condition = substituted(formula_of(Op::all, std::move(all)), [&](int index) {
      return index < piles ? backwards.parts[0][index] : variable_formula(index);
    });
  }
  return back;
}

}  // namespace grundy
