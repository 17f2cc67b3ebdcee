// Which games have rules that a proof by automata can take.
#pragma once

#include "core/numeration.hpp"
#include "games/ruleset.hpp"
#include "rules/target_rules.hpp"

namespace grundy {

/// The rules as they were stated. Throws Unprovable if the game has none.
std::shared_ptr<const TargetRules> stated_rules(const Game& game);

/// Throws Unprovable unless they are linear. Gives the numeration that they need, if any.
std::optional<Numeration> require_linear(const Game& game);

/// Throws Unprovable if the game has a pass or blocking. Its whole function is then not proved.
void require_plain_mex(const Game& game);

}  // namespace grundy
