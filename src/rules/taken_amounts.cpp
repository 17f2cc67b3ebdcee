#include "rules/taken_amounts.hpp"

#include <algorithm>
#include <array>

#include "core/limits.hpp"
#include "notation/interval.hpp"
#include "rules/by_amounts.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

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

}  // namespace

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
