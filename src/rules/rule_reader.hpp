// The rule language: syntax trees → meanings. rule_reader.cpp reads names, options and unions,
// rule_forms.cpp the rules themselves, rule_clauses.cpp the conditions and loops around them, and
// one_pile_reader.cpp codes and subtraction sets.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "rules/named_games.hpp"

namespace grundy {

/// What all the readers of one game share.
struct ReadingState {
  /// Definitions that use earlier ones twice can stand for a tree of exponential size.
  static constexpr std::size_t max_bytes_read = 4 * max_text_length;

  const ReadingOptions& options;
  std::size_t bytes_read = 0;
  Pile turns = 0;  ///< Of the loops that are written out.
  int depth = 0;
  Pile conditions_on_moves = 0;  ///< How many have been read.
  std::vector<std::string> warnings{};

  /// The GAME of a to(GAME(…)), which is read after the rules that lead into it.
  struct Exit {
    const Node* game;
    int piles;
    std::map<std::string, Integer> constants;
    std::shared_ptr<const Function> functions;
    std::span<const NamedGame> games;
  };
  std::vector<Exit> exits{};
};

/// Reads the body of one definition, or a spelling.
class RuleReader {
 public:
  /// The scope has the parameters and the functions. Piles without names are x, y, ….
  RuleReader(std::span<const NamedGame> games, Scope scope, int piles,
             std::vector<std::string> names, ReadingState& shared)
      : games_(games),
        scope_(std::move(scope)),
        piles_(piles),
        pile_names_(std::move(names)),
        shared_(shared) {}

  Meaning read(const Node& node);
  /// As read(), with all the games that the moves lead into.
  Meaning read_whole(const Node& node);

 private:
  using Items = std::vector<const Node*>;

  /// `BODY for k in 1..x if k != 2`, taken apart. Each clause is a node `for` or `if`. They stand
  /// as typed, except that a clause comes after the loops whose names it uses.
  struct Comprehension {
    const Node* body = nullptr;
    Items clauses{};
    Items loops{};
  };

  Meaning read_any(const Node& node);
  Meaning read_moves(const Node& node);
  Meaning read_compound(const Node& node, Compound::Kind kind);
  Meaning read_union(const Node& node);
  Meaning read_brackets(const Node& node);
  Meaning read_name(const Node& name, const Items& arguments);
  Meaning read_named(const NamedGame& game, const Node& name, const Items& settings);
  bool is_option(const Node& item, const Node& head) const;
  void add_option(Meaning& meaning, const Node& option) const;
  void join(Meaning& all, Meaning part, const Span& span) const;

  Meaning read_call(const Node& node);
  Meaning read_step(const Node& call) const;
  Targets::Exit exit_to(const Node& position) const;
  Meaning read_targets(const Node& node) const;
  Meaning read_conditional_moves(const Node& call) const;
  Meaning read_cells(const Node& call) const;
  Meaning read_mirror(const Node& call);

  Meaning read_choice(const Node& node);
  Meaning read_restriction(const Node& node);
  Meaning read_loops(const Node& node);
  Meaning unrolled(const Comprehension& rules, const Node& node);
  Meaning only_if(Meaning moves, const Formula& condition, const Node& node) const;

  Ruleset read_code(const Node& node) const;
  Ruleset read_subtraction(const Items& items);
  void add_members(const Node& item, std::vector<Pile>& set);

  Comprehension comprehension_of(const Node& node) const;
  /// Calls `visit` with the loops' names as parameters, unless a condition on these alone fails.
  void for_each_turn(std::span<const Node* const> clauses, const std::function<void()>& visit);

  Integer number(const Node& node) const;
  Pile amount(const Node& node) const;
  /// The piles are the first variables, and k and l, if wanted, the next two.
  Scope scope_of_piles(bool with_amounts) const;
  /// A meaning that is spelled as one term of a union.
  Meaning term(std::string text, TargetRules rules, bool is_by_amounts = false) const;
  Meaning no_moves(const std::string& text) const;
  void expect_piles(const Node& call, std::string_view example) const;

  std::span<const NamedGame> games_;
  std::span<const NamedGame> games_in_sight_ = games_;  // for exits
  Scope scope_;  // its bound names are the loops that are open
  int piles_;
  std::vector<std::string> pile_names_;
  ReadingState& shared_;
};

}  // namespace grundy
