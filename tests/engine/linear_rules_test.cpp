// The normal form of linear rules, and the methods that read it.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numeric>

#include "engine/levels/level_sets.hpp"
#include "engine/levels/marking.hpp"
#include "engine/lines/line_sweep.hpp"
#include "engine/scan/scan_sweep.hpp"
#include "support/plain_values.hpp"
#include "support/random_rules.hpp"
#include "support/sweeps.hpp"

namespace grundy {
namespace {

using testing::collected;
using testing::PlainValues;
using testing::RandomRules;
using testing::same;
using testing::swept;

ReferenceTable at_most(ReferenceTable table, Value cap) {
  for (Value& value : table.values) value = value == no_position ? value : std::min(value, cap);
  return table;
}

void expect_right_sweeps(unsigned first_seed, unsigned seeds, Pile side) {
  int scanned = 0;
  for (unsigned seed = first_seed; seed < first_seed + seeds; ++seed) {
    RandomRules random(seed);
    const std::string spelling = random.played(random.linear_rules(seed % 3 > 0));
    const Game game(spelling);
    scanned += is_scanned(game) ? 1 : 0;
    Extent extent{side + random.below(9), 3 + random.below(side)};
    if (game.symmetric() || seed % 2 == 0)
      extent = {std::min(extent.rows, extent.columns), std::max(extent.rows, extent.columns)};
    const ReferenceTable expected = reference_table(game, extent);
    ASSERT_TRUE(same(swept(game, extent, 1 + random.below(3)), expected)) << spelling;
    ASSERT_TRUE(same(at_most(swept(game, extent, 2, seed % 3 + 1), seed % 3 + 1),
                     at_most(expected, seed % 3 + 1)))
        << spelling;
  }
  EXPECT_GT(scanned, seeds / 2);
}

TEST(LinearRules, AreSweptAsTheReferenceSolverHasThem) { expect_right_sweeps(0, 40, 68); }
TEST(LongLinearRules, AreSweptAsTheReferenceSolverHasThem) { expect_right_sweeps(100, 120, 135); }

TEST(OffsetRays, AreFedToTheLineSweep) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    RandomRules random(seed);
    const std::string spelling =
        random.played(random.one_of({"wythoff[a=2]", "wythoff[a=4,end=5]", "gurvich[a=2,b=3]",
                                     "nim | ray(1,1) | moves(k == l + 20)",
                                     "ray(0,1) | ray(1,2) | moves(2*k == l + 3 or k == 2)",
                                     "nim | ray(2,2) | mirror(moves(k == l + 1 and l % 2 == 0))",
                                     "gdwn[p=1,q=2] | mirror(moves(l == 2*k + 1))"}));
    const Game game(spelling);
    ASSERT_TRUE(swept_lines(game) != nullptr && rays_and_leaps(game) == nullptr) << spelling;
    Extent extent =
        seed % 3 == 0 ? Extent{5 + random.below(30), 400} : Extent{150, 150 + random.below(20)};
    if (!game.symmetric() && seed % 2 == 0) std::swap(extent.rows, extent.columns);
    const auto in_panels = [&](const TileSink& sink) {
      sweep_lines(game, extent, sink, {.threads = 2}, tile_side);
    };
    EXPECT_TRUE(same(collected(game, extent, 2, in_panels), reference_table(game, extent)))
        << spelling;
  }
}

// Here most words have no round in most squares.
TEST(OffsetRays, GiveTheValuesOfTheScanInLargeTables) {
  for (const char* const spelling :
       {"wythoff[a=3,misere]", "gurvich[a=2,b=2]", "wythoff | moves(k == l + 20)"}) {
    const Game game(spelling);
    const Extent extent{1100, 2300};
    const auto by_scan = [&](const TileSink& sink) {
      sweep_by_scan(game, extent, sink, {.threads = 2}, usual_scan_panel);
    };
    EXPECT_TRUE(same(swept(game, extent, 2), collected(game, extent, 2, by_scan))) << spelling;
  }
}

TEST(LinearRules, GoFromTileToTileAndFromPanelToPanel) {
  for (const char* const spelling :
       {"wythoff[a=3]", "r_wythoff[misere]", "f_wythoff[pass]", "wythoff | least_pile(2)",
        "nim | ray(2,3) if k > 70", "nim | (ray(1,2) if (x - k) % 3 > 0) | leap(70,1)"}) {
    const Game game(spelling);
    ASSERT_TRUE(is_scanned(game)) << spelling;
    for (const Extent extent : {Extent{135, 150}, Extent{66, 580}}) {
      const auto in_panels = [&](const TileSink& sink) {
        sweep_by_scan(game, extent, sink, {.threads = 3}, tile_side);
      };
      EXPECT_TRUE(same(collected(game, extent, 3, in_panels), reference_table(game, extent)))
          << spelling;
    }
  }
}

