#include "engine/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <atomic>
#include <random>

#include "engine/chains/chain_cell.hpp"
#include "engine/lines/line_sweep.hpp"
#include "engine/reference/reference_solver.hpp"
#include "engine/vector_target.hpp"
#include "support/sweeps.hpp"

namespace grundy {
namespace {

using ::testing::AllOf;
using testing::collected;
using ::testing::HasSubstr;
using testing::same;
using testing::swept;
using ::testing::ThrowsMessage;

// With panels as narrow as they can be.
ReferenceTable swept_in_panels(const Game& game, Extent extent, int threads) {
  return collected(game, extent, threads, [&](const TileSink& sink) {
    sweep_lines(game, extent, sink, {.threads = threads}, tile_side);
  });
}

void expect_right_on_every_target(const std::string& spelling, Extent extent) {
  const Game game(spelling);
  const ReferenceTable expected = reference_table(game, extent);
  for_each_vector_target([&](const std::string& target) {
    EXPECT_TRUE(same(swept(game, extent), expected)) << spelling << " on " << target;
  });
}

// Wythoff's game for the general kernel: the leap adds no move, but hides what the moves are.
Game disguised_wythoff(bool symmetric) {
  Ruleset ruleset = *Game("wythoff");
  ruleset.structure = LineStructure{.rays = {{0, 1}, {1, 0}, {1, 1}}, .leaps = {{2, 2}}};
  ruleset.symmetric = symmetric;
  return make_game(ruleset);
}

std::int64_t table_sum(const Game& game, Pile size) {
  std::atomic<std::int64_t> total = 0;
  const auto add = [&](const Tile& tile, int /*worker*/) {
    std::int64_t sum = 0;
    for_each_position(tile, [&](Pile /*x*/, Pile /*y*/, Value value) { sum += value; });
    total += game.symmetric() && tile.region.rows != tile.region.columns ? 2 * sum : sum;
  };
  sweep(game, {size, size}, add, {});
  return total;
}

std::string random_rules(std::mt19937& random) {
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  const bool symmetric = below(2) == 0;
  std::vector<std::string> terms;
  const auto add = [&](const std::string& term) {
    terms.push_back(symmetric ? "mirror(" + term + ")" : term);
  };
  const auto step = [&](int bound) {
    const int p = below(bound), q = below(4) == 0 ? p : below(bound);
    return fmt::format("({},{})", p, p + q == 0 ? 1 : q);
  };
  for (const char* ray : {"ray(0,1)", "ray(1,0)", "ray(1,1)"}) {
    if (below(3) != 0) add(ray);
  }
  for (int i = below(3); i > 0; --i) add("ray" + step(below(3) == 0 ? 24 : 5));
  for (int i = below(3) + (terms.empty() ? 1 : 0); i > 0; --i) {
    add("leap" + step(below(3) == 0 ? 90 : 5));
  }
  if (below(3) == 0) add(fmt::format("terminal(x == {} and y == {})", below(80), below(200)));
  if (below(6) == 0) add(fmt::format("terminal((x + 3 * y) % {} == 0)", 20 + below(60)));
  const std::array options{"", "", "", "[misere]", "[pass]", "[misere,pass]"};
  return fmt::format("({}){}", fmt::join(terms, " | "), options[below(options.size())]);
}

void expect_random_rules_right(unsigned first_seed, unsigned count, Pile most_rows) {
  for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
    std::mt19937 random(seed);
    const std::string spelling = random_rules(random);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, spelling));
    const Game game(spelling);
    ASSERT_NE(rays_and_leaps(game), nullptr);
    const auto rows = static_cast<Pile>(random() % most_rows);
    const auto columns = static_cast<Pile>(random() % (most_rows * most_rows / (rows + 40)));
    const Extent extent = extent_for(game, {{0, rows}, {0, columns}});
    const ReferenceTable expected = reference_table(game, extent);
    for_each_vector_target([&](const std::string& target) {
      const int threads = 1 + static_cast<int>(random() % 4);
      EXPECT_TRUE(same(swept(game, extent, threads), expected)) << target;
      EXPECT_TRUE(same(swept_in_panels(game, extent, threads), expected)) << target << ", panels";
    });
  }
}

