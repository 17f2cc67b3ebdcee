// Seeded random formulas, and rules by their targets in which play always ends.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <string>
#include <vector>

#include "grundy/error.hpp"
#include "grundy/game.hpp"

namespace grundy::testing {

class RandomRules {
 public:
  using Names = std::vector<std::string>;

  explicit RandomRules(unsigned seed) : random_(seed) {}

  int below(int bound) { return static_cast<int>(random_() % bound); }

  /// It has a value wherever its variables do.
  std::string number(const Names& names, int depth) {
    if (depth == 0)
      return below(3) == 0 ? std::to_string(below(9) - 2)
                           : names[below(static_cast<int>(names.size()))];
    static const Names forms{"({0} + {1})",
                             "({0} - {1})",
                             "({0} - {1})",
                             "(2 * {0})",
                             "({0} * {1})",
                             "min({0}, {1})",
                             "max({0}, {1})",
                             "abs({0})",
                             "({0} // 3)",
                             "({0} % 4)",
                             "({0} // -2)",
                             "({0} // (1 + abs({1})))",
                             "({0} % (2 + abs({1})))",
                             "({0} xor {1})",
                             "gcd({0}, {1})",
                             "bit_and({0}, {1})",
                             "floor({0} * sqrt(2))",
                             "(if {2} then {0} else {1})"};
    return filled(forms, names, depth);
  }

  std::string condition(const Names& names, int depth) {
    static const Names comparisons{"{0} < {1}",  "{0} <= {1}", "{0} > {1}",    "{0} >= {1}",
                                   "{0} == {1}", "{0} != {1}", "is_prime({0})"};
    static const Names logic{"({2} and {3})", "({2} or {3})", "(not {2})", "({2} implies {3})",
                             "(({2}) == ({3}))"};
    return filled(depth > 1 && below(2) == 0 ? logic : comparisons, names, std::max(depth, 1));
  }

  /// A move may raise a pile, but each position that it leaves has a smaller sum.
  std::string rules(int piles, bool may_split) {
    const Names names = pile_names(piles);
    Names families;
    for (int count = 1 + below(3); count > 0; --count) families.push_back(family(names, may_split));
    if (below(4) == 0) families.push_back(fmt::format("domain({} or x < 2)", condition(names, 1)));
    if (below(6) == 0) families.push_back(fmt::format("terminal({})", condition(names, 1)));
    const std::string all = fmt::format("{}", fmt::join(families, " | "));
    return below(3) == 0 ? "mirror(" + all + ")" : all;
  }

  /// A linear condition on the amounts k and l.
  std::string linear_condition(int depth) {
    if (depth > 0 && below(3) > 0) {
      const std::string left = linear_condition(depth - 1), right = linear_condition(depth - 1);
      return fmt::format("({} {} {})", left, below(2) == 0 ? "and" : "or", right);
    }
    return with_numbers({"abs(k - l) < {0}", "{0} * k == {1} * l + {2}", "k <= {0}", "l == {2}",
                         "k >= {0} * l + {2}", "min(k, l) < {0}", "(k + l) % 2 == 0",
                         "l % {0} == 0", "k // 2 == l", "abs({0} * k - l) <= {2}",
                         "k + l < 3 + {0}", "max(k, l) > {0} and k == l"});
  }

  /// A condition that only negative amounts can meet is refused, so it is drawn again.
  std::string linear_moves() {
    std::string moves = fmt::format("moves({})", linear_condition(1));
    try {
      const Game accepted(moves);
    } catch (const InputError& error) {
      if (!error.cause().starts_with("only a negative amount")) throw;
      return linear_moves();
    }
    return moves;
  }

