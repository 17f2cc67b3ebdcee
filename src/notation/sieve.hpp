// A condition that is not linear in one variable, tested on a run of that variable's values at
// once.
//
// Each operation goes through all the values before the next begins, in doubles, which are exact
// for small integers and which every processor has vectors of. Where a number grows too large or
// has no value, the answer is left in doubt.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "notation/formula.hpp"

namespace grundy {

class Sieve {
 public:
  static constexpr int most_terms = 256;

  /// The terms of a run that meet the condition, and those that need an exact evaluation. Terms
  /// count from 0, and come in order.
  struct Verdict {
    std::span<const std::uint8_t> met;
    std::span<const std::uint8_t> in_doubt;
  };

  /// Whether the formula is not linear in the variable, as k*k or k % 3 is not. A Program then
  /// answers for only a few values at a time, and a sieve is faster.
  static bool suits(const Formula& formula, int variable);
  /// Whether the formula is short enough. A long sum could grow past what doubles hold exactly.
  static bool takes(const Formula& formula);

  Sieve(const Formula& condition, int variable);

  /// Tests `terms` values, from the one that `variables` has. The verdict lasts until the next
  /// call.
  Verdict run(std::span<const std::int64_t> variables, int terms);

  /// The operations that it makes for each value.
  double length() const { return static_cast<double>(code_.size()); }

 private:
  using Pair = double __attribute__((vector_size(16)));
  using Lanes = std::array<Pair, most_terms / 2>;

  // A number for each term, or one for all.
  struct Register {
    Lanes lanes{};
    bool varies = false;
  };
  struct Instruction {
    Formula::Op op;
    int result = 0;
    std::array<int, 3> operands{};  // negative where there is none
  };

  int add(const Formula& formula);
  int emit(Formula::Op op, std::array<int, 3> operands);
  void execute(const Instruction& instruction, int pairs);
  template <class Operation>
  void apply(const Instruction& instruction, int pairs, const Operation& operation);
  void evaluate(std::span<const std::int64_t> variables, std::int64_t first, int pairs);
  bool recalls(std::int64_t first, int pairs);

  int variable_;
  std::vector<Register> registers_;
  std::vector<std::pair<int, int>> inputs_;  // a variable and its register
  std::vector<Instruction> code_;
  int result_;  // its initialiser fills the three vectors, so it is declared after them
  std::array<std::uint8_t, most_terms + 1> met_{};
  std::vector<std::uint8_t> in_doubt_;
  std::vector<double> known_;  // the truths from 0 on, if no other variable matters
};

}  // namespace grundy
