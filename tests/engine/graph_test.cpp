// The general solver, against plain recursion over the definition.
#include <gmock/gmock.h>

#include "engine/graph/graph_solver.hpp"
#include "engine/graph/whole_sums.hpp"
#include "engine/reference/reference_solver.hpp"
#include "rules/catalogue.hpp"
#include "support/plain_sums.hpp"
#include "support/plain_values.hpp"
#include "support/random_rules.hpp"

namespace grundy {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr double ample = 1e9;

void expect_plain_values(const Game& game, const Box& box, const Run& run) {
  testing::PlainValues plain;
  GraphSolver solver(game, run);
  solver.solve(box, ample, 100);
  Piles piles = first_piles(box);
  do {
    ASSERT_EQ(solver.at(piles), plain.of(game, piles)) << game.name() << " at " << describe(piles);
  } while (next_cell(piles, box));
}

Game random_game(testing::RandomRules& random, int piles) {
  const std::array plays{"",
                         "",
                         "[block=1]",
                         "[block=2]",
                         "[misere]",
                         "[pass]",
                         "[misere,pass]",
                         "[block=1,pass]",
                         "[remoteness]",
                         "[pass,remoteness]"};
  const int play = random.below(plays.size());
  const Game game(fmt::format("({}){}", random.rules(piles, play < 4), plays.at(play)));
  return make_game(as_general(*game));
}

TEST(GraphSolver, AgreesWithTheDefinitionOnRandomRules) {
  testing::RandomRules random(3);
  for (int trial = 0; trial < 240; ++trial) {
    const int piles = 1 + trial % 3;
    const Game game = random_game(random, piles);
    const Pile size = piles == 1 ? 40 : piles == 2 ? 9 : 4;
    expect_plain_values(game, Box::cube(piles, size), {.threads = 1});
    expect_plain_values(game, Box(std::vector(piles, Range{size - 2, size})), {.threads = 1});
  }
}

// Rules whose series are long: they grow at either end, slide, skip, or are cut by a domain.
std::string long_series(testing::RandomRules& random, int piles) {
  using Names = testing::RandomRules::Names;
  static const Names of_one{"to(x - k) for k in 1..x // 2",
                            "to(k) for k in 0..x // 3 if k < x",
                            "to(x - k) for k in 3..33",
                            "to(x - 2*k) for k in 1..x",
                            "to(k // 2) for k in 0..x - 1",
                            "to(min(k, x - 3 - k)) for k in 0..x - 3",
                            "to(x - k) for k in 1..x if k % 3 != 1",
                            "to(x - k) for k in 1..x if (x - k) % 5 == 2",
                            "to(k) for k in x % 7..x - 9",
                            "to(x - k) for k in 1..40 - x % 3",
                            "to(k) for k in 0..x - x % 30 - 1",
                            "to(x - k) for k in 1..x if x > 0 and (k + 1) % (x // 40 + 1) == 0"};
  static const Names of_two{"ray(0,1)",
                            "ray(1,0)",
                            "ray(1,1)",
                            "ray(0,2)",
                            "to(x - k, y + k) for k in 1..x",
                            "to(x - 1, j) for j in 0..y",
                            "to(k, min(y, k // 2)) for k in 0..x - 1",
                            "to(x, y - k) for k in 1..26",
                            "to(x - k, y + 1) for k in 2..x",
                            "to(x - k, 2*k) for k in 1..min(x, y)",
                            "moves(l == k*k)",
                            "moves(k*k + l*l < 30 or k*l == 0)",
                            "to(x - k, y - k + d) for d in -1..1 for k in 2..x",
                            "to(x - k, y) for k in 1..x // 2",
                            "ray(0,1) if x > 0 and l % x == 0",
                            "ray(1,0) if (y - k) % 4 == 1"};
  Names rules;
  for (int count = 1 + random.below(3); count > 0; --count)
    rules.push_back(random.one_of(piles == 1 ? of_one : of_two));
  if (random.below(5) == 0)
    rules.emplace_back(piles == 1 ? "domain(x != 50)" : "domain(y <= 2*x + 30)");
  return fmt::format(
      "({}){}", fmt::join(rules, " | "),
      random.one_of({"", "", "", "[misere]", "[pass]", "[remoteness]", "[block=1]"}));
}

void check_long_series(int trials) {
  testing::RandomRules random(30);
  for (int trial = 0; trial < trials; ++trial) {
    const int piles = trial % 3 == 0 ? 2 : 1;
    const Game game = make_game(as_general(*Game(long_series(random, piles))));
    expect_plain_values(game, Box::cube(piles, piles == 1 ? 260 : 44),
                        {.threads = 1, .max_memory = trial % 4 == 0 ? 6e5 : 0});
  }
}

TEST(GraphSolver, AgreesWithTheDefinitionWhereSeriesAreSummarised) { check_long_series(60); }
TEST(LongGraphSolver, AgreesWithTheDefinitionWhereSeriesAreSummarised) { check_long_series(1500); }

TEST(Lister, GivesTheOptionsOfTheDefinitionAlongALine) {
  testing::RandomRules random(39);
  int lines = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const int count = 1 + trial % 3;
    const std::string rules =
        count < 3 && trial % 2 == 0 ? long_series(random, count) : random.rules(count, false);
    const Game game = make_game(as_general(*Game(rules)));
    const std::unique_ptr<Lister> lister = lister_of(game);
    Piles piles(count);
    for (Pile& pile : piles) pile = random.below(14);
    Pile length = 20;
    if (!lister->contains(piles, length)) continue;
    const Range line{piles.back(), piles.back() + length - 1};
    SeriesList list(count, [](double /*foreseen*/) {});
    if (!lister->list_along(piles, line, list, ample)) continue;
    std::set<Option> found, expected;
    for (SeriesList::Place place = 0; place != list.end(); place = list.after(place)) {
      const OptionSeries series = list[place];
      for (Pile i = 0; i < series.count; ++i) {
        Option both(2);
        for (int k = 0; k < 2 * count; ++k) both[k / count].push_back(series.piles[k][i]);
        found.insert(both);
      }
    }
    for (piles.back() = line.first; piles.back() <= line.last; ++piles.back()) {
      for (const Option& option : game->general->options(piles))
        expected.insert({option.front(), piles});
    }
    ASSERT_EQ(found, expected) << rules;
    ++lines;
  }
  EXPECT_GT(lines, 250);
}

