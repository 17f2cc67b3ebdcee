#include "rules/rule_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/integer.hpp"
#include "core/text.hpp"
#include "grundy/error.hpp"
#include "notation/number.hpp"
#include "rules/compounds.hpp"

namespace grundy {
namespace {

Meaning one_pile_meaning(const Ruleset& game) {
  return {.spelling = Spelling::of_name(game.name), .one_pile = game, .words = game.words};
}

void require_few_rules(std::size_t rules, const Span& span) {
  if (rules > max_rules)
    throw LimitError(pointing_at(span, fmt::format("a game may have {} rules", max_rules)));
}

[[noreturn]] void reject_option(const Node& item, std::vector<std::string> known) {
  for (std::string& parameter : known) parameter += "=N";
  known.insert(known.end(), {"misere", "pass", "block=N"});
  reject(item.span, fmt::format("unknown option; this game takes {}", fmt::join(known, ", ")));
}

// With some of these options at once, or with a pass and a move that splits, there is no value.
void require_compatible(const Meaning& meaning, const Node& option) {
  const bool splits =
      meaning.one_pile ? meaning.one_pile->splits : meaning.rules && meaning.rules->splits();
  if (splits && option.text == "pass") {
    reject(option.span,
           fmt::format(
               "a move of {} may split a heap, and with [{}] the values of the parts do not xor",
               meaning.spelling.text(), option.text));
  }
  if (const char* const conflict = conflict_of(meaning.play)) reject(option.span, conflict);
}

}  // namespace

Meaning RuleReader::read(const Node& node) {
  if (++shared_.depth > 2 * max_nesting || shared_.bytes_read > ReadingState::max_bytes_read) {
    throw LimitError(pointing_at(node.span, "these definitions use one another too deeply"));
  }
  const Pile conditions = shared_.conditions_on_moves;
  Meaning meaning = read_any(node);
  if (meaning.rules) meaning.rules = without_repeats(std::move(*meaning.rules));
  meaning.states_moves =
      shared_.conditions_on_moves > conditions || (meaning.rules && !meaning.rules->moves.empty());
  require_few_rules(meaning.size(), node.span);
  --shared_.depth;
  return meaning;
}

Meaning RuleReader::read_whole(const Node& node) {
  constexpr std::size_t most_exits = 1000;
  const std::vector<ReadingState::Exit> outer = std::exchange(shared_.exits, {});
  Meaning meaning = read(node);
  while (meaning.exits.size() < shared_.exits.size()) {
    const auto [game, piles, constants, functions, games] = shared_.exits[meaning.exits.size()];
    if (meaning.exits.size() == most_exits)
      throw LimitError(
          pointing_at(game->span, fmt::format("moves may lead into {} games", most_exits)));
    const Meaning& other = meaning.exits.emplace_back(
        RuleReader(games, {.constants = constants, .functions = functions}, piles, {}, shared_)
            .read(*game));
    if (other.piles() != piles)
      reject(game->span,
             fmt::format("this game has {}, not {}", piles_in_words(other.piles()), piles));
    if (other.play != Play{})
      reject(game->span,
             "[misere] and [pass] belong to the whole game, and follow a move into another");
    if (other.in_code || (other.built && !other.rules))
      reject(game->span, "a move can lead only into a game whose rules can be stated with to(…)");
  }
  shared_.exits = outer;
  return meaning;
}

Meaning RuleReader::read_compound(const Node& node, Compound::Kind kind) {
  const Classics classics = shared_.options.classics;
  Compound compound{kind};
  std::vector<Meaning> meanings;
  for (const Node& part : std::span(node.children).subspan(node.kind == Node::Kind::call ? 1 : 0)) {
    RuleReader reader(games_, {.constants = scope_.constants, .functions = scope_.functions},
                      piles_of_part(part, games_, scope_.functions.get()), {}, shared_);
    reader.games_in_sight_ = games_in_sight_;
    compound.parts.push_back(
        game_of_part(meanings.emplace_back(reader.read_whole(part)), classics));
  }
  if (compound.parts.empty())
    reject(node.span, "a compound needs parts, as in selective(nim, wythoff)");
  compound.in_misere_play = [meanings, classics](std::size_t part) {
    Meaning meaning = meanings[part];
    meaning.play.misere = true;
    meaning.spelling.options.insert("misere");
    return game_of_part(meaning, classics);
  };
  try {
    return compound_meaning(std::move(compound));
  } catch (const InputError& error) {
    reject(node.span, error.what());
  }
}

Meaning RuleReader::read_any(const Node& node) {
  if (const auto kind = compound_in(node, games_)) return read_compound(node, *kind);
  if (node.kind == Node::Kind::name) return read_name(node, {});
  if (node.kind == Node::Kind::brackets) return read_brackets(node);
  if (node.kind == Node::Kind::call) return read_call(node);
  if (node.is_operation("|")) return read_union(node);
  if (node.is_operation("if") || node.is_operation("for")) return read_restriction(node);
  if (node.is_operation("then")) return read_choice(node);
  if (node.is_operation("+") && is_call_of(node.children.front(), "to")) return read_targets(node);
  if (node.kind == Node::Kind::decimal) {
    reject(node.span, fmt::format("an octal code needs its name: write octal[{}]", node.text));
  }
  reject(node.span, "expected a game, such as wythoff, or rules, such as ray(1,0) | leap(1,2)");
}

Integer RuleReader::number(const Node& node) const {
  return number_of(node, {.constants = scope_.constants, .functions = scope_.functions});
}

Meaning RuleReader::no_moves(const std::string& text) const {
  return term(text, {.piles = piles_}, true);
}

// Reads a part of other rules, and refuses a game that cannot be one.
Meaning RuleReader::read_moves(const Node& node) {
  Meaning meaning = read(node);
  if (meaning.in_code)
    reject(node.span, "a game that is defined in code cannot be part of other rules");
  if (meaning.built && !meaning.rules)
    reject(node.span, "this compound cannot be part of other rules, since one of its parts cannot");
  if (meaning.one_pile) {
    reject(node.span,
           "a code or a subtraction set cannot be part of other rules; write its moves with to(…), "
           "as in to(x - k) for k in 1..3");
  }
  if (meaning.play != Play{}) {
    reject(node.span,
           "[misere], [pass] and [block=N] belong to a whole game: write (A | B)[misere]");
  }
  if (const int piles = meaning.piles(); piles != piles_) {
    reject(node.span, fmt::format("this has {}, and the game that it is part of has {}",
                                  piles_in_words(piles), piles_in_words(piles_)));
  }
  return meaning;
}

void RuleReader::join(Meaning& all, Meaning part, const Span& span) const {
  all.rules = united(std::move(*all.rules), std::move(*part.rules));
  all.is_worded_by_amounts = all.is_worded_by_amounts && part.is_worded_by_amounts;
  if (all.size() > 2 * max_rules) {
    all.rules = without_repeats(std::move(*all.rules));
    require_few_rules(all.size(), span);
  }
  if (part.spelling.is_one_name()) {
    all.spelling.names.insert(part.spelling.text());
  } else {
    all.spelling.names.merge(part.spelling.names);
    all.spelling.terms.merge(part.spelling.terms);
  }
}

Meaning RuleReader::read_union(const Node& node) {
  require_few_rules(node.children.size(), node.children.front().span);
  Meaning all = no_moves("");
  all.spelling = {};
  Spelling first_spelling;
  for (const Node& child : node.children) {
    Meaning part = read_moves(child);
    if (&child == &node.children.front()) first_spelling = part.spelling;
    join(all, std::move(part), child.span);
  }
  if (all.spelling.is_one_name()) all.spelling = first_spelling;  // wythoff[a=2] | wythoff[a=2]
  return all;
}

// Whether an item in brackets is an option, such as `misere`, or an argument, such as `a=2`. A
// parameter may be named `block`, `piles` or `remoteness`, and then hides that option.
bool RuleReader::is_option(const Node& item, const Node& head) const {
  if (item.is_name("misere") || item.is_name("pass")) return true;
  if (item.is_name("remoteness")) return !scope_.constants.contains(item.text);
  if (item.kind != Node::Kind::setting) return false;
  const NamedGame* const game =
      head.kind == Node::Kind::name ? find_game(games_, head.text) : nullptr;
  if (game != nullptr && std::ranges::count(game->parameters, item.text) > 0) return false;
  return item.text == "block" || (item.text == "piles" && game != nullptr && game->takes_any_piles);
}

void RuleReader::add_option(Meaning& meaning, const Node& option) const {
  Play& play = meaning.play;
  std::string text = option.text;
  bool is_repeated = false;
  if (text == "piles") {
    if (number(option.children.front()) != piles_)
      reject(option.span, "the game that this is part of has another number of piles");
    text = piles_ == 2 ? "" : fmt::format("piles={}", piles_);
    meaning.takes_any_piles = false;
  } else if (text == "block") {
    constexpr Pile most_blocked = 1'000'000;
    const Integer count = number(option.children.front());
    if (count < 0 || count > most_blocked)
      reject(option.span, fmt::format("from 0 to {} options can be blocked", most_blocked));
    const Pile block = count.get_si();
    is_repeated = std::exchange(play.block, block) > 0;
    text = block == 0 ? "" : fmt::format("block={}", block);
  } else {
    is_repeated = std::exchange(text == "misere" ? play.misere
                                : text == "pass" ? play.pass
                                                 : play.remoteness,
                                true);
  }
  require_compatible(meaning, option);
  if (is_repeated) reject(option.span, "the game already has this option");
  if (!text.empty()) meaning.spelling.options.insert(text);
}

Meaning RuleReader::read_brackets(const Node& node) {
  const Node& head = node.children.front();
  Items arguments, options;
  for (const Node& item : std::span(node.children).subspan(1))
    (is_option(item, head) ? options : arguments).push_back(&item);
  if (head.kind != Node::Kind::name && !arguments.empty()) reject_option(*arguments.front(), {});
  Meaning meaning = head.kind == Node::Kind::name ? read_name(head, arguments) : read(head);
  for (const Node* option : options) add_option(meaning, *option);
  return meaning;
}

Meaning RuleReader::read_name(const Node& name, const Items& arguments) {
  if (const NamedGame* game = find_game(games_, name.text))
    return read_named(*game, name, arguments);
  if (name.text == "octal" || name.text == "subtraction") {
    if (arguments.empty() || (name.text == "octal" && arguments.size() > 1)) {
      reject(name.span, "write this as octal[0.77], subtraction[1,3,4] or subtraction[squares]");
    }
    return one_pile_meaning(name.text == "octal" ? read_code(*arguments.front())
                                                 : read_subtraction(arguments));
  }
  for (const Ruleset& game : named_one_pile_games()) {
    if (game.name != name.text) continue;
    if (!arguments.empty()) reject(arguments.front()->span, "this game takes no options");
    return one_pile_meaning(game);
  }
  if (name.text.starts_with("dawson") && name.text.ends_with("kayles")) {
    reject(name.span,
           "write Dawson's Kayles as octal[0.07]; dawson is Dawson's chess, octal[0.137]");
  }
  const std::string near = suggestion(name.text, game_names(games_));
  reject(name.span, fmt::format("unknown game '{}'{}", name.text,
                                near.empty() ? "; 'games' lists them" : near));
}

Meaning RuleReader::read_named(const NamedGame& game, const Node& name, const Items& settings) {
  std::map<std::string, Integer> values;
  Spelling spelling{.names = {game.name}};
  // Without names, `wythoff[3,4]` would more likely be a mistyped position than two parameters.
  const auto is_named = [](const Node* setting) { return setting->kind == Node::Kind::setting; };
  const bool are_in_order = game.defaults.empty() && settings.size() == game.parameters.size() &&
                            std::ranges::none_of(settings, is_named);
  for (const Node* setting : settings) {
    if (!are_in_order &&
        (!is_named(setting) || std::ranges::count(game.parameters, setting->text) == 0)) {
      reject_option(*setting, game.parameters);
    }
    const auto [entry, is_new] =
        are_in_order ? values.emplace(game.parameters[values.size()], number(*setting))
                     : values.emplace(setting->text, number(setting->children.front()));
    if (!is_new) reject(setting->span, "this parameter is given twice");
    if (!game.defaults.contains(entry->first) || game.defaults.at(entry->first) != entry->second) {
      spelling.options.insert(fmt::format("{}={}", entry->first, entry->second));
    }
  }
  values.insert(game.defaults.begin(), game.defaults.end());
  if (values.size() < game.parameters.size()) {
    reject(name.span, fmt::format("give each parameter a number: {}[{}=N]", game.name,
                                  fmt::join(game.parameters, "=N,")));
  }

  if (const auto& code = game.in_code) {
    return {.spelling = spelling,
            .in_code = code,
            .play = {.misere = code->misere, .pass = code->pass, .block = code->block}};
  }
  shared_.bytes_read += game.definition.body.span.text().size();
  Meaning meaning;
  if (game.takes_any_piles && piles_ != 2) {
    std::vector<Pile> first_pile(piles_);
    first_pile.front() = 1;
    meaning.rules = in_every_order({.piles = piles_, .moves = {ray_targets(first_pile)}});
  } else {
    const Scope scope{.constants = std::move(values), .functions = game.functions};
    RuleReader reader({games_.data(), &game}, scope, game.piles, game.pile_names, shared_);
    if (game.games_in_sight > 0) reader.games_in_sight_ = {games_.data(), game.games_in_sight};
    meaning = reader.read(game.definition.body);
    if (meaning.piles() != game.piles) {
      reject(game.definition.head.span,
             fmt::format("this names {}, but its rules have {}", piles_in_words(game.piles),
                         piles_in_words(meaning.piles())));
    }
  }
  meaning.spelling = std::move(spelling);
  meaning.takes_any_piles = game.takes_any_piles;
  if (!game.definition.comment.empty()) meaning.words = game.definition.comment;
  return meaning;
}

Meaning meaning_of(const Node& node, std::span<const NamedGame> games,
                   const ReadingOptions& options) {
  ReadingState shared{options};
  const int piles = piles_in(node, games, options.functions.get()).value_or(options.piles);
  Meaning meaning =
      RuleReader(games, {.functions = options.functions}, piles, {}, shared).read_whole(node);
  meaning.warnings = std::move(shared.warnings);
  return meaning;
}

}  // namespace grundy
