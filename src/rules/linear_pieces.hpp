// Rules that are linear but for cases → their pieces.
#pragma once

#include "games/pieces.hpp"
#include "rules/target_rules.hpp"

namespace grundy {

/// The pieces of one family of the rules, where the piles are these forms of a cell's coordinates.
/// Throws NotTractable.
std::vector<Piece> pieces_of(const TargetRules& rules, const Targets& moves,
                             const std::vector<Affine>& piles);

}  // namespace grundy
