// Rules by their targets that turn out only to take from the piles.
#pragma once

#include <optional>
#include <vector>

#include "grundy/game.hpp"
#include "rules/target_rules.hpp"

namespace grundy {

/// The amounts up to `most`, in order, if the rules are those of a subtraction game in one pile.
std::optional<std::vector<Pile>> subtraction_set_of(const TargetRules& rules, Pile most);

/// Whether larger piles allow all the amounts that smaller ones do, and other amounts only because
/// they now fit. That is so for `to(x - k*k, y) for k in 1..isqrt(x)`.
bool has_fixed_amounts(const Targets& moves, int piles);

/// Such a family as leaps, for the positions of a corner. Nothing if they are more than `most`, or
/// one does not only take, or fits piles from which the family does not have it.
std::optional<std::vector<Targets>> leaps_within(const Targets& moves, const Box& corner,
                                                 std::size_t most);

/// Whether every move only takes, by amounts that depend on its loops alone.
bool can_be_reversed(const TargetRules& rules);

/// Such rules read backwards: their moves lead to the positions of a corner that can move here.
TargetRules reversed(const TargetRules& rules, const Box& corner);

}  // namespace grundy
