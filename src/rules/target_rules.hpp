// The rules of any game as data: each family of moves says where it leads.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "core/tile.hpp"
#include "notation/formula.hpp"

namespace grundy {

/// `if guard for k in first..last`
struct Loop {
  Formula guard = truth_formula(true);
  Formula first{};
  Formula last{};
};

/// `to(…) + to(…) for … for … if condition`. The variables are the piles and then the loops.
struct Targets {
  /// Another game, by its number.
  struct Exit {
    int game = 0;
    bool is_symmetric = false;
  };

  std::vector<std::vector<Formula>> parts{};
  std::vector<Loop> loops{};  ///< The outermost first.
  Formula condition = truth_formula(true);
  bool only_takes = false;              ///< Every move is known to lower a pile and to raise none.
  std::map<std::size_t, Exit> exits{};  ///< The parts that are positions of other games.
};

struct TargetRules {
  int piles = 2;
  std::vector<Targets> moves{};
  std::vector<Formula> terminal{};
  std::vector<Formula> forced_p{};
  std::vector<Formula> domain{};  ///< A position meets all of these.
  Pile least_pile = 0;

  std::size_t size() const {
    return moves.size() + terminal.size() + forced_p.size() + domain.size();
  }
  bool has_exits() const {
    return std::ranges::any_of(moves, [](const Targets& one) { return !one.exits.empty(); });
  }
  /// Whether a move may leave a sum of positions.
  bool splits() const {
    return std::ranges::any_of(moves, [](const Targets& one) { return one.parts.size() > 1; });
  }
};

constexpr std::size_t max_rules = 1000;
constexpr Pile max_step = 1'000'000'000;  ///< Of a ray or a leap.

/// That these piles, if none is negative, are a position of the rules.
Formula position_formula(const TargetRules& rules, const std::vector<Formula>& piles);

/// The moves with other numbers for their variables.
Targets renumbered(Targets moves, const std::function<int(int)>& number);

/// The moves from only those piles that meet a condition.
Targets guarded(Targets moves, const Formula& condition);

/// The one move that takes these amounts from the piles.
Targets leap_targets(const std::vector<Formula>& amounts);

/// The moves that take a positive multiple of them. One must be positive.
Targets ray_targets(const std::vector<Pile>& amounts);

/// Every move that only takes, in a game of one pile or two.
Targets taking_targets(int piles);

/// The moves of both. A cell that is terminal, forced, or no position in either is so in the union.
TargetRules united(TargetRules a, TargetRules b);

/// Of rules with one key, only the first stays.
TargetRules without_repeats(TargetRules rules);

/// The rules under every order of the piles. It stops once they are more than max_rules.
TargetRules in_every_order(TargetRules rules);

/// While rules are being read, a condition knows what its move takes from a pile as this variable.
/// The function is its own inverse.
constexpr int amount_from(int pile) { return -1 - pile; }

/// Only the moves that also meet a condition on the piles and on k and l, which are the next two
/// variables. Throws InputError if it speaks of these and a move splits.
TargetRules restricted(TargetRules rules, const Formula& condition);

/// The rules with each amount_from() as a formula in the piles and the loops.
TargetRules with_amounts_written_out(TargetRules rules);

/// A loop is *open* while its body is being read. The body then knows open loop i as this variable,
/// which cannot clash with the piles or with the body's own loops.
constexpr int open_loop(int i) { return 1000 + i; }

/// Puts the moves inside loops, which until now were the open ones from `first_open` on.
TargetRules inside_loops(TargetRules rules, const std::vector<Loop>& loops, int first_open);

/// True only if the order of the piles makes no difference. It may miss a symmetry that takes
/// algebra.
bool is_symmetric(const TargetRules& rules);

/// Keys that ignore the order of rules, of loops, and of operands where it does not matter.
std::string unordered_key(const Targets& moves, int piles);
std::string unordered_key(const TargetRules& rules);

/// The rules in the language, sorted and with no name in them. Stores recognise a game by this
/// text.
std::string to_text(const TargetRules& rules);

/// Calls `visit` with every formula of the rules.
void for_each_formula(const TargetRules& rules, const std::function<void(const Formula&)>& visit);

}  // namespace grundy
