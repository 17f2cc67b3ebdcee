// Each family of moves in its simplest terms.
#pragma once

#include "rules/move_rules.hpp"

namespace grundy {

/// The same moves. A condition that keeps them to a ray or a leap gives way to that, and what is
/// left of it has one spelling: `moves(l == k and is_prime(l))` is `ray(1,1) if is_prime(k)`.
MoveRules simplified(MoveRules rules);

/// Whether a formula is sure to have a value at every cell. One that is not, such as `y // x > 1`,
/// may rely on the rest of its condition to keep it from the cells where it has none.
bool is_total(const Formula& formula);

/// The formula at the cell (x + sign·k, y + sign·l).
Formula moved(const Formula& formula, int sign);

/// With k and l as a leap has them, or as the multiple k + 1 of a ray's step.
Formula on_the_step(const Moves& moves, const Formula& formula);

}  // namespace grundy
