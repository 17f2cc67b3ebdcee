// The rules themselves: rays, leaps, targets, conditions on moves and on cells, and mirrors.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/integer.hpp"
#include "core/text.hpp"
#include "grundy/detail/text.hpp"
#include "grundy/error.hpp"
#include "notation/formula_text.hpp"
#include "notation/interval.hpp"
#include "rules/by_amounts.hpp"
#include "rules/negative_amounts.hpp"
#include "rules/rule_reader.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

std::span<const Node> arguments_of(const Node& call) { return std::span(call.children).subspan(1); }

void expect_one_argument(const Node& call, std::string_view example) {
  if (call.children.size() != 2) reject(call.span, fmt::format("write this as {}", example));
}

void require_step(const Integer& size, const Span& span) {
  if (abs(size) > max_step)
    throw LimitError(pointing_at(span, fmt::format("the limit here is {}", max_step)));
}

}  // namespace

Meaning RuleReader::term(std::string text, TargetRules rules, bool is_by_amounts) const {
  return {.spelling = {.terms = {std::move(text)}},
          .rules = std::move(rules),
          .is_worded_by_amounts = is_by_amounts && piles_ == 2};
}

Pile RuleReader::amount(const Node& node) const {
  const Integer n = number(node);
  if (n < 0) reject(node.span, "this cannot be negative");
  require_step(n, node.span);
  return n.get_si();
}

Scope RuleReader::scope_of_piles(bool with_amounts) const {
  Scope scope = scope_;
  const auto is_free = [&](const std::string& name) {
    return !scope.bound.contains(name) && !scope.constants.contains(name) &&
           std::ranges::count(scope.variables, name) == 0;
  };
  const std::vector<std::string> usual = pile_names(piles_);
  for (const std::string& name : pile_names_.empty() ? usual : pile_names_)
    scope.variables.push_back(is_free(name) ? name : "");
  if (with_amounts) {
    scope.variables.emplace_back(is_free("k") ? "k" : "");
    scope.variables.emplace_back(is_free("l") && piles_ > 1 ? "l" : "");
  }
  for (int i = 0; i < piles_; ++i) {
    for (const std::string& alias :
         {std::string(i < 3 ? 1 : 0, "xyz"[i % 3]), fmt::format("x{}", i + 1)}) {
      if (is_free(alias)) scope.bound[alias] = variable_formula(i);
    }
  }
  return scope;
}

void RuleReader::expect_piles(const Node& call, std::string_view example) const {
  if (std::ssize(call.children) == piles_ + 1) return;
  reject(call.span, fmt::format("this game has {}, so {} takes {} for each", piles_in_words(piles_),
                                call.children.front().text, example));
}

Meaning RuleReader::read_call(const Node& node) {
  const Node& head = node.children.front();
  if (head.is_name("ray") || head.is_name("leap")) return read_step(node);
  if (head.is_name("to")) return read_targets(node);
  if (head.is_name("terminal") || head.is_name("force_p") || head.is_name("domain"))
    return read_cells(node);
  if (head.is_name("moves")) return read_conditional_moves(node);
  if (head.is_name("mirror")) return read_mirror(node);
  if (head.is_name("least_pile")) {
    expect_one_argument(node, "least_pile(1)");
    const Pile least = amount(node.children[1]);
    return term(fmt::format("least_pile({})", least), {.piles = piles_, .least_pile = least}, true);
  }
  if (head.is_name("require")) {
    expect_one_argument(node, "require(p >= 1)");
    if (!holds(compile_condition(node.children[1],
                                 {.constants = scope_.constants, .functions = scope_.functions}),
               {})) {
      reject(node.span, "this requirement is not met");
    }
    return no_moves("require(0 == 0)");
  }
  if (head.kind == Node::Kind::name && std::ranges::count(game_names(games_), head.text) == 0) {
    reject(head.span,
           fmt::format("'{}' is no rule{}", head.text,
                       suggestion(head.text, {"ray", "leap", "to", "moves", "mirror", "domain",
                                              "terminal", "force_p", "least_pile", "require"})));
  }
  reject(node.span, "this is a position; here a game is needed, without piles");
}

Meaning RuleReader::read_step(const Node& call) const {
  expect_piles(call, "an amount");
  const bool is_ray = call.children.front().text == "ray";
  const Scope scope = scope_of_piles(false);
  std::vector<Formula> amounts;
  std::vector<Pile> fixed;
  for (const Node& argument : arguments_of(call)) {
    const Formula& taken = amounts.emplace_back(compile_number(argument, scope));
    if (!is_fixed(taken)) {
      if (is_ray)
        reject(argument.span,
               "the amounts of a ray are fixed numbers; write other moves with to(…)");
      continue;
    }
    const Integer size = evaluate(taken);
    require_step(size, argument.span);
    fixed.push_back(size.get_si());
  }
  if (fixed.size() < amounts.size())
    return term(respelled(call), {.piles = piles_, .moves = {leap_targets(amounts)}});
  const auto [least, most] = std::ranges::minmax(fixed);
  if (least == 0 && most == 0) reject(call.span, "this move takes nothing, so play could loop");
  if (is_ray && most <= 0) {
    throw LimitError(pointing_at(call.span,
                                 "this ray only adds, so it grows without end; give it one, as in "
                                 "to(x + k, y) for k in 1..9"));
  }
  return term(fmt::format("{}({})", call.children.front().text, fmt::join(fixed, ",")),
              {.piles = piles_, .moves = {is_ray ? ray_targets(fixed) : leap_targets(amounts)}},
              least >= 0);
}

