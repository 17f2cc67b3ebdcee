// Every theorem against mex over the listed options.
#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "engine/reference/reference_solver.hpp"
#include "games/continued_fraction.hpp"
#include "games/euclid_moves.hpp"
#include "rules/ruled_game.hpp"

namespace grundy {
namespace {

constexpr Pile side = 70;

std::vector<Cell> listed_options(const Ruleset& game, Cell cell) {
  Options options;
  game.options(cell, options);
  std::vector<Cell> cells;
  cells.reserve(options.size());
  for (std::size_t i = 0; i < options.size(); ++i) cells.push_back(options[i].front().cell);
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

class Classics : public ::testing::TestWithParam<std::string> {
 protected:
  template <class Visit>
  void for_each_cell(const Visit& visit) const {
    for (Pile x = game->least_pile; x < side; ++x) {
      for (Pile y = game->least_pile; y < side && !HasFailure(); ++y) {
        SCOPED_TRACE(to_string(position_at(game, Cell{x, y})));
        visit(Cell{x, y}, LargePiles{x, y}, table.at(x, y));
      }
    }
  }

  Game game{GetParam()};
  const Theorems& theorems = game->theorems;
  ReferenceTable table = reference_table(game, {side, side});
};

using WithFormulas = Classics;
using WithNthPPosition = Classics;
using WithRowLaws = Classics;

TEST_P(Classics, WrittenMovesAreThoseOfTheRuleFile) {
  const Game ruled = make_game(ruled_game(*game->move_rules));
  for_each_cell([&](Cell cell, const LargePiles&, Value) {
    EXPECT_EQ(successors_of(game, {cell.x, cell.y}), successors_of(ruled, {cell.x, cell.y}));
  });
  EXPECT_TRUE(ruled.symmetric());
}

TEST_P(WithFormulas, FormulasGiveTheMex) {
  for_each_cell([&](Cell cell, const LargePiles& piles, Value g) {
    EXPECT_TRUE(!theorems.value || theorems.value(piles) == g);
    EXPECT_TRUE(!theorems.is_p_position || theorems.is_p_position(piles) == (g == 0));
    EXPECT_TRUE(!theorems.bounds ||
                (theorems.bounds(piles).least <= g && g <= theorems.bounds(piles).most));
    for (const Claim& claim : theorems.claims)
      EXPECT_NE(claim.allows(cell, g), false) << claim.name;
  });
}

TEST_P(WithFormulas, EachClaimRejectsAWrongValue) {
  ASSERT_FALSE(theorems.claims.empty());
  for (const Claim& claim : theorems.claims) {
    EXPECT_EQ(claim.allows({5, 41}, 0), false) << claim.name;
  }
}

TEST_P(WithFormulas, OptionsOfAValueAreAllFound) {
  ASSERT_TRUE(theorems.options_of_value);
  for_each_cell([&](Cell cell, const LargePiles& piles, Value) {
    const std::vector<Cell> options = listed_options(*game, cell);
    for (Value target = 0; target < (theorems.value ? 12U : 1U); ++target) {
      std::vector<LargePiles> expected;
      for (const auto [x, y] : options) {
        if (table.at(x, y) == target) expected.push_back({x, y});
      }
      EXPECT_EQ(theorems.options_of_value(piles, target), expected) << "to " << target;
    }
  });
}

TEST_P(WithNthPPosition, PPositionsComeInOrder) {
  ASSERT_TRUE(theorems.nth_p_position);
  int n = 0;
  for_each_cell([&](Cell cell, const LargePiles& piles, Value g) {
    if (g != 0 || cell.x > cell.y) return;
    EXPECT_EQ(theorems.nth_p_position(n++), piles);
  });
}

TEST_P(WithRowLaws, RowsFollowTheirLaws) {
  ASSERT_TRUE(theorems.row_law);
  const ReferenceTable band = reference_table(game, {13, 400});
  for (Pile x = game->least_pile; x < 13; ++x) {
    const RowLaw law = theorems.row_law(x);
    if (law.aperiodic) {
      EXPECT_EQ(band.at(x, 30 * x), band.at(x, x));
      EXPECT_GE(band.at(x, 30 * x + 1), 29);
      continue;
    }
    for (Pile y = law.from; y + law.period < 400; ++y) {
      ASSERT_EQ(band.at(x, y + law.period), band.at(x, y) + law.shift) << x << ',' << y;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Theorems, WithFormulas,
                         ::testing::Values("nim", "wythoff", "euclid", "grossman", "m_euclid",
                                           "nim[misere]", "wythoff[misere]", "euclid[misere]",
                                           "grossman[misere]"));
INSTANTIATE_TEST_SUITE_P(Theorems, WithNthPPosition,
                         ::testing::Values("wythoff", "wythoff[misere]"));
INSTANTIATE_TEST_SUITE_P(Theorems, WithRowLaws,
                         ::testing::Values("nim", "euclid", "grossman", "m_euclid", "nim[misere]",
                                           "grossman[misere]", "m_euclid[misere]"));
INSTANTIATE_TEST_SUITE_P(Theorems, Classics,
                         ::testing::Values("nim", "wythoff", "euclid", "grossman", "m_euclid",
                                           "nim[misere]", "wythoff[misere]", "euclid[misere]",
                                           "grossman[misere]", "m_euclid[misere]"));

TEST(Wythoff, TableIsThatOfOeisA004481) {
  const std::vector<Value> by_antidiagonals{0, 1, 1, 2, 2, 2, 3, 0, 0, 3, 4, 4, 1, 4, 4, 5, 5, 5,
                                            5, 5, 5, 6, 3, 3, 6, 3, 3, 6, 7, 7, 4, 2, 2, 4, 7, 7};
  const ReferenceTable table = reference_table(Game("wythoff"), {256, 256});
  std::size_t n = 0;
  for (Pile sum = 0; sum < 8; ++sum) {
    for (Pile y = 0; y <= sum; ++y) EXPECT_EQ(table.at(sum - y, y), by_antidiagonals[n++]);
  }
  EXPECT_EQ(std::accumulate(table.values.begin(), table.values.end(), Value{0}), 10435149);
}

TEST(Wythoff, IsExactWhereDoublesFail) {
  const Game game("wythoff");
  EXPECT_TRUE(game->theorems.is_p_position({165580140, 267914295}));
  EXPECT_FALSE(game->theorems.is_p_position({165580141, 267914296}));
}

TEST(Euclid, TheOpeningRunIsThatOfThePlainExpansion) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<Pile> quotients(1 + random() % (trial % 2 == 0 ? 300 : 12), 1 + random() % 4);
    for (auto extra = random() % 3; extra > 0; --extra) quotients.push_back(1 + random() % 5);
    quotients.back() = std::max<Pile>(2, quotients.back());
    Integer a = 0, b = 6;
    for (std::size_t i = quotients.size(); i-- > 0;) {
      a = std::exchange(b, Integer(quotients[i] * b + a));
    }
    ASSERT_EQ(partial_quotients(a, b), std::vector<Integer>(quotients.begin(), quotients.end()));
    const OpeningRun run = opening_run(b, a);
    ASSERT_EQ(run.quotient - run.index % 2,
              continued_fraction_formula(quotients, quotients.size() - 1));
    ASSERT_EQ(run.is_last, run.index + 1 == std::ssize(quotients));
  }
}

TEST(Euclid, HugeFibonacciPairsAlternate) {
  const Game game("euclid");
  const Integer a = fibonacci(Integer(200'001)), b = fibonacci(Integer(200'002));
  EXPECT_EQ(game->theorems.value({a, b}), 0);  // as (5,8) is
  EXPECT_EQ(game->theorems.value({b, a + b}), 1);
}

}  // namespace
}  // namespace grundy
