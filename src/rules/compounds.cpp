#include "rules/compounds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/run.hpp"
#include "rules/catalogue.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

using enum Compound::Kind;
using Sums = std::vector<std::vector<Position>>;

// The sets of parts that may move together. Of a sequential compound only the first that can.
std::vector<std::vector<bool>> movers_of(Compound::Kind kind, std::size_t parts) {
  constexpr std::size_t most_selected = 16;
  std::vector<std::vector<bool>> all;
  if (kind == conjunctive) return {std::vector(parts, true)};
  if (kind == selective && parts > most_selected)
    throw LimitError(fmt::format("a selective compound may have {} parts", most_selected));
  for (std::size_t i = 0; i < (kind == selective ? (1U << parts) - 1 : parts); ++i) {
    std::vector<bool>& moves = all.emplace_back(parts);
    for (std::size_t part = 0; part < parts; ++part)
      moves[part] = kind == selective ? ((i + 1) >> part & 1) != 0 : part == i;
  }
  return all;
}

// Calls `visit` with each way to choose one of so many moves in each part that moves, and -1 in the
// others.
void for_each_choice(const std::vector<bool>& movers, const Piles& counts,
                     const std::function<void(const Piles&)>& visit) {
  Box choices;
  for (std::size_t part = 0; part < counts.size(); ++part)
    choices.sides.push_back(movers[part] ? Range{0, counts[part] - 1} : Range{-1, -1});
  if (is_empty(choices)) return;
  Piles choice = first_piles(choices);
  do {
    visit(choice);
  } while (next_cell(choice, choices));
}

// That the family has a move, in a game of so many piles.
Formula has_move(const Targets& moves, const TargetRules& rules) {
  Formula found = moves.condition;
  for (const Formula& pile : moves.parts.front())
    found = both(formula_of(Formula::Op::at_least, {pile, constant_formula(0)}), found);
  found = both(position_formula(rules, moves.parts.front()), found);
  for (auto i = static_cast<int>(moves.loops.size()); i-- > 0;) {
    const auto& [guard, first, last] = moves.loops[i];
    found = both(guard, over_range(Formula::Op::exists, rules.piles + i, first, last, found));
  }
  return found;
}

// The product of the parts' rules.
class RuleProduct {
 public:
  RuleProduct(const Compound& compound, int piles) : kind_(compound.kind), all_{.piles = piles} {
    for (int first = 0; const Game& game : compound.parts) {
      const std::shared_ptr<const TargetRules> rules = target_rules_of(game);
      if (!rules) return;
      Factor& part = parts_.emplace_back(Factor{*rules, {}});
      for (int i = 0; i < game.piles(); ++i) part.piles.push_back(variable_formula(first++));
      if (const Formula is_in = position_formula(*rules, part.piles); !is_in.is_constant(1))
        all_.domain.push_back(is_in);
    }
    Piles counts(parts_.size());
    std::ranges::transform(parts_, counts.begin(),
                           [](const Factor& one) { return std::ssize(one.rules.moves); });
    double families = 1;
    for (const Pile count : counts) families *= real(count + 1);
    if ((kind_ == selective || kind_ == conjunctive) && families > max_rules) return;
    for (const std::vector<bool>& movers : movers_of(kind_, parts_.size()))
      for_each_choice(movers, counts, [&](const Piles& choice) { add_family(choice); });
    is_made_ = all_.size() <= max_rules;
  }

  std::optional<TargetRules> rules() const { return is_made_ ? std::optional(all_) : std::nullopt; }

 private:
  struct Factor {
    TargetRules rules;
    std::vector<Formula> piles;  // in the product

    Formula placed(const Formula& formula) const {
      return substituted(formula, [&](int pile) { return piles.at(pile); });
    }
    Formula goes_on() const {
      Formula open = truth_formula(true);
      for (const Formula& cells : rules.terminal)
        open = both(open, formula_of(Formula::Op::opposite, {cells}));
      return placed(open);
    }
    Formula is_over() const {
      std::vector any{truth_formula(false), truth_formula(false)};
      for (const Targets& moves : rules.moves) any.push_back(placed(has_move(moves, rules)));
      return formula_of(Formula::Op::opposite,
                        {both(goes_on(), formula_of(Formula::Op::any, any))});
    }
  };

