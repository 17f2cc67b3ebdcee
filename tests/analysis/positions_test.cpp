#include "analysis/positions/positions.hpp"

#include <gtest/gtest.h>

#include "core/integer.hpp"
#include "support/tables.hpp"

namespace grundy {
namespace {

using testing::reference_cells;

class Positions : public ::testing::Test {
 protected:
  std::vector<Cell> in(const Game& game, Value value, const Region& region) {
    std::vector<Cell> cells;
    positions_in(game, value, region, [&](Cell cell, Status) { cells.push_back(cell); }, oracles_);
    return cells;
  }

  std::vector<Cell> first(const Game& game, Value value, Pile count) {
    std::vector<Cell> cells;
    first_positions(
        game, value, count, [&](Cell cell, Status) { cells.push_back(cell); }, oracles_);
    return cells;
  }

  Oracles oracles_;
};

TEST_F(Positions, InARegionMatchTheReferenceSolver) {
  for (const char* spelling :
       {"wythoff", "euclid", "grossman[misere]", "wythoff[a=2]", "wythoff[pass]",
        "wythoff | ray(1,2)", "leap(1,2) | leap(2,0)", "wythoff | terminal(x == 0)"}) {
    const Game game(spelling);
    for (const auto& [value, region] : {std::pair{Value{0}, Region::square(70)},
                                        {Value{1}, Region{{30, 75}, {10, 66}}},
                                        {Value{40}, Region{{5, 20}, {3, 130}}}}) {
      EXPECT_EQ(in(game, value, region), reference_cells(game, value, region)) << spelling << value;
    }
  }
}

TEST_F(Positions, CountedOffMatchTheReferenceSolver) {
  constexpr Pile count = 20;
  for (const char* spelling :
       {"wythoff", "wythoff[misere]", "gdwn[p=1,q=2]", "wythoff[a=2]", "r_wythoff", "wythoff[pass]",
        "wythoff[end=2]", "wythoff[a=2,end=3]", "wythoff | ray(1,2)"}) {
    const Game game(spelling);
    for (const Value value : {0, 2}) {
      std::vector<Cell> expected = reference_cells(game, value, {{0, 42}, {0, 120}});
      expected.resize(count);
      EXPECT_EQ(first(game, value, count), expected) << spelling << value;
      const NthPosition last = nth_position(game, value, count - 1, oracles_).value();
      EXPECT_EQ(last.piles, (LargePiles{expected.back().x, expected.back().y})) << spelling;
    }
  }
}

TEST_F(Positions, OfALargeValueComeFromAThinBand) {
  const Game wythoff("wythoff");
  const std::vector<Cell> expected = reference_cells(wythoff, 4100, {{0, 2}, {0, 4200}});
  EXPECT_EQ(first(wythoff, 4100, 3), expected);
  EXPECT_EQ(in(wythoff, 4100, {{0, 2}, {0, max_pile}}), expected);
}

TEST_F(Positions, CannotBeCountedOffIfARowMayHoldAValueForEver) {
  for (const char* const spelling : {"euclid", "wythoff | terminal(x == 0)"})
    EXPECT_FALSE(first_positions(Game(spelling), 0, 5, [](Cell, Status) {}, oracles_));
  EXPECT_FALSE(nth_position(Game("euclid"), 0, Integer(1) << 99, oracles_));
}

TEST_F(Positions, ASearchOfGrowingTablesEndsAtTheReach) {
  Oracles short_reach({.reach = 1000});
  EXPECT_THROW(nth_position(Game("r_wythoff"), 0, 1000, short_reach), LimitError);
}

TEST_F(Positions, TheRecursionAgreesWithCountingAndIsMarked) {
  const Game wythoff("wythoff");
  Oracles no_reach({.reach = 1});
  for (const Value value : {1, 4, 9}) {
    const Integer n = 60'000 + 7 * value;
    const NthPosition counted = nth_position(wythoff, value, n, oracles_).value();
    const NthPosition far = nth_position(wythoff, value, n, no_reach).value();
    EXPECT_EQ(counted.status, Status::computed);
    EXPECT_EQ(far.status, Status::conjecture);
    EXPECT_EQ(far.piles, counted.piles);
  }
  EXPECT_EQ(nth_position(wythoff, 0, Integer(1) << 500, oracles_)->status, Status::theorem);
}

TEST_F(Positions, OfOnePileGamesMatchTheReferenceSolver) {
  for (const char* spelling :
       {"kayles", "subtraction[squares]", "grundy", "subtraction[2,5][misere]"}) {
    const Game game(spelling);
    const Region heaps{{0, 2500}, {0, 0}};
    const std::vector<Cell> expected = reference_cells(game, 2, heaps);
    ASSERT_GT(expected.size(), 20U) << spelling;
    EXPECT_EQ(in(game, 2, heaps), expected) << spelling;
    EXPECT_EQ(first(game, 2, std::ssize(expected)), expected) << spelling;
    EXPECT_EQ(nth_position(game, 2, expected.size() - 1, oracles_)->piles[0], expected.back().x);
    EXPECT_EQ(in(game, 2, {{expected[15].x, 2500}, {0, 0}}),
              std::vector(expected.begin() + 15, expected.end()));
  }
}

TEST_F(Positions, APeriodGivesFarHeapsAndShowsWhenNoMoreCome) {
  const Game thirds("subtraction[1,2]");  // G(n) = n mod 3
  const Integer n = Integer(1) << 200;
  const NthPosition far = nth_position(thirds, 1, n, oracles_).value();
  EXPECT_EQ(far.piles[0], 3 * n + 1);
  EXPECT_EQ(far.status, Status::period);
  const Pile start = 3'000'000'000'000;
  EXPECT_EQ(in(thirds, 0, {{start - 1, start + 3}, {0, 0}}),
            (std::vector<Cell>{{start, 0}, {start + 3, 0}}));
  EXPECT_EQ(first(Game("kayles"), 0, 5), (std::vector<Cell>{{0, 0}}));
  EXPECT_THROW(nth_position(Game("kayles"), 0, 1, oracles_), InputError);
}

}  // namespace
}  // namespace grundy
