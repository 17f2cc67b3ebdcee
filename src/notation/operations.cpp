#include "notation/operations.hpp"

#include <algorithm>
#include <array>

#include "grundy/error.hpp"
#include "grundy/region.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

constexpr Operation commutative(std::string_view spelling, Op op) {
  return {.spelling = spelling, .op = op, .commutes = true};
}

// clang-format off
constexpr auto operators = std::to_array<Operation>({
    {"-", Op::negate}, {"//", Op::divide}, {"%", Op::modulo}, {"^", Op::power},
    {"<", Op::less}, {"<=", Op::at_most}, {">", Op::greater}, {">=", Op::at_least},
    {"not", Op::opposite}, {"then", Op::choice},
    commutative("+", Op::add), commutative("*", Op::multiply), commutative("xor", Op::nim_add),
    commutative("==", Op::equal), commutative("!=", Op::unequal),
    commutative("and", Op::all), commutative("or", Op::any),
});

constexpr auto functions = std::to_array<Operation>({
    {"abs", Op::abs, 1},
    commutative("min", Op::min), commutative("max", Op::max), commutative("gcd", Op::gcd),
    {"isqrt", Op::isqrt, 1}, {"floor_phi", Op::floor_phi, 1}, {"fib", Op::fib, 1},
    commutative("bit_and", Op::bit_and), commutative("bit_or", Op::bit_or),
    {"popcount", Op::popcount, 1}, {"valuation", Op::valuation, 2}, {"is_prime", Op::is_prime, 1},
    {"factorial", Op::factorial, 1}, {"bit_length", Op::bit_length, 1}, {"least_fib", Op::least_fib, 1},
});
// clang-format on

// Null for one that has no spelling of its own.
const Operation* operation_of(Op op) {
  for (const std::span<const Operation> all :
       {std::span<const Operation>(functions), {operators}}) {
    if (const auto found = std::ranges::find(all, op, &Operation::op); found != all.end())
      return &*found;
  }
  return nullptr;
}

const Operation* find_among(std::span<const Operation> all, std::string_view spelling) {
  const auto found = std::ranges::find(all, spelling, &Operation::spelling);
  return found == all.end() ? nullptr : &*found;
}

// Checks the types of the operands, and sets that of the result.
void settle_type(Formula& formula) {
  const Op op = formula.op;
  const std::vector<Formula>& operands = formula.operands;
  if (op == Op::choice) {
    expect_type(operands[0], true);
    expect_type(operands[2], formula.is_truth = operands[1].is_truth);
    return;
  }
  const bool is_logic = op == Op::all || op == Op::any || op == Op::opposite;
  const bool takes_either = op == Op::equal || op == Op::unequal || op == Op::nim_add;
  const bool on_truths = is_logic || (takes_either && operands.front().is_truth);
  for (const Formula& operand : operands) expect_type(operand, on_truths);
  formula.is_truth = on_truths || formula.is_comparison() || op == Op::is_prime || op == Op::exists;
}

bool calls_external(const Formula& formula) {
  return formula.op == Op::external || (formula.body && calls_external(*formula.body)) ||
         std::ranges::any_of(formula.operands, calls_external);
}

Formula constant_in_place_of(const Formula& formula, const Integer& value) {
  Formula constant = constant_formula(value);
  constant.is_truth = formula.is_truth;
  constant.span = formula.span;
  return constant;
}

// `and` drops its true operands, and is false if it starts with a false one. Likewise `or`.
Formula folded_logic(Formula formula) {
  const int neutral = formula.op == Op::all ? 1 : 0;
  std::erase_if(formula.operands, [&](const Formula& f) { return f.is_constant(neutral); });
  if (formula.operands.empty()) return constant_in_place_of(formula, neutral);
  Formula& first = formula.operands.front();
  return formula.operands.size() == 1 || first.op == Op::constant ? std::move(first)
                                                                  : std::move(formula);
}

}  // namespace

const Operation* find_operator(std::string_view spelling) {
  return find_among(operators, spelling);
}

const Operation* find_function(std::string_view spelling) {
  return find_among(functions, spelling);
}

std::vector<std::string> function_names() {
  std::vector<std::string> names{"floor", "ceil", "sqrt", "phi", "any", "all", "count", "sum"};
  for (const Operation& function : functions) names.emplace_back(function.spelling);
  return names;
}

std::string_view spelling(Op op) {
  const Operation* const operation = operation_of(op);
  return operation != nullptr ? operation->spelling : op == Op::floor_root ? "sqrt" : "";
}

