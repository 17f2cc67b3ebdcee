// Proves from a game's rules that an automaton accepts just the positions of one value, or just the
// pairs of a position and its value.
//
// If play ends, only one set V has this property: a position is in V just if it has no smaller
// value and no option in V. Likewise only one function is at every position the mex of what it is
// at the options. These are first-order claims, so the Logic decides them. The hints only choose
// how they are asked. A poor one makes a proof slow or fail, and never makes it wrong.
#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "engine/automata/logic.hpp"
#include "games/ruleset.hpp"
#include "oracle/automata/hints.hpp"
#include "rules/first_order.hpp"
#include "rules/provable.hpp"

namespace grundy {

/// Whether an automaton of the game holds only the positions with x ≤ y.
inline bool is_halved(const Game& game) { return game.piles() == 2 && game.symmetric(); }

class Induction {
 public:
  /// Defines the positions and the moves, and proves that play ends. Throws Unprovable. The names
  /// of its sets begin with the prefix. `measure` is the first to be tried, unless it is empty.
  Induction(Game game, Logic& logic, std::string prefix, Measure measure = {});

  /// What every move lowers.
  const Measure& measure() const { return measure_; }
  /// That the piles are a position; and one that the automaton of a value speaks of.
  const Predicate& is_position() const { return is_position_; }
  const Predicate& is_listed() const { return is_listed_; }
  /// Whether no move leads out of the positions that meet a condition.
  bool stays_within(const Formula& condition);

  /// The numbers of parts that a move may split a position into.
  const std::set<int>& splits() const { return splits_; }
  /// That the piles can be split into these parts, whose values have this xor.
  Predicate splits_to_value(const Variables& parts, const Term& value) const;

  /// Of a game with a pass, `passed` asks for the game after it.
  Value values_known(bool passed = false) const { return known_[passed ? 1 : 0]; }

  /// Proves that a guess is the set of the next value, and gives its minimal automaton; or null if
  /// it is not. That value of the game after the pass must be known.
  SharedAutomaton prove_next(const Automaton& guess, bool passed = false);
  /// For an automaton that has been proved elsewhere.
  SharedAutomaton assume_next(const Automaton& automaton);

  /// The same two for the set `function`, which holds the piles of each position and its value.
  /// Once it is known, the sets of single values are proved from it.
  SharedAutomaton prove_function(const Automaton& guess);
  void assume_function(const Automaton& automaton);
  bool has_function() const { return has_function_; }
  /// That the function has this value at the piles.
  Predicate has_value(const Variables& piles, const Term& value) const;

  /// A position at which a guess is wrong, whether it is for the function or for the next value.
  std::optional<LargePiles> counterexample_to(const Automaton& guess);

  /// The name of the set of all positions of a value, in both halves.
  std::string value_set(Value value, bool passed = false) const;
  /// The name of the set that its automaton gives.
  std::string listed_set(Value value, bool passed = false) const {
    return value_set(value, passed) + (is_halved(game_) ? "_half" : "");
  }
  /// `move` holds the piles and then those of an option; `position` and `can_move` hold piles.
  /// `split2`, `split3`, … hold the piles and then those of so many parts.
  std::string set(std::string_view name) const { return prefix_ + std::string(name); }

 private:
  // The moves are cut into pieces, one for each family of lines, since an automaton for all of them
  // at once is much larger. On a slanting line, a position is known by its place and its first
  // pile.
  struct Piece {
    std::string name;
    std::optional<MoveLine> slant{};
  };

  Predicate define(std::string_view name, const Variables& variables, const Predicate& meaning,
                   std::string words);
  void define_moves();
  Predicate is_lower(const Measure& measure) const;
  void prove_symmetry();
  void prove_that_play_ends();
  void cut_into_pieces();
  SharedAutomaton give_next(const Automaton& guess, bool passed);
  std::vector<Predicate> options_in(const Piece& piece, const std::string& value_set);
  std::optional<Predicate> few_options_in(Value value, bool passed, bool stops_early);
  std::optional<Predicate> misjudged(Value value, bool passed, bool stops_early);
  Predicate misjudged_by_function();

  Game game_;
  Logic& logic_;
  std::string prefix_;
  Measure measure_;
  std::shared_ptr<const TargetRules> rules_ = stated_rules(game_);
  Variables piles_ = variables_for(Role::pile, game_.piles());
  Variables targets_ = variables_for(Role::target, game_.piles());
  Predicate is_position_, is_listed_, is_forced_, moves_, can_move_;
  Predicate leaves_;  // Some move leaves the targets, alone or as one of its parts.
  std::set<int> splits_;
  bool has_function_ = false;
  std::vector<Piece> pieces_;
  std::array<Value, 2> known_{};
};

}  // namespace grundy
