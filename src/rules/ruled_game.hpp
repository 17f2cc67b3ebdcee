#pragma once

#include "games/ruleset.hpp"
#include "rules/move_rules.hpp"

namespace grundy {

/// The game of some rules in normal play, with no name yet. If they have no structure, it has
/// GeneralMoves.
Ruleset ruled_game(const MoveRules& stated);

/// The rules as a LineStructure or a LinearStructure, if they can be shown to be no more than that.
Structure structure_of(const MoveRules& rules, bool misere);

}  // namespace grundy
