#include "rules/target_game.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "core/integer.hpp"
#include "core/remedies.hpp"
#include "core/run.hpp"
#include "rules/by_amounts.hpp"
#include "rules/piece_plan.hpp"
#include "rules/taken_amounts.hpp"

namespace grundy {
namespace {

template <class Read>
auto naming_piles(PileSpan piles, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw prefixed(fmt::format("at {}: ", describe(piles)), error);
  } catch (const LimitError& error) {
    throw prefixed(fmt::format("at {}: ", describe(piles)), error);
  }
}

Pile small_value(const Formula& number, PileSpan variables) {
  const std::optional<Pile> quick = evaluate_quickly(number, variables);
  if (quick && std::abs(*quick) <= max_pile) return *quick;
  const Integer value = evaluate(number, variables);
  if (abs(value) <= max_pile) return value.get_si();
  if (value < 0) return -max_pile - 1;
  throw LimitError(pointing_at(
      number.span,
      fmt::format("this grows past {}, the largest pile or loop of such a game", max_pile)));
}

bool is_met_by_any(const std::vector<Formula>& conditions, PileSpan piles) {
  return naming_piles(piles, [&] {
    return std::ranges::any_of(conditions,
                               [&](const Formula& cells) { return holds(cells, piles); });
  });
}

std::optional<Option> target_of(const TargetRules& rules, const Targets& moves,
                                PileSpan variables) {
  Option option;
  for (const std::vector<Formula>& part : moves.parts) {
    Piles& piles = option.emplace_back();
    for (const Formula& pile : part) {
      if (piles.emplace_back(small_value(pile, variables)) < rules.least_pile) return std::nullopt;
    }
    if (!is_in_domain(rules, piles)) return std::nullopt;
  }
  return option;
}

void add_options(const TargetRules& rules, const Targets& moves, Piles& variables,
                 std::vector<Option>& options) {
  const std::size_t depth = variables.size() - rules.piles;
  if (depth == moves.loops.size()) {
    if (std::optional<Option> option = option_of(rules, moves, variables))
      options.push_back(std::move(*option));
    return;
  }
  const Range range = range_of(rules, moves.loops[depth], variables);
  for (variables.push_back(range.first); variables.back() <= range.last; ++variables.back()) {
    constexpr Pile turns_between_checks = 1 << 12;
    if (variables.back() % turns_between_checks == 0) CurrentRun::check_interrupt();
    add_options(rules, moves, variables, options);
  }
  variables.pop_back();
}

}  // namespace

bool is_in_domain(const TargetRules& rules, PileSpan piles) {
  return std::ranges::min(piles) >= rules.least_pile && naming_piles(piles, [&] {
           return std::ranges::all_of(rules.domain,
                                      [&](const Formula& cells) { return holds(cells, piles); });
         });
}

bool has_no_moves(const TargetRules& rules, PileSpan piles) {
  return is_met_by_any(rules.terminal, piles) || is_met_by_any(rules.forced_p, piles);
}

Range range_of(const TargetRules& rules, const Loop& loop, PileSpan variables) {
  return naming_piles(variables.first(rules.piles), [&] {
    if (!holds(loop.guard, variables)) return Range{1, 0};
    const Range range{small_value(loop.first, variables), small_value(loop.last, variables)};
    if (range.first >= -max_pile) return range;
    throw LimitError(
        pointing_at(loop.first.span, fmt::format("a loop cannot start below -{}", max_pile)));
  });
}

std::optional<Option> option_of(const TargetRules& rules, const Targets& moves,
                                PileSpan variables) {
  return naming_piles(variables.first(rules.piles), [&]() -> std::optional<Option> {
    try {
      if (!holds(moves.condition, variables)) return std::nullopt;
    } catch (const InputError&) {  // it need make sense only for moves to positions
      if (target_of(rules, moves, variables)) throw;
      return std::nullopt;
    }
    return target_of(rules, moves, variables);
  });
}

void set_cells(GeneralMoves& moves, const std::shared_ptr<const TargetRules>& rules) {
  if (!rules->domain.empty())
    moves.domain = [rules](PileSpan piles) { return is_in_domain(*rules, piles); };
  if (!rules->forced_p.empty())
    moves.forced_p = [rules](PileSpan piles) { return is_met_by_any(rules->forced_p, piles); };
}

Ruleset target_game(TargetRules given) {
  std::set<Piles> nim_rays;
  for (Targets& moves : given.moves) {
    const std::optional<Piles> ray = ray_of(moves, given.piles);
    if (ray) moves = ray_targets(*ray);
    if (ray && std::reduce(ray->begin(), ray->end()) == 1) nim_rays.insert(*ray);
  }
  const auto rules = std::make_shared<const TargetRules>(std::move(given));
  GeneralMoves general{.lister = [rules] { return compiled_lister(rules); },
                       .rules = rules,
                       .pieces = piece_planner(rules),
                       .is_known_to_end = std::ranges::all_of(rules->moves, &Targets::only_takes)};
  general.has_nim_moves =
      std::ssize(nim_rays) == rules->piles && rules->size() == rules->moves.size();
  general.options = [rules](Piles piles) {
    std::vector<Option> options;
    if (has_no_moves(*rules, piles)) return options;
    for (const Targets& moves : rules->moves) add_options(*rules, moves, piles, options);
    return options;
  };
  if (can_be_reversed(*rules)) {
    general.predecessors = [rules](const Box& corner) {
      return compiled_lister(std::make_shared<const TargetRules>(reversed(*rules, corner)));
    };
  }
  set_cells(general, rules);
  return {.definition = to_text(*rules),
          .identity = unordered_key(*rules),
          .piles = rules->piles,
          .least_pile = rules->least_pile,
          .symmetric = is_symmetric(*rules),
          .splits = rules->splits(),
          .general = std::make_shared<const GeneralMoves>(std::move(general))};
}

}  // namespace grundy