// A definition is read anew for each use, so an exit is known by its place and the parameters.
Targets::Exit RuleReader::exit_to(const Node& position) const {
  const Node* const game = &position.children.front();
  const auto piles = static_cast<int>(arguments_of(position).size());
  if (piles < 1 || piles > max_piles)
    reject(position.span, "give the piles, as in to(wythoff(x, y))");
  std::vector<ReadingState::Exit>& exits = shared_.exits;
  const auto number =
      std::ranges::find_if(exits,
                           [&](const ReadingState::Exit& one) {
                             return one.game == game && one.constants == scope_.constants;
                           }) -
      exits.begin();
  if (number == std::ssize(exits))
    exits.push_back({game, piles, scope_.constants, scope_.functions, games_in_sight_});
  return {static_cast<int>(number)};
}

Meaning RuleReader::read_targets(const Node& node) const {
  const Scope scope = scope_of_piles(false);
  Targets moves;
  for (const Node& call : node.is_operation("+") ? std::span(node.children) : std::span(&node, 1)) {
    if (!is_call_of(call, "to")) reject(call.span, "a move to a sum reads to(…) + to(…)");
    const bool leaves = is_exit(call, scope_.functions.get());
    if (leaves) moves.exits[moves.parts.size()] = exit_to(call.children[1]);
    if (!leaves) expect_piles(call, "a number");
    std::vector<Formula>& part = moves.parts.emplace_back();
    for (const Node& pile : arguments_of(leaves ? call.children[1] : call))
      part.push_back(compile_number(pile, scope));
  }
  return term(respelled(node), {.piles = piles_, .moves = {std::move(moves)}});
}

Meaning RuleReader::read_conditional_moves(const Node& call) const {
  expect_one_argument(call, "moves(k + l < 3)");
  if (piles_ > 2)
    reject(call.span, "moves(…) takes from one pile or two; write these moves with to(…)");
  const Node& node = call.children[1];
  const Formula when = compile_condition(node, scope_of_piles(true));
  ++shared_.conditions_on_moves;
  const auto has_parameter = [&](const Formula& part) {
    const bool is_within = part.span.source == node.span.source &&
                           node.span.begin <= part.span.begin && part.span.end <= node.span.end;
    return std::ranges::any_of(scope_.constants, [&](const auto& parameter) {
      return mentions(node, parameter.first, is_within ? part.span : node.span);
    });
  };
  if (!shared_.options.is_stored) {
    // With one pile, k is the second variable. A condition on an open loop is left alone.
    bool names_a_loop = false;
    const Formula of_two_piles = substituted(when, [&](int variable) {
      names_a_loop = names_a_loop || variable > piles_ + 1;
      return variable_formula(piles_ == 1 && variable == 1 ? taken_k : variable);
    });
    if (auto warning = names_a_loop ? std::nullopt : check_amounts(of_two_piles, has_parameter))
      shared_.warnings.push_back(std::move(*warning));
  }
  TargetRules rules = restricted({.piles = piles_, .moves = {taking_targets(piles_)}}, when);
  if (piles_ != 2 || !scope_.bound.empty()) return term(respelled(call), std::move(rules));
  const Interval any{.least = 0}, none{0, 0};
  if (is_never_met(when) && verdict(when, std::array{any, any, none, none}) != false) {
    reject(node.span, "the only moves that meet this condition take nothing");
  }
  if (when.is_constant(0)) rules.moves.clear();
  return term("moves(" + condition_text(when) + ")", std::move(rules), true);
}

// terminal(…), force_p(…) and domain(…).
Meaning RuleReader::read_cells(const Node& call) const {
  const std::string& word = call.children.front().text;
  const bool is_domain = word == "domain";
  Scope scope = scope_of_piles(false);
  for (const auto& [name, turn] : scope_.bound) {
    if (mentions(call, name))
      reject(call.span, fmt::format("a loop around {}(…) needs fixed ends and fewer than {} turns",
                                    word, max_rules));
  }
  const bool is_one_cell = !is_domain && std::ssize(call.children) == piles_ + 1 &&
                           (piles_ > 1 || !compile_formula(call.children[1], scope).is_truth);
  std::string spelled;
  Formula cells = truth_formula(true);
  if (is_one_cell) {
    for (int i = 0; const Node& argument : arguments_of(call)) {
      const Integer pile = number(argument);
      if (pile < 0) reject(call.span, "a pile cannot be negative");
      spelled += (i == 0 ? "" : ",") + pile.get_str();
      cells = formula_of(
          Op::all, {cells, formula_of(Op::equal, {variable_formula(i++), constant_formula(pile)})});
    }
  } else {
    expect_one_argument(
        call, is_domain ? "domain(y <= x)" : fmt::format("{0}(x + y <= 2) or {0}(0,3)", word));
    cells = compile_condition(call.children[1], scope);
    spelled = to_text(cells, pile_names(piles_));
  }
  Meaning meaning = no_moves(fmt::format("{}({})", word, spelled));
  if (cells.is_constant(is_domain ? 1 : 0)) return meaning;
  TargetRules& rules = *meaning.rules;
  (is_domain            ? rules.domain
   : word == "terminal" ? rules.terminal
                        : rules.forced_p)
      .push_back(std::move(cells));
  if (is_domain) meaning.is_worded_by_amounts = false;
  return meaning;
}

Meaning RuleReader::read_mirror(const Node& call) {
  expect_one_argument(call, "mirror(leap(1,2))");
  Meaning half = read_moves(call.children[1]);
  TargetRules whole = in_every_order(std::move(*half.rules));
  // In a definition, an image has its loops and its bounds in the order of the piles.
  if (half.is_worded_by_amounts) whole = as_read(as_move_rules(whole).value());
  return term("mirror(" + half.spelling.text() + ")", std::move(whole), half.is_worded_by_amounts);
}

}  // namespace grundy
