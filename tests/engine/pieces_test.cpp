// Linear moves cut into pieces, and the kernel that solves by them.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "engine/graph/graph_solver.hpp"
#include "engine/graph/p_positions.hpp"
#include "engine/graph/piece_kernel.hpp"
#include "engine/graph/row_share.hpp"
#include "grundy/workbench.hpp"
#include "oracle/oracles.hpp"
#include "support/plain_values.hpp"
#include "support/random_rules.hpp"

namespace grundy {
namespace {

using testing::PlainValues;
using testing::RandomRules;

unsigned lists_checked = 0;  // of P-positions

// Whether the kernel takes the corner. If it does, each cell must have the value of the definition.
bool solves_rightly(const std::string& spelling, const Box& corner, int threads = 1) {
  const Game game = make_game(as_general(*Game(spelling)));
  const auto plan = game->general->pieces ? game->general->pieces(corner) : nullptr;
  if (!plan || !can_solve_pieces(game, *plan)) return false;
  const grundy::Run run;
  Findings findings(game, run);
  for (PositionTable& table : findings.tables) table.reserve(plan->table);
  Progress progress(run, "", 1);
  solve_pieces(findings, *plan, threads, progress, 1);
  std::optional<PPositionList> lost;
  if (p_positions_estimate(game, *plan)) lost.emplace(game, *plan, run);
  lists_checked += lost ? 1 : 0;
  PlainValues plain;
  Piles cell = first_piles(corner);
  do {
    const Value found = findings.table(false).at(cell), expected = plain.of(game, cell);
    EXPECT_TRUE(!lost || lost->contains(cell) == (expected == 0))
        << spelling << " at " << describe(cell);
    if ((found == unsolved ? no_position : found) == expected) continue;
    ADD_FAILURE() << spelling << " has " << expected << " at " << describe(cell) << ", not "
                  << found;
    break;
  } while (next_cell(cell, corner));
  return true;
}

// Linear but for cases. A move may raise a pile, but it lowers their sum or else the first pile.
std::string piecewise_rules(RandomRules& random, int piles) {
  const std::vector<std::string> names = pile_names(piles);
  const std::string total = fmt::format("{}", fmt::join(names, " + "));
  const bool lowers_the_sum = random.below(3) > 0;
  const auto filled = [&](const RandomRules::Names& forms, const std::string& own,
                          const char* turn) {
    const std::string form = random.one_of(forms), other = random.one_of(names);
    return fmt::format(fmt::runtime(form), own, turn, other, 1 + random.below(3));
  };
  const RandomRules::Names tests{"{0} >= {2}",
                                 "({0} + {1}) % 2 == 0",
                                 "{1} != {3}",
                                 "2*{1} <= {0} + {3}",
                                 "abs({0} - {2}) > {3}",
                                 "{0} // 3 < {1} or {2} == {3}",
                                 "{0} // 2 <= ({2} + {1}) // 3",
                                 "abs({3} - {0} // 2) != {1}"};
  std::vector<std::string> families;
  for (int count = 1 + random.below(3); count > 0; --count) {
    const int loops = random.below(6) == 0 ? 0 : 1 + random.below(3) / 2;
    const auto turn = [&] { return loops == 0 ? "1" : random.below(loops) == 0 ? "i" : "j"; };
    std::vector<std::string> target;
    target.reserve(names.size());
    for (const std::string& pile : names) {
      target.push_back(filled(
          {"{0}", "{0}", "{0} - {1}", "{0} - {1}", "{1}", "{1}", "min({0}, {1})", "{0} - 2*{1}",
           "{0} + 1", "{1} // 2", "{2}", "{0} - {3}", "{0} + {1}", "min({0}, ({1} + {2}) // 3)"},
          pile, turn()));
    }
    std::string family = fmt::format("to({})", fmt::join(target, ", "));
    for (int loop = 0; loop < loops; ++loop) {
      family +=
          filled({" for {1} in 0..{0}", " for {1} in 1..min({0}, {2})", " for {1} in {3}..{0} - 1",
                  " for {1} in 1..{0} // 2", " for {1} in 0..{3}", " for {1} in {2}..{0}",
                  " for {1} in {0} // 3..{0} - 1", " for {1} in 1..4 + {0} // 4"},
                 random.one_of(names), loop == 0 ? "i" : "j");
    }
    family += lowers_the_sum ? fmt::format(" if {} < {}", fmt::join(target, " + "), total)
                             : fmt::format(" if {} < x and {} <= 20", target[0], target[1]);
    if (random.below(3) == 0) family += " if " + filled(tests, random.one_of(names), turn());
    families.push_back(family);
  }
  if (random.below(3) == 0) {
    const std::string cells =
        filled({"{0} + 4 >= 2*{2}", "({0} + {2}) % 3 != 1", "{0} * {2} % 5 != 2"}, "x", "");
    families.push_back(
        filled({"domain({0})", "terminal(not ({0}))", "force_p(not ({0}))", "least_pile({3})"},
               cells, ""));
  }
  return fmt::format("{}({})", lowers_the_sum && random.below(4) == 0 ? "mirror" : "",
                     fmt::join(families, " | "));
}

void expect_right_on_random_rules(unsigned first_seed, unsigned seeds) {
  unsigned solved = lists_checked = 0;
  for (unsigned seed = first_seed; seed < first_seed + seeds; ++seed) {
    RandomRules random(seed);
    const int piles = seed % 3 == 0 ? 3 : 2;
    const std::string rules = seed % 5 == 0    ? random.rays(piles)
                              : seed % 15 == 1 ? random.linear_rules(true)
                                               : piecewise_rules(random, piles);
    const std::string play =
        random.one_of({"[remoteness]", "[block=1]", "[block=2,pass]", "[block=9]"});
    Box corner = Box::cube(piles, piles == 2 ? 14 : 6);
    if (seed % 4 == 0 && piles == 2) corner.sides = {{0, 2}, {0, 69}};
    if (seed % 4 == 1) corner.sides[random.below(piles)].last = 1;
    const std::string spelling =
        random.below(3) == 0 ? fmt::format("({}){}", rules, play) : random.played(rules);
    solved += solves_rightly(spelling, corner) ? 1 : 0;
  }
  EXPECT_GT(solved, seeds / 2);
  EXPECT_GT(lists_checked, seeds / 12);
}

TEST(Pieces, GiveTheValuesOfTheDefinition) { expect_right_on_random_rules(0, 150); }
TEST(LongPieces, GiveTheValuesOfTheDefinition) { expect_right_on_random_rules(150, 3000); }

// Each thread has a strip of a few grains, and the last may have none.
void expect_right_on_threads(unsigned first_seed, unsigned seeds) {
  unsigned solved = 0;
  for (unsigned seed = first_seed; seed < first_seed + seeds; ++seed) {
    RandomRules random(seed);
    const std::string rules = seed % 4 == 0 ? random.rays(2) : piecewise_rules(random, 2);
    const std::string play = random.one_of({"", "[misere]", "[remoteness]", "[block=1]", "[pass]"});
    const Box corner{{0, 5 + random.below(8)}, {0, 3 * RowShare::grain + random.below(16)}};
    solved +=
        solves_rightly(fmt::format("({}){}", rules, play), corner, 2 + random.below(3)) ? 1 : 0;
  }
  EXPECT_GT(solved, seeds / 3);
}

TEST(Pieces, AreSolvedRightlyOnSeveralThreads) {
  expect_right_on_threads(0, 30);
  for (const char* const spelling :
       {"chocolate", "yama", "fibonacci_nim", "sharing[misere]", "mirror(ray(1,0) if 2*k <= x)",
        "wythoff | domain(gcd(x, y) != 2)"})
    EXPECT_TRUE(solves_rightly(spelling, Box::cube(2, 50), 3)) << spelling;
}
TEST(LongPieces, AreSolvedRightlyOnSeveralThreads) { expect_right_on_threads(30, 1000); }

TEST(Pieces, AreFoundForEachShapeOfMoves) {
  for (const char* const spelling :
       {"chocolate[c=3]", "fibonacci_nim", "yama", "sharing[misere]", "maharaja[block=1]",
        "nim | moves(l == k*k)", "mirror(to(x - k*k, y) for k in 1..isqrt(x))",
        "wythoff | domain(gcd(x, y) != 2)", "mirror(leap(2,1) | leap(2,-1))",
        "mirror(to(x - k, y + j) for k in 2..x for j in 1..k - 1)", "selective(nim, nim)",
        "mirror(ray(1,0) if 2*k <= x)", "mirror(ray(1,0) if 2*k <= x)[remoteness]",
        "ray(1,1) if 2 <= k <= 9 | ray(0,1) if 3*k <= y + 1",
        "to(k, min(y, (k + 1) // 3)) for k in 0..x - 1 | ray(0,1) | domain(y <= (x + 1) // 3)"})
    EXPECT_TRUE(solves_rightly(spelling, Box::cube(2, 24))) << spelling;
  for (const char* const spelling : {"chomp[pass]", "moore3[remoteness]", "raleigh", "wythoff3"})
    EXPECT_TRUE(solves_rightly(spelling, Box::cube(3, 8))) << spelling;
}

TEST(Pieces, AreNotFoundWhereTheyWouldMislead) {
  for (const char* const spelling :
       {"ray(1,-1) | ray(-1,1)", "nim | to(x - k*k, y - 1) for k in 1..isqrt(x) - 1",
        "(nim | leap(0,2) if x > 1)[block=1]", "(nim | domain(gcd(x, y) != 2))[misere]"})
    EXPECT_FALSE(solves_rightly(spelling, Box::cube(2, 24))) << spelling;
}

// Here rows have many batches, and values fill several planes. The sums are those of a search that
// lists every series at every position.
TEST(Pieces, AgreeWithTheSearchOnLargeTables) {
  for (const auto& [spelling, size] :
       {std::pair("sharing", 400),
        {"chocolate", 700},
        {"chomp", 70},
        {"chomp[block=1]", 40},
        {"mirror(ray(1,0) if 2*k <= x) | ray(1,1) if k <= 30", 300},
        {"to(k, min(y, (k + z) // 3), z) for k in 0..x - 1 | ray(0,1,0) | domain(y <= (x + z) // 3)"
         " | to(x, min(y, (x + k) // 3), k) for k in 0..z - 1",
         60},
        {"yama[pass]", 150},
        {"moore3", 24},
        {"wythoff[block=1]", 500}}) {
    const Game game = make_game(as_general(*Game(spelling)));
    Ruleset searched = *game;
    GeneralMoves moves = *game->general;
    moves.pieces = nullptr;
    searched.general = std::make_shared<const GeneralMoves>(moves);
    const Box cube = Box::cube(game.piles(), size);
    EXPECT_EQ(Workbench().stats(game, cube).sum, Workbench().stats(make_game(searched), cube).sum)
        << spelling;
  }
}

TEST(Pieces, GiveThePPositionsOfATableThatDoesNotFit) {
  const Game chomp("chomp");
  const Box cube = Box::cube(3, 120);
  Pile count = 0;
  Workbench({.max_memory = 3'000'000})
      .positions({.game = chomp, .value = 0, .region = cube},
                 [&](const ListedPosition& /*found*/) { ++count; });
  EXPECT_EQ(count, Workbench().stats(chomp, cube).p_positions);
}

// Rows of several words of cells.
TEST(Pieces, GiveThePPositionsOfLongRows) {
  int checked = 0;
  for (unsigned seed = 0; seed < 90; ++seed) {
    RandomRules random(seed);
    const int piles = seed % 3 == 0 ? 3 : 2;
    const std::string spelling = seed == 0       ? "chomp"
                                 : seed % 5 == 0 ? random.rays(piles)
                                                 : piecewise_rules(random, piles);
    const Game game = make_game(as_general(*Game(spelling)));
    Box corner = Box::cube(piles, 140);
    if (seed > 0 && piles == 3) corner.sides[0].last = corner.sides[1].last = 9;
    const auto plan = game->general->pieces ? game->general->pieces(corner) : nullptr;
    if (!plan || !p_positions_estimate(game, *plan)) continue;
    const grundy::Run run;
    const PPositionList lost(game, *plan, run);
    GraphSolver solver(game, run);
    solver.solve(corner, 1e9, 100);
    Piles cell = first_piles(corner);
    do {
      ASSERT_EQ(lost.contains(cell), solver.at(cell) == 0) << spelling << " at " << describe(cell);
    } while (next_cell(cell, corner));
    ++checked;
  }
  EXPECT_GT(checked, 10);
}

TEST(Pieces, TellWhetherTwoResidueClassesShareAnOptionThatMayBeBlocked) {
  const Box corner = Box::cube(2, 25);
  for (const char* const rules : {"nim | ray(1,2)", "ray(2,0) | ray(0,3) | ray(3,2) | leap(1,0)",
                                  "nim | ray(2,2) | leap(3,3)"})
    EXPECT_TRUE(solves_rightly(fmt::format("({})[block=2]", rules), corner)) << rules;
  for (const char* const rules :
       {"ray(2,0) | ray(3,0)", "ray(0,1) | ray(2,2) | leap(4,4) if x % 3 == 1"})
    EXPECT_FALSE(solves_rightly(fmt::format("({})[block=2]", rules), corner)) << rules;
}

TEST(Pieces, CountThePPositionsThatMayBeBlocked) {
  int checked = 0;
  for (unsigned seed = 0; seed < 24; ++seed) {
    RandomRules random(seed);
    const int piles = seed % 4 == 3 ? 3 : 2;
    const std::string rules = seed < 3        ? std::array{"wythoff", "nim | leap(1,2)",
                                                    "nim | to(x-k, y+k) for k in 1..x"}[seed]
                              : seed % 5 == 0 ? piecewise_rules(random, piles)
                                              : random.rays(piles);
    const std::string spelling =
        fmt::format("({})[block={}]", rules, random.one_of({"1", "3", "270"}));
    const Game game = make_game(as_general(*Game(spelling)));
    const Box corner = piles == 2 ? Box{{0, 4}, {0, 275}} : Box::cube(3, 8);
    const auto plan = game->general->pieces ? game->general->pieces(corner) : nullptr;
    if (!plan || !p_positions_estimate(game, *plan)) continue;
    const PPositionList lost(game, *plan, grundy::Run());
    PlainValues plain;
    Piles cell = first_piles(corner);
    do {
      ASSERT_EQ(lost.contains(cell), plain.of(game, cell) == 0)
          << spelling << " at " << describe(cell);
    } while (next_cell(cell, corner));
    ++checked;
  }
  EXPECT_GT(checked, 5);
}

TEST(Pieces, TellWhoWinsInTilesWhereATableDoesNotFit) {
  const Region region{{3, 1100}, {0, 1200}};
  for (const char* const spelling :
       {"wythoff[block=20]", "chocolate", "(nim | ray(1,2) | domain(x <= y + 500))[block=2]"}) {
    const Game game(spelling);
    const auto outcomes = [&](Oracles&& oracles, Value highest) {
      std::vector<Value> all(static_cast<std::size_t>(cell_count(region)), no_position);
      oracles.of(game)
          .read_by_mex(region, highest)
          .for_each_swept_tile(region, [&](const Tile& tile, int /*worker*/) {
            for_each_position(tile, [&](Pile x, Pile y, Value value) {
              all[(x - region.rows.first) * region.columns.size() + y] = std::min<Value>(value, 1);
            });
          });
      return all;
    };
    const grundy::Run tight({.max_memory = 3'000'000});
    EXPECT_EQ(outcomes(Oracles(tight), 0), outcomes(Oracles(), no_position)) << spelling;
  }
}

TEST(Pieces, DoNotTakeAwayABoxThatIsYetToBeRead) {
  const Game game("wythoff | domain(x + y != 7)");
  Oracles oracles;
  const Box wide{{0, 3}, {0, 3000}};
  const BoxReading reading = oracles.of(game).read_box(wide);
  oracles.of(game).read_box({{0, 3000}, {0, 3}});
  Pile sum = 0;
  reading([&](const Piles& /*first*/, std::span<const Value> values) {
    for (const Value value : values)
      if (value != no_position) sum += value;
  });
  EXPECT_EQ(sum, Workbench().stats(game, wide).sum);
}

TEST(Pieces, LetTheWorkOfAFarSearchBeForeseen) {
  const grundy::Run run;
  for (const auto& [spelling, start] : {std::pair("fibonacci_nim", Piles{1500, 3}),
                                        {"mirror(leap(2,1) | leap(2,-1))", {1200, 1000}}}) {
    const Game game(spelling);
    Findings findings(game, run);
    GraphSearch(findings, {}).solve(start);
    const double work = work_per_follower * findings.table(false).puts();
    const double foreseen = extrapolated_search_work(game, start, work / 4, run);
    EXPECT_TRUE(work / 3 < foreseen && foreseen < 3 * work) << spelling << ": " << foreseen / work;
  }
  const Game fenced("leap(1,0,0) | leap(0,1,0) | domain(x <= 20000 or x >= 10^6)");
  EXPECT_EQ(extrapolated_search_work(fenced, {1'000'100, 1'000'000, 0}, 1e8, run), 0);
}

TEST(Polyhedra, AreCalledEmptyOnlyIfTheyAre) {
  std::mt19937 random(1);
  int empty = 0, shown = 0;
  for (int trial = 0; trial < 500; ++trial) {
    Polyhedron points;
    for (int i = 0; i < 3; ++i)
      points = cut(cut(points, Affine::variable(i)), -1 * Affine::variable(i) + 5);
    for (int bounds = 0; bounds < 4; ++bounds) {
      Affine form = Affine::number(static_cast<Pile>(random() % 21) - 10);
      for (int i = 0; i < 3; ++i) form.coefficients[i] = static_cast<Pile>(random() % 7) - 3;
      points = cut(points, form);
    }
    bool has_point = false;
    Piles point(3);
    do {
      has_point = has_point || std::ranges::all_of(points, [&](const Affine& form) {
                    return std::inner_product(point.begin(), point.end(), form.coefficients.begin(),
                                              form.constant) >= 0;
                  });
    } while (next_cell(point, Box::cube(3, 6)));
    ASSERT_FALSE(has_point && is_empty(points)) << trial;
    empty += has_point ? 0 : 1;
    shown += is_empty(points) ? 1 : 0;
  }
  EXPECT_GT(shown, empty * 9 / 10);
}

}  // namespace
}  // namespace grundy
