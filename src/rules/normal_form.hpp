// One form for the moves of a two-pile game whose conditions are linear, however they are spelled.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/structure.hpp"
#include "rules/move_rules.hpp"

namespace grundy {

/// SwitchedMoves, with formulas in x and y.
struct NormalMoves {
  Pattern pattern{};
  Formula from = truth_formula(true);
  Formula to = truth_formula(true);
  std::optional<Formula> stretch{};

  bool is_switched() const { return !from.is_constant(1) || !to.is_constant(1) || stretch; }
  bool is_ray() const { return !pattern.is_cone() && pattern.starts == std::vector{pattern.step}; }
  bool is_plain() const { return !is_switched() && (is_ray() || pattern.step == Step{}); }
};

using NormalForm = std::vector<NormalMoves>;

/// Nothing if a condition is not linear, ties the amounts to the piles, or has large numbers.
std::optional<NormalForm> normal_form(const std::vector<Moves>& all);

/// Equal moves have one key, as far as their switches are spelled alike.
std::string unordered_key(const NormalForm& form);

/// The moves by their targets. From a normal form, each family has no more loops than it needs.
TargetRules as_quick_targets(const MoveRules& rules);

SwitchedMoves as_switched(const NormalMoves& moves);

}  // namespace grundy