  void add_family(const Piles& choice) {
    Targets all{.parts = {{}}, .only_takes = true};
    Formula guard = truth_formula(true);
    bool has_moved = false;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const Factor& part = parts_[i];
      if (choice[i] < 0) {
        std::ranges::copy(part.piles, std::back_inserter(all.parts.front()));
        if (kind_ == sequential && !has_moved) guard = both(guard, part.is_over());
        continue;
      }
      const int first_loop = all_.piles + static_cast<int>(all.loops.size());
      const Targets moves = renumbered(part.rules.moves[choice[i]], [&](int variable) {
        return variable < part.rules.piles ? part.piles[variable].index
                                           : first_loop + variable - part.rules.piles;
      });
      std::ranges::copy(moves.parts.front(), std::back_inserter(all.parts.front()));
      std::ranges::copy(moves.loops, std::back_inserter(all.loops));
      all.condition = both(all.condition, moves.condition);
      all.only_takes = all.only_takes && moves.only_takes;
      guard = both(guard, part.goes_on());
      has_moved = true;
    }
    all_.moves.push_back(guarded(std::move(all), guard));
  }

  Compound::Kind kind_;
  std::vector<Factor> parts_;
  TargetRules all_;
  bool is_made_ = false;
};

// Calls `visit` with what each move leaves of every part.
void for_each_option(const Compound& compound, const Piles& piles,
                     const std::function<void(const Sums&)>& visit) {
  const std::vector<Position> parts = compound.split({piles.begin(), piles.end()});
  std::vector<Sums> options(parts.size());
  Piles counts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool waits =
        compound.kind == sequential && std::ranges::count(counts, 0) < std::ssize(counts);
    for (const Successor& one :
         waits ? std::set<Successor>() : successors_of(parts[i].game, *small_piles(parts[i])))
      options[i].push_back(positions_of(parts[i].game, one));
    counts.push_back(std::ssize(options[i]));
  }
  Sums left(parts.size());
  for (const std::vector<bool>& movers : movers_of(compound.kind, parts.size())) {
    for_each_choice(movers, counts, [&](const Piles& choice) {
      CurrentRun::check_interrupt();
      for (std::size_t i = 0; i < parts.size(); ++i)
        left[i] = choice[i] < 0 ? std::vector{parts[i]} : options[i][choice[i]];
      visit(left);
    });
  }
}

// Makes the positions of a compound from what is left of its parts. It keeps the games that it has
// made, since many options have the same.
class Rebuilder {
 public:
  explicit Rebuilder(Game game) : game_(std::move(game)) {
    made_.emplace(game_->compound->text, game_);
  }

  Position operator()(const Sums& sums) {
    std::vector<Position> parts;
    for (const std::vector<Position>& sum : sums) {
      if (game_->compound->kind != disjunctive) {
        parts.push_back(as_one(sum));
      } else {
        parts.insert(parts.end(), sum.begin(), sum.end());
      }
    }
    return joined(game_->compound->kind, parts, true);
  }

 private:
  // The parts of a sum are put in order, so that a search meets each sum once.
  Position as_one(std::vector<Position> sum) {
    if (sum.empty()) return {heap_of_nim(false), {0}};
    return sum.size() == 1 ? sum.front() : joined(disjunctive, std::move(sum), false);
  }

  Position joined(Compound::Kind kind, std::vector<Position> parts, bool is_whole) {
    const auto key = [](const Position& part) { return std::tie(part.game.name(), part.piles); };
    if (kind == disjunctive && !is_whole) std::ranges::sort(parts, {}, key);
    Compound compound{kind};
    std::vector<std::string> names;
    LargePiles piles;
    for (const Position& part : parts) {
      compound.parts.push_back(part.game);
      names.push_back(name_as_part(part.game));
      piles.insert(piles.end(), part.piles.begin(), part.piles.end());
    }
    const std::string text = compound_text(kind, names) + (is_whole ? "" : " within");
    if (!made_.contains(text)) {
      Meaning meaning = compound_meaning(std::move(compound));
      made_.emplace(text, game_of(is_whole ? played_as(game_, std::move(meaning)) : meaning, {}));
    }
    return {made_.at(text), piles};
  }

