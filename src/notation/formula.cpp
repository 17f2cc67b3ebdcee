// Syntax trees → formulas.
#include "notation/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "core/wording.hpp"
#include "grundy/error.hpp"
#include "notation/operations.hpp"
#include "notation/surd.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

// Errors in the formula will point at the node.
Formula placed(Formula formula, const Node& node) {
  formula.span = node.span;
  return formula;
}

// The name that a node is, or calls.
const Node& head_of(const Node& node) {
  return node.kind == Node::Kind::call ? node.children.front() : node;
}

std::span<const Node> operands_of(const Node& node) {
  return std::span(node.children).subspan(node.kind == Node::Kind::call ? 1 : 0);
}

bool is_number_name(const std::string& name, const Scope& scope) {
  return scope.bound.contains(name) || std::ranges::count(scope.variables, name) > 0 ||
         scope.constants.contains(name);
}

// The user's function that the node calls, or null.
const Function* called_function(const Node& node, const Scope& scope) {
  const Node& head = head_of(node);
  if (head.kind != Node::Kind::name || (&head == &node && is_number_name(node.text, scope)))
    return nullptr;
  const Function* function = scope.functions.get();
  while (function != nullptr && function->name != head.text) function = function->earlier.get();
  return function;
}

// Whether the node is or calls a word of the language, such as `phi` or `floor`. It does not if a
// name of the user's hides that word.
bool is_built_in(const Node& node, std::string_view word, const Scope& scope) {
  const Node& head = head_of(node);
  if (!head.is_name(word) || called_function(node, scope) != nullptr) return false;
  if (&head == &node) return !is_number_name(node.text, scope);
  return !scope.is_external || !scope.is_external(head.text);
}

class Compiler {
 public:
  Formula formula(const Node& node, const Scope& scope) {
    if (node.kind == Node::Kind::number) return placed(constant_formula(node.number), node);
    if (node.kind == Node::Kind::decimal) reject(node.span, "this is not a whole number");
    if (const Function* function = is_quantified(node) ? nullptr : called_function(node, scope)) {
      Formula body = formula(function->body, enter_function(*function, node, scope));
      leave_function(*function, body, node);
      return placed(std::move(body), node);
    }
    if (node.kind == Node::Kind::name) return name(node, scope);
    if (is_quantified(node)) return placed(quantified(node, scope), node);
    if (node.kind == Node::Kind::call) return call(node, scope);
    if (node.is_operation("implies")) {
      return placed(
          formula_of(Op::any, {formula_of(Op::opposite, {formula(node.children[0], scope)}),
                               formula(node.children[1], scope)}),
          node);
    }
    if (node.is_operation("/")) {
      reject({node.span.source, node.children[0].span.end, node.children[1].span.begin},
             "numbers are whole; // divides and rounds down, and / may stand within floor(…)");
    }
    if (node.is_operation("|"))
      reject(node.span, "| joins rules; write 'or' to join conditions, and bit_or(a,b) for bits");
    const Operation* operation =
        node.kind == Node::Kind::operation ? find_operator(node.text) : nullptr;
    if (operation == nullptr) reject(node.span, "this is not a number");
    return applied(operation->op, node, scope);
  }

  Formula number(const Node& node, const Scope& scope) {
    Formula compiled = formula(node, scope);
    expect_type(compiled, false);
    return compiled;
  }

 private:
  Formula applied(Op op, const Node& node, const Scope& scope) {
    Formula whole{.op = op, .span = node.span};
    for (const Node& operand : operands_of(node)) whole.operands.push_back(formula(operand, scope));
    return settled(std::move(whole));
  }

  Formula name(const Node& node, const Scope& scope) {
    if (const auto bound = scope.bound.find(node.text); bound != scope.bound.end()) {
      count_copy(bound->second, node);
      return placed(bound->second, node);
    }
    const auto variable = std::ranges::find(scope.variables, node.text);
    if (variable != scope.variables.end()) {
      return placed(variable_formula(static_cast<int>(variable - scope.variables.begin())), node);
    }
    if (scope.constants.contains(node.text))
      return placed(constant_formula(scope.constants.at(node.text)), node);
    if (node.text == "phi") reject(node.span, "phi is no whole number; write floor(n*phi)");
    std::vector<std::string> known = scope.variables;
    std::erase(known, "");
    for (const auto& [constant, value] : scope.constants) known.push_back(constant);
    for (const auto& [bound, value] : scope.bound) {
      if (value.op != Op::variable || value.index >= std::ssize(scope.variables))
        known.push_back(bound);
    }
    if (known.empty()) reject(node.span, "this is not a number");
    reject(node.span, fmt::format("unknown name; here the names are {}", fmt::join(known, ", ")));
  }

