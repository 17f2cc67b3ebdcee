#include "rules/catalogue.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "core/integer.hpp"
#include "core/text.hpp"
#include "games/one_pile.hpp"
#include "games/slice.hpp"
#include "grundy/error.hpp"
#include "notation/number.hpp"
#include "rules/by_amounts.hpp"
#include "rules/defined_game.hpp"
#include "rules/identity.hpp"
#include "rules/named_games.hpp"
#include "rules/simple_moves.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

struct RuleFile {
  const char* name;
  const char* text;
};

struct BuiltIn {
  std::vector<NamedGame> games;
  std::vector<Classic> classics{nim(), wythoff(), euclid(), grossman(), m_euclid()};

  BuiltIn() {
    for (const RuleFile& file : std::initializer_list<RuleFile>{
#include "rule_files.inc"
         }) {
      for (Definition& definition : parse_definitions(file.text, file.name)) {
        games.push_back(named_game(std::move(definition), games, nullptr));
        games.back().takes_any_piles = games.back().name == "nim";
      }
    }
    for (Classic& classic : classics) {
      const MoveRules rules =
          simplified(*as_move_rules(*meaning_of(parse(classic.ruleset.name), games).rules));
      classic.ruleset.identity = identity_of(rules);
      classic.ruleset.move_rules = std::make_shared<const MoveRules>(rules);
      classic.ruleset.moves_by_targets = [rules] { return target_game(as_targets(rules)).general; };
    }
  }
};

const BuiltIn& built_in() {
  static const BuiltIn all;
  return all;
}

GameEntry entry_of(const NamedGame& game) {
  if (game.in_code) return {game.name, game.name, game.piles, "Defined in code.", ""};
  const auto& [head, body, comment, is_function] = game.definition;
  const std::string& text = head.span.source->text;
  // Its comments are the user's own text, and must not steer a terminal.
  std::string rules;
  std::istringstream lines(text.substr(head.span.begin, body.span.end - head.span.begin));
  for (std::string line; std::getline(lines, line);)
    rules += (rules.empty() ? "" : "\n") + printable(line);
  return {game.name,
          printable((game.pile_names.empty() ? head : head.children.front()).span.text()),
          game.piles, comment, rules};
}

// The definition of games that lead into one another holds a rule file, and then the name of one of
// them: `(linked{g0(x) = …;g1(x) = …;g0})[misere]`.
Game linked_from(const std::string& definition) {
  const std::size_t open = definition.find('{'), last = definition.rfind(';');
  std::string rules = definition.substr(open + 1, last - open), name = definition.substr(last + 1);
  std::ranges::replace(rules, ';', '\n');
  std::erase_if(name, [](char c) { return c == '}' || c == ')'; });
  return Game(name, rules);
}

}  // namespace

struct Catalogue::Contents {
  std::vector<NamedGame> games = built_in().games;
  std::shared_ptr<const Function> functions{};
  std::map<std::string, Game, std::less<>> resolved{};  // by the text that named them
};

Catalogue::Catalogue() : contents_(std::make_shared<Contents>()) {}

void Catalogue::add_rules(std::string_view text, std::string_view origin) {
  constexpr std::size_t max_definitions = 10'000;
  std::vector<NamedGame> games = contents_->games;
  std::shared_ptr<const Function> functions = contents_->functions;
  std::vector<Definition> definitions = parse_definitions(text, origin);
  if (definitions.size() > max_definitions)
    throw LimitError(fmt::format("{} has over {} definitions", origin, max_definitions));
  std::set<std::string> defined_functions, defined_games;
  for (Definition& definition : definitions) {
    if (definition.is_function) {
      const Span head = definition.head.span;
      functions = defined_function(std::move(definition), std::move(functions));
      if (!defined_functions.insert(functions->name).second)
        reject(head, fmt::format("'{}' is defined twice", functions->name));
      continue;
    }
    NamedGame game = named_game(std::move(definition), games, functions);
    if (!defined_games.insert(game.name).second) {
      reject(game.definition.head.span, fmt::format("'{}' is defined twice", game.name));
    }
    games.push_back(std::move(game));
  }
  // Reading them now shows their faults, as far as those do not depend on a parameter.
  const std::span added = std::span(games).subspan(contents_->games.size());
  for (NamedGame& game : added) game.games_in_sight = games.size();
  for (const NamedGame& game : added) {
    if (game.defaults.size() == game.parameters.size())
      meaning_of(parse(game.name), games, {.classics = built_in().classics});
  }
  contents_ = std::make_shared<Contents>(Contents{std::move(games), std::move(functions)});
}

void Catalogue::add_game(GameDefinition definition) {
  NamedGame added = game_named_in_code(std::move(definition));
  defined_game(*added.in_code);  // Making it now shows its faults.
  std::vector<NamedGame> games = contents_->games;
  games.push_back(std::move(added));
  contents_ = std::make_shared<Contents>(Contents{std::move(games), contents_->functions});
}

