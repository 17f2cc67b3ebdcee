// What every proof by automata trusts: the decision procedure and the translation of rules.
#include "engine/automata/logic.hpp"

#include <gtest/gtest.h>

#include "core/automaton_text.hpp"
#include "core/integer.hpp"
#include "core/work.hpp"
#include "engine/automata/exploration.hpp"
#include "engine/automata/members.hpp"
#include "oracle/automata/induction.hpp"
#include "support/random_rules.hpp"

namespace grundy {
namespace {

using testing::RandomRules;

class InEachNumeration : public ::testing::TestWithParam<const char*> {
 protected:
  static Formula formula(const std::string& text) {
    return compile_formula(parse(text), {.variables = pile_names(3)});
  }

  bool holds_of(const Automaton& set, const Piles& numbers) const {
    return accepts(set, word_of(numeration, {numbers.begin(), numbers.end()}));
  }

  const grundy::Run run{};
  Meter meter = meter_for_automata(run);
  Numeration numeration{GetParam()};
  Logic logic{numeration, meter};
};

std::string linear_number(RandomRules& random, int variables, int depth) {
  if (depth == 0) {
    return random.below(4) == 0 ? std::to_string(random.below(12) - 4)
                                : pile_names(3)[random.below(variables)];
  }
  const std::string a = linear_number(random, variables, depth - 1);
  const std::string b = linear_number(random, variables, random.below(depth));
  const std::string form =
      random.one_of({"({0} + {1})", "({0} - {1})", "({0} - {1})", "(2 * {0})", "min({0}, {1})",
                     "max({0}, {1})", "abs({0})", "({0} // 2)", "({0} % 3)", "({0} // -2)",
                     "({0} % -2)", "(if {0} < 3 then {1} else 1)", "({0} + 300)"});
  return fmt::format(fmt::runtime(form), a, b);
}

std::string linear_statement(RandomRules& random, int variables, int depth) {
  if (depth == 0) {
    const std::string left = linear_number(random, variables, random.below(3));
    const std::string sign = random.one_of({"<", "<=", ">", ">=", "==", "!="});
    return fmt::format("({} {} {})", left, sign, linear_number(random, variables, random.below(2)));
  }
  const std::string a = linear_statement(random, variables, depth - 1);
  const std::string b = linear_statement(random, variables, random.below(depth));
  const std::string form =
      random.one_of({"({0} and {1})", "({0} or {1})", "({0} implies {1})", "(not {0})",
                     "({0} == {1})", "({0} xor {1})", "(if {0} then {1} else x > 4)"});
  return fmt::format(fmt::runtime(form), a, b);
}

TEST_P(InEachNumeration, TheGreedyWordsAreJustTheNumbers) {
  const std::size_t length = numeration.digits() > 3 ? 3 : 7;
  const SharedAutomaton all = logic.automaton_of({0}, Predicate::always(true));
  Pile next = 0;
  Piles word(length);
  do {
    if (!accepts(*all, {word.begin(), word.end()})) continue;
    const Digits digits(word.begin(), word.end());
    ASSERT_EQ(numeration.value_of(digits), next);
    ASSERT_TRUE(std::ranges::equal(
        numeration.digits_of(next++),
        std::span(digits).subspan(
            std::ranges::find_if(digits, [](int digit) { return digit > 0; }) - digits.begin())));
  } while (next_cell(word, Box::cube(static_cast<int>(length), numeration.digits())));
  EXPECT_EQ(next, numeration.weights()[length]);
  for (Integer n = max_pile / 16; n < Integer(max_pile) * max_pile; n += n / 3) {
    EXPECT_EQ(numeration.value_of(numeration.digits_of(n)), n);
    EXPECT_TRUE(accepts(*all, word_of(numeration, {n})));
  }
}

// Digits are worth what the law of the weights says. Near a weight, a carry runs through them all.
TEST(Numerations, WriteLongNumbersGreedily) {
  for (const Numeration& system : Numeration::all()) {
    std::vector<Integer> weights(system.weights().begin(), system.weights().end());
    while (weights.size() < 400) {
      const auto end = weights.end();
      weights.emplace_back(
          Integer(system.a() * end[-1] + system.b() * end[-2] + system.c() * end[-3]));
    }
    for (Integer rest : std::vector<Integer>{weights[399] - 1, weights[398], weights[300] * 5 / 7,
                                             weights[398] + weights[200] - 1, weights[95] + 1}) {
      const Digits digits = system.digits_of(rest);
      ASSERT_EQ(system.value_of(digits), rest) << system.name();
      ASSERT_LT(rest, weights.at(digits.size())) << system.name();
      for (std::size_t place = digits.size(); const int digit : digits) {
        ASSERT_EQ(digit, rest / weights[--place]) << system.name();
        rest %= weights[place];
      }
    }
  }
}

TEST_P(InEachNumeration, RandomLinearFormulasAgreeWithBruteForce) {
  RandomRules random(numeration.digits());
  const int variables = numeration.digits() <= 3 ? 3 : 2;
  for (int round = 0; round < 25; ++round) {
    const std::string text = linear_statement(random, variables, round % 3);
    const Formula condition = formula(text);
    const SharedAutomaton set = logic.automaton_of(variables_for(Role::pile, variables),
                                                   Translator(numeration).condition(condition));
    for (int i = 0; i < 600; ++i) {
      Piles piles(variables, i % 5 == 0 ? random.below(1 << 30) : i % 5 == 1 ? 295 : 0);
      for (Pile& pile : piles) pile = (random.below(4) == 0 ? 0 : pile) + random.below(12);
      ASSERT_EQ(holds_of(*set, piles), holds(condition, piles))
          << text << " at " << describe(piles);
    }
  }
}

TEST_P(InEachNumeration, AQuantifierFindsWitnessesThatAreLonger) {
  RandomRules random(7);
  for (int round = 0; round < 10; ++round) {
    const std::string text = "3 * x <= y <= 3 * x + 9 and " + linear_statement(random, 2, 1);
    const Formula condition = formula(text);
    const SharedAutomaton set =
        logic.automaton_of({0}, exists({1}, Translator(numeration).condition(condition)));
    for (Pile x = 0; x < 120; ++x) {
      bool has_witness = false;
      for (Pile y = 3 * x; y <= 3 * x + 9; ++y)
        has_witness = has_witness || holds(condition, std::array{x, y});
      ASSERT_EQ(holds_of(*set, {x}), has_witness) << text << " at " << x;
    }
  }
}

TEST_P(InEachNumeration, AnyAndAllAgreeWithBruteForce) {
  RandomRules random(11);
  for (int round = 0; round < 8; ++round) {
    const std::string text = fmt::format(
        "{}({} for y in {})", round % 2 == 0 ? "any" : "all", linear_statement(random, 2, 1),
        random.one_of({"x - 9..x", "0..x", "-3..2", "x..5", "{1, x}"}));
    const Formula condition = compile_formula(parse(text), {.variables = {"x"}});
    const SharedAutomaton set =
        logic.automaton_of({0}, Translator(numeration).condition(condition));
    for (Pile x = 0; x < 60; ++x)
      ASSERT_EQ(holds_of(*set, {x}), holds(condition, std::array{x})) << text << " at " << x;
  }
}

TEST_P(InEachNumeration, BitsAndValuationsAgreeWithBruteForce) {
  std::vector<std::string> texts;
  for (const char* const side : {"valuation(y + 1, {0})", "1", "-1", "0"}) {
    for (const char* const sign : {" == ", " < ", " >= "}) {
      texts.push_back(fmt::format(fmt::runtime(std::string("valuation(-1 - x, {0})") + sign + side),
                                  numeration.digits()));
    }
  }
  const std::size_t valuations = texts.size();
  for (const char* const bits : {"((x - 5) xor (y - 3))", "bit_and(x - 5, 3 - y)",
                                 "bit_or(5 - x, y - 3)", "bit_or(x, y)", "(x xor y xor 5)"})
    texts.push_back(fmt::format("{0} == x - y or {0} % 3 == 0", bits));
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Formula condition = formula(texts[i]);
    Translator translator(numeration, [](const auto&...) { return Predicate(); });
    if (!(i < valuations ? numeration.is_base() : numeration.is_binary())) {
      EXPECT_THROW(translator.condition(condition), Unprovable) << texts[i];
      continue;
    }
    const SharedAutomaton set = logic.automaton_of({0, 1}, translator.condition(condition));
    Piles piles(2);
    do {
      ASSERT_EQ(holds_of(*set, piles), holds(condition, piles)) << texts[i] << describe(piles);
    } while (next_cell(piles, Box::cube(2, 30)));
  }
}

TEST_P(InEachNumeration, FloorsAgreeWithExactArithmetic) {
  const Formula number =
      formula(fmt::format("floor((x - 9) * sqrt({})) + 200", numeration.discriminant()));
  Translator translator(numeration);
  if (!numeration.has_floor()) {
    EXPECT_THROW(translator.equals(formula("floor(x * sqrt(3))"), Term::variable(1)), Unprovable);
    return;
  }
  const SharedAutomaton graph =
      logic.automaton_of({0, 1}, translator.equals(number, Term::variable(1)));
  for (Pile x = 0; x < Pile{1} << 50; x += 1 + x / 20) {
    const Members found = completions(*graph, 1, word_of(numeration, {x}), nullptr, 5, logic);
    ASSERT_EQ(found.found, std::vector<LargePiles>{{evaluate(number, std::array{x})}}) << x;
  }
}

TEST_P(InEachNumeration, TheSmallestSolutionIsThatOfCheck) {
  const Integer far = evaluate(formula("10^25"));
  const Predicate wanted =
      Translator(numeration).condition(formula("x + y >= 2 * 10^25 + 1 and x != y + 1"));
  EXPECT_EQ(smallest_solution({0, 1}, wanted, logic), (LargePiles{far, far + 1}));
  EXPECT_FALSE(members(*logic.automaton_of({0, 1}, wanted), 50, logic).are_all);
}

INSTANTIATE_TEST_SUITE_P(All, InEachNumeration,
                         ::testing::Values("2", "3", "10", "fib", "m2", "m3", "n3", "n4", "4",
                                           "r2_2", "r3_2", "trib"),
                         [](const auto& test) { return std::string("in_") + test.param; });

TEST(Logic, AnyAutomatonGivesASetOfNumbers) {
  const grundy::Run run;
  Meter meter = meter_for_automata(run);
  Logic logic(Numeration("fib"), meter);
  // It accepts 1, 11, 111, … and 01, so neither greedy digits nor leading zeros are respected.
  const std::string text = "msd_fib\n\n0 0\n0 -> 2\n1 -> 1\n\n1 1\n1 -> 1\n\n2 0\n0 -> 1\n";
  const SharedAutomaton set = logic.give("odd", parse_automaton(text).automaton);
  EXPECT_EQ(members(*set, 9, logic).found, std::vector<LargePiles>{{1}});
  EXPECT_TRUE(accepts(*set, {0, 0, 0, 1}));
  for (const char* const wrong :
       {"", "msd_fib\n", "msd_fib\n\n0 1\n2 -> 0\n", "msd_fib\n\n0 1\n0 -> 1\n",
        "msd_fib\n\n0 1\n0 -> 0\n0 -> 0\n", "msd_phi\n\n0 1\n", "msd_2 msd_fib\n\n0 1\n",
        "msd_2\n\n0 1\n0 -> 4294967295\n"})
    EXPECT_THROW(parse_automaton(wrong), InputError) << wrong;
}

// The options that the automaton of the moves gives, against those that the game lists.
void expect_same_moves(const Game& game, const Numeration& numeration) {
  const grundy::Run run;
  Meter meter = meter_for_automata(run);
  const Meter::Allowance allowance(meter, 2 * slight_work);
  Logic logic(numeration, meter);
  const Induction induction(game, logic, "");
  const Variables all = variables_for(Role::pile, 2 * game.piles());
  const SharedAutomaton moves = logic.automaton_of(all, call(induction.set("move"), as_terms(all)));
  const Box box = Box::cube(game.piles(), game.piles() == 3 ? 5 : 11);
  Piles piles = first_piles(box);
  do {
    std::vector<LargePiles> listed;
    for (const Successor& next :
         game->contains(piles) ? successors_of(game, piles) : std::set<Successor>{})
      listed.emplace_back(next.parts.front().begin(), next.parts.front().end());
    const DigitWord word = word_of(numeration, {piles.begin(), piles.end()});
    ASSERT_EQ(completions(*moves, game.piles(), word, nullptr, 999, logic).found, listed)
        << game.name() << " at " << describe(piles);
  } while (next_cell(piles, box));
}

TEST(Translation, GivesTheListedOptionsOfRandomRules) {
  RandomRules random(16);
  for (int translated = 0; translated < 60;) {
    const int piles = 1 + translated % 3;
    const Game game(translated % 2 == 0 ? random.linear_rules(true) : random.rules(piles, false));
    try {
      expect_same_moves(
          game, require_linear(game).value_or(Numeration(translated % 4 < 2 ? "fib" : "2")));
      ++translated;
    } catch (const LimitError& error) {
      ASSERT_EQ(error.cause().find("may not end"), std::string::npos) << game.name();
    }
  }
}

TEST(Translation, GivesTheListedOptionsOfNamedGames) {
  for (const char* const name :
       {"wythoff[a=3,end=2]", "e_wythoff[block=2]", "chomp", "raleigh", "fibonacci_nim",
        "chocolate", "sharing", "to(x + k, y - 3) for k in -2..2",
        "nim | moves(k > 0 and l == floor(k * phi))"})
    expect_same_moves(Game(name), Numeration("fib"));
}

}  // namespace
}  // namespace grundy
