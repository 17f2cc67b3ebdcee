#include "frame/call.hpp"

namespace grundy::commands {
namespace {

Outcome run_stats(Call& call) {
  const Game game = shown_game(call);
  const Box region = box_of(call, game.piles());
  call.bench.stats(game, region, call.output_of_whole());
  return {};
}

}  // namespace

Command stats_command() {
  return {
      .name = "stats",
      .summary = "Summarise a table without holding it",
      .usage = {"GAME REGION"},
      .description =
          "Counts the positions of a region and its P-positions, and gives the largest value and "
          "the exact sum of all values. Cells that are no positions of the game are left out.\n\n"
          "The table streams through in tiles, so it may be far larger than memory. The sum makes "
          "a handy checksum for comparing two programs.",
      .options = joined({region_options(), shown_value_options(), record_options()}),
      .examples = {{"268 million cells of Wythoff's game", "grundy stats wythoff --size 16384"},
                   {"How many of Euclid's positions are P",
                    "grundy stats euclid --rows 1..40 --columns 1..40 --format json"}},
      .run = run_stats,
  };
}

}  // namespace grundy::commands