  static void expect_operands(const Node& call, std::size_t count) {
    const std::size_t given = operands_of(call).size();
    if (count == Operation::two_or_more ? given >= 2 : given == count) return;
    reject(call.span, fmt::format("{} takes {}", head_of(call).text,
                                  count == 1   ? "one number"
                                  : count == 2 ? "two numbers"
                                               : "two numbers or more"));
  }

  Formula call(const Node& node, const Scope& scope) {
    const Node& head = head_of(node);
    if (const Operation* function = find_function(head.text);
        function != nullptr && is_built_in(node, head.text, scope)) {
      if (function->op == Op::valuation && node.children.size() == 2) {
        return placed(
            formula_of(Op::valuation, {number(node.children[1], scope), constant_formula(2)}),
            node);
      }
      expect_operands(node, function->operands);
      return applied(function->op, node, scope);
    }
    if (is_built_in(node, "floor", scope) || is_built_in(node, "ceil", scope)) {
      expect_operands(node, 1);
      const Surd inside = surd(node.children[1], scope);
      if (head.text == "floor") return placed(floor_of(inside, node.span), node);
      return placed(formula_of(Op::negate, {floor_of(negated(inside), node.span)}), node);
    }
    if (is_built_in(node, "sqrt", scope))
      reject(node.span, "a root is no whole number; write floor(n*sqrt(2))");
    for (const char* const word : {"any", "all", "count"}) {
      if (is_built_in(node, word, scope))
        reject(node.span, fmt::format("write this as {}(CONDITION for n in A..B)", word));
    }
    if (head.kind == Node::Kind::number) reject(node.span, "write a product with *, as in 2*(x+1)");
    if (!scope.external)
      reject(head.span, "unknown function" + suggestion(head.text, function_names()));
    const int index = scope.external(node);
    Formula external = applied(Op::external, node, scope);
    external.index = index;
    return external;
  }

  // any(C for n in A..B if D), and likewise all, count and sum. All is "not any is false".
  Formula quantified(const Node& node, const Scope& scope) {
    const std::string& word = head_of(node).text;
    std::vector<const Node*> clauses;  // the last first
    const Node* body = &node.children[1];
    for (; body->is_operation("for") || body->is_operation("if"); body = &body->children.front())
      clauses.push_back(body);
    const Op op = word == "any" || word == "all" ? Op::exists : Op::sum;
    const Formula whole = within_clauses(op, clauses, scope, [&](const Scope& inner) {
      Formula term = formula(*body, inner);
      expect_type(term, word != "sum");
      if (word == "all") return formula_of(Op::opposite, {std::move(term)});
      if (word != "count") return term;
      return formula_of(Op::choice, {std::move(term), constant_formula(1), constant_formula(0)});
    });
    return word == "all" ? formula_of(Op::opposite, {whole}) : whole;
  }

  Formula within_clauses(Op op, std::span<const Node* const> clauses, const Scope& scope,
                         const std::function<Formula(const Scope&)>& term) {
    if (clauses.empty()) return term(scope);
    const Node &clause = *clauses.back(), &items = clause.children.back();
    Scope inner = scope;
    const auto rest = [&] {
      return within_clauses(op, clauses.first(clauses.size() - 1), inner, term);
    };
    if (clause.is_operation("if")) {
      const Formula condition = formula(items, scope);
      return op == Op::exists ? formula_of(Op::all, {condition, rest()})
                              : formula_of(Op::choice, {condition, rest(), constant_formula(0)});
    }
    const Node& name = clause.children[1];
    if (is_number_name(name.text, scope)) reject(name.span, "this name is already in use here");
    if (items.is_operation("{}")) {
      std::vector terms{op == Op::exists ? truth_formula(false) : constant_formula(0)};
      for (const Node& member : items.children) {
        inner.bound[name.text] = number(member, scope);
        count_copy(terms.emplace_back(rest()), clause);
      }
      return formula_of(op == Op::exists ? Op::any : Op::add, std::move(terms));
    }
    if (items.children.size() == 1) reject(items.span, "this loop needs an end, as in 0..x");
    const int turn = next_turn_++;
    inner.bound[name.text] = variable_formula(turn);
    return over_range(op, turn, number(items.children[0], scope), number(items.children[1], scope),
                      rest());
  }

  // What stands within floor(…), where roots and fractions are allowed.
  Surd surd(const Node& node, const Scope& scope) {
    Surd found = uncounted_surd(node, scope);
    for (const Formula* part : {&found.whole, &found.factor, &found.denominator})
      count_copy(*part, node);
    return found;
  }