void Catalogue::take_names_of(const Catalogue& other) {
  contents_ =
      std::make_shared<Contents>(Contents{other.contents_->games, other.contents_->functions});
}

Game Catalogue::game(std::string_view spelling) const {
  Game named = game(parse(spelling));
  if (named->is_searched_whole()) {
    throw InputError(
        fmt::format("a part of {} may split, pass or lead into another game, so the compound has "
                    "no fixed piles "
                    "and no table; 'value' takes its positions, with the piles in each part",
                    named.name()));
  }
  return named;
}

bool Catalogue::is_compound(const Node& node) const {
  return compound_in(node, contents_->games).has_value();
}

Game Catalogue::game(const Node& node) const { return resolved(node, node.span.text(), 2); }

Game Catalogue::resolved(const Node& node, std::string_view key, int piles) const {
  const auto known = contents_->resolved.find(key);
  if (known != contents_->resolved.end()) return known->second;
  const Meaning meaning =
      meaning_of(node, contents_->games,
                 {contents_->functions, piles, memory_budget, false, built_in().classics});
  Game game = game_of(meaning, built_in().classics);
  contents_->resolved.emplace(key, game);
  for (const std::string& warning : meaning.warnings) {
    if (on_note) on_note(warning);
  }
  return game;
}

Game Catalogue::game_of_call(const Node& call) const {
  const Node& rules = call.children.front();
  const Node& bare = rules.kind == Node::Kind::brackets ? rules.children.front() : rules;
  const auto piles = static_cast<int>(call.children.size()) - 1;
  if (bare.kind == Node::Kind::name || piles == 2 || piles < 1 || piles > max_piles ||
      piles_in(rules, contents_->games, contents_->functions.get()))
    return game(rules);
  return resolved(rules, fmt::format("{}#{}", piles, rules.span.text()), piles);
}

bool Catalogue::has_own_games() const { return contents_->games.size() > built_in().games.size(); }

std::vector<std::string> Catalogue::own_pile_names(const Game& game) const {
  const NamedGame* const named =
      find_game(contents_->games, game.name().substr(0, game.name().find('[')));
  return named != nullptr && named->piles == game.piles() ? named->pile_names
                                                          : std::vector<std::string>{};
}

Game Catalogue::with_piles(const Game& game, std::size_t piles) const {
  if (!game->takes_any_piles || std::cmp_equal(piles, game.piles()) || piles == 0) return game;
  if (piles > max_piles) throw LimitError(fmt::format("a game may have {} piles", max_piles));
  return resolved(parse(game.name()), fmt::format("{}#{}", piles, game.name()),
                  static_cast<int>(piles));
}

Scope Catalogue::scope() const {
  return {.functions = contents_->functions, .is_external = [this](const std::string& name) {
            return find_game(contents_->games, name) != nullptr;
          }};
}

std::vector<GameEntry> Catalogue::entries() const {
  std::vector<GameEntry> entries;
  const std::vector<NamedGame>& games = contents_->games;
  for (const NamedGame& game : games) {
    if (find_game(games, game.name) == &game) entries.push_back(entry_of(game));
  }
  entries.push_back(
      {"octal", "octal[CODE]", 1,
       "Digit k of the code, as in 0.77, says what may remain after taking k from a "
       "heap: it is the sum of 1 for nothing, 2 for one heap and 4 for two. A leading "
       "4 allows a split that takes nothing. In a hexadecimal code, as in 0.3F, 8 leaves three "
       "heaps. "
       "Digits in brackets repeat for ever, as in 4.(3).",
       "my_game = octal[0.77]"});
  entries.push_back({"subtraction", "subtraction[SET]", 1,
                     "Take a member of the set from the heap: subtraction[1,3,4], "
                     "subtraction[1..5], subtraction[2^k for k in 0..], "
                     "or one of the sets squares, primes and fibonacci.",
                     "my_game = subtraction[1,3,4]"});
  for (const Ruleset& game : named_one_pile_games()) {
    if (find_game(games, game.name) != nullptr) continue;
    entries.push_back({game.name, game.name, 1, game.words, game.name + " = " + game.definition});
  }
  return entries;
}

std::optional<Game> game_from_definition(const std::string& name, const std::string& definition) {
  try {
    const SliceText parts = slice_text(definition);
    Game read = parts.whole.find("linked{") != std::string::npos
                    ? linked_from(parts.whole)
                    : game_of(meaning_of(parse(parts.whole), built_in().games,
                                         {.is_stored = true, .classics = built_in().classics}),
                              built_in().classics);
    if (!parts.fixed.empty()) {
      Ruleset whole = *read;
      whole.name = slice_text(name).whole;
      read = slice_at(make_game(std::move(whole)), parts);
    }
    Ruleset game = *read;
    game.definition = definition;
    game.name = name;
    return make_game(std::move(game));
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace grundy