TEST(GraphSolver, AgreesWithTheDefinitionWhereOptionsAreDealtOut) {
  for (const char* const rules :
       {"euclid", "mirror(to(x - k, y) for k in 1..min(x, y) if y % k == 0)",
        "moves(k == l*l + x % 2) | terminal(y == 30)",
        "to(x - 1, y + x*x % 7) if x > 0 | to(x, y - k*k) for k in 1..isqrt(x + 1)"}) {
    for (const char* const play : {"", "[misere]", "[remoteness]", "[block=1]", "[pass]"}) {
      const Game game = make_game(as_general(*Game(fmt::format("({}){}", rules, play))));
      expect_plain_values(game, Box::cube(2, 50), {.threads = *play == 0 ? 3 : 1});
    }
  }
  expect_plain_values(Game("mirror(to(x - k, y, z) for k in 1..min(x, y) if y % k == 0)"),
                      Box({{0, 5}, {0, 24}, {0, 40}}), {});
}

TEST(GraphSolver, SweepsRaysWithBlockingAndForRemoteness) {
  for (const std::string play :
       {"block=1", "block=3,pass", "block=8", "block=9,pass", "remoteness", "remoteness,pass"}) {
    for (const char* const rays : {"wythoff", "ray(0,1) | ray(2,1)", "nim | ray(0,2)"})
      expect_plain_values(Game(fmt::format("({})[{}]", rays, play)), Box::cube(2, 30), {});
    expect_plain_values(Game("wythoff3[" + play + "]"), Box::cube(3, 8), {});
  }
  expect_plain_values(Game("nim[block=1]"), Box({{0, 3}, {0, 200}}), {});
}

