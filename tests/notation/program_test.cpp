// Compiled formulas, against the exact evaluation of every term.
#include "notation/program.hpp"

#include <gmock/gmock.h>

#include "grundy/error.hpp"
#include "notation/formula_text.hpp"
#include "notation/interval.hpp"
#include "support/random_rules.hpp"

namespace grundy {
namespace {

const std::vector<std::string> names{"x", "y", "k"};

Formula compiled(const std::string& text) {
  return compile_formula(parse(text), {.variables = names});
}

Integer value_at(const std::string& text, std::int64_t x, std::int64_t y = 0) {
  return evaluate(compiled(text), std::array<std::int64_t, 3>{x, y, 0});
}

// How many runs it takes, after checking every term of each.
int runs_through(const Formula& formula, std::int64_t x, std::int64_t y, Range turns) {
  Program program(3);
  const Program::Entry routine = program.begin();
  const Program::Register result = program.add_value(formula);
  program.end();
  int runs = 0;
  for (Pile k = turns.first, terms = 0; k <= turns.last; k += terms, ++runs) {
    program[0] = {x};
    program[1] = {y};
    program[2] = {k, 1};
    terms = turns.last - k + 1;
    if (program.run(routine, terms) == Program::Outcome::failed) continue;
    for (Pile i = 0; i < terms; ++i) {
      EXPECT_EQ(evaluate(formula, std::array{x, y, k + i}), program[result][i])
          << to_text(formula, names) << " at " << x << ' ' << y << ' ' << k + i;
    }
  }
  return runs;
}

TEST(Program, AgreesWithTheExactValueOnEveryTerm) {
  testing::RandomRules random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const Formula formula =
        compiled(trial % 2 == 0 ? random.number(names, 4) : random.condition(names, 4));
    const std::int64_t scale = trial % 7 == 0 ? std::int64_t{1} << random.below(55) : 1;
    runs_through(formula, scale * random.below(30), random.below(30), {-12, 40});
  }
}

TEST(Program, TakesALinearStretchInOneRun) {
  EXPECT_EQ(runs_through(compiled("x - 2*k"), 5, 0, {0, 1000}), 1);
  EXPECT_EQ(runs_through(compiled("min(y, k)"), 0, 70, {0, 1000}), 2);
  EXPECT_LE(runs_through(compiled("abs(k - x) < 3"), 500, 0, {0, 1000}), 4);
  EXPECT_LE(runs_through(compiled("x % k == 0"), 10000, 0, {1, 10000}), 250);
}

TEST(RandomFormulas, ReadBackFromTheirTextAndStayWithinTheirIntervals) {
  testing::RandomRules random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const Formula formula =
        compiled(trial % 2 == 0 ? random.number(names, 4) : random.condition(names, 4));
    const std::string text = to_text(formula, names);
    ASSERT_EQ(to_text(compiled(text), names), text);
    const std::array<std::int64_t, 3> point{random.below(20), random.below(20), random.below(20)};
    const Integer value = evaluate(formula, point);
    EXPECT_EQ(evaluate(compiled(text), point), value) << text;
    EXPECT_EQ(evaluate_quickly(formula, point).value_or(value.get_si()), value) << text;
    const auto [least, most] =
        enclosure(formula, std::array{Interval{point[0], point[0] + 3}, Interval{0, point[1]},
                                      Interval{point[2], point[2]}});
    EXPECT_TRUE(least <= value && value <= most) << text;
  }
}

