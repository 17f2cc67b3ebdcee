// A number that is in doubt is NaN, so whatever is computed from it is in doubt too. A truth is 0
// or 1.
#include "notation/sieve.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace grundy {
namespace {

using Op = Formula::Op;

// Hundreds of such numbers still add exactly.
constexpr double largest_exact = 1LL << 42;
constexpr std::size_t most_operations = 200;
constexpr double doubt = std::numeric_limits<double>::quiet_NaN();

double exact_or_doubt(std::optional<std::int64_t> n) {
  return n && std::abs(static_cast<double>(*n)) <= largest_exact ? static_cast<double>(*n) : doubt;
}

std::size_t size_of(const Formula& formula) {
  std::size_t size = 1;
  for (const Formula& operand : formula.operands) size += size_of(operand);
  return size;
}

}  // namespace

bool Sieve::suits(const Formula& formula, int variable) {
  const auto uses = [&](const Formula& part) { return uses_variable(part, variable); };
  if (std::ranges::any_of(formula.operands,
                          [&](const Formula& part) { return suits(part, variable); }))
    return true;
  switch (formula.op) {
    case Op::multiply:
      return std::ranges::count_if(formula.operands, uses) > 1;
    case Op::variable:
    case Op::negate:
    case Op::add:
    case Op::all:
    case Op::any:
    case Op::opposite:
    case Op::abs:
    case Op::min:
    case Op::max:
    case Op::choice:
      return false;
    default:
      return !formula.is_comparison() && uses(formula);
  }
}

bool Sieve::takes(const Formula& formula) { return size_of(formula) <= most_operations; }

Sieve::Sieve(const Formula& condition, int variable)
    : variable_(variable), result_(add(condition)) {}

int Sieve::emit(Op op, std::array<int, 3> operands) {
  const bool varies =
      std::ranges::any_of(operands, [&](int i) { return i >= 0 && registers_[i].varies; });
  registers_.push_back({.varies = varies});
  return code_.emplace_back(Instruction{op, static_cast<int>(registers_.size()) - 1, operands})
      .result;
}

int Sieve::add(const Formula& formula) {
  const std::vector<Formula>& operands = formula.operands;
  if (operands.empty()) {
    const bool is_variable = formula.op == Op::variable;
    const auto known = std::ranges::find(inputs_, formula.index, &std::pair<int, int>::first);
    if (is_variable && known != inputs_.end()) return known->second;
    const double value = exact_or_doubt(formula.small_constant);
    registers_.push_back({{Pair{value, value}}, is_variable && formula.index == variable_});
    const int fresh = static_cast<int>(registers_.size()) - 1;
    if (is_variable) inputs_.emplace_back(formula.index, fresh);
    return fresh;
  }
  int result = add(operands.front());
  if (formula.op == Op::choice)
    return emit(Op::choice, {result, add(operands[1]), add(operands[2])});
  if (formula.op == Op::power && operands[1].is_constant(2))
    return emit(Op::multiply, {result, result, -1});
  if (operands.size() == 1) return emit(formula.op, {result, -1, -1});
  for (const Formula& next : std::span(operands).subspan(1))
    result = emit(formula.op, {result, add(next), -1});
  return result;
}

template <class Operation>
void Sieve::apply(const Instruction& instruction, int pairs, const Operation& operation) {
  const Register& a = registers_[instruction.operands[0]];
  const Register& b = instruction.operands[1] < 0 ? a : registers_[instruction.operands[1]];
  Pair* const result = registers_[instruction.result].lanes.data();
  const Pair one_a = a.lanes[0], one_b = b.lanes[0];
  if (!b.varies) {
    for (int i = 0; i < pairs; ++i) result[i] = operation(a.lanes[i], one_b);
  } else if (!a.varies) {
    for (int i = 0; i < pairs; ++i) result[i] = operation(one_a, b.lanes[i]);
  } else {
    for (int i = 0; i < pairs; ++i) result[i] = operation(a.lanes[i], b.lanes[i]);
  }
}

