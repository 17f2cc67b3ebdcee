#include "notation/formula.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "grundy/error.hpp"
#include "notation/formula_text.hpp"
#include "notation/interval.hpp"

namespace grundy {
namespace {

const Scope scope{.variables = {"x", "y"}};

Formula condition(const std::string& text) { return compile_condition(parse(text), scope); }

class RandomFormulas {
 public:
  std::int64_t pile() {
    constexpr std::array<std::int64_t, 4> bases{0, 0, std::int64_t{1} << 31,
                                                Interval::unbounded - 40};
    return pick(bases) + static_cast<std::int64_t>(random_() % 20);
  }

  std::string number(int depth) {
    if (depth == 0)
      return pick(std::array{"x", "y", "x", "y", "0", "1", "2", "7", "(-3)", "2^62", "(-2^63)"});
    const std::string a = number(depth - 1), b = number(static_cast<int>(random_() % depth));
    switch (random_() % 5) {
      case 0:
        return fmt::format("{}({})", pick(std::array{"abs", "isqrt", "floor_phi", "-"}), a);
      case 1:
        return fmt::format("{}({}, {})", pick(std::array{"min", "max", "gcd"}), a, b);
      case 2:
        return random_() % 2 == 0 ? fmt::format("({})^{}", a, random_() % 4)
                                  : fmt::format("fib(({}) % 99)", a);
      default:
        return fmt::format("({} {} {})", a, pick(std::array{"+", "-", "*", "//", "%", "xor"}), b);
    }
  }

  std::string truth(int depth) {
    if (depth == 0) {
      return fmt::format("{} {} {}", number(2), pick(std::array{"==", "!=", "<", "<=", ">", ">="}),
                         number(1));
    }
    return fmt::format("{}({}) {} ({})", pick(std::array{"", "not "}), truth(depth - 1),
                       pick(std::array{"and", "or", "xor", "=="}), truth(0));
  }

  Formula formula() {
    if (random_() % 2 == 0) return compile_number(parse(number(3)), scope);
    return condition(truth(static_cast<int>(random_() % 3)));
  }

 private:
  template <class Choices>
  typename Choices::value_type pick(const Choices& choices) {
    return choices[random_() % choices.size()];
  }