// The sums are those of a program with one plain bit set for each line and cone.
TEST(LinearRules, GiveTheKnownSumsOfLargeTables) {
  const std::map<std::string, std::uint64_t> sums{{"wythoff[a=2]", 836054318},
                                                  {"r_wythoff", 517219116},
                                                  {"e_wythoff", 848022521},
                                                  {"f_wythoff", 598154239}};
  for (const auto& [spelling, sum] : sums) {
    for (const int threads : {1, 2}) {
      const std::vector<Value> values = swept(Game(spelling), {1000, 1000}, threads).values;
      EXPECT_EQ(std::accumulate(values.begin(), values.end(), std::uint64_t{0}), sum) << spelling;
    }
  }
}

TEST(LinearRules, AreOneGameInAnySpelling) {
  const std::vector<std::vector<std::string>> families{
      {"wythoff", "moves(k == 0 or l == 0 or k == l)", "moves(min(k, l) == 0 or abs(k - l) < 1)",
       "mirror(to(a, y) for a in 0..x - 1) | to(x - t, y - t) for t in 1..min(x, y)"},
      {"wythoff[a=2]", "nim | moves(k - l < 2 and l - k <= 1)",
       "wythoff | mirror(moves(k == l + 1))"},
      {"nim | ray(1,1) if k >= 2", "nim | ray(1,1) if k >= 2 and l >= 2",
       "nim | moves(k == l and k + l > 2)"}};
  for (const auto& spellings : families) {
    for (const std::string& spelling : spellings) {
      const Game game(spelling);
      EXPECT_EQ(game->identity, Game(spellings.front())->identity) << spelling;
      EXPECT_TRUE(game.symmetric() && has_level_sets(game)) << spelling;
    }
  }
}

TEST(OtherConditions, AreCompiledToTheSameValues) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    RandomRules random(seed);
    const std::string spelling = random.played(
        fmt::format("leap(0,1) | moves({})", random.condition({"x", "y", "k", "l", "k", "l"}, 2)));
    const Game game(spelling);
    const Extent extent{9, 75};
    const ReferenceTable expected = reference_table(game, extent);
    ASSERT_TRUE(same(swept(game, extent), expected)) << spelling;
    ASSERT_TRUE(same(swept(make_game(as_general(*game)), extent), expected)) << spelling;
  }
}

// The first is listed by boxes of amounts; the others soon give that up.
TEST(OtherConditions, AreListedAlikeByBoxesAndByLoops) {
  for (const char* const spelling :
       {"nim | moves(k*k + l*l == x*y)", "moves(k*l < x) | least_pile(1)",
        "moves((k*l + y) % 7 == 0)"}) {
    const Game game(spelling);
    EXPECT_TRUE(same(swept(game, {70, 75}), reference_table(game, {70, 75}))) << spelling;
  }
}

TEST(Divisors, AreTheTurnsThatDivide) {
  EXPECT_EQ(Game("to(x - d) for d in divisors(x)")->identity,
            Game("to(x - d) for d in 1..x if x % d == 0")->identity);
  for (const char* const spelling : {"to(x - d, y) for d in divisors(x*y + 12) if d != 2",
                                     "to(x, y - k) for k in 2..y if (x - 30) % k == 0"}) {
    const Game game(spelling);
    const std::vector<Value> values = swept(game, {40, 40}).values;
    PlainValues plain;
    for (Pile i = 0; i < std::ssize(values); ++i)
      ASSERT_EQ(values[i], plain.of(game, {i / 40, i % 40})) << spelling << " at " << i;
  }
}

TEST(Marking, FindsTheSmallValuesOfTheDefinition) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    RandomRules random(seed);
    std::string rules = seed % 4 == 0   ? random.rays(3)
                        : seed % 4 == 1 ? fmt::format("leap(1,0) | moves({})",
                                                      random.condition({"x", "y", "k", "l"}, 2))
                                        : random.linear_rules(true);
    if (seed % 5 == 0) rules += " | domain((x + 2 * y) % 7 != 3)";
    const std::string spelling =
        seed % 3 == 0 ? fmt::format("({})[block={}{}]", rules, random.one_of({"1", "2", "130"}),
                                    random.one_of({"", ",pass"}))
                      : random.played(rules);
    const Game game = make_game(as_general(*Game(spelling)));
    ASSERT_TRUE(can_be_marked(game)) << spelling;
    Box corner = Box::cube(game.piles(), game.piles() == 2 ? 7 : 3);
    corner.sides.back().last = seed % 8 < 4 ? 66 : 12;
    const Value highest = random.below(3);
    const grundy::Run run;
    PlainValues plain;
    double cells = 0;
    MarkedCorner(game, corner, highest, INFINITY, run)
        .read(corner, [&](Piles cell, std::span<const Value> values) {
          for (const Value value : values) {
            const Value expected = plain.of(game, cell);
            ASSERT_EQ(value, expected == no_position ? expected : std::min(expected, highest + 1))
                << spelling << " at " << describe(cell);
            ++cell.back();
            ++cells;
          }
        });
    ASSERT_EQ(cells, cell_count(corner));
  }
}

}  // namespace
}  // namespace grundy
