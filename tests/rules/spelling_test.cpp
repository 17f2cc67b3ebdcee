// One game is one game, however its rules are spelled.
#include <gtest/gtest.h>

#include "games/ruleset.hpp"
#include "rules/catalogue.hpp"
#include "support/random_rules.hpp"

namespace grundy {
namespace {

TEST(Spellings, OfOneGameHaveOneIdentityAndOneMethod) {
  const std::vector<std::vector<std::string>> games{
      {"nim | ray(1,1) if is_prime(k)", "nim | ray(1,1) if is_prime(l)",
       "nim | moves(l == k and is_prime(k))",
       "nim | to(x - k, y - k) for k in 1..min(x, y) if is_prime(k)",
       "nim | to(j, y - x + j) for j in 0..x - 1 if is_prime(x - j)"},
      {"nim | ray(100,1) if x % 2 == 0", "nim | moves(k == 100*l and x % 2 == 0)",
       "nim | to(x - 100*k, y - k) for k in 1..y if x % 2 == 0"},
      {"wythoff | leap(300,700)", "wythoff | to(x - 300, y - 700)",
       "wythoff | moves(k == 300 and l == 700)"},
      {"wythoff[a=2]", "wythoff | mirror(to(x - k, y - k - 1) for k in 1..x)",
       "wythoff | mirror(to(x - k, y - k - 1) for k in 0..min(x, y - 1))",
       "wythoff | mirror(to(j, y - x + j - 1) for j in 0..x - 1)"},
      {"nim | moves(l == k + 3 and k % 2 == 0)", "nim | to(x - 2*k, y - 2*k - 3) for k in 0..x"},
      {"nim | leap(a, a*a) for a in 1..5", "nim | to(x - a, y - a*a) for a in 1..5"},
      {"moves((k*l + x) % 5 == 0)",
       "to(x - i, y - j) for i in 0..x for j in 0..y if i + j > 0 and (i*j + x) % 5 == 0"},
      {"euclid", "mirror(to(x, y - d) for d in 1..y if x > 0 and d % x == 0)"}};
  for (const std::vector<std::string>& spellings : games) {
    const Game first(spellings.front());
    for (const std::string& spelling : spellings) {
      const Game game(spelling);
      EXPECT_EQ(game->identity, first->identity) << spelling;
      EXPECT_EQ(game->structure.index(), first->structure.index()) << spelling;
      EXPECT_EQ(game.symmetric(), first.symmetric()) << spelling;
    }
  }
}

// With a domain the rules are read as they stand, and nothing is derived from them.
TEST(Spellings, KeepTheirMovesWhenTheyAreSimplified) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    testing::RandomRules random(seed);
    const std::string rules = fmt::format(
        "{}(({}) if {})", random.one_of({"", "mirror"}),
        random.one_of({"ray(2,2) | leap(1,3)", "wythoff", "moves(k == 2*l or k == 3)",
                       "moves(3*k == 2*l and x >= k)", "moves(k == 2 and l - 1 == 0)",
                       "to(j, y - x + j) for j in 0..x - 1 if j % 3 != 1",
                       "to(x - j, y - j*j) for j in 1..3 if j != x", "to(x - 1, j) for j in 0..y",
                       "to(x - 2*j, y) for j in 1..x if j < y"}),
        random.condition({"x", "y", "k", "l"}, 1 + random.below(2)));
    const Game game(rules), plain(rules + " | domain(x + y >= 0)");
    for (Pile i = 0; i < 81; ++i) {
      const Piles piles{i / 9, i % 9};
      const std::set<Successor> moves = successors_of(plain, piles);
      ASSERT_EQ(successors_of(game, piles), moves) << rules << " at " << describe(piles);
      for (const Successor& move : game.symmetric() ? moves : std::set<Successor>{}) {
        const Successor image{{{move.parts[0][1], move.parts[0][0]}}};
        ASSERT_TRUE(successors_of(plain, {piles[1], piles[0]}).contains(image)) << rules;
      }
    }
    const Game stored = game_from_definition("stored", game->definition).value();
    EXPECT_TRUE(stored.symmetric() || !game.symmetric()) << rules;
  }
}

// The loop may end short of the pile, at it, or past it, and may run either way.
TEST(Spellings, OfOffsetRaysKeepTheirMoves) {
  int with_structure = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    testing::RandomRules random(seed);
    const std::string end = random.one_of(
        {"x", "y", "x - 1", "y - 2", "x + 1", "x // 2", "(y - 1) // 2", "min(x, y - 1)", "x + y"});
    const bool rises = random.below(2) == 0;
    const std::string target =
        fmt::format("to(x - {}*{j} - {}, y - {}*{j} - {})", 1 + random.below(2), random.below(3),
                    random.below(3), random.below(3), fmt::arg("j", rises ? "j" : "(-j)"));
    const std::string rules = fmt::format(
        "nim | {} for j in {}{}", target, rises ? "1.." + end : "-(" + end + ")..-1",
        random.one_of({"", "", " if j % 2 == 0", " if x % 3 != 0", " | least_pile(1)"}));
    const Game game(rules), plain(rules + " | domain(x + y >= 0)");
    with_structure += plain_lines(game->structure) != nullptr ? 1 : 0;
    for (Pile i = 0; i < 144; ++i) {
      const Piles piles{game->least_pile + i / 12, game->least_pile + i % 12};
      ASSERT_EQ(successors_of(game, piles), successors_of(plain, piles))
          << rules << " at " << describe(piles);
    }
  }
  EXPECT_GT(with_structure, 100);
}

// Stores hold these texts, so they may never change.
TEST(Spellings, KeepTheirDefinitions) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"ray(1,1) if is_prime(l)", "ray(1,1) if is_prime(l)"},
      {"leap(1,2) | to(x - 3, y)",
       "moves(k - 1 == 0 and l - 2 == 0) | moves(k - 3 == 0 and l == 0)"},
      {"to(x - j, y - j) for j in 1..x if is_prime(j)",
       "to(x - k1, y - k1) for k1 in 1..x if is_prime(k1)"},
      {"mirror(ray(1,2) if k > 2) | domain(y <= 3*x)",
       "domain(y <= 3 * x) | to(x - 2 * k1, y - k1) for k1 in 1..min(x // 2, y) if k1 > 2 | to(x - "
       "k1, y - 2 * k1) for k1 in 1..min(x, y // 2) if k1 > 2"},
      {"to(x - j, y - j - 1) for j in 1..x", "to(x - k1, y - k1 - 1) for k1 in 1..x"},
      {"mirror(ray(1,1) if k % 2 == 0)", "ray(1,1) if k % 2 == 0 | ray(1,1) if l % 2 == 0"},
  };
  for (const auto& [typed, definition] : cases) EXPECT_EQ(Game(typed)->definition, definition);
}

}  // namespace
}  // namespace grundy
