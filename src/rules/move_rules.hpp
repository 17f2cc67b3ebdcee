// The rules of a two-pile game whose moves only take, by what they take. The sweeps read these.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/structure.hpp"
#include "rules/target_rules.hpp"

namespace grundy {

/// A condition speaks of the piles x and y; that of a move also of k and l, which it takes from
/// them.
enum Variable { pile_x, pile_y, taken_k, taken_l };
const std::vector<std::string>& variable_names();
std::string condition_text(const Formula& condition);

inline bool speaks_of_piles(const Formula& formula) {
  return uses_variable(formula, pile_x) || uses_variable(formula, pile_y);
}
inline bool speaks_of_amounts(const Formula& formula) {
  return uses_variable(formula, taken_k) || uses_variable(formula, taken_l);
}

/// A family of moves.
struct Moves {
  enum class Kind { ray, leap, any };

  Kind kind = Kind::any;
  Step step{};
  std::optional<Formula> condition{};  ///< Always set for `any`.

  bool depends_on_piles() const { return condition && speaks_of_piles(*condition); }
  bool depends_on_amounts() const { return condition && speaks_of_amounts(*condition); }
};

struct MoveRules {
  std::vector<Moves> moves{};
  std::vector<Formula> terminal{};  ///< A cell that meets one of these has no moves.
  std::vector<Formula> forced_p{};  ///< The same, and it is P even in misère play.
  Pile least_pile = 0;
};

/// Rewrites rules by their targets, as the reader would give them.
TargetRules as_read(const MoveRules& rules);
inline TargetRules as_targets(const MoveRules& rules) {
  return with_amounts_written_out(as_read(rules));
}

/// The rules with the two piles exchanged.
MoveRules mirrored(MoveRules rules);

/// True only if the rules are their own mirror image. It may miss a symmetry that takes algebra.
bool is_symmetric(const MoveRules& rules);

/// A key that ignores the order of the rules, and of operands where it does not matter.
std::string unordered_key(const MoveRules& rules);

/// The rules in the language, sorted and with no name in them. Stores recognise a game by this
/// text.
std::string to_text(const MoveRules& rules);

}  // namespace grundy
