// Games of the rule language on one thread, against a short program for each.
#include "baselines.hpp"
#include "grundy/workbench.hpp"
#include "ratios.hpp"
#include "timed.hpp"

namespace grundy {
namespace {

using PlainLoop = std::int64_t (*)(int most);

Integer sum_of_cube(const Game& game, Pile most, int threads) {
  return Workbench({.threads = threads}).stats(game, Box::cube(game.piles(), most + 1)).sum;
}

void plain_loop(benchmark::State& state, const char* game, PlainLoop loop) {
  std::int64_t sum = 0;
  while (state.KeepRunning()) sum = loop(static_cast<int>(state.range(0)));
  if (sum != sum_of_cube(Game(game), state.range(0), 0))
    state.SkipWithError("the two methods disagree");
}

void general(benchmark::State& state, const char* spelling) {
  const Game game(spelling);
  while (state.KeepRunning())
    benchmark::DoNotOptimize(sum_of_cube(game, state.range(0), 1).get_si());
}

void plain_winners(benchmark::State& state) {
  while (state.KeepRunning())
    benchmark::DoNotOptimize(chomp_p_positions(static_cast<int>(state.range(0))));
}

void general_winners(benchmark::State& state) {
  const PositionsRequest request{
      .game = Game("chomp"), .value = 0, .region = Box::cube(3, state.range(0) + 1)};
  std::int64_t count = 0;
  while (state.KeepRunning()) {
    count = 0;
    Workbench({.threads = 1}).positions(request, [&](const ListedPosition& /*found*/) { ++count; });
  }
  if (count != chomp_p_positions(static_cast<int>(state.range(0))))
    state.SkipWithError("the two methods disagree");
}

// Each game at a size, and at four times its cells or more.
const bool has_games = [] {
  for (const auto& [game, loop, small, large] :
       {std::tuple<const char*, PlainLoop, int, int>{"chomp", chomp_sum, 150, 300},
        {"moore3", moore3_sum, 120, 240},
        {"yama", yama_sum, 1400, 5600},
        {"fibonacci_nim", fibonacci_nim_sum, 2000, 8000},
        {"halving", halving_sum, 100'000, 400'000},
        {"wythoff[remoteness]", wythoff_remoteness_sum, 1000, 4000},
        {"euclid[remoteness]", euclid_remoteness_sum, 2000, 8000}}) {
    const std::string ours = std::string("general/") + game,
                      theirs = std::string("plain_loop/") + game;
    for (const int most : {small, large}) {
      benchmark::RegisterBenchmark(theirs.c_str(), plain_loop, game, loop)->Arg(most)->Apply(timed);
      benchmark::RegisterBenchmark(ours.c_str(), general, game)->Arg(most)->Apply(timed);
      const std::string size = '/' + std::to_string(most);
      add_ratios({{std::string("general solver / running sets, ") + game + size, ours + size,
                   theirs + size}});
    }
  }
  return true;
}();

BENCHMARK(plain_winners)->Arg(1000)->Apply(timed);
BENCHMARK(general_winners)->Arg(1000)->Apply(timed);

const bool has_ratios = add_ratios({{"Chomp's P-positions to 1000 / a flag for each line",
                                     "general_winners/1000", "plain_winners/1000"}});

}  // namespace
}  // namespace grundy
