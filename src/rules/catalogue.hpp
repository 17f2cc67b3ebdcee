// Names and rules → games.
#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/ruleset.hpp"
#include "grundy/game.hpp"
#include "notation/formula.hpp"
#include "notation/syntax.hpp"

namespace grundy {

/// The built-in games, and those of the user's rule files. For one thread at a time.
class Catalogue {
 public:
  Catalogue();

  /// Adds the games of a rule file; `origin` names it in errors. A name hides an earlier one.
  void add_rules(std::string_view text, std::string_view origin);
  /// The same for a game that is defined in code.
  void add_game(GameDefinition definition);
  /// Replaces its games and functions with the other's. Several threads may copy one at once.
  void take_names_of(const Catalogue& other);

  /// The game that a spelling or its syntax tree names. Asking again costs only a look-up.
  Game game(std::string_view spelling) const;
  Game game(const Node& node) const;

  /// Whether the node calls selective, conjunctive or sequential, or is a sum.
  bool is_compound(const Node& node) const;

  /// The parts of a sum, in the order typed. `*5` is the heap `nim(5)`, a one-pile game, and
  /// `nim(3,4,5)` is three of them. Every part is a position of its game.
  std::vector<Position> sum(std::string_view text) const;

  /// What `game(piles…)` stands for in a sum: one position, or the heaps of nim. Throws InputError
  /// if the piles are no position of the game.
  std::vector<Position> parts(const Game& game, const std::vector<Integer>& piles) const;

  /// The game before the brackets of a position. Rules that would do for any number of piles, such
  /// as `nim | domain(x != z)`, get as many as the position has.
  Game game_of_call(const Node& call) const;

  /// `nim[pass]` with so many piles. Any other game stays as it is.
  Game with_piles(const Game& game, std::size_t piles) const;

  /// For formulas: the functions of the rule files.
  Scope scope() const;

  std::vector<GameEntry> entries() const;
  /// Whether any game has been added.
  bool has_own_games() const;
  /// What the game's definition calls its piles; none if it does not name them.
  std::vector<std::string> own_pile_names(const Game& game) const;

  double memory_budget = INFINITY;  ///< In bytes, for making one game.

  /// Takes warnings about a game, when it is first named.
  std::function<void(std::string_view)> on_note;

  struct Contents;

 private:
  Game resolved(const Node& node, std::string_view key, int piles) const;

  std::shared_ptr<Contents> contents_;
};

/// The game of `*n`.
const Game& heap_of_nim(bool misere);

/// Ruleset::definition; but for that heap `nim`, which can be read where one pile is expected.
inline std::string readable_definition(const Game& game) {
  return game->identity == heap_of_nim(false)->identity ? "nim" : game->definition;
}

/// Throws InputError unless it is a position of its game.
void require_position(const Position& position);

/// `nim(3,4)` is short for a sum of heaps. A misère pair stays whole, since its theorem applies.
bool falls_into_heaps(const Game& game, std::size_t piles);

/// The game with this name and this Ruleset::definition, as a store records them, with no
/// need of the rule file that it came from. Nothing if the definition is not in the rule language.
std::optional<Game> game_from_definition(const std::string& name, const std::string& definition);

}  // namespace grundy
