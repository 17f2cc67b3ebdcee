// Formulas and rules → predicates with the same meaning. Every proof by automata trusts this.
#pragma once

#include <functional>

#include "core/numeration.hpp"
#include "core/predicate.hpp"
#include "grundy/error.hpp"
#include "rules/target_rules.hpp"

namespace grundy {

/// What is asked cannot be stated with automata, however much work is allowed.
class Unprovable : public LimitError {
 public:
  using LimitError::LimitError;
};

/// The variable i of a formula is the variable i of its predicate. Each method throws Unprovable.
class Translator {
 public:
  /// That the game of a call has these piles as a position; or, with a value, as one of that value.
  using GameSets = std::function<Predicate(const Formula& call, const std::vector<Term>& piles,
                                           const std::optional<Term>& value)>;

  /// The numeration says which root may stand in a floor, and whether xor and valuations may be
  /// used. Only a statement, which has `games`, may use valuations.
  explicit Translator(const Numeration& numeration, GameSets games = {})
      : numeration_(numeration), games_(std::move(games)) {}

  Predicate condition(const Formula& formula);
  Predicate equals(const Formula& number, const Term& term);
  /// That the evaluation of a formula asks for no piles that are no position, and for no
  /// valuation of 0.
  Predicate asks_only_positions(const Formula& formula);

  Predicate any_of(const std::vector<Formula>& conditions);
  Predicate is_position(const TargetRules& rules, const Variables& piles);
  /// That a family of moves leads from the piles to the targets, whether or not they are positions.
  /// The targets are the piles of one part after another.
  Predicate leads(const TargetRules& rules, const Targets& moves, const Variables& targets);

 private:
  /// What is to hold of a number.
  using Then = std::function<Predicate(const Term&)>;
  using ThenAll = std::function<Predicate(const std::vector<Term>&)>;

  Predicate with_number(const Formula& number, const Then& then);
  Predicate with_numbers(std::span<const Formula> numbers, const ThenAll& then,
                         const std::vector<Term>& earlier = {});
  Predicate with_result(const Formula& number, const Term& first, std::size_t next,
                        const Then& then);
  Predicate with_operation(const Formula& number, const Term& a, const Term& b, const Then& then);
  Predicate with_floor(const Formula& number, const Term& n, const Then& then);
  Predicate with_bits(Formula::Op op, const Term& a, const Term& b, const Then& then);
  Predicate with_power(const Formula& exponent, const Then& then);
  Predicate with_lowest_power(const Term& n, const Then& then);
  Predicate at_some_turn(const Formula& loop, const Formula& last,
                         const std::function<Predicate(const Formula& turn)>& holds);
  Predicate leads_linearly(const TargetRules& rules, const Targets& moves,
                           const Variables& targets);
  Predicate comparison(const Formula& formula);
  Predicate value_comparison(const Formula& formula, std::size_t side_of_call);

  const Numeration& numeration_;
  GameSets games_;
  std::size_t cases_ = 0;
};

/// The numeration that the floors, xors or valuations of a formula need, if it has any.
std::optional<Numeration> numeration_for(const Formula& formula);

}  // namespace grundy