void Sieve::execute(const Instruction& instruction, int pairs) {
  static constexpr Pair zero{}, one{1, 1}, unknown{doubt, doubt};
  const auto with = [&](const auto& operation) { apply(instruction, pairs, operation); };
  const auto keeping_doubt = [](Pair result, Pair a, Pair b) { return result + (a + b) * 0; };
  const auto comparing = [&](const auto& compare) {
    with([&](Pair a, Pair b) { return keeping_doubt(compare(a, b) ? one : zero, a, b); });
  };
  // Adding and subtracting `rounder` rounds to the nearest integer, which is the floor or one more.
  // The last term turns the infinity of a division by 0 into NaN.
  const auto quotient = [](Pair a, Pair b) {
    constexpr double rounder = 0x1.8p52;
    const Pair nearest = a * (1 / b) + rounder - rounder;
    return nearest - ((a - nearest * b) * b < 0 ? one : zero) + nearest * 0;
  };
  const auto each_word = [&](const auto& operation) {
    with([&](Pair a, Pair b) {
      const auto lane = [&](int i) {
        return std::isnan(a[i] + b[i])
                   ? doubt
                   : operation(static_cast<std::int64_t>(a[i]), static_cast<std::int64_t>(b[i]));
      };
      return Pair{lane(0), lane(1)};
    });
  };
  switch (instruction.op) {
    case Op::negate:
      return with([](Pair a, Pair) { return -a; });
    case Op::opposite:
      return with([](Pair a, Pair) { return 1 - a; });
    case Op::abs:
      return with([](Pair a, Pair) { return a < 0 ? -a : a; });
    case Op::add:
      return with([](Pair a, Pair b) { return a + b; });
    case Op::multiply:
      return with([](Pair a, Pair b) {
        const Pair product = a * b;
        return product * product <= largest_exact * largest_exact ? product : unknown;
      });
    case Op::divide:
      return with(quotient);
    case Op::modulo:
      return with([&](Pair a, Pair b) { return a - quotient(a, b) * b; });
    case Op::min:
      return with([&](Pair a, Pair b) { return keeping_doubt(a < b ? a : b, a, b); });
    case Op::max:
      return with([&](Pair a, Pair b) { return keeping_doubt(a < b ? b : a, a, b); });
    case Op::equal:
      return comparing([](Pair a, Pair b) { return a == b; });
    case Op::unequal:
      return comparing([](Pair a, Pair b) { return a != b; });
    case Op::less:
      return comparing([](Pair a, Pair b) { return a < b; });
    case Op::at_most:
      return comparing([](Pair a, Pair b) { return a <= b; });
    case Op::greater:
      return comparing([](Pair a, Pair b) { return a > b; });
    case Op::at_least:
      return comparing([](Pair a, Pair b) { return a >= b; });
    case Op::all:
      return with([](Pair a, Pair b) { return a == 1 ? b : a; });
    case Op::any:
      return with([](Pair a, Pair b) { return a == 0 ? b : a; });
    case Op::nim_add:
      return each_word([](std::int64_t a, std::int64_t b) { return static_cast<double>(a ^ b); });
    case Op::choice:
      for (int i = 0; i < pairs; ++i) {
        const auto at = [&](int operand) {
          const Register& source = registers_[instruction.operands.at(operand)];
          return source.lanes[source.varies ? i : 0];
        };
        registers_[instruction.result].lanes[i] = at(0) == 1 ? at(1) : at(0) == 0 ? at(2) : unknown;
      }
      return;
    default:
      return each_word([&](std::int64_t a, std::int64_t b) {
        return exact_or_doubt(apply_quickly(
            instruction.op, a, instruction.operands[1] < 0 ? std::nullopt : std::optional(b)));
      });
  }
}

void Sieve::evaluate(std::span<const std::int64_t> variables, std::int64_t first, int pairs) {
  for (const auto& [variable, place] : inputs_) {
    auto& [lanes, varies] = registers_[place];
    const double value = exact_or_doubt(varies ? first : variables[variable]);
    lanes[0] = Pair{value, value + (varies ? 1 : 0)};
    for (int i = 1; varies && i < pairs; ++i) lanes[i] = lanes[0] + 2.0 * i;
  }
  for (const Instruction& instruction : code_)
    execute(instruction, registers_[instruction.result].varies ? pairs : 1);
}

// A condition on the variable alone is evaluated once for each small value.
bool Sieve::recalls(std::int64_t first, int pairs) {
  constexpr std::int64_t most_known = 1 << 18;
  if (inputs_.size() != 1 || inputs_.front().first != variable_ || first < 0 ||
      first > std::min<std::int64_t>(most_known, std::ssize(known_) + most_terms))
    return false;
  Lanes& truths = registers_[result_].lanes;
  while (std::ssize(known_) < first + most_terms) {
    evaluate({}, std::ssize(known_), most_terms / 2);
    for (const Pair pair : truths) known_.insert(known_.end(), {pair[0], pair[1]});
  }
  std::memcpy(truths.data(), &known_[first], sizeof(Pair) * pairs);
  return true;
}

Sieve::Verdict Sieve::run(std::span<const std::int64_t> variables, int terms) {
  const int pairs = (terms + 1) / 2;
  if (!recalls(variables[variable_], pairs)) evaluate(variables, variables[variable_], pairs);
  const Lanes& truths = registers_[result_].lanes;
  std::size_t count = 0;
  Pair sum{};  // NaN if some term is in doubt
  // With no branch: each term is written, and kept only if it is met. A true comparison is −1.
  for (int i = 0; i < pairs; ++i) {
    const auto is_met = truths[i] == 1;
    met_[count] = static_cast<std::uint8_t>(2 * i);
    count -= is_met[0];
    met_[count] = static_cast<std::uint8_t>(2 * i + 1);
    count -= is_met[1];
    sum += truths[i];
  }
  if (count > 0 && met_[count - 1] >= terms) --count;
  in_doubt_.clear();
  for (int i = 0; std::isnan(sum[0] + sum[1]) && i < terms; ++i) {
    if (std::isnan(truths[i / 2][i % 2])) in_doubt_.push_back(static_cast<std::uint8_t>(i));
  }
  return {std::span(met_).first(count), in_doubt_};
}

}  // namespace grundy
