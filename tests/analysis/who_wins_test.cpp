// The shortcuts to the positions of small values, against plain mex.
#include <gtest/gtest.h>

#include "analysis/figures/block_table.hpp"
#include "analysis/positions/positions.hpp"
#include "engine/heaps/heap_sequence.hpp"
#include "grundy/workbench.hpp"
#include "rules/taken_amounts.hpp"
#include "support/plain_values.hpp"
#include "support/tables.hpp"

namespace grundy {
namespace {

TEST(WhoWins, IsCountedOffWhereTheFirstPileBoundsTheOthers) {
  for (const char* const spelling : {"chomp", "chocolate[c=3]", "nim | domain(y <= 2*x + 3)"}) {
    const Game game(spelling);
    testing::PlainValues plain;
    std::vector<LargePiles> expected, found;
    Box box = Box::cube(game.piles(), game.piles() == 2 ? 64 : 16);
    box.sides.front().last = game.piles() == 2 ? 30 : 15;
    Piles piles = first_piles(box);
    do {
      if (plain.of(game, piles) == 1) expected.emplace_back(piles.begin(), piles.end());
    } while (next_cell(piles, box));
    Workbench().positions({.game = game, .value = 1, .count = std::ssize(expected)},
                          [&](const ListedPosition& one) { found.push_back(one.piles); });
    EXPECT_EQ(found, expected) << spelling;
  }
}

TEST(WhoWins, InOnePileIsMarked) {
  constexpr Region heaps{{5, 4200}, {0, 0}};
  for (const char* const rules :
       {"subtraction[squares]", "subtraction[3, 2^k for k in 3..]",
        "to(x - k*k) for k in 1..isqrt(x)", "to(x - k*k - 1) for k in 0..70 if k != 3 | to(x - 7)",
        "to(x - k*k) for k in 1..isqrt(x // 2)"}) {
    const Game game(rules);
    testing::PlainValues plain;
    std::map<Value, std::vector<Pile>> expected;
    for (Pile heap = 0; heap <= heaps.rows.last; ++heap) {
      if (const Value value = plain.of(game, {heap}); heaps.rows.contains(heap))
        expected[value].push_back(heap);
    }
    for (const Value value : {0, 2}) {
      Oracles oracles;
      std::vector<Pile> found;
      positions_in(
          game, value, heaps, [&](Cell cell, Status) { found.push_back(cell.x); }, oracles);
      EXPECT_EQ(found, expected[value]) << rules;
    }
  }
  const auto set_of = [](const char* rules) {
    return subtraction_set_of(*Game(rules)->general->rules, 20);
  };
  EXPECT_EQ(set_of("to(x - k*k) for k in 1..isqrt(x)"), (std::vector<Pile>{1, 4, 9, 16}));
  EXPECT_EQ(set_of("to(x - k*k) for k in 1..isqrt(x // 2)"), std::nullopt);
}

TEST(SubtractionByBits, AgreesWithTheReferenceSolver) {
  for (const char* const rules :
       {"subtraction[primes]", "subtraction[2*k + 1 for k in 200..]", "subtraction[primes][misere]",
        "subtraction[primes][pass]", "subtraction[k for k in 1.. if k % 29 < 3 or k % 31 == 0]",
        "subtraction[1..900]"}) {
    const Game game(rules);
    HeapSequence values(game);
    for (const Pile count : {1500, 4000}) values.extend(count, {});
    const ReferenceTable table = reference_table(game, {4000, 1});
    for (Pile heap = 0; heap < 4000; ++heap)
      ASSERT_EQ(values[heap], table.at(heap)) << rules << ' ' << heap;
  }
}

TEST(WhoWins, IsCountedOffPastRowsThatLackTheValue) {
  for (const char* const rules : {"gurvich[a=1,b=2]", "nim | gurvich[a=2,b=3]",
                                  "moves(k <= 2 and l >= 5 or k == 0) | ray(1,1)"}) {
    for (const Value value : {0, 1}) {
      const Game game(rules);
      std::vector<Cell> expected = testing::reference_cells(game, value, {{0, 24}, {0, 90}}), found;
      ASSERT_GE(expected.size(), 4U) << rules;
      expected.resize(4);
      Oracles oracles;
      first_positions(game, value, 4, [&](Cell cell, Status) { found.push_back(cell); }, oracles);
      EXPECT_EQ(found, expected) << rules;
    }
  }
}

TEST(WhoWins, InAHeatMapComesFromLevelSets) {
  constexpr Region region{{20, 99}, {3, 150}};
  for (const char* const rules : {"wythoff", "wythoff[misere]", "wythoff | leap(1,3)"}) {
    const Game game(rules);
    Oracles oracles;
    const BlockTable table = reduce_table(game, region, Reduction::share_of_p, 1000, oracles);
    const ReferenceTable values = reference_table(game, {100, 151});
    for (Pile i = 0; i < std::ssize(table.values); ++i)
      ASSERT_EQ(table.values[i], values.at(20 + i / 148, 3 + i % 148) == 0 ? 1 : 0) << rules;
  }
}

}  // namespace
}  // namespace grundy
