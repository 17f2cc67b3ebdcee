// Rules by their targets → rays, leaps and conditions on k and l, however they were spelled.
#pragma once

#include <optional>
#include <vector>

#include "grundy/game.hpp"
#include "rules/linear_form.hpp"
#include "rules/move_rules.hpp"

namespace grundy {

/// What a family takes from each pile, if that is linear in the piles and the loops.
std::optional<std::vector<LinearForm>> amounts_of(const Targets& moves);

/// The step of a family that is one plain ray, with no amount below 0.
std::optional<Piles> ray_of(const Targets& moves, int piles);

/// The rules by their amounts. Nothing unless they have two piles and only take. A family that is
/// no ray, no leap and no moves(…) is rewritten only if that gives the game a structure.
std::optional<MoveRules> as_move_rules(const TargetRules& rules);

/// The rules as plain rays and moves(…), if those have a normal form. A store records them so.
std::optional<MoveRules> as_linear_conditions(const TargetRules& rules);

}  // namespace grundy
