// The formula language: exact integer arithmetic and logic on variables. Numbers, the conditions of
// rules and the statements of `check` are all formulas.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grundy/detail/text.hpp"
#include "grundy/integer.hpp"
#include "notation/syntax.hpp"

namespace grundy {

struct Formula {
  // clang-format off
  enum class Op {
    constant, variable, external,
    negate, add, multiply, divide, modulo, power, nim_add,
    equal, unequal, less, at_most, greater, at_least,
    all, any, opposite,
    abs, min, max, gcd, isqrt, floor_phi, fib,
    bit_and, bit_or, popcount, valuation, is_prime, factorial, bit_length, least_fib,
    choice,      // if a then b else c
    floor_root,  // ⌊a√b⌋
    exists, sum, // of the body, over a range
  };
  // clang-format on

  Op op = Op::constant;
  bool is_truth = false;                         ///< It is true (1) or false (0), and not a number.
  int index = 0;                                 ///< Which variable, or which external function.
  std::optional<std::int64_t> small_constant{};  ///< `constant` again, if it fits.
  Integer constant{};
  std::vector<Formula> operands{};
  Span span{};
  /// Of `exists` and `sum`. It has variables of its own: number 0 runs from the first operand to
  /// the second, and number i is operand i + 1. So whatever only walks the operands can take the
  /// operation for an unknown function of them.
  std::shared_ptr<const Formula> body{};

  bool is_comparison() const { return Op::equal <= op && op <= Op::at_least; }
  bool is_constant(int value) const { return op == Op::constant && constant == value; }
};

/// `let name(parameters) = body` in a rule file. It may call only the functions before it.
struct Function {
  std::string name;
  std::vector<std::string> parameters;
  Node body;
  std::shared_ptr<const Function> earlier;
};

/// What the names in a formula mean. Each kind of name hides those below it.
struct Scope {
  std::map<std::string, Formula> bound{};  ///< Names that stand for formulas.
  std::vector<std::string> variables{};
  std::map<std::string, Integer> constants{};
  std::shared_ptr<const Function> functions{};  ///< The latest.
  /// Gives an index to a call of a function that the language does not have, or throws.
  std::function<int(const Node& call)> external{};
  /// Whether an external function has this name. If so, it hides a function of the language with
  /// the same name, unless that one is reserved.
  std::function<bool(const std::string& name)> is_external{};
};

/// Whether it reads any(… for …), or the same with all, count or sum.
bool is_quantified(const Node& node);

/// Resolves the names, checks that numbers and truths are not mixed, and folds constants. A call of
/// a Function is replaced by its body.
Formula compile_formula(const Node& node, const Scope& scope);
Formula compile_number(const Node& node, const Scope& scope);
Formula compile_condition(const Node& node, const Scope& scope);

Formula constant_formula(const Integer& value);
Formula truth_formula(bool truth);
Formula variable_formula(int index);

/// The operation on these operands. Constants are folded, and `and` within `and` is flattened.
Formula formula_of(Formula::Op op, std::vector<Formula> operands);

/// `a and b`, without a side that is always true.
inline Formula both(const Formula& a, const Formula& b) {
  return a.is_constant(1) ? b : b.is_constant(1) ? a : formula_of(Formula::Op::all, {a, b});
}

/// `exists` or `sum` of the body, while the variable `turn` runs from `first` to `last`.
Formula over_range(Formula::Op op, int turn, Formula first, Formula last, const Formula& body);

/// The body of such a formula, with `turn` for the number that runs, and its operands written in.
Formula body_at(const Formula& formula, const Formula& turn);

/// The formula with each variable replaced by what `replacement` gives for its index.
Formula substituted(const Formula& formula, const std::function<Formula(int index)>& replacement);

/// How an operation is written: `//`, `gcd`.
std::string_view spelling(Formula::Op op);

bool uses_variable(const Formula& formula, int index);

/// Whether it has no variable. Constants are folded, so such a formula is either a constant or one
/// whose evaluation fails, as that of `1 // 0` does.
bool is_fixed(const Formula& formula);

/// The largest number that the formula speaks of: its constants, its own value, and the sides of
/// its comparisons, if each variable has the value that `variable` gives for its index.
Integer largest_number(const Formula& formula, const std::function<std::int64_t(int)>& variable);

/// A number for each of some cells. It is −2⁶³ where the cell must be evaluated alone.
using RowOfWords = std::array<std::int64_t, 128>;

/// The values of external functions: those that the language does not have, such as a game.
class Externals {
 public:
  virtual ~Externals() = default;

  /// The value if it is at hand; else exact() is asked.
  virtual std::optional<std::int64_t> quick(int index, std::span<const std::int64_t> arguments) = 0;
  /// Those of the first `count` calls that are at hand. It changes nothing else.
  virtual void at_hand(int /*index*/, std::span<const RowOfWords> /*arguments*/, int /*count*/,
                       RowOfWords& /*values*/) const {}
  virtual Integer exact(const Formula& call, const std::vector<Integer>& arguments) = 0;
};

/// The exact value. `and`, `or` and a choice evaluate only the operands that they need. A division
/// by zero is an InputError and a number past max_digits a LimitError; both point at their place.
Integer evaluate(const Formula& formula, std::span<const std::int64_t> variables = {},
                 Externals* externals = nullptr);

/// The same for variables of any size.
Integer evaluate_at(const Formula& formula, const std::vector<Integer>& variables,
                    Externals* externals = nullptr);

/// The same value, quickly, or nothing if a step fails or leaves 64 bits.
std::optional<std::int64_t> evaluate_quickly(const Formula& formula,
                                             std::span<const std::int64_t> variables,
                                             Externals* externals = nullptr);

/// As evaluate_quickly() for `count` cells, in which the last variable counts up from the given
/// value. Each operation goes through all of them before the next begins.
void evaluate_along(const Formula& formula, std::span<const std::int64_t> variables, int count,
                    const Externals& externals, RowOfWords& values);

/// The same for one operation, on one number or two. Neither is −2⁶³.
std::optional<std::int64_t> apply_quickly(Formula::Op op, std::int64_t a,
                                          std::optional<std::int64_t> b);

inline bool holds(const Formula& condition, std::span<const std::int64_t> variables,
                  Externals* externals = nullptr) {
  if (const auto truth = evaluate_quickly(condition, variables, externals)) return *truth != 0;
  return evaluate(condition, variables, externals) != 0;
}

}  // namespace grundy