  std::mt19937_64 random_{2024};
};

std::optional<Integer> value_if_any(const Formula& formula, std::array<std::int64_t, 2> variables) {
  try {
    return evaluate(formula, variables);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

TEST(Formula, MachineWordsAgreeWithGmp) {
  RandomFormulas random;
  int compared = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const Formula formula = random.formula();
    const std::array variables{random.pile(), random.pile()};
    const auto quick = evaluate_quickly(formula, variables);
    if (!quick) continue;
    ++compared;
    ASSERT_EQ(value_if_any(formula, variables), Integer(*quick)) << formula.span.source->text;
  }
  EXPECT_GT(compared, 1000);
}

TEST(Formula, ARowOfCellsHasTheExactValues) {
  struct NoExternals : Externals {
    std::optional<std::int64_t> quick(int /*index*/,
                                      std::span<const std::int64_t> /*piles*/) override {
      return std::nullopt;
    }
    Integer exact(const Formula& /*call*/, const std::vector<Integer>& /*piles*/) override {
      return 0;
    }
  };
  RandomFormulas random;
  int compared = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const Formula formula = random.formula();
    const std::array first{random.pile(), random.pile()};
    RowOfWords values;
    evaluate_along(formula, first, 5, NoExternals(), values);
    for (int i = 0; i < 5; ++i) {
      if (values[i] == std::numeric_limits<std::int64_t>::min()) continue;
      ++compared;
      ASSERT_EQ(value_if_any(formula, {first[0], first[1] + i}), Integer(values[i]))
          << formula.span.source->text;
    }
  }
  EXPECT_GT(compared, 1000);
}

TEST(Formula, AnEnclosureHoldsEveryValue) {
  RandomFormulas random;
  for (int trial = 0; trial < 4000; ++trial) {
    const Formula formula = random.formula();
    const std::array point{random.pile(), random.pile()};
    const std::array box{Interval{point[0], trial % 2 == 0 ? Interval::unbounded : point[0] + 3},
                         Interval{trial % 3 == 0 ? 0 : point[1], point[1]}};
    const auto value = value_if_any(formula, {point[0] + 2, point[1]});
    if (!value) continue;
    const auto [least, most] = enclosure(formula, box);
    ASSERT_TRUE(least == -Interval::unbounded || least <= *value) << formula.span.source->text;
    ASSERT_TRUE(most == Interval::unbounded || *value <= most) << formula.span.source->text;
  }
}

TEST(Formula, ItsTextReadsBackAsItself) {
  RandomFormulas random;
  for (int trial = 0; trial < 2000; ++trial) {
    const Formula formula = random.formula();
    const std::string text = to_text(formula, scope.variables);
    const Formula again = formula.is_truth ? condition(text) : compile_number(parse(text), scope);
    const std::array variables{random.pile(), random.pile()};
    ASSERT_EQ(to_text(again, scope.variables), text);
    ASSERT_EQ(value_if_any(again, variables), value_if_any(formula, variables)) << text;
  }
}

TEST(Formula, AndAndOrStopEarly) {
  const std::array<std::int64_t, 2> origin{0, 0};
  EXPECT_FALSE(holds(condition("x > 0 and y // x > 1"), origin));
  EXPECT_TRUE(holds(condition("x == 0 or 1 // 0 > 1"), origin));
  EXPECT_THROW(holds(condition("y // x > 1 and x > 0"), origin), InputError);
}

TEST(Formula, OnlyPlainChainsOfComparisonsAreRead) {
  EXPECT_TRUE(holds(condition("0 < x <= y"), std::array<std::int64_t, 2>{2, 2}));
  EXPECT_FALSE(holds(condition("0 < x <= y"), std::array<std::int64_t, 2>{3, 2}));
  EXPECT_THROW(condition("x == 0 == y"), InputError);
  EXPECT_THROW(condition("x < 1 xor y < 1"), InputError);
  EXPECT_THROW(condition("x and y"), InputError);
}

TEST(Formula, KeysIgnoreOnlyHarmlessOrder) {
  const auto key = [](const std::string& text) { return unordered_key(condition(text)); };
  EXPECT_EQ(key("abs(x - y) < 2 and x + y > 3"), key("3 < y + x and abs(y - x) < 2"));
  EXPECT_NE(key("x - y < 2"), key("y - x < 2"));
  EXPECT_NE(key("x // y == 1"), key("y // x == 1"));
}

// f(a, b) = a and g(a, b) = 10b.
struct TwoFunctions : Externals {
  std::optional<std::int64_t> quick(int, std::span<const std::int64_t>) override { return {}; }
  Integer exact(const Formula& call, const std::vector<Integer>& arguments) override {
    return call.index == 0 ? arguments[0] : Integer(10 * arguments[1]);
  }
};

TEST(Formula, AFloorTellsExternalCallsApart) {
  Scope with_calls = scope;
  with_calls.external = [](const Node& call) { return is_call_of(call, "f") ? 0 : 1; };
  const auto value = [&](const std::string& text) {
    TwoFunctions functions;
    return evaluate_at(compile_number(parse(text), with_calls), {4, 9}, &functions);
  };
  EXPECT_EQ(value("floor(f(x,y) * phi)"), 6);
  EXPECT_EQ(value("floor((f(x,y) + g(x,y) * sqrt(5)) / 2)"), 102);
  EXPECT_EQ(value("floor((f(x,y) + f(y,x) * sqrt(5)) / 2)"), 12);
  EXPECT_THROW(value("floor(sqrt(f(x,y)) - sqrt(g(x,y)))"), InputError);
  EXPECT_THROW(value("floor(sqrt(f(x,y)) - sqrt(f(y,x)))"), InputError);
}

}  // namespace
}  // namespace grundy