TEST(Functions, HaveTheirValues) {
  EXPECT_EQ(value_at("if x < y then 1 else if x == y then 2 else 3", 4, 4), 2);
  EXPECT_EQ(value_at("if x == 0 then 0 else 1 // x", 0), 0);
  EXPECT_EQ(value_at("x > 0 implies y // x > 1", 0), 1);
  EXPECT_EQ(value_at("x > 0 implies y > 0 implies x > y", 1, 2), 0);
  EXPECT_EQ(value_at("bit_and(x, 10) + 100 * bit_or(x, 10, 16)", 12), 3008);
  EXPECT_EQ(value_at("popcount(2^100 - x)", 1), 100);
  EXPECT_EQ(value_at("valuation(x * 10^30, 5) + valuation(x)", -50), 33);
  EXPECT_EQ(value_at("bit_length(x) + 10 * bit_length(x - 8) + 100 * bit_length(x^40)", 8), 12104);
  EXPECT_EQ(value_at("least_fib(fib(200) + fib(100) + x)", 0), Integer("354224848179261915075"));
  for (int n = 0; const int term : {0, 1, 2, 3, 1, 5, 1, 2, 8, 1, 2, 3, 1, 13}) {
    EXPECT_EQ(value_at("least_fib(x)", n), term);
    EXPECT_EQ(evaluate_quickly(compiled("least_fib(-x)"), std::array<std::int64_t, 3>{n++}), term);
  }
  EXPECT_EQ(
      value_at("count(n in {2, x} for n in 0..9) + 10 * count(n not in {x} for n in 0..9)", 5), 92);
  EXPECT_EQ(value_at("factorial(x)", 21), Integer("51090942171709440000"));
  for (const char* const prime : {"2", "1048583", "2^61 - 1", "2^63 - 25"})
    EXPECT_EQ(value_at(fmt::format("is_prime({})", prime), 0), 1) << prime;
  for (const char* const other : {"-7", "1", "3215031751", "3825123056546413051", "2^67 - 1"})
    EXPECT_EQ(value_at(fmt::format("is_prime({})", other), 0), 0) << other;
  EXPECT_THROW(value_at("is_prime(2^89 - 1)", 0), LimitError);
  for (const char* const bad :
       {"valuation(x, 2)", "valuation(4, 1)", "popcount(x - 1)", "x / 2", "sqrt(x)", "x * phi",
        "floor(sqrt(2) + sqrt(3))", "floor(sqrt(x - 1))", "floor(phi / x)", "floor(3/(1/x))",
        "floor(3/(phi/x))", "floor((1/x)^0)", "floor((2/x)^-1)", "floor(3/(1/0))",
        "if x then 1 else 2", "1 if x > 0 else 2"}) {
    EXPECT_THROW(value_at(bad, 0), InputError) << bad;
  }
}

TEST(Functions, FloorsOfQuadraticIrrationalsAreExact) {
  const mpf_class root2 = sqrt(mpf_class(2, 1000)), root5 = sqrt(mpf_class(5, 1000)),
                  phi((1 + root5) / 2, 1000);
  for (const Integer& n : {Integer(0), Integer(1), Integer(-7), Integer(408), Integer(-832040),
                           Integer("1000000000000000003")}) {
    const auto expect_floor = [&](const std::string& text, const auto& real) {
      EXPECT_EQ(value_at(text, n.get_si()), Integer(floor(mpf_class(real, 1000))))
          << text << " at " << n;
    };
    expect_floor("floor(x*sqrt(2))", n * root2);
    expect_floor("floor(x*(2 + sqrt(8)) - sqrt(2)/3)", n * (2 + 2 * root2) - root2 / 3);
    expect_floor("floor(x*phi)", n * phi);
    expect_floor("floor(x*(1 + sqrt(5))/2 + 1/2)", n * phi + 0.5);
    expect_floor("floor(x/phi^2)", n / phi / phi);
    expect_floor("floor(3/(phi/(2*x - 1)))", 3 * (2 * n - 1) / phi);
    expect_floor("-ceil(x/(1 - sqrt(2)))", n / (root2 - 1));
    expect_floor("floor(phi/(2*x - 1))", phi / (2 * n - 1));
  }
  EXPECT_EQ(value_at("floor(x*sqrt(y))", -3, 4), -6);
}

}  // namespace
}  // namespace grundy
