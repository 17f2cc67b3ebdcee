// The decision procedure of Büchi and Bruyère: each predicate becomes the automaton of the numbers
// that meet it. Every such automaton is minimal, accepts only greedy digits, and ignores leading
// zeros.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/certificate.hpp"
#include "engine/automata/operations.hpp"

namespace grundy {

using SharedAutomaton = std::shared_ptr<const Automaton>;

/// A call may ask for the sets that have been given or defined, and for those of arithmetic.
/// `shift` holds a number and the same with a zero appended; `floor` holds n and ⌊nε⌋; `xor`,
/// `bit_and` and `bit_or` hold two numbers and the result; `lowest_power` holds n and the weight
/// of its lowest digit that is not 0.
class Logic {
 public:
  Logic(const Numeration& numeration, Meter& meter) : numeration_(numeration), meter_(meter) {}

  const Numeration& numeration() const { return numeration_; }
  Meter& meter() const { return meter_; }

  /// Gives a name to the set of numbers whose greedy digits, with no needless leading zero, the
  /// automaton accepts. Other words are ignored, so any automaton gives a set.
  SharedAutomaton give(const std::string& name, const Automaton& automaton, std::string words = {});
  SharedAutomaton define(const std::string& name, const Variables& variables,
                         const Predicate& predicate, std::string words = {});
  /// Whether it holds for all values of its variables.
  bool claim(const Predicate& predicate, std::string words = {});

  /// It has a track for each of the variables, which include all that are free.
  SharedAutomaton automaton_of(const Variables& variables, const Predicate& predicate);

  /// From now on, keeps what is given, defined and claimed.
  void start_certificate() { steps_.emplace(); }
  Certificate certificate();

 private:
  struct Relation {
    Variables variables;  // by track
    SharedAutomaton automaton;
  };

  Relation relation_of(const Predicate& predicate);
  Relation comparison(const Term& term, bool is_equation);
  Relation conjunction(std::span<const Predicate> parts, const Variables& bound);
  Relation joined(Relation a, Relation b, Connective connective);
  Relation widened(Relation relation, const Variables& variables);
  Relation without(const Relation& relation, const Variables& variables);
  Relation everything(const Variables& variables);
  SharedAutomaton named(const std::string& name);
  void record(ProofStep step);

  Numeration numeration_;
  Meter& meter_;
  std::map<std::string, SharedAutomaton> sets_;
  std::map<int, SharedAutomaton> numbers_;  // by their tracks
  std::optional<std::vector<ProofStep>> steps_;
};

}  // namespace grundy
