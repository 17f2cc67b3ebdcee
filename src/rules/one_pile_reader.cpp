// Octal codes and subtraction sets.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/integer.hpp"
#include "core/limits.hpp"
#include "core/primes.hpp"
#include "games/heap_moves.hpp"
#include "notation/formula_text.hpp"
#include "rules/endless_set.hpp"
#include "rules/rule_reader.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

constexpr std::size_t max_subtraction_set = 1'000'000;

// The moves of one digit in the rule language. `rest` is what is left of the heap x.
void add_digit(std::uint8_t digit, const std::string& rest, const std::string& loop,
               std::vector<std::string>& rules) {
  const auto add = [&](std::uint8_t bit, std::string_view rule) {
    if ((digit & bit) != 0) rules.push_back(fmt::format(fmt::runtime(rule), rest, loop));
  };
  add(may_leave_nothing, "to(0) {1} if {0} == 0");
  add(may_leave_one, "to({0}) {1} if {0} > 0");
  add(may_leave_two, "to(a) + to({0} - a) {1} for a in 1..({0}) // 2");
  add(may_leave_three,
      "to(a) + to(b) + to({0} - a - b) {1} for a in 1..({0}) // 3 for b in a..({0} - a) // 2");
}

std::string rules_of(const TakeCode& code) {
  std::vector<std::string> rules;
  std::size_t take = 0;
  for (const std::uint8_t digit : code.digits)
    add_digit(digit, fmt::format("x - {}", take++), "", rules);
  const std::size_t period = code.repeating.size();
  for (const std::uint8_t digit : code.repeating) {
    add_digit(digit, fmt::format("x - {} - {} * j", take, period),
              fmt::format("for j in 0..(x - {}) // {}", take, period), rules);
    ++take;
  }
  return fmt::format("{}", fmt::join(rules, " | "));
}

std::optional<SetMembers> named_set(const std::string& name) {
  if (name == "squares") return squares_up_to;
  if (name == "primes") return primes_up_to;
  if (name != "fibonacci") return std::nullopt;
  return endless_set(formula_of(Formula::Op::fib, {variable_formula(0)}), 2, truth_formula(true));
}

SetMembers union_of(std::vector<Pile> finite, std::vector<SetMembers> endless) {
  if (finite.empty() && endless.size() == 1) return endless.front();
  return [finite = std::move(finite), endless = std::move(endless)](Pile bound) {
    std::vector all(finite.begin(), std::ranges::upper_bound(finite, bound));
    for (const SetMembers& members_up_to : endless) {
      std::vector<Pile> both;
      std::ranges::set_union(all, members_up_to(bound), std::back_inserter(both));
      all = std::move(both);
    }
    return all;
  };
}

}  // namespace

Ruleset RuleReader::read_code(const Node& node) const {
  TakeCode code;
  try {
    const std::string_view text = node.kind == Node::Kind::decimal ? node.text : node.span.text();
    code = take_code(text);
    if (code.is_octal()) return octal_game(text);
  } catch (const InputError& error) {
    reject(node.span, error.what());
  }
  TargetRules rules = with_amounts_written_out(
      *RuleReader({}, {}, 1, {}, shared_).read(parse(rules_of(code))).rules);
  for (Targets& moves : rules.moves) moves.only_takes = true;
  Ruleset game = target_game(std::move(rules));
  if (code.repeating.empty()) {
    GeneralMoves moves = *game.general;
    moves.hexadecimal_digits = code.digits;
    game.general = std::make_shared<const GeneralMoves>(std::move(moves));
  }
  game.name = game.definition = game.identity = code.spelling();
  game.words =
      "Digit k of the code says what may remain after taking k from a heap: it is the sum of 1 for "
      "nothing, 2 for one heap, 4 for two and 8 for three. Digits in brackets repeat for ever.";
  return game;
}