TEST(GraphSolver, ListsTheMovesToAValue) {
  testing::RandomRules random(4);
  for (int trial = 0; trial < 120; ++trial) {
    const Game game = random_game(random, 2);
    const Piles piles{random.below(9), random.below(9)};
    if (!game->contains(piles)) continue;
    testing::PlainValues plain;
    std::map<Value, std::set<Successor>> by_value;
    for (const Successor& successor : successors_of(game, piles)) {
      Value sum = 0;
      for (const Piles& part : successor.parts)
        sum ^= plain.of(successor.passed ? *game->after_pass : game, part);
      by_value[sum].insert(successor);
    }
    const grundy::Run run;
    GraphSolver solver(game, run);
    for (Value value = 0; value < 4; ++value)
      EXPECT_EQ(solver.successors_of_value(piles, value, ample), by_value[value]) << game.name();
  }
}

TEST(GraphSolver, ADefinitionSpellsItsGame) {
  testing::RandomRules random(5);
  for (int trial = 0; trial < 150; ++trial) {
    const Game game = random_game(random, 1 + trial % 4);
    EXPECT_EQ(Game(game.name())->identity, game->identity) << game.name();
    const std::optional<Game> stored = game_from_definition("stored", game->definition);
    ASSERT_TRUE(stored) << game->definition;
    EXPECT_EQ(stored->symmetric(), game.symmetric()) << game->definition;
    const Piles piles(game.piles(), 4);
    EXPECT_EQ(successors_of(*stored, piles), successors_of(game, piles)) << game->definition;
  }
}

TEST(GraphSolver, GivesTheSameOnAnyThreadsAndInLittleMemory) {
  for (const char* const spelling :
       {"sharing", "fibonacci_nim", "yama[pass]", "wythoff[block=1]"}) {
    expect_plain_values(Game(spelling), Box::cube(2, 66), {.threads = 3});
  }
  expect_plain_values(Game("chomp"), Box::cube(3, 18), {.threads = 3});
  expect_plain_values(Game("(mirror(ray(1,0,0)) | ray(1,-1,0) if x > y + 1 and l > -2)"),
                      Box::cube(3, 9), {.threads = 3});
  expect_plain_values(Game("to(x // 2, y + x) if x > 0 | to(x, y // 3) if y > 0"),
                      box_at(Piles{3000, 5}), {.max_memory = 2e7});
}

TEST(GraphSolver, RulesByTheirTargetsAreThoseOfTheSweeps) {
  for (const char* const spelling : {"wythoff[a=3]", "f_wythoff", "e_wythoff", "m_euclid",
                                     "wythoff | force_p(2,3) | terminal(x == 5)"}) {
    for (const char* const play : {"", "[misere]", "[misere,pass]"}) {
      const Game general(fmt::format("({} | domain(x + y >= 0)){}", spelling, play));
      const ReferenceTable table =
          reference_table(Game(fmt::format("({}){}", spelling, play)), {20, 20});
      const grundy::Run run;
      GraphSolver solver(general, run);
      solver.solve(Box::cube(2, 20), ample, 100);
      for (Pile x = 0; x < 20; ++x) {
        for (Pile y = 0; y < 20; ++y)
          ASSERT_EQ(solver.at({x, y}), table.at(x, y)) << general.name();
      }
    }
  }
}

TEST(GraphSolver, HugePilesAreReadExactly) {
  const Game game(
      "to(x // 1000) if x > 0 | to(x * x // (x * 10^9 + 1)) if x > 0 | to(k) for k in 0..2 if x - "
      "k > 2^61");
  for (const Pile heap : {max_pile, Pile{1} << 60, (Pile{1} << 61) + 1})
    expect_plain_values(game, box_at(Piles{heap}), {});
}

