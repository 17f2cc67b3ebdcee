#include "rules/provable.hpp"

#include <fmt/format.h>

#include "core/remedies.hpp"
#include "rules/first_order.hpp"
#include "rules/target_game.hpp"

namespace grundy {

std::shared_ptr<const TargetRules> stated_rules(const Game& game) {
  const std::shared_ptr<const TargetRules> rules = target_rules_of(game);
  const auto refuse = [&](const char* reason) { throw Unprovable(game.name() + reason); };
  if (game->is_slice() || game->remoteness_of || game->is_formula())
    refuse(" is a table, and no game that can be played");
  if (game->is_misere_and_splits()) refuse(" splits positions, and misère values do not xor");
  if (game.piles() == 1 && !rules) refuse(" is not stated by linear moves; 'period' may help");
  if (!rules) refuse(" is not stated by rays, leaps, moves(…) or to(…)");
  return rules;
}

std::optional<Numeration> require_linear(const Game& game) {
  const std::shared_ptr<const TargetRules> rules = stated_rules(game);
  std::optional<Numeration> needed;
  for_each_formula(*rules, [&](const Formula& formula) {
    if (!needed) needed = numeration_for(formula);
  });
  if (!needed && game->splits) needed = Numeration("2");
  const Numeration numeration = needed.value_or(Numeration("2"));
  try {
    Translator translator(numeration);
    for (const Targets& moves : rules->moves)
      translator.leads(*rules, moves, variables_for(Role::target, variables_per_role));
    for (const auto* const cells : {&rules->terminal, &rules->forced_p, &rules->domain})
      translator.any_of(*cells);
  } catch (const Unprovable& error) {
    throw prefixed("in the rules of " + game.name() + ", ", error);
  }
  return needed;
}

void require_plain_mex(const Game& game) {
  if (game->after_pass || game->block > 0) {
    throw Unprovable(fmt::format("{} has {}, so only one value at a time can be proved",
                                 game.name(), game->after_pass ? "a pass" : "blocking"));
  }
}

}  // namespace grundy