TEST(LineSweep, AgreesWithTheReferenceOnWythoffInEveryShape) {
  for (const Extent extent : std::initializer_list<Extent>{
           {1, 1}, {1, 200}, {15, 17}, {16, 16}, {63, 65}, {64, 64}, {65, 300}, {270, 270}}) {
    expect_right_on_every_target("wythoff", extent);
  }
}

TEST(LineSweep, AgreesWithTheReferenceOnVariants) {
  for (const char* spelling :
       {"nim", "nim[misere]", "wythoff[misere]", "wythoff[end=2]", "wythoff[pass]", "maharaja",
        "gdwn[p=1,q=2]", "gdwn[p=2,q=4]", "ryuo[p=5]", "nim | ray(3,3)", "nim | leap(2,2)",
        "wythoff | mirror(leap(1,140))", "mirror(ray(0,2) | ray(0,3))", "mirror(leap(1,2))",
        "wythoff | terminal(x == 0 or y == 0)", "wythoff | terminal(x == 0 and y == 150)"}) {
    expect_right_on_every_target(spelling, {135, 170});
  }
}

TEST(LineSweep, SweepsTallRegionsOfAsymmetricGames) {
  for (const char* spelling : {"wythoff | leap(1,2)", "ray(1,0) | ray(2,1) | terminal(x == 70)",
                               "(ray(1,1) | leap(0,3))[misere]"}) {
    expect_right_on_every_target(spelling, {500, 21});
  }
}

TEST(LineSweep, AgreesWithTheReferenceOnRandomRules) { expect_random_rules_right(1, 40, 160); }

TEST(LineSweep, KernelsThreadsAndPanelsAgree) {
  const Game wythoff("wythoff");
  const Extent extent{530, 2200};
  const ReferenceTable expected = swept(disguised_wythoff(false), extent, 1);
  for (const int threads : {1, 2, 3, 8}) {
    EXPECT_TRUE(same(swept(wythoff, extent, threads), expected)) << threads;
    EXPECT_TRUE(same(swept_in_panels(wythoff, extent, threads), expected)) << threads;
  }
  EXPECT_TRUE(same(swept_in_panels(disguised_wythoff(true), extent, 3), expected));
}

