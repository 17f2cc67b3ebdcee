#include "rules/meaning.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "grundy/error.hpp"
#include "rules/by_amounts.hpp"
#include "rules/catalogue.hpp"
#include "rules/defined_game.hpp"
#include "rules/linked_games.hpp"
#include "rules/play.hpp"
#include "rules/ruled_game.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

Game game_in_code(const Meaning& meaning) {
  Spelling name = meaning.spelling;
  name.options.erase("remoteness");
  GameDefinition definition = *meaning.in_code;
  definition.name = name.text();
  definition.misere = meaning.play.misere;
  definition.pass = meaning.play.pass;
  definition.block = meaning.play.block;
  const Game game = defined_game(std::move(definition));
  return meaning.play.remoteness ? game.remoteness() : game;
}

}  // namespace

std::string Spelling::text() const {
  std::vector<std::string> parts(names.begin(), names.end());
  parts.insert(parts.end(), terms.begin(), terms.end());
  std::vector<std::string> bracketed = arguments;
  bracketed.insert(bracketed.end(), options.begin(), options.end());
  std::string head = fmt::format("{}", fmt::join(parts, " | "));
  if (bracketed.empty()) return head;
  return fmt::format("{}[{}]", is_one_name() ? head : '(' + head + ')', fmt::join(bracketed, ","));
}

Spelling Spelling::of_name(const std::string& name) {
  const std::size_t bracket = name.find('[');
  if (bracket == std::string::npos) return {.names = {name}};
  return {.names = {name.substr(0, bracket)},
          .arguments = {name.substr(bracket + 1, name.size() - bracket - 2)}};
}

Meaning played_as(const Game& game, Meaning meaning) {
  meaning.play = {game->misere, game->after_pass.has_value(), game->remoteness_of.has_value()};
  for (const auto& [option, is_on] : {std::pair("misere", meaning.play.misere),
                                      {"pass", meaning.play.pass},
                                      {"remoteness", meaning.play.remoteness}}) {
    if (is_on) meaning.spelling.options.insert(option);
  }
  return meaning;
}

Game game_of_part(const Meaning& meaning, Classics classics) {
  const bool is_heap =
      meaning.takes_any_piles && meaning.spelling.is_one_name() && meaning.piles() == 1;
  return is_heap && meaning.play == Play{.misere = meaning.play.misere}
             ? heap_of_nim(meaning.play.misere)
             : game_of(meaning, classics);
}

// A store has only the definition, so all else must follow from what that says.
Ruleset game_of_rules(const Meaning& meaning) {
  if (meaning.is_worded_by_amounts) return ruled_game(as_move_rules(*meaning.rules).value());
  const TargetRules targets = without_repeats(with_amounts_written_out(*meaning.rules));
  if (const std::optional<MoveRules> linear = as_linear_conditions(targets))
    return ruled_game(*linear);
  Ruleset game = target_game(targets);
  const std::optional<MoveRules> taking = as_move_rules(*game.general->rules);
  if (!taking) return game;
  Ruleset ruled = ruled_game(*taking);
  ruled.definition = game.definition;
  ruled.symmetric = ruled.symmetric || game.symmetric;
  return ruled;
}

Game game_of(const Meaning& meaning, Classics classics) {
  if (meaning.in_code) return game_in_code(meaning);
  Ruleset game = meaning.built         ? *meaning.built
                 : meaning.one_pile    ? *meaning.one_pile
                 : meaning.has_exits() ? linked_game(meaning, classics)
                                       : game_of_rules(meaning);
  const bool can_be_stored = !game.definition.empty();
  Spelling definition =
      meaning.one_pile ? Spelling::of_name(game.definition) : Spelling{.terms = {game.definition}};
  Theorems misere_theorems;
  for (const Classic& classic : classics) {
    if (classic.ruleset.identity != game.identity) continue;
    const std::shared_ptr<const Compound> compound = game.compound;
    game = classic.ruleset;
    game.compound = compound;
    misere_theorems = classic.misere_theorems;
  }
  if (game.words.empty() || meaning.one_pile) game.words = meaning.words;
  const Play& play = meaning.play;
  if (play.block > 0 && game.leaves_itself())
    throw InputError("with blocking, no move may lead into another game, and no part may split");
  if (play.block > 0) {
    game = with_blocking(std::move(game), play.block);
    definition.options.insert(fmt::format("block={}", play.block));
  }
  if (play.misere) {
    Spelling normal = meaning.spelling;
    for (const char* const option : {"misere", "pass"}) normal.options.erase(option);
    game.name = normal.text();
    game.definition = can_be_stored ? definition.text() : "";
    game = in_misere_play(std::move(game), std::move(misere_theorems));
    definition.options.insert("misere");
  }
  Spelling name = meaning.spelling;
  const bool names_remoteness = name.options.erase("remoteness") != 0;
  if (play.pass) {
    // Where the pass is part of a name, only the rules can spell the game that it leads into.
    Spelling without = name;
    game.definition = can_be_stored ? definition.text() : "";
    game.name = without.options.erase("pass") != 0 ? without.text() : game.definition;
    game = with_a_pass(make_game(std::move(game)));
    definition.options.insert("pass");
  }
  game.definition = can_be_stored ? definition.text() : "";
  game.name = play.remoteness && !names_remoteness ? game.definition : name.text();
  game.takes_any_piles = meaning.takes_any_piles && meaning.spelling.is_one_name();
  if (!play.remoteness) return make_game(std::move(game));
  Ruleset measured = *make_game(std::move(game)).remoteness();
  if (!names_remoteness) measured.name = name.text();
  return make_game(std::move(measured));
}

}  // namespace grundy
