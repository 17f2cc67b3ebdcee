// Rules → the order and the region in which a corner can be solved by pieces.
#pragma once

#include "games/ruleset.hpp"
#include "rules/target_rules.hpp"

namespace grundy {

/// Makes plans for GeneralMoves. It cuts the rules into pieces once, when it is first called.
PiecePlanner piece_planner(std::shared_ptr<const TargetRules> rules);

/// A corner that holds all the positions whose first pile is at most `last`, if the domain shows
/// that there is one.
std::optional<Box> corner_up_to(const TargetRules& rules, Pile last);

}  // namespace grundy