  Surd uncounted_surd(const Node& node, const Scope& scope) {
    if (const Function* function = called_function(node, scope)) {
      Surd body = surd(function->body, enter_function(*function, node, scope));
      leave_function(*function, body.whole, node);
      return body;
    }
    if (node.kind == Node::Kind::name && is_built_in(node, "phi", scope)) return golden_ratio();
    if (node.kind == Node::Kind::call && is_built_in(node, "sqrt", scope)) {
      expect_operands(node, 1);
      return square_root(number(node.children[1], scope));
    }
    if (node.is_operation("^")) return power(node, scope);
    const bool is_arithmetic =
        node.kind == Node::Kind::operation &&
        std::string_view("+ - * /").find(node.text) != std::string_view::npos;
    if (!is_arithmetic) return {number(node, scope)};
    Surd result = surd(node.children.front(), scope);
    if (node.text == "-") return negated(std::move(result));
    for (const Node& child : std::span(node.children).subspan(1)) {
      const Surd next = surd(child, scope);
      result = node.text == "+"
                   ? sum_of(result, next, node.span)
                   : product_of(result, node.text == "*" ? next : inverse_of(next, child.span),
                                node.span);
      count_copy(result.whole, node);
      count_copy(result.factor, node);
    }
    return result;
  }

  Surd power(const Node& node, const Scope& scope) {
    constexpr int largest_exponent = 64;
    Surd base = surd(node.children[0], scope);
    const Formula exponent = number(node.children[1], scope);
    if (!base.radicand && base.denominator.is_constant(1)) {
      return {placed(formula_of(Op::power, {base.whole, exponent}), node)};
    }
    if (exponent.op != Op::constant || abs(exponent.constant) > largest_exponent) {
      reject(exponent.span,
             fmt::format("a root or a fraction takes a fixed exponent up to {}", largest_exponent));
    }
    if (exponent.constant < 0) base = inverse_of(base, node.span);
    if (exponent.constant == 0) return one_where_defined(base);
    Surd result{constant_formula(1)};
    for (int i = 0; i < abs(exponent.constant); ++i) {
      result = product_of(result, base, node.span);
      count_copy(result.whole, node);
      count_copy(result.denominator, node);
    }
    return result;
  }

  // Gives the scope of the function's body, where its parameters stand for the call's arguments.
  Scope enter_function(const Function& function, const Node& call, const Scope& scope) {
    const std::span<const Node> arguments = operands_of(call);
    if (arguments.size() != function.parameters.size()) {
      reject(call.span, fmt::format("{} takes {}", function.name,
                                    counted(std::ssize(function.parameters), "number")));
    }
    Scope inner{.functions = function.earlier};
    for (std::size_t i = 0; i < arguments.size(); ++i)
      inner.bound[function.parameters[i]] = number(arguments[i], scope);
    if (height_ == 0) outermost_call_ = call.span;
    height_ += function.body.height;
    if (height_ > max_nesting) refuse_growth(call);
    return inner;
  }

  void leave_function(const Function& function, const Formula& body, const Node& call) {
    height_ -= function.body.height;
    count_copy(body, call);
  }

  // Calls are written out in full. If each function calls the one before it twice, the formula
  // doubles with each, so the nodes that are copied have a limit.
  void count_copy(const Formula& copy, const Node& node, int depth = 0) {
    constexpr std::size_t most_copied_nodes = 100'000;
    if (++copied_nodes_ > most_copied_nodes || depth > max_nesting) refuse_growth(node);
    for (const Formula& operand : copy.operands) count_copy(operand, node, depth + 1);
  }

  [[noreturn]] void refuse_growth(const Node& node) const {
    throw LimitError(pointing_at(height_ > 0 ? outermost_call_ : node.span,
                                 "with each call written out in full, this formula is too long"));
  }

  int next_turn_ = 1 << 20;  // a variable that no scope has
  std::size_t copied_nodes_ = 0;
  Span outermost_call_;
  int height_ = 0;  // the sum of the heights of the functions that are being written out
};

}  // namespace

bool is_quantified(const Node& node) {
  const auto is_called = [&](const char* word) { return is_call_of(node, word); };
  if (node.children.size() != 2 ||
      std::ranges::none_of(std::array{"any", "all", "count", "sum"}, is_called))
    return false;
  const Node* clause = &node.children[1];
  while (clause->is_operation("if")) clause = &clause->children.front();
  return clause->is_operation("for");
}

Formula compile_formula(const Node& node, const Scope& scope) {
  return Compiler().formula(node, scope);
}

Formula compile_number(const Node& node, const Scope& scope) {
  return Compiler().number(node, scope);
}

Formula compile_condition(const Node& node, const Scope& scope) {
  Formula formula = compile_formula(node, scope);
  expect_type(formula, true);
  return formula;
}

}  // namespace grundy