// The values run through several volumes, and the rings of lines go round many times.
TEST(LineSweep, FollowsALongBand) {
  const Extent extent{5, 300'000};
  const ReferenceTable nim = swept(Game("nim"), extent);
  const ReferenceTable wythoff = swept(Game("wythoff"), extent);
  for (Pile y = 0; y < extent.columns; ++y) {
    for (Pile x = 0; x < extent.rows; ++x) ASSERT_EQ(nim.at(x, y), x ^ y);
    // Row 4 has period 12 from column 9.
    if (y >= 9 + 12) {
      ASSERT_EQ(wythoff.at(4, y), wythoff.at(4, y - 12) + 12) << y;
    }
  }
}

TEST(LineSweep, PutsAFarFixedCellInItsLines) {
  constexpr Pile far = 270'000;
  const Game game(fmt::format("nim | terminal(x == 0 and y == {})", far));
  const ReferenceTable table = swept(game, {1, far + 100});
  EXPECT_EQ(table.at(0, far - 1), far - 1);
  EXPECT_EQ(table.at(0, far), 0);
  EXPECT_EQ(table.at(0, far + 99), far + 98);
}

// Row 0 holds only the value 0, so it lags ever further behind the values of the rows beside it.
TEST(LineSweep, PassesOverRowsThatLag) {
  const ReferenceTable table = swept(Game("nim | terminal(x == 0)"), {3, 400'000});
  for (Pile y = 0; y < table.extent.columns; ++y) {
    ASSERT_EQ(table.at(1, y), y + 1);
    ASSERT_EQ(table.at(2, y), (y ^ 1) + 1);
  }
  expect_right_on_every_target("wythoff | terminal(x == 1 and y % 3 > 0)", {18, 2300});
}

TEST(LineSweep, GivesTheKnownSumsOfWythoffsTable) {
  const Game wythoff("wythoff");
  for_each_vector_target([&](const std::string& target) {
    EXPECT_EQ(table_sum(wythoff, 256), 10435149) << target;
    EXPECT_EQ(table_sum(wythoff, 1000), 623349351) << target;
  });
  EXPECT_EQ(table_sum(wythoff, 4096), 42919217587);
}

TEST(ChainSweep, AgreesWithTheReference) {
  for (const std::string name : {"euclid", "grossman", "m_euclid"}) {
    for (const std::string& spelling : {name, name + "[misere]"}) {
      const Game game(spelling);
      for (const Extent extent : std::initializer_list<Extent>{
               {1, 1}, {2, 2}, {3, 900}, {64, 64}, {65, 129}, {200, 700}, {450, 450}}) {
        const ReferenceTable expected = reference_table(game, extent);
        for (const int threads : {1, 3}) {
          EXPECT_TRUE(same(swept(game, extent, threads), expected)) << spelling;
        }
      }
    }
  }
}

TEST(ChainCell, MatchesTheReferenceSolver) {
  constexpr Pile size = 36;
  for (const char* spelling : {"euclid", "grossman", "m_euclid", "euclid[misere]",
                               "grossman[misere]", "m_euclid[misere]"}) {
    const Game game(spelling);
    const Theorems solution = chain_solution(game);
    const ReferenceTable table = reference_table(game, {size, size});
    for (Pile x = game->least_pile; x < size; ++x) {
      for (Pile y = game->least_pile; y < size; ++y) {
        ASSERT_EQ(solution.value({x, y}), table.at(x, y)) << spelling << x << ',' << y;
        Options options;
        game->options({x, y}, options);
        std::map<Value, std::set<LargePiles>> by_value;
        for (std::size_t i = 0; i < options.size(); ++i) {
          const Cell to = options[i].front().cell;
          by_value[table.at(to.x, to.y)].insert({to.x, to.y});
        }
        for (Value target = 0; target <= table.at(x, y) + 3; ++target) {
          const auto found = solution.options_of_value({x, y}, target).value();
          ASSERT_EQ(std::set(found.begin(), found.end()), by_value[target]) << spelling;
        }
      }
    }
  }
}

TEST(Sweep, ServesGamesWithoutAStructure) {
  for (const char* spelling : {"r_wythoff", "euclid[pass]"}) {
    const Game game(spelling);
    EXPECT_TRUE(same(swept(game, {70, 130}), reference_table(game, {70, 130}))) << spelling;
  }
  const Game kayles("kayles");
  EXPECT_TRUE(same(swept(kayles, {300, 1}), reference_table(kayles, {300, 1})));
}

TEST(Sweep, ASlowGameGoesOnFromKnownTiles) {
  // A false tile shows in the cells that rest on it, which proves that it was not solved again.
  const Game game("euclid[pass]");
  const auto known = [](const Region& square) {
    return std::vector<Value>(square.columns.first == 0 ? 2 * tile_side : 0, 0);
  };
  Value after = 0;
  sweep(game, {2, tile_side + 1},
        [&](const Tile& tile, int) { after = tile.at(1, tile.region.columns.last); }, {}, {known});
  EXPECT_EQ(after, 1);
}

TEST(Sweep, LeavesHighwaysTargetsToItsOtherUsers) {
  const std::int64_t before = hwy::SupportedTargets();
  for_each_vector_target(
      [&](const std::string& /*name*/) { EXPECT_EQ(hwy::SupportedTargets(), before); });
}

TEST(Sweep, StopsWhenTheSinkThrowsOrTheUserAsks) {
  const Extent extent{20'000, 20'000};
  for (const char* spelling : {"wythoff", "euclid"}) {
    std::atomic<int> tiles = 0;
    const auto failing = [&](const Tile& /*tile*/, int /*worker*/) {
      if (++tiles == 20) throw FileError("disk full");
    };
    EXPECT_THROW(sweep(Game(spelling), extent, failing, {.threads = 4}), FileError);

    tiles = 0;
    const auto counting = [&](const Tile& /*tile*/, int /*worker*/) { ++tiles; };
    const grundy::Run run{.threads = 4, .stop_requested = [&] { return tiles > 20; }};
    EXPECT_THROW(sweep(Game(spelling), extent, counting, run), Interrupted);
    EXPECT_LT(tiles, 1000);
  }
}

TEST(Reach, RefusesWithTheEstimateAndWhatWouldFit) {
  const auto refusal = [](const char* spelling, Extent extent, double memory, double other = 0) {
    return [=] { require_sweepable(Game(spelling), extent, {.max_memory = memory}, other); };
  };
  const auto says = [](const char* cause, const char* remedy) {
    return ThrowsMessage<LimitError>(AllOf(HasSubstr(cause), HasSubstr(remedy)));
  };
  constexpr Pile huge = Pile{1} << 62;
  EXPECT_THAT(refusal("wythoff", {65536, 65536}, 50e6), says("of memory", "largest size"));
  EXPECT_THAT(refusal("wythoff", {1000, 1000}, 50e6, 60e6), says("of memory", "largest size"));
  EXPECT_THAT(refusal("wythoff", {10, 5'000'000'000}, 1e9), says("values past", "about 10 by"));
  EXPECT_THAT(refusal("euclid", {10, 5'000'000'000}, 1e9), says("values past", "about 10 by"));
  EXPECT_THAT(refusal("ray(1,1) if x * y % (k + 2) == 1", {900'000, 900'000}, 1e18),
              says("would take", "largest size"));
  for (const char* spelling : {"wythoff", "gdwn[p=3,q=6]", "leap(10^9,999)", "grossman"}) {
    EXPECT_THAT(refusal(spelling, {huge, huge}, 1e9), says("solving", "would fit")) << spelling;
  }
}

TEST(Reach, TheLargestTableCostsMoreThanOneOfHalfItsSide) {
  constexpr Pile huge = max_pile + 1;
  for (const char* spelling : {"wythoff", "euclid", "r_wythoff", "ray(0,1) | ray(1,1) if x > 3"}) {
    const Estimate half = sweep_estimate(Game(spelling), {huge / 2, huge / 2}, {});
    const Estimate whole = sweep_estimate(Game(spelling), {huge, huge}, {});
    EXPECT_GT(whole.seconds, half.seconds) << spelling;
    EXPECT_GT(whole.bytes, half.bytes) << spelling;
  }
}

TEST(Reach, ABandNeedsNoMoreMemoryForBeingLong) {
  for (const Extent extent : {Extent{10, 100'000'000}, Extent{100'000'000, 10}}) {
    EXPECT_LT(sweep_estimate(Game("wythoff | leap(1,2)"), extent, {}).bytes, 100e6);
  }
}

TEST(Reach, ASweepKeepsWithinItsEstimateOfMemory) {
  for (const char* spelling : {"wythoff", "nim", "gdwn[p=1,q=2]", "wythoff | ray(5,7)"}) {
    for (const Extent extent :
         {Extent{1500, 1500}, Extent{300, 9000}, Extent{120, 9000}, Extent{20, 40'000}}) {
      const Game game(spelling);
      const grundy::Run run{.threads = 2,
                            .max_memory = sweep_estimate(game, extent, {.threads = 2}).bytes};
      EXPECT_NO_THROW(sweep(game, extent, [](const Tile&, int) {}, run)) << spelling;
    }
  }
}

TEST(LongLineSweep, AgreesWithTheReferenceOnManyRandomRules) {
  expect_random_rules_right(1000, 100, 420);
}

// Past 131072, the values of a line lie in several volumes.
TEST(LongLineSweep, GivesNimSumsInAWideBand) {
  std::atomic<std::int64_t> cells = 0, wrong = 0;
  const auto check = [&](const Tile& tile, int /*worker*/) {
    for_each_position(tile, [&](Pile x, Pile y, Value value) {
      if (value != (x ^ y)) ++wrong;
    });
    cells += tile.region.rows.size() * tile.region.columns.size();
  };
  sweep(Game("nim"), {2000, 600'000}, check, {.threads = 3});
  EXPECT_GT(cells, 1'190'000'000);
  EXPECT_EQ(wrong, 0);
}

TEST(LongLineSweep, BothKernelsGiveTheKnownSumAt16384) {
  for_each_vector_target([](const std::string& target) {
    EXPECT_EQ(table_sum(Game("wythoff"), 16384), 2746185584630) << target;
  });
  EXPECT_EQ(table_sum(disguised_wythoff(false), 16384), 2746185584630);
}

}  // namespace
}  // namespace grundy
