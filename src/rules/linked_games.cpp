// Games whose moves lead into one another are solved as one *host* game. Its first pile is a tag,
// which says whose position the last piles are; any piles between are 0. A game that leads into no
// other is a *guest*: the host has no moves for it, and takes its values from its own sources.
#include "rules/linked_games.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "grundy/error.hpp"
#include "rules/catalogue.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

// The games by their tags. In their rules, the exits are tags too.
class LinkedGames {
 public:
  LinkedGames(const Meaning& first, Classics classics) : classics_(classics) {
    std::map<std::string, int> tags;
    std::vector<Targets::Exit> exits;  // as they were numbered by the reader
    const auto add = [&](Meaning one) {
      if (one.has_exits()) one.rules = without_repeats(with_amounts_written_out(*one.rules));
      const auto guest =
          one.has_exits() ? std::nullopt : std::optional(game_of_part(one, classics));
      const std::string key = guest ? (*guest)->identity : unordered_key(*one.rules);
      const auto [entry, is_new] = tags.try_emplace(key, static_cast<int>(tags.size()));
      if (is_new) {
        one.exits.clear();
        one.play = {};
        for (const char* const option : {"misere", "pass", "remoteness"})
          one.spelling.options.erase(option);
        games_.push_back(std::move(one));
        widest_ = std::max(widest_, games_.back().piles());
      }
      return Targets::Exit{entry->second, guest && guest->symmetric()};
    };
    add(first);
    std::ranges::transform(first.exits, std::back_inserter(exits), add);
    for (Meaning& one : games_) {
      for (std::size_t i = 0; one.has_exits() && i < one.rules->moves.size(); ++i) {
        for (auto& [part, exit] : one.rules->moves[i].exits) exit = exits[exit.game];
      }
    }
    if (widest_ >= max_piles)
      throw LimitError(fmt::format("games that lead into others may have {} piles", max_piles - 1));
  }

  Classics classics() const { return classics_; }
  const Meaning& operator[](std::size_t tag) const { return games_[tag]; }
  int size() const { return static_cast<int>(games_.size()); }

  // In this host the tags 0 and `first` have changed places.
  TargetRules host_rules(int first) const {
    TargetRules host{.piles = 1 + widest_};
    const auto tag_of = [=](int tag) { return tag == first ? 0 : tag == 0 ? first : tag; };
    for (int tag = 0; tag < size(); ++tag) {
      if (!games_[tag].has_exits()) continue;
      const TargetRules& rules = *games_[tag].rules;
      const Formula is_its =
          formula_of(Formula::Op::equal, {variable_formula(0), constant_formula(tag_of(tag))});
      const auto place = [&](int variable) { return variable + host.piles - rules.piles; };
      const auto add_cells = [&](std::vector<Formula>& list, const Formula& cells) {
        const auto placed = [&](int pile) { return variable_formula(place(pile)); };
        list.push_back(both(is_its, substituted(cells, placed)));
      };
      for (const Formula& cells : rules.terminal) add_cells(host.terminal, cells);
      for (const Formula& cells : rules.forced_p) add_cells(host.forced_p, cells);
      for (const Targets& own : rules.moves) {
        Targets moves = renumbered(own, place);
        for (std::size_t i = 0; i < moves.parts.size(); ++i) {
          std::vector<Formula>& part = moves.parts[i];
          const int target = own.exits.contains(i) ? own.exits.at(i).game : tag;
          moves.condition = both(is_position(target, part), moves.condition);
          part.insert(part.begin(), host.piles - part.size(), constant_formula(0));
          part.front() = constant_formula(tag_of(target));
        }
        moves.exits.clear();
        moves.only_takes = false;
        host.moves.push_back(guarded(std::move(moves), is_its));
      }
    }
    std::vector<Formula> piles;
    for (int i = host.piles - games_[first].piles(); i < host.piles; ++i)
      piles.push_back(variable_formula(i));
    if (const Formula is_in = is_position(first, piles); !is_in.is_constant(1))
      host.domain = {formula_of(
          Formula::Op::any,
          {formula_of(Formula::Op::unequal, {variable_formula(0), constant_formula(0)}), is_in})};
    return host;
  }