// Adds the members that one item gives: a number, a range, or a formula with loops that end.
void RuleReader::add_members(const Node& item, std::vector<Pile>& set) {
  const Comprehension members = comprehension_of(item);
  const Node& body = *members.body;
  for_each_turn(members.clauses, [&] {
    for (const Node* clause : members.clauses) {
      if (clause->is_operation("if") && !holds(compile_condition(clause->children[1], scope_), {}))
        return;
    }
    const bool is_range = body.is_operation("..");
    const Range range{amount(is_range ? body.children.front() : body),
                      amount(is_range ? body.children.back() : body)};
    if (range.first == 0) reject(body.span, "this move takes nothing, so play could loop");
    if (range.empty()) reject(body.span, "this range is empty; put the smaller end first");
    if (set.size() + range.size() > max_subtraction_set) {
      throw LimitError(
          pointing_at(body.span, fmt::format("a set may have {} members", max_subtraction_set)));
    }
    constexpr double bytes_per_member = 120;  // mostly for the names, which list the set
    const double bytes = bytes_per_member * static_cast<double>(set.size() + range.size());
    if (const double budget = shared_.options.memory_budget; bytes > budget) {
      throw with_remedy(past_limits("this set", {.bytes = bytes}, budget),
                        raising("max_memory", bytes));
    }
    for (Pile n = range.first; n <= range.last; ++n) set.push_back(n);
  });
}

Ruleset RuleReader::read_subtraction(const Items& items) {
  if (items.size() == 1 && items.front()->is_name("squares")) return subtract_a_square();
  const auto is_endless = [](const Node& range) {
    return range.is_operation("..") && range.children.size() == 1;
  };
  std::vector<Pile> finite;
  std::map<std::string, SetMembers> endless;  // by spelling
  Integer furthest = 0;
  std::optional<Settling> settling = Settling{};
  const auto settle = [&](const std::optional<Settling>& more) {
    if (settling && more && more->is_in_reach()) settling->include(*more);
    if (!more || !more->is_in_reach() || (settling && !settling->is_in_reach())) settling.reset();
  };
  for (const Node* item : items) {
    const Comprehension members = comprehension_of(*item);
    const auto has_no_end = [&](const Node* loop) { return is_endless(loop->children.back()); };
    if (item->kind == Node::Kind::name && !scope_.constants.contains(item->text) &&
        named_set(item->text)) {
      endless[item->text] = *named_set(item->text);
      settling.reset();
    } else if (is_endless(*members.body)) {
      const Pile first = amount(members.body->children.front());
      if (members.body != item) reject(item->span, "write this as k for k in 1.. if CONDITION");
      endless[fmt::format("k for k in {}..", first)] =
          endless_set(variable_formula(0), first, truth_formula(true));
      furthest = std::max<Integer>(furthest, first);
      settle(Settling{first});
    } else if (std::ranges::any_of(members.loops, has_no_end)) {
      if (members.loops.size() > 1) reject(item->span, "an endless set has one loop");
      const Node& loop = *members.loops.front();
      const Scope scope{.variables = {loop.children[1].text},
                        .constants = scope_.constants,
                        .functions = scope_.functions};
      const Formula term = compile_number(*members.body, scope);
      const Pile first = amount(loop.children.back().children.front());
      Formula condition = truth_formula(true);
      for (const Node* clause : members.clauses) {
        if (clause != &loop)
          condition = formula_of(Formula::Op::all,
                                 {condition, compile_condition(clause->children[1], scope)});
      }
      const std::string tail =
          condition.is_constant(1) ? "" : fmt::format(" if ({})", to_text(condition, {"k"}));
      endless[fmt::format("{} for k in {}..{}", to_text(term, {"k"}), first, tail)] =
          endless_set(term, first, condition);
      settle(settling_of_set(term, first, condition));
      const auto second = [&](int /*variable*/) { return first + 1; };
      furthest =
          std::max({furthest, largest_number(term, second), largest_number(condition, second)});
    } else {
      add_members(*item, finite);
    }
  }
  if (endless.empty() && finite.empty()) reject(items.front()->span, "this set has no member");
  if (endless.empty()) return subtraction_game(std::move(finite));
  std::ranges::sort(finite);
  finite.erase(std::unique(finite.begin(), finite.end()), finite.end());
  std::string spelled = fmt::format("{}", fmt::join(finite, ","));
  std::vector<SetMembers> sets;
  for (auto& [text, members] : endless) {
    spelled += (spelled.empty() ? "" : ",") + text;
    sets.push_back(std::move(members));
  }
  if (!finite.empty()) furthest = std::max<Integer>(furthest, finite.back());
  if (!finite.empty()) settle(Settling{finite.back() + 1});
  return endless_subtraction_game(spelled, union_of(std::move(finite), std::move(sets)),
                                  to_pile(furthest).value_or(max_pile), settling);
}

}  // namespace grundy
