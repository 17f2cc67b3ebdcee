#include "rules/named_games.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/wording.hpp"
#include "games/one_pile.hpp"
#include "grundy/error.hpp"
#include "notation/number.hpp"
#include "rules/move_rules.hpp"

namespace grundy {
namespace {

// No game or parameter may have one of these names. Any other word of the language may be hidden.
std::vector<std::string> reserved_words() {
  std::vector<std::string> words{"ray",     "leap",        "moves",   "mirror", "terminal",
                                 "force_p", "least_pile",  "require", "misere", "pass",
                                 "octal",   "subtraction", "squares"};
  words.insert(words.end(), variable_names().begin(), variable_names().end());
  return words;
}

void add_loop_names(const Node& node, std::vector<std::string>& names) {
  if (node.is_operation("for")) names.push_back(node.children[1].text);
  for (const Node& child : node.children) add_loop_names(child, names);
}

bool has(const std::vector<std::string>& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

void require_new_name(const Node& name, const std::vector<std::string>& taken) {
  if (has(taken, name.text)) reject(name.span, fmt::format("the name '{}' is taken", name.text));
}

// What the body of a definition may name.
struct KnownNames {
  std::vector<std::string> words;
  const Function* functions = nullptr;
  std::span<const NamedGame> games{};

  bool contains(const std::string& name) const {
    if (has(words, name) || find_game(games, name) != nullptr) return true;
    for (const Function* one = functions; one != nullptr; one = one->earlier.get()) {
      if (one->name == name) return true;
    }
    return false;
  }

  std::vector<std::string> all() const {
    std::vector<std::string> names = words;
    for (const NamedGame& game : games) names.push_back(game.name);
    for (const Function* one = functions; one != nullptr; one = one->earlier.get())
      names.push_back(one->name);
    return names;
  }
};

void check_names(const Node& node, const KnownNames& known, const std::string& own) {
  if (node.kind == Node::Kind::brackets && node.children.front().is_name("octal")) return;
  if (is_exit(node, known.functions)) {  // Its game may be defined later.
    for (const Node& pile : std::span(node.children[1].children).subspan(1))
      check_names(pile, known, own);
    return;
  }
  if (node.kind == Node::Kind::name && !known.contains(node.text)) {
    if (node.text == own) reject(node.span, "a definition cannot use itself: that would loop");
    const std::string near = suggestion(node.text, known.all());
    reject(node.span,
           fmt::format("unknown name '{}'{}", node.text,
                       near.empty() ? "; a definition can use only the games and functions above it"
                                    : near));
  }
  for (const Node& child : node.children) check_names(child, known, own);
}

// The names in the round brackets of a head.
std::vector<std::string> argument_names(const Node& head, const std::vector<std::string>& taken) {
  std::vector<std::string> names;
  for (const Node& name :
       std::span(head.children).subspan(head.kind == Node::Kind::call ? 1 : head.children.size())) {
    if (name.kind != Node::Kind::name) reject(name.span, "expected a name, as in f(a, b) =");
    require_new_name(name, names);
    require_new_name(name, taken);
    names.push_back(name.text);
  }
  return names;
}

int checked_piles(const Integer& piles, const Span& span) {
  if (piles < 1) reject(span, "a game has at least one pile");
  if (piles > max_piles)
    throw LimitError(pointing_at(span, fmt::format("a game may have {} piles", max_piles)));
  return static_cast<int>(piles.get_si());
}

std::optional<int> piles_of_name(const std::string& name, std::span<const NamedGame> games) {
  if (const NamedGame* game = find_game(games, name))
    return game->takes_any_piles ? std::nullopt : std::optional(game->piles);
  return has(game_names({}), name) ? std::optional(1) : std::nullopt;
}

}  // namespace

bool is_exit(const Node& node, const Function* functions) {
  if (!is_call_of(node, "to") || node.children.size() != 2 ||
      node.children[1].kind != Node::Kind::call)
    return false;
  const Node& head = node.children[1].children.front();
  if (head.kind != Node::Kind::name) return head.kind != Node::Kind::number;
  return !KnownNames{function_names(), functions}.contains(head.text);
}

std::optional<Compound::Kind> compound_in(const Node& node, std::span<const NamedGame> games) {
  if (node.is_operation("+") && !is_call_of(node.children.front(), "to"))
    return Compound::Kind::disjunctive;
  const bool is_named =
      node.kind == Node::Kind::call && node.children.front().kind == Node::Kind::name;
  if (!is_named || find_game(games, node.children.front().text) != nullptr) return std::nullopt;
  return compound_named(node.children.front().text);
}

int piles_of_part(const Node& rules, std::span<const NamedGame> games, const Function* functions) {
  const Node* bare = &rules;
  while (bare->kind == Node::Kind::brackets) bare = &bare->children.front();
  return piles_in(rules, games, functions).value_or(bare->kind == Node::Kind::name ? 1 : 2);
}

std::optional<int> piles_in(const Node& rules, std::span<const NamedGame> games,
                            const Function* functions) {
  std::span<const Node> parts = rules.children;
  if (is_exit(rules, functions)) return std::nullopt;
  if (compound_in(rules, games)) {
    int piles = 0;
    for (const Node& part : parts.subspan(rules.kind == Node::Kind::call ? 1 : 0))
      piles += piles_of_part(part, games, functions);
    return checked_piles(piles, rules.span);
  }
  if (rules.kind == Node::Kind::name) return piles_of_name(rules.text, games);
  if (rules.kind == Node::Kind::call) {
    const bool is_cell =
        (is_call_of(rules, "terminal") || is_call_of(rules, "force_p")) && parts.size() > 2;
    if (is_cell || is_call_of(rules, "to") || is_call_of(rules, "ray") || is_call_of(rules, "leap"))
      return checked_piles(parts.size() - 1, rules.span);
    parts = parts.subspan(is_call_of(rules, "mirror") ? 1 : parts.size());
  } else if (rules.is_operation("then")) {
    parts = parts.subspan(1);
  } else if (rules.kind == Node::Kind::brackets || rules.is_operation("if") ||
             rules.is_operation("for")) {
    parts = parts.first(1);
  }
  for (const Node& part : parts) {
    if (const std::optional<int> piles = piles_in(part, games, functions)) return piles;
  }
  for (const Node& item : rules.children) {
    if (item.kind == Node::Kind::setting && item.text == "piles")
      return checked_piles(number_of(item.children.front()), item.span);
  }
  return std::nullopt;
}

std::shared_ptr<const Function> defined_function(Definition definition,
                                                 std::shared_ptr<const Function> earlier) {
  const Node& head = definition.head;
  const Node& name = head.kind == Node::Kind::call ? head.children.front() : head;
  if (name.kind != Node::Kind::name) reject(head.span, "a function reads let NAME(a, b) = FORMULA");
  require_new_name(name, reserved_words());
  require_new_name(name, {"to", "domain"});
  const Scope scope{.variables = argument_names(head, {}), .functions = earlier};
  std::vector<std::string> known = scope.variables;
  add_loop_names(definition.body, known);
  std::ranges::copy(function_names(), std::back_inserter(known));
  check_names(definition.body, {known, earlier.get()}, name.text);
  try {
    compile_formula(definition.body, scope);
  } catch (const InputError& error) {
    try {  // an irrational number will do too, for use within a floor
      compile_formula({Node::Kind::call,
                       "",
                       0,
                       {{Node::Kind::name, "floor"}, definition.body},
                       definition.body.span},
                      scope);
    } catch (const InputError&) {
      throw error;
    }
  }
  return std::make_shared<const Function>(
      Function{name.text, scope.variables, std::move(definition.body), std::move(earlier)});
}

NamedGame named_game(Definition definition, std::span<const NamedGame> earlier,
                     std::shared_ptr<const Function> functions) {
  std::vector<std::string> known = reserved_words();
  const bool names_piles = definition.head.kind == Node::Kind::call;
  const Node& head = names_piles ? definition.head.children.front() : definition.head;
  const bool has_parameters = head.kind == Node::Kind::brackets;
  // Parameters may be called k and l. Then neither letter stands for an amount that a move takes.
  const auto is_amount = [](const std::string& name) { return name == "k" || name == "l"; };
  if (has_parameters && !mentions(definition.body, "moves") &&
      std::ranges::any_of(std::span(head.children).subspan(1), is_amount, &Node::text))
    std::erase_if(known, is_amount);
  const auto new_name = [&](const Node& node) {
    if (node.kind != Node::Kind::name && node.kind != Node::Kind::setting) {
      reject(node.span,
             "a definition starts with NAME =, or with NAME[a=1,b](x, y) = if it names parameters "
             "and piles");
    }
    if (has(variable_names(), node.text) && has(known, node.text)) {
      reject(node.span,
             fmt::format("'{}' is taken: x and y are the piles, and k and l what moves(…) takes "
                         "from them; choose another letter, such as m",
                         node.text));
    }
    require_new_name(node, known);
    return node.text;
  };
  NamedGame game{new_name(has_parameters ? head.children.front() : head), {}, {}, {}};
  for (std::size_t i = 1; has_parameters && i < head.children.size(); ++i) {
    const Node& parameter = head.children[i];
    game.parameters.push_back(new_name(parameter));
    known.push_back(parameter.text);
    if (parameter.kind == Node::Kind::setting) {
      game.defaults[parameter.text] =
          number_of(parameter.children.front(), {.functions = functions});
    }
  }
  game.pile_names = argument_names(definition.head, game.parameters);
  game.piles = names_piles ? checked_piles(game.pile_names.size(), definition.head.span)
                           : piles_in(definition.body, earlier, functions.get()).value_or(2);
  known.insert(known.end(), {"to", "domain", "primes", "fibonacci", "remoteness", "z", "selective",
                             "conjunctive", "sequential"});
  for (int i = 1; i <= game.piles; ++i) known.push_back(fmt::format("x{}", i));
  std::ranges::copy(game.pile_names, std::back_inserter(known));
  std::ranges::copy(game_names({}), std::back_inserter(known));
  add_loop_names(definition.body, known);
  std::ranges::copy(function_names(), std::back_inserter(known));
  check_names(definition.body, {known, functions.get(), earlier}, game.name);
  game.definition = std::move(definition);
  game.functions = std::move(functions);
  return game;
}

NamedGame game_named_in_code(GameDefinition definition) {
  const Node name = parse(definition.name);
  if (name.kind != Node::Kind::name) reject(name.span, "expected a name for the game");
  require_new_name(name, reserved_words());
  NamedGame game{name.text, {}, {}, {}, definition.piles};
  game.in_code = std::make_shared<const GameDefinition>(std::move(definition));
  return game;
}

const NamedGame* find_game(std::span<const NamedGame> games, const std::string& name) {
  const auto found = std::find_if(games.rbegin(), games.rend(),
                                  [&](const NamedGame& game) { return game.name == name; });
  return found == games.rend() ? nullptr : &*found;
}

std::vector<std::string> game_names(std::span<const NamedGame> games) {
  std::vector<std::string> names{"octal", "subtraction"};
  for (const NamedGame& game : games) names.push_back(game.name);
  for (const Ruleset& game : named_one_pile_games()) names.push_back(game.name);
  return names;
}

const std::vector<Ruleset>& named_one_pile_games() {
  static const std::vector<Ruleset> games{kayles(), dawson(), grundys_game()};
  return games;
}

}  // namespace grundy