  /// Two-pile rules of rays, leaps and linear conditions. With switches, some depend on the piles.
  std::string linear_rules(bool with_switches) {
    Names families{below(3) == 0 ? "leap(0,1)" : below(2) == 0 ? "nim" : "ray(0,1)"};
    for (int count = 1 + below(2); count > 0; --count) {
      families.push_back(below(3) == 0 ? with_numbers({"ray({0},{2})", "leap({2},{0})", "ray(1,1)"})
                                       : linear_moves());
      if (!with_switches || below(3) == 0) continue;
      families.back() += " if " + with_numbers({"x >= y", "x % 3 != {2}", "x - k > {0}",
                                                "(x - k + y - l) % 2 == 0",
                                                "y - l >= x - k and x > {0}", "x * y % 5 > 0"});
    }
    if (with_switches && below(4) == 0)
      families.push_back(
          with_numbers({"ray(1,1) if x // 7 == (x - k) // 7",
                        "ray(1,0) if x % 9 // 4 == (x - k) % 9 // 4", "least_pile({0})"}));
    if (below(4) == 0)
      families.push_back(
          with_numbers({"terminal(x + y == 3 * {0})", "terminal(x == {0} and y == 70)",
                        "force_p(x == {1} and y == {0})"}));
    const std::string all = fmt::format("{}", fmt::join(families, " | "));
    return below(3) == 0 ? "mirror(" + all + ")" : all;
  }

  std::string rays(int piles) {
    Names all;
    for (int count = 2 + below(3); count > 0; --count) {
      std::vector<int> step(piles);
      for (int& amount : step) amount = below(2) * below(4);
      ++step[below(piles)];
      all.push_back(fmt::format("ray({})", fmt::join(step, ",")));
    }
    return fmt::format("{}({})", one_of({"", "", "mirror"}), fmt::join(all, " | "));
  }

  /// The rules, perhaps in misère play or with a pass.
  std::string played(const std::string& rules) {
    return fmt::format("({}){}", rules, one_of({"", "", "[misere]", "[pass]", "[misere,pass]"}));
  }

  std::string one_of(const Names& choices) {
    return choices[below(static_cast<int>(choices.size()))];
  }

 private:
  std::string with_numbers(const Names& forms) {
    const int first = 1 + below(3), second = 1 + below(2), third = below(3);
    return fmt::format(fmt::runtime(one_of(forms)), first, second, third);
  }

  std::string filled(const Names& forms, const Names& names, int depth) {
    const std::string& form = forms[below(static_cast<int>(forms.size()))];
    Names parts(4);
    for (int i = 0; i < 4; ++i) {
      if (form.find(fmt::format("{{{}}}", i)) != std::string::npos)
        parts[i] = i < 2 ? number(names, below(depth)) : condition(names, depth - 1);
    }
    return fmt::format(fmt::runtime(form), parts[0], parts[1], parts[2], parts[3]);
  }

  std::string family(const Names& piles, bool may_split) {
    const std::string total = fmt::format("{}", fmt::join(piles, " + "));
    Names names = piles, parts, tests;
    std::string loops;
    for (const char* const loop : {"i", "j"}) {
      if (below(4) == 0) break;
      loops += fmt::format(" for {} in {}..min({}, {})", loop, below(3) - 1, total,
                           below(2) == 0 ? names.back() : number(names, 1));
      names.emplace_back(loop);
    }
    for (int count = may_split && below(3) == 0 ? 2 : 1; count > 0; --count) {
      Names target;
      for (const std::string& pile : piles)
        target.push_back(below(3) == 0   ? number(names, 2)
                         : below(2) == 0 ? pile + " - " + names.back()
                                         : pile + " - 1");
      parts.push_back(fmt::format("to({})", fmt::join(target, ", ")));
      tests.push_back(fmt::format("({}) < {}", fmt::join(target, ") + ("), total));
    }
    if (below(2) == 0) tests.push_back(condition(names, 2));
    return fmt::format("{}{} if {}", fmt::join(parts, " + "), loops, fmt::join(tests, " and "));
  }

  std::mt19937 random_;
};

}  // namespace grundy::testing