bool commutes(Op op) { return operation_of(op) != nullptr && operation_of(op)->commutes; }

void expect_type(const Formula& formula, bool truth) {
  if (formula.is_truth == truth) return;
  reject(formula.span, truth ? "this is a number where a condition, such as x < y, is needed"
                             : "this is a condition where a number is needed");
}

Formula settled(Formula formula) {
  if (formula.operands.empty()) return formula;
  settle_type(formula);
  if (formula.op == Op::all || formula.op == Op::any) return folded_logic(std::move(formula));
  const auto is_constant = [](const Formula& operand) { return operand.op == Op::constant; };
  if (formula.op == Op::choice && is_constant(formula.operands[0])) {
    return std::move(formula.operands[formula.operands[0].is_constant(1) ? 1 : 2]);
  }
  if (!std::ranges::all_of(formula.operands, is_constant) || calls_external(formula))
    return formula;
  try {
    return constant_in_place_of(formula, evaluate(formula));
  } catch (const Error&) {
    return formula;  // the failure counts only if evaluation gets here
  }
}

Formula constant_formula(const Integer& value) {
  Formula formula{.constant = value};
  if (value.fits_slong_p()) formula.small_constant = value.get_si();
  return formula;
}

Formula truth_formula(bool truth) {
  return constant_in_place_of({.is_truth = true}, truth ? 1 : 0);
}

Formula variable_formula(int index) { return {.op = Op::variable, .index = index}; }

Formula formula_of(Op op, std::vector<Formula> operands) {
  Formula formula{.op = op};
  for (Formula& operand : operands) {
    if (operand.span.source) formula.span = operand.span;
    if (op == Op::all && operand.op == Op::all) {
      std::ranges::move(operand.operands, std::back_inserter(formula.operands));
    } else {
      formula.operands.push_back(std::move(operand));
    }
  }
  return settled(std::move(formula));
}

Formula substituted(const Formula& formula, const std::function<Formula(int)>& replacement) {
  if (formula.op == Op::variable) return replacement(formula.index);
  if (formula.operands.empty()) return formula;
  Formula copy{
      .op = formula.op, .index = formula.index, .span = formula.span, .body = formula.body};
  copy.operands.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands)
    copy.operands.push_back(substituted(operand, replacement));
  return settled(std::move(copy));
}

Formula over_range(Op op, int turn, Formula first, Formula last, const Formula& body) {
  expect_type(body, op == Op::exists);
  Formula whole{.op = op, .operands = {std::move(first), std::move(last)}, .span = body.span};
  std::map<int, int> own_numbers{{turn, 0}};
  whole.body = std::make_shared<const Formula>(substituted(body, [&](int variable) {
    const auto [own, is_new] = own_numbers.try_emplace(variable, own_numbers.size());
    if (is_new) whole.operands.push_back(variable_formula(variable));
    return variable_formula(own->second);
  }));
  return settled(std::move(whole));
}

Formula body_at(const Formula& formula, const Formula& turn) {
  return substituted(*formula.body,
                     [&](int own) { return own == 0 ? turn : formula.operands[own + 1]; });
}

Integer largest_number(const Formula& formula, const std::function<std::int64_t(int)>& variable) {
  Integer largest = 0;
  const auto visit = [&](const auto& again, const Formula& part, bool is_whole_number) -> void {
    const bool is_open = calls_external(part);  // It has no value yet, but its operands may.
    try {
      const auto constant = [&](int index) { return constant_formula(variable(index)); };
      if (part.op == Op::constant || (is_whole_number && !is_open))
        largest = std::max<Integer>(largest, abs(evaluate(substituted(part, constant))));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it has no value there
    } catch (const LimitError&) {
      largest = std::max<Integer>(largest, max_pile);
    }
    for (const Formula& operand : part.operands)
      again(again, operand, is_open || part.is_comparison() || part.body);
    if (part.body) again(again, body_at(part, part.operands[1]), false);
  };
  visit(visit, formula, true);
  return largest;
}

bool is_fixed(const Formula& formula) {
  return formula.op != Op::variable && std::ranges::all_of(formula.operands, is_fixed);
}

bool uses_variable(const Formula& formula, int index) {
  if (formula.op == Op::variable) return formula.index == index;
  return std::ranges::any_of(formula.operands,
                             [&](const Formula& operand) { return uses_variable(operand, index); });
}

}  // namespace grundy
