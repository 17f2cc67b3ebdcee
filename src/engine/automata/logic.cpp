// A statement with k free variables becomes an automaton that reads k numbers at once, from their
// most significant digits on.
//
// - "And" and "or" are products. "Not" is the product with the automaton of all greedy digits.
// - "There is" drops the variable's digits, and follows sets of states. The variable may be longer
//   than the others, so it starts from every state that their leading zeros can lead to.
// - A statement holds for all numbers if the automaton of its negation has only the dead state.
//
// Lists of states are compared in full, and never by a hash alone.
#include "engine/automata/logic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "engine/automata/arithmetic.hpp"
#include "engine/automata/exploration.hpp"

namespace grundy {
namespace {

SharedAutomaton shared(Automaton automaton) {
  return std::make_shared<const Automaton>(std::move(automaton));
}

bool is_among(const Variables& variables, int variable) {
  return std::ranges::find(variables, variable) != variables.end();
}

// The tracks of those wanted variables that are there, in the order in which they are wanted.
std::vector<int> tracks_of(const Variables& wanted, const Variables& there) {
  std::vector<int> tracks;
  for (const int variable : wanted) {
    const auto found = std::ranges::find(there, variable);
    if (found != there.end()) tracks.push_back(static_cast<int>(found - there.begin()));
  }
  return tracks;
}

// Skips leading zeros, and then runs the automaton. The key {dead} stands for "only zeros so far".
Automaton ignoring_leading_zeros(const Automaton& automaton, Meter& meter) {
  Exploration states(automaton.tracks, automaton.bits, meter);
  return states.from(std::array{Automaton::dead}, [&](StateKey key) {
    const bool is_leading = key[0] == Automaton::dead;
    const Automaton::State state = is_leading ? automaton.start : key[0];
    if (is_leading) states.add_edge(0, key);
    for (const auto [letter, to] : automaton.edges_of(state)) {
      if (!is_leading || letter != 0) states.add_edge(letter, std::array{to});
    }
    return automaton.accepts[state] != 0;
  });
}

}  // namespace

SharedAutomaton Logic::give(const std::string& name, const Automaton& automaton,
                            std::string words) {
  if (automaton.bits != numeration_.bits_per_digit())
    throw std::logic_error("an automaton is of another numeration");
  const Variables tracks = variables_for(Role::pile, automaton.tracks);
  const Relation given{tracks, shared(ignoring_leading_zeros(automaton, meter_))};
  const SharedAutomaton set = joined(given, everything(tracks), Connective::both).automaton;
  record({.name = name, .words = std::move(words), .given = set});
  return sets_[name] = set;
}

SharedAutomaton Logic::define(const std::string& name, const Variables& variables,
                              const Predicate& predicate, std::string words) {
  const SharedAutomaton set = automaton_of(variables, predicate);
  record({name, std::move(words), variables, predicate});
  return sets_[name] = set;
}

bool Logic::claim(const Predicate& predicate, std::string words) {
  const bool holds = relation_of(!predicate).automaton->states() == 0;
  record({.words = std::move(words), .predicate = predicate});
  return holds;
}

SharedAutomaton Logic::automaton_of(const Variables& variables, const Predicate& predicate) {
  const Relation relation = widened(relation_of(predicate), variables);
  if (relation.variables == variables) return relation.automaton;
  if (relation.variables.size() != variables.size())
    throw std::logic_error("a predicate has a variable that nothing binds");
  return shared(
      minimised(rearranged(*relation.automaton, tracks_of(variables, relation.variables)), meter_));
}

Certificate Logic::certificate() {
  const Variables xyz = variables_for(Role::pile, 3);
  const std::vector<Term> terms = as_terms(xyz);
  return {numeration_, steps_.value(), *everything({0}).automaton,
          *automaton_of(xyz, terms[0] + terms[1] == terms[2])};
}

void Logic::record(ProofStep step) {
  if (steps_) steps_->push_back(std::move(step));
}

Logic::Relation Logic::relation_of(const Predicate& predicate) {
  using enum Predicate::Kind;
  const std::vector<Predicate>& operands = predicate.operands;
  switch (predicate.kind) {
    case zero:
    case at_most_zero:
      return comparison(predicate.term, predicate.kind == zero);
    case call:
      if (named(predicate.name)->tracks != std::ssize(predicate.variables))
        throw std::logic_error("a call of " + predicate.name + " has other tracks than its set");
      return {predicate.variables, named(predicate.name)};
    case all:
      return conjunction(operands, {});
    case opposite:
      return conjunction({&predicate, 1}, {});
    case differ:
      return joined(relation_of(operands[0]), relation_of(operands[1]), Connective::just_one);
    case exists:
      return conjunction(operands[0].kind == all ? operands[0].operands : operands,
                         predicate.variables);
    default:
      Relation whole{{}, shared({0, numeration_.bits_per_digit()})};
      for (const Predicate& part : operands)
        whole = &part == operands.data() ? relation_of(part)
                                         : joined(whole, relation_of(part), Connective::either);
      return whole;
  }
}

// A relation takes states in proportion to its constant. So a large constant becomes a variable on
// a track of its own, which takes only a state for each digit.
Logic::Relation Logic::comparison(const Term& term, bool is_equation) {
  constexpr int largest_bound = 1 << 8, largest_factor = 1 << 16;
  if (abs(term.constant) > largest_bound) {
    const int size = fresh_variable();
    const Term same = term - term.constant + sgn(term.constant) * Term::variable(size);
    const Relation fixed{{size}, shared(one_number(numeration_, abs(term.constant), meter_))};
    return without(joined(fixed, comparison(same, is_equation), Connective::both), {size});
  }
  Variables variables;
  std::vector<std::int32_t> factors;
  for (const auto& [variable, factor] : term.coefficients) {
    if (abs(factor) > largest_factor)
      throw LimitError(fmt::format("a factor in a linear relation is at most {}", largest_factor));
    variables.push_back(variable);
    factors.push_back(static_cast<std::int32_t>(factor.get_si()));
  }
  const auto bound = static_cast<std::int32_t>(-term.constant.get_si());
  return {variables, shared(linear_relation(numeration_, *everything(variables).automaton, factors,
                                            is_equation, bound, meter_))};
}

// Joins the parts from left to right. A bound variable is dropped once no later part speaks of it.
Logic::Relation Logic::conjunction(std::span<const Predicate> parts, const Variables& bound) {
  Relation whole = everything({});
  for (std::size_t i = 0; i < parts.size() && whole.automaton->states() > 0; ++i) {
    if (parts[i].kind == Predicate::Kind::opposite) {
      whole = joined(whole, relation_of(parts[i].operands.front()), Connective::only_first);
    } else {
      whole =
          i == 0 ? relation_of(parts[i]) : joined(whole, relation_of(parts[i]), Connective::both);
    }
    Variables done = bound;
    for (const Predicate& later : parts.subspan(i + 1)) {
      for (const int variable : free_variables(later)) std::erase(done, variable);
    }
    whole = without(whole, done);
  }
  return without(whole, bound);
}

Logic::Relation Logic::joined(Relation a, Relation b, Connective connective) {
  if (connective != Connective::both) a = widened(std::move(a), b.variables);
  if (connective == Connective::either || connective == Connective::just_one)
    b = widened(std::move(b), a.variables);
  Variables common, all = a.variables;
  for (const int track : tracks_of(a.variables, b.variables)) common.push_back(b.variables[track]);
  for (const int variable : b.variables) {
    if (!is_among(common, variable)) all.push_back(variable);
  }
  const Automaton second = rearranged(*b.automaton, tracks_of(all, b.variables));
  return {all, shared(product(*a.automaton, second, tracks_of(common, a.variables), connective,
                              meter_))};
}

Logic::Relation Logic::widened(Relation relation, const Variables& variables) {
  Variables missing = variables;
  std::erase_if(missing, [&](int variable) { return is_among(relation.variables, variable); });
  return missing.empty() ? relation : joined(relation, everything(missing), Connective::both);
}

Logic::Relation Logic::without(const Relation& relation, const Variables& variables) {
  Variables kept = relation.variables;
  std::erase_if(kept, [&](int variable) { return is_among(variables, variable); });
  if (kept == relation.variables) return relation;
  return {kept,
          shared(projected(*relation.automaton, tracks_of(kept, relation.variables), meter_))};
}

Logic::Relation Logic::everything(const Variables& variables) {
  const auto tracks = static_cast<int>(variables.size());
  SharedAutomaton& numbers = numbers_[tracks];
  if (!numbers) numbers = shared(all_numbers(numeration_, tracks, meter_));
  return {variables, numbers};
}

SharedAutomaton Logic::named(const std::string& name) {
  if (const auto found = sets_.find(name); found != sets_.end()) return found->second;
  using Digit = std::uint32_t;
  static const std::map<std::string, Digit (*)(Digit, Digit)> bitwise{
      {"xor", [](Digit a, Digit b) { return a ^ b; }},
      {"bit_and", [](Digit a, Digit b) { return a & b; }},
      {"bit_or", [](Digit a, Digit b) { return a | b; }}};
  if (bitwise.contains(name) && numeration_.is_binary()) {
    return give(name, digit_by_digit(numeration_, bitwise.at(name), meter_),
                "z is the " + name + " of x and y");
  }
  if (name == "lowest_power") {
    return give(name, lowest_powers(numeration_, meter_),
                "y is the weight of the lowest digit of x that is not 0");
  }
  if (name == "shift")
    return give(name, shifted_numbers(numeration_, meter_), "y is x with a zero appended");
  if (name != "floor" || !numeration_.has_floor()) throw std::logic_error("no set is " + name);
  give("overshoots", overshooting_numbers(numeration_, meter_),
       "x with a zero appended is above x times the growth of the weights");
  const Term x = Term::variable(0), y = Term::variable(1);
  const Predicate overshoots = call("overshoots", {x});
  return define(name, {0, 1},
                (call("shift", {x, y + 1}) && overshoots) || (call("shift", {x, y}) && !overshoots),
                "y is the floor of that product");
}

}  // namespace grundy