  Piles host_piles(Pile tag, Piles piles) const {
    piles.insert(piles.begin(), 1 + widest_ - piles.size(), 0);
    piles.front() = tag;
    return piles;
  }

 private:
  Formula is_position(int tag, const std::vector<Formula>& piles) const {
    const Meaning& game = games_[tag];
    return game.rules ? position_formula(*game.rules, piles) : truth_formula(true);
  }

  Classics classics_;
  std::vector<Meaning> games_;
  int widest_ = 1;
};

// What all the games of one set share.
struct Links {
  LinkedGames games;
  Ruleset host = target_game(games.host_rules(0));
  bool splits = host.splits;
  std::string definitions{};  // of the games g0, g1, …, each followed by a semicolon
};

Ruleset linked_member(const std::shared_ptr<const Links>& links, int own);

Game game_with_tag(const std::shared_ptr<const Links>& links, int tag, const Game& played) {
  Meaning meaning = links->games[tag];
  if (meaning.has_exits()) meaning.built = linked_member(links, tag);
  return game_of_part(played_as(played, std::move(meaning)), links->games.classics());
}

Game host_for(const std::shared_ptr<const Links>& links, int own, const Game& played) {
  Ruleset host = target_game(links->games.host_rules(own));
  GeneralMoves moves = *host.general;
  for (int tag = 0; tag < links->games.size(); ++tag) {
    moves.hosted.push_back(game_with_tag(links,
                                         tag == own ? 0
                                         : tag == 0 ? own
                                                    : tag,
                                         played->remoteness_of.value_or(played)));
  }
  host.general = std::make_shared<const GeneralMoves>(std::move(moves));
  host.symmetric = false;
  Ruleset named = *game_of(played_as(played, {.built = std::move(host)}), {});
  named.name = played.name();
  return make_game(std::move(named));
}

Ruleset linked_member(const std::shared_ptr<const Links>& links, int own) {
  const auto rules = std::shared_ptr<const TargetRules>(links, &*links->games[own].rules);
  GeneralMoves moves{
      .host = [links, own](const Game& played) { return host_for(links, own, played); }};
  moves.successors = [links, own](const Game& played, const Piles& piles) {
    std::map<Pile, Game> games{{own, played}};
    std::vector<std::vector<Position>> sums;
    for (const Option& option : links->host.general->options(links->games.host_piles(own, piles))) {
      std::vector<Position>& sum = sums.emplace_back();
      for (const PileSpan part : option) {
        const auto tag = static_cast<int>(part.front());
        if (!games.contains(tag)) games.emplace(tag, game_with_tag(links, tag, played));
        sum.push_back(position_at(games.at(tag), part.last(games.at(tag).piles())));
      }
    }
    return sums;
  };
  moves.linked_rules = rules;
  set_cells(moves, rules);
  const std::string definition = fmt::format("linked{{{}g{}}}", links->definitions, own);
  return {.definition = definition,
          .identity = definition,
          .piles = rules->piles,
          .least_pile = rules->least_pile,
          .symmetric = is_symmetric(*rules),
          .splits = links->splits,
          .general = std::make_shared<const GeneralMoves>(std::move(moves))};
}

}  // namespace

Ruleset linked_game(const Meaning& meaning, Classics classics) {
  const auto links = std::make_shared<Links>(Links{LinkedGames(meaning, classics)});
  for (int tag = 0; tag < links->games.size(); ++tag) {
    const Meaning& one = links->games[tag];
    const auto guest = one.has_exits() ? std::nullopt : std::optional(game_of_part(one, classics));
    links->splits = links->splits || (guest && (*guest)->splits);
    links->definitions +=
        fmt::format("g{}({}) = {};", tag, fmt::join(pile_names(one.piles()), ", "),
                    guest ? readable_definition(*guest) : to_text(*one.rules));
  }
  if (meaning.play.pass && links->splits)
    throw InputError(
        "a move may split a position, and with [pass] the values of the parts do not xor");
  return linked_member(links, 0);
}

}  // namespace grundy
