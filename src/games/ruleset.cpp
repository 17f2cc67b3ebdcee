#include "games/ruleset.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "core/integer.hpp"
#include "core/wording.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

constexpr std::array<std::string_view, 4> compound_words{"", "selective", "conjunctive",
                                                         "sequential"};

}  // namespace

std::optional<Compound::Kind> compound_named(std::string_view word) {
  const auto* const found = std::find(compound_words.begin() + 1, compound_words.end(), word);
  if (found == compound_words.end()) return std::nullopt;
  return static_cast<Compound::Kind>(found - compound_words.begin());
}

std::string compound_text(Compound::Kind kind, const std::vector<std::string>& parts) {
  if (kind == Compound::Kind::disjunctive) return fmt::format("{}", fmt::join(parts, " + "));
  return fmt::format("{}({})", compound_words[static_cast<std::size_t>(kind)],
                     fmt::join(parts, ", "));
}

std::vector<Position> Compound::split(const LargePiles& piles) const {
  std::vector<Position> positions;
  for (auto next = piles.begin(); const Game& part : parts) {
    positions.push_back({part, {next, next + part.piles()}});
    next += part.piles();
  }
  return positions;
}

Value Ruleset::terminal_value(PileSpan position) const {
  if (!general) return terminal_value(cell_of(position));
  return misere && !(general->forced_p && general->forced_p(position)) ? 1 : 0;
}

std::optional<Piles> small_piles(const Position& position) {
  Piles piles;
  for (const Integer& pile : position.piles) {
    const std::optional<Pile> small = to_pile(pile);
    if (!small) return std::nullopt;
    piles.push_back(*small);
  }
  return piles;
}

Position position_at(const Game& game, PileSpan piles) {
  if (game->general && !game->general->hosted.empty()) {
    const Game& own = game->general->hosted[piles.front()];
    return position_at(game->after_pass ? own : without_pass(own), piles.last(own.piles()));
  }
  return {game, {piles.begin(), piles.end()}};
}

std::optional<Cell> cell_of(const Position& position) {
  const auto x = to_pile(position.piles.front());
  const auto y = position.piles.size() == 1 ? 0 : to_pile(position.piles[1]);
  if (!x || !y) return std::nullopt;
  return Cell{*x, *y};
}

Position position_at(const Game& game, Cell cell) {
  if (game.piles() == 1) return {game, {cell.x}};
  return {game, {cell.x, cell.y}};
}

Position position_at(const Game& game, const Component& component) {
  return position_at(component.passed ? *game->after_pass : game, component.cell);
}

std::string bracketed_name(const std::string& name) {
  int depth = 0;
  const bool is_loose = std::ranges::any_of(name, [&](char c) {
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    return c == ' ' && depth == 0;
  });
  return is_loose ? '(' + name + ')' : name;
}

std::string short_name(const Game& game) {
  constexpr std::size_t longest_in_full = 100;
  const std::string& name = game.name();
  if (name.size() <= longest_in_full || !name.starts_with("subtraction[") ||
      name.find(" for ") != std::string::npos)
    return name;
  std::string text = name.substr(0, name.find('[') + 1);
  const char* rest = name.data() + text.size() - 1;
  for (Pile first = 0, last = -1, next = 0;;) {
    const auto [after, error] = std::from_chars(rest + 1, name.data() + name.size(), next);
    const bool has_next = error == std::errc();
    if (last > 0 && (!has_next || next != last + 1)) {
      text += (text.ends_with('[') ? "" : ",") + describe(Range{first, last});
    }
    if (!has_next) return text + rest;
    if (next != last + 1) first = next;
    last = next;
    rest = after;
  }
}

std::string piles_text(const LargePiles& piles) {
  std::string text;
  for (const Integer& pile : piles) text += (text.empty() ? '(' : ',') + abbreviated(pile);
  return text + ')';
}

std::string named_piles(const LargePiles& piles) {
  std::vector<std::string> names = pile_names(static_cast<int>(piles.size()));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] += " = " + piles[i].get_str();
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string short_text(const Position& position) {
  if (position.game->compound) return to_string(position);
  if (position.game.piles() == 1)
    return bracketed_name(short_name(position.game)) + piles_text(position.piles);
  const std::string whole = to_string(position);
  return whole.substr(0, whole.rfind('(')) + piles_text(position.piles);
}

std::string sum_text(const std::vector<Position>& sum) {
  std::string text;
  for (const Position& part : sum) text += (text.empty() ? "" : " + ") + to_string(part);
  return text;
}

