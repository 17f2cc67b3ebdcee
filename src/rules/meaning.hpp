// What an expression of the rule language stands for, and the game that it makes.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "games/classics.hpp"
#include "rules/play.hpp"
#include "rules/target_rules.hpp"

namespace grundy {

/// A canonical spelling in pieces, so that unions and options can be put in order.
struct Spelling {
  std::set<std::string> names{};         ///< The named games of a union.
  std::set<std::string> terms{};         ///< Its other rules.
  std::vector<std::string> arguments{};  ///< In brackets, first: an octal code, a subtraction set.
  std::set<std::string> options{};       ///< In brackets: `a=2`, `misere`.

  bool is_one_name() const { return names.size() == 1 && terms.empty(); }
  std::string text() const;

  /// The spelling of a name such as `octal[0.77]`.
  static Spelling of_name(const std::string& name);
};

struct Meaning {
  Spelling spelling{};
  std::optional<TargetRules> rules{};
  std::optional<Ruleset> one_pile{};  ///< Or else the game of a code or a subtraction set.
  std::shared_ptr<const GameDefinition> in_code{};  ///< Or else one that is defined in code.
  std::string words{};
  Play play{};
  bool takes_any_piles = false;
  /// It has two piles, and no to(…), domain or move that adds. Its name and its definition then
  /// speak of what moves take. Nothing else depends on this.
  bool is_worded_by_amounts = false;
  bool states_moves = false;  ///< It was written with moves, even if a condition leaves none.
  std::vector<std::string> warnings{};
  /// The game in normal play, if it is made already. A compound has this, and may have `rules`.
  std::optional<Ruleset> built{};
  std::vector<Meaning> exits{};  ///< All the games that play can lead into, by their numbers.

  int piles() const {
    return built ? built->piles : in_code ? in_code->piles : one_pile ? 1 : rules->piles;
  }
  bool has_exits() const { return rules && rules->has_exits(); }
  std::size_t size() const { return rules ? rules->size() : 0; }
};

/// They must outlive every game that is made with them.
using Classics = std::span<const Classic>;

/// Rules with the identity of one of the classics get its moves and theorems.
Game game_of(const Meaning& meaning, Classics classics);
/// As game_of(), but Nim with one pile is the heap `*n`.
Game game_of_part(const Meaning& meaning, Classics classics);
/// The game of `rules` in normal play, with no name yet.
Ruleset game_of_rules(const Meaning& meaning);

/// The meaning with misère play, a pass or remoteness, as that game has them.
Meaning played_as(const Game& game, Meaning meaning);

}  // namespace grundy