TEST(GraphSolver, ADeepGameNeedsNoDeepStack) {
  const grundy::Run run;
  GraphSolver solver(Game("to(x + 1) if x < 300001"), run);
  EXPECT_EQ(solver.value({0}, false, ample), 1);
}

// Moves keep the total, so the other cells of the corner lead to positions of no use.
TEST(GraphSolver, LeavesACornerThatItsMovesOutgrow) {
  const Game game("mirror(to(x - k, y + k, z) for k in 1..(x - y) // 2)");
  const Piles piles{0, 0, 200};
  const grundy::Run run;
  GraphSolver solver(game, run);
  solver.solve(box_at(piles), 1.5e7, 100);  // too little for the short search
  EXPECT_EQ(solver.at(piles), testing::PlainValues().of(game, piles));
  EXPECT_FALSE(solver.knows({0, 0, 199}));
}

TEST(GraphSolver, ShowsALoop) {
  const auto solve = [](const char* spelling, const Box& box) {
    const grundy::Run run{.threads = 2};
    GraphSolver(Game(spelling), run).solve(box, ample, 100);
  };
  const auto expect_loop = [&](const char* spelling, const Box& box, const char* loop) {
    EXPECT_THAT([&] { solve(spelling, box); }, ThrowsMessage<InputError>(HasSubstr(loop)));
  };
  expect_loop("to(x)", {{3, 3}}, "loop of 1 move: (3) → (3)");
  expect_loop("to(if x > 4 then x - 1 else (x + 1) % 5)", {{900, 900}},
              "(0) → (1) → (2) → (3) → (4) → (0)");
  expect_loop("to((x + 1) % 100)", {{0, 0}}, "100 moves: (0) → (1)");
  expect_loop("nim | to(y, x) if x + y == 150 and x != y", Box::cube(2, 100),
              "2 moves: (51,99) → (99,51) → (51,99)");
  // A loop that play cannot reach does no harm.
  EXPECT_NO_THROW(solve("to(if x % 2 == 0 then x // 2 else 3*x + 1) if x != 1", {{1, 500}}));
}

TEST(GraphSolver, StopsAGameThatGrowsWithoutEnd) {
  for (const char* const spelling :
       {"leap(-1,0)", "ray(0,1) | to(x + 1, 2*y + 1)", "to(x + 1, k) for k in 0..x"}) {
    const grundy::Run run{.reach = 2000};
    EXPECT_THROW(GraphSolver(Game(spelling), run).solve(Box::cube(2, 3), 4e6, 100), LimitError)
        << spelling;
  }
}

TEST(WholeSums, GivesTheRemotenessOfThePlainSearch) {
  const grundy::Run run;
  WholeSums sums(run);
  testing::PlainSums plain;
  for (const char* const text :
       {"kayles(11)", "lasker(6) + *3", "wythoff(3,4) + wythoff(3,4)",
        "nim[pass](1,2,2) + octal[0.3F](7)", "yama(4,3) + chomp(3,2,1) + *1", "*0"}) {
    const std::vector<Position> sum = Catalogue().sum(text);
    EXPECT_EQ(sums.remoteness(sum, ample), plain.remoteness(sum)) << text;
  }
  expect_plain_values(Game("kayles").remoteness(), {{0, 12}}, run);
  EXPECT_THROW(sums.remoteness(Catalogue().sum("kayles(60)"), 1e6), LimitError);
  EXPECT_THAT([&] { sums.remoteness(Catalogue().sum("to(1 - x)(0) + *1"), ample); },
              ThrowsMessage<InputError>(HasSubstr("(0) → (1) → (0)")));
  EXPECT_EQ(sums.remoteness(Catalogue().sum("*1 + *1"), ample), 2);
}

}  // namespace
}  // namespace grundy