bool is_misere_sum(const std::vector<Position>& sum) {
  return std::ranges::any_of(sum, [&](const Position& part) {
    return part.game->misere && (sum.size() > 1 || part.game->splits);
  });
}

std::vector<std::vector<Position>> positions_of(const Game& game,
                                                const std::set<std::vector<Component>>& options) {
  std::vector<std::vector<Position>> sums;
  for (const std::vector<Component>& option : options) {
    std::vector<Position>& sum = sums.emplace_back();
    for (const Component& part : option) sum.push_back(position_at(game, part));
  }
  return sums;
}

std::strong_ordering Successor::operator<=>(const Successor& other) const {
  if (const auto order = std::tie(parts, passed) <=> std::tie(other.parts, other.passed);
      order != 0)
    return order;
  return std::lexicographical_compare_three_way(
      games.begin(), games.end(), other.games.begin(), other.games.end(),
      [](const Game& a, const Game& b) { return a.name() <=> b.name(); });
}

Successor successor_of(std::vector<Position> sum) {
  std::ranges::sort(sum, {},
                    [](const Position& part) { return std::tie(part.piles, part.game.name()); });
  Successor successor;
  for (const Position& part : sum) {
    successor.parts.push_back(small_piles(part).value());
    successor.games.push_back(part.game);
  }
  return successor;
}

std::set<Successor> successors_of(const Game& game, const Piles& piles) {
  std::set<Successor> successors;
  std::vector<Option> all;
  if (game->leaves_itself()) {
    for (std::vector<Position>& sum : game->general->successors(game, piles))
      successors.insert(successor_of(std::move(sum)));
  } else if (game->general) {
    all = game->general->options(piles);
  } else {
    Options options;
    without_pass(game)->options(cell_of(piles), options);
    all.resize(options.size());
    for (std::size_t i = 0; i < options.size(); ++i) {
      for (const auto& [cell, passed] : options[i])
        all[i].push_back(game.piles() == 1 ? Piles{cell.x} : Piles{cell.x, cell.y});
    }
  }
  for (Option& option : all) {
    std::ranges::sort(option);
    successors.insert({std::move(option)});
  }
  if (game->after_pass && !successors.empty()) successors.insert({{piles}, true});
  return successors;
}

std::vector<Position> positions_of(const Game& game, const Successor& successor) {
  std::vector<Position> sum;
  sum.reserve(successor.parts.size());
  for (const Piles& part : successor.parts)
    sum.push_back(position_at(successor.game_of(sum.size(), game), part));
  return sum;
}

void require_moves(const Game& game) {
  if (game->is_formula())
    throw InputError(game.name() + " is a formula, and no game that can be played");
}

void require_xor(const Game& game) {
  if (!game->is_misere_and_splits()) return;
  throw InputError(
      fmt::format("a move of {} may split a position, and misère values do not xor, so it has no "
                  "table to store or verify; 'quotient' solves such a game of one pile",
                  game.name()));
}

Ruleset as_general(Ruleset game) {
  game.move_rules = nullptr;
  if (game.general) return game;
  GeneralMoves moves =
      game.moves_by_targets ? *game.moves_by_targets() : GeneralMoves{.is_known_to_end = true};
  moves.options = [plain = game.after_pass.value_or(make_game(game))](const Piles& piles) {
    std::vector<Option> all;
    for (const Successor& successor : successors_of(plain, piles)) all.push_back(successor.parts);
    return all;
  };
  game.general = std::make_shared<const GeneralMoves>(std::move(moves));
  if (game.after_pass) game.after_pass = make_game(as_general(**game.after_pass));
  game.options = nullptr;
  game.forced_p = nullptr;
  game.structure = {};
  game.theorems = {};
  game.explain = nullptr;
  return game;
}

std::string piles_in_words(int piles) {
  return piles == 1   ? "one pile"
         : piles == 2 ? "two piles"
         : piles == 3 ? "three piles"
                      : counted(piles, "pile");
}

Labels labels_of(const Game& game) {
  Labels labels = game->remoteness_of  ? Labels{.value = "R", .values = "Remoteness"}
                  : game->is_formula() ? Labels{.value = "F", .values = "Values"}
                                       : Labels{};
  labels.game = game->remoteness_of.value_or(game).name();
  if (!game->is_slice()) return labels;
  if (game->remoteness_of) labels.game += game.name().substr(game->as_slice()->whole.name().size());
  const std::vector<std::string> names = pile_names(game->as_slice()->whole.piles());
  std::vector<std::string> free;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!game->as_slice()->piles[i]) free.push_back(names[i]);
  }
  labels.x = free.front();
  labels.y = free.back();
  return labels;
}

}  // namespace grundy
