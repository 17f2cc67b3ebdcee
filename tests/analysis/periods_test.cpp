#include "analysis/periods.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "engine/reference/reference_solver.hpp"
#include "oracle/periods/observed_periods.hpp"
#include "oracle/periods/proved_rows.hpp"
#include "support/tables.hpp"
#include "support/workspace.hpp"

namespace grundy {
namespace {

using enum PeriodStatus;

void expect_lines(const std::string& spelling, Axis axis, Range lines, PeriodStatus status) {
  SCOPED_TRACE(spelling);
  constexpr Pile count = 256;
  const Game game(spelling);
  const auto terms = testing::reference_lines(game, axis, lines.last, count);
  Oracles oracles;
  Pile next = lines.first;
  for_each_period(game, {axis, lines, count, true}, oracles, [&](const LinePeriod& line) {
    SCOPED_TRACE(line.line);
    EXPECT_EQ(line.line, next++);
    ASSERT_EQ(line.period.status, status);
    ASSERT_LT(line.period.preperiod + 2 * line.period.period, count);
    testing::expect_least_period(line, terms.at(line.line), game->least_pile);
  });
  EXPECT_EQ(next, lines.last + 1);
}

TEST(Periods, TheoremsGiveTheLeastPeriodAndPreperiod) {
  expect_lines("euclid", Axis::row, {0, 13}, proved);
  expect_lines("euclid", Axis::column, {0, 5}, proved);
  expect_lines("grossman", Axis::row, {1, 13}, proved);
  expect_lines("grossman[misere]", Axis::row, {1, 13}, proved);
  expect_lines("m_euclid", Axis::row, {1, 1}, proved);
  expect_lines("m_euclid[misere]", Axis::row, {1, 1}, proved);
  expect_lines("nim", Axis::row, {0, 20}, proved);
  expect_lines("nim[misere]", Axis::row, {0, 9}, proved);
  EXPECT_EQ(find_period(Game("euclid"), Axis::row, 1000), (Period{proved, 1'000'002, 1000, 1}));
  EXPECT_EQ(find_period(Game("grossman"), Axis::row, 1000), (Period{proved, 999'002, 1000, 1}));
  EXPECT_EQ(find_period(Game("m_euclid"), Axis::row, 2), Period{.status = aperiodic});
}

TEST(Periods, TheBandProvesRowsAndColumns) {
  expect_lines("wythoff", Axis::row, {3, 8}, proved);
  expect_lines("wythoff | leap(1,2)", Axis::row, {0, 4}, proved);
  expect_lines("wythoff | leap(1,2) | terminal(x == 70 and y == 0)", Axis::column, {0, 3}, proved);
}

TEST(Periods, OfOffsetRaysPassesAndLeapsAreProved) {
  for (const char* const spelling : {"ryuo[p=3]", "wythoff[a=2]", "wythoff[pass]", "nim | ray(1,2)",
                                     "mirror(leap(1,2) | leap(0,3))"}) {
    expect_lines(spelling, Axis::row, {0, 4}, proved);
  }
}

TEST(Periods, OfLinesWhoseMovesSettleAreProved) {
  expect_lines("nim | leap(1,1) if x + y > 2", Axis::row, {0, 7}, proved);
  expect_lines("ray(0,2) | ray(1,0)", Axis::row, {0, 2}, proved);
  expect_lines("r_wythoff[misere]", Axis::column, {0, 4}, proved);
  expect_lines("f_wythoff[pass]", Axis::row, {0, 3}, proved);
}

TEST(Periods, OtherLinesAreOnlyObserved) {
  expect_lines("nim | leap(1,1) if x * x + y * y > 0", Axis::row, {1, 7}, observed);
  expect_lines("nim | leap(1,1) if gcd(x, y) > 0", Axis::column, {1, 6}, observed);
  expect_lines("grossman", Axis::diagonal, {0, 9}, observed);
}

TEST(Periods, TooLittleEvidenceIsUndetermined) {
  const auto search = [](const std::string& spelling, Axis axis, Pile line, Pile count) {
    Oracles oracles;
    Period found;
    for_each_period(Game(spelling), {axis, {line, line}, count}, oracles,
                    [&](const LinePeriod& result) { found = result.period; });
    return found;
  };
  EXPECT_EQ(search("wythoff", Axis::diagonal, 0, 300), Period{.checked_to = 299});
  EXPECT_EQ(search("nim | leap(1,1) if x + y > 2", Axis::row, 0, 20), Period{.checked_to = 19});
  // Both rows start as y plus a constant, for longer than the search.
  EXPECT_EQ(search("nim | leap(1,1) if x + y > 0", Axis::row, 256, 200), Period{.checked_to = 199});
  EXPECT_EQ(search("ray(0,1) if y * y > x | terminal(x == 0 and y == 500)", Axis::row, 0, 400),
            Period{.checked_to = 399});
  EXPECT_EQ(search("ray(0,1) if y * y > x | terminal(x == 0 and y == 500)", Axis::row, 0, 2000),
            (Period{observed, 501, 1, 1, 1999}));
  EXPECT_EQ(search("wythoff", Axis::row, 50, 100).status, undetermined);
}

TEST(Periods, ASequenceThatRepeatsForLongAndThenStopsIsNotObserved) {
  LineTerms terms(10'000);
  for (Value n = 0; n < terms.size(); ++n) terms[n] = n % 7 + 3 * (n / 7);
  EXPECT_EQ(observe_period(terms, 5), (Period{observed, 5, 7, 3, 10'004}));
  for (const std::size_t place : {9'999, 9'900, 5'100}) {
    LineTerms broken = terms;
    ++broken[place];
    EXPECT_EQ(observe_period(broken, 0), Period{.checked_to = 9'999}) << place;
  }
  ++terms[4'000];
  EXPECT_EQ(observe_period(terms, 0), (Period{observed, 4'001, 7, 3, 9'999}));
}

TEST(Periods, AreNotObservedInALogarithm) {
  for (const Pile base : {2, 3, 10}) {
    LineTerms terms;
    for (Pile n = 0, log = 0, power = 1; n < 3000; ++n) {
      if (n == power) ++log, power *= base;
      terms.push_back(log + n % 2);
      ASSERT_TRUE(n < 1000 || observe_period(terms, 0).status == undetermined) << base << ' ' << n;
    }
  }
}

TEST(Periods, OfOutcomesAreLeastAndAreProvedWithThoseOfTheValues) {
  constexpr Pile count = 400;
  for (const auto& [spelling, status] : std::vector<std::pair<std::string, PeriodStatus>>{
           {"wythoff", proved},
           {"maharaja[pass]", proved},
           {"wythoff[misere,end=4]", proved},
           {"grossman", proved},
           {"r_wythoff", proved},
           {"leap(0,2) | leap(1,1) | leap(0,5)", proved},
           {"subtraction[4,6,11,14]", proved},
           {"dawson", proved},
           {"all_but", proved},
           {"subtraction[2^k for k in 0..]", observed}}) {
    SCOPED_TRACE(spelling);
    const Game game(spelling);
    const Axis axis = game.piles() == 1 ? Axis::heap : Axis::row;
    const Range lines{game->least_pile, game.piles() == 1 ? 0 : 6};
    auto terms =
        testing::reference_lines(game, axis == Axis::row ? axis : Axis::column, lines.last, count);
    Oracles oracles;
    Pile next = lines.first;
    for_each_period(game, {.axis = axis, .lines = lines, .of_outcomes = true}, oracles,
                    [&, status = status](const LinePeriod& line) {
                      EXPECT_EQ(line.line, next++);
                      ASSERT_EQ(line.period.status, status);
                      for (auto& term : terms.at(line.line)) term = term != 0 ? 1 : 0;
                      testing::expect_least_period(line, terms.at(line.line), game->least_pile);
                    });
    EXPECT_EQ(next, lines.last + 1);
  }
}

TEST(Periods, RefusesLinesThatDoNotExist) {
  EXPECT_THROW(find_period(Game("grossman"), Axis::row, 0), InputError);
  EXPECT_THROW(find_period(Game("wythoff"), Axis::row, -1), InputError);
  EXPECT_THROW(find_period(Game("wythoff"), Axis::heap, 0), InputError);
  EXPECT_THROW(find_period(Game("kayles"), Axis::row, 0), InputError);
  EXPECT_THROW(find_period(Game("kayles"), Axis::heap, 1), InputError);
  EXPECT_THROW(find_period(Game("wythoff"), Axis::row, 1'000'000), LimitError);
}

void expect_rows_agree_with_mex(const Game& game, Oracles& oracles) {
  constexpr Extent extent{8, 400};
  const ReferenceTable table = reference_table(game, extent);
  ProvedRows rows(game, oracles);
  ASSERT_TRUE(rows.prove({0, extent.rows - 1}));
  for (Pile x = 0; x < extent.rows; ++x) {
    const std::vector<Integer> values = rows.values(x, 0, extent.columns);
    std::vector<std::vector<Integer>> columns(2 * extent.columns);
    for (Pile y = 0; y < extent.columns; ++y) {
      ASSERT_EQ(values[y], table.at(x, y)) << x << "," << y;
      columns[table.at(x, y)].emplace_back(y);
    }
    for (const Pile value : {0, 1, 2, 15, 16, 17, 90, 300}) {
      EXPECT_EQ(rows.columns_of_value(x, value), columns[value]) << x << " " << value;
    }
  }
}

TEST(ProvedRows, AgreeWithMex) {
  Oracles oracles;
  for (const char* const game :
       {"wythoff", "maharaja", "wythoff | terminal(x == 2 and y == 150)"}) {
    expect_rows_agree_with_mex(Game(game), oracles);
  }
}

TEST(ProvedRows, AnswerCellsOfAnySize) {
  Oracles oracles;
  ProvedRows rows(Game("wythoff"), oracles);
  const Integer y("1" + std::string(100, '0'));  // 4 modulo 12, like column 16, whose value is 19
  EXPECT_EQ(rows.value(4, y), y + 3);
  EXPECT_EQ(rows.columns_of_value(4, y + 3), std::vector{y});
  EXPECT_EQ(rows.status(4, 8), Status::computed);
  EXPECT_EQ(rows.status(4, 9), Status::period);
  EXPECT_EQ(rows.work({4, 4}), 0);
  EXPECT_GT(rows.work({0, 500}), 100 * rows.work({0, 50}));
  EXPECT_TRUE(std::isinf(rows.work({0, 1'000'000})));
  EXPECT_FALSE(ProvedRows(Game("f_wythoff"), oracles).prove({0, 3}));
}

TEST(ProvedRows, ServePeriodsAndValuesFromOneProof) {
  for (const char* const spelling :
       {"wythoff", "wythoff[pass]", "wythoff | leap(1,2)", "leap(0,2) | leap(1,1)"}) {
    for (const Axis axis : {Axis::row, Axis::column}) {
      const Game game(spelling);
      const Integer far("1000000000000000000000");
      const Position position{game, axis == Axis::row ? LargePiles{4, far} : LargePiles{far, 4}};
      Oracles fresh, used;
      const Period period = period_of_line(game, axis, 5, used);
      // With no work allowed, a value can only come from the rows that are at hand.
      const Knowledge known = used.of(game).value(position, {.work = 0});
      ASSERT_TRUE(known.is_exact()) << spelling;
      EXPECT_FALSE(fresh.of(game).value(position, {.work = 0}).is_exact()) << spelling;
      EXPECT_EQ(known.least, fresh.of(game).value(position).least) << spelling;
      EXPECT_EQ(period_of_line(game, axis, 5, fresh), period) << spelling;
    }
  }
}

TEST(ProvedRows, ReadTheStore) {
  const testing::Workspace folder;
  const Game game("wythoff");
  Oracles writing({}, folder.path("periods.db"));
  for_each_period(game, {.axis = Axis::column, .lines = {0, 7}, .store = true}, writing,
                  [](const LinePeriod&) {});
  Oracles reading({}, folder.path("periods.db"));
  EXPECT_EQ(ProvedRows(game, reading).work({0, 7}), 0);
  EXPECT_GT(ProvedRows(game, reading).work({0, 8}), 0);
  expect_rows_agree_with_mex(game, reading);
}

}  // namespace
}  // namespace grundy