  Game game_;
  std::map<std::string, Game> made_;
};

bool keeps_its_piles(const Game& game) {
  return !game->splits && !game->after_pass && !game->leaves_itself();
}

GeneralMoves moves_of(const std::shared_ptr<const Compound>& compound) {
  GeneralMoves moves;
  moves.domain = [compound](PileSpan piles) {
    return std::ranges::all_of(
        compound->split({piles.begin(), piles.end()}),
        [](const Position& part) { return part.game->contains(*small_piles(part)); });
  };
  moves.is_known_to_end = std::ranges::all_of(compound->parts, [](const Game& part) {
    return !part->general || part->general->is_known_to_end;
  });
  if (std::ranges::all_of(compound->parts, keeps_its_piles)) {
    moves.options = [compound](const Piles& piles) {
      std::vector<Option> options;
      for_each_option(*compound, piles, [&](const Sums& left) {
        Piles& all = options.emplace_back(1).front();
        for (const std::vector<Position>& sum : left)
          std::ranges::copy(*small_piles(sum.front()), std::back_inserter(all));
      });
      return options;
    };
    return moves;
  }
  moves.successors = [compound](const Game& played, const Piles& piles) {
    Rebuilder rebuilt(played);
    Sums options;
    for_each_option(*compound, piles,
                    [&](const Sums& left) { options.push_back({rebuilt(left)}); });
    return options;
  };
  return moves;
}

}  // namespace

std::string name_as_part(const Game& game) {
  std::string name = bracketed_name(game.name());
  static const std::string of_two_piles = Catalogue().game("nim")->identity;
  if ((name != "nim" && !name.starts_with("nim[")) || !game->identity.starts_with(of_two_piles))
    return name;
  return name.ends_with(']') ? name.insert(name.size() - 1, ",piles=2") : name + "[piles=2]";
}

Meaning compound_meaning(Compound compound) {
  int piles = 0;
  std::vector<std::string> names, definitions, identities;
  for (const Game& part : compound.parts) {
    if (part->misere || part->block > 0 || part->remoteness_of || part->has_forced_cells()) {
      throw InputError(
          fmt::format("{} cannot be a part, since only the last move of the whole "
                      "decides; write (…)[misere] for misère play",
                      part.name()));
    }
    piles += part.piles();
    names.push_back(name_as_part(part));
    definitions.push_back(bracketed_name(readable_definition(part)));
    identities.push_back('{' + part->identity + '}');
  }
  const bool is_fixed = std::ranges::all_of(compound.parts, keeps_its_piles);
  if (piles > max_piles && is_fixed)
    throw LimitError(fmt::format("a game may have {} piles", max_piles));
  compound.text = compound_text(compound.kind, names);
  const auto shared = std::make_shared<const Compound>(std::move(compound));
  Meaning meaning{.rules = is_fixed ? RuleProduct(*shared, piles).rules() : std::nullopt};
  auto& words = shared->kind == disjunctive ? meaning.spelling.terms : meaning.spelling.names;
  words = {shared->text};
  meaning.built = meaning.rules
                      ? game_of_rules(meaning)
                      : Ruleset{.definition = std::ranges::count(definitions, "") > 0
                                                  ? ""
                                                  : compound_text(shared->kind, definitions),
                                .identity = compound_text(shared->kind, identities),
                                .piles = piles,
                                .general = std::make_shared<const GeneralMoves>(moves_of(shared))};
  meaning.built->compound = shared;
  return meaning;
}

Position with_parts(const Game& game, const Sums& sums) { return Rebuilder(game)(sums); }

}  // namespace grundy
