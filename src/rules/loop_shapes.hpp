// What the innermost loop of a family of moves allows a lister to skip.
#pragma once

#include <optional>

#include "rules/target_rules.hpp"

namespace grundy {

/// A small number such that the moves are linear in the loop's variable, on each residue class
/// modulo that number. It is 2 for `to(k, k // 2)`. Nothing if there is none.
std::optional<Pile> residues_of(const Targets& moves, int variable);

/// The condition requires that the variable is congruent to `residue` modulo `modulus`, which do
/// not name it.
struct Congruence {
  Formula residue;
  Formula modulus;
};
std::optional<Congruence> congruence_of(const Targets& moves, int variable);

/// A number that does not name the variable, and that the condition requires it to divide.
std::optional<Formula> multiple_of(const Targets& moves, int variable);

/// Whether the moves are those of `moves(…)` in two piles.
bool takes_any_amounts(const Targets& moves, int piles);

}  // namespace grundy
