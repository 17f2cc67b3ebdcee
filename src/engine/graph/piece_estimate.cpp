// What the kernel of pieces will take.
#include "engine/graph/piece_kernel.hpp"
#include "engine/graph/slots.hpp"
#include "engine/graph/tracks.hpp"

namespace grundy {

// From a sample of the rows. A value is at most the number of options, and is seldom much above the
// sum of the piles.
Estimate piece_estimate(const Game& game, const PiecePlan& plan) {
  constexpr double work_per_place = 2, work_per_cell = 5, work_per_tested_cell = 60,
                   work_per_run = 12, work_per_slot = 7, work_per_slide = 10, work_per_option = 1.5,
                   work_per_slot_byte = 0.012, bytes_per_slot = 24;
  const Tracks tracks(plan, game.symmetric());
  double largest = 0;
  for (const Range side : plan.table.sides) largest += real(side.size());
  // Blocking divides the values by about block + 1. Each then takes as many bits, or else 32.
  const double levels = real(game->block + 1);
  const double bits = game->block > SlotSets<true>::most_blocked ? 32 : levels;
  const double passes = game->block == 0 ? 1 : 4 * std::min(bits, 4.0);  // over a slot's bytes
  const auto slot_bytes = [&](double value) {
    return game->remoteness_of ? 8 : 64 + value / levels * bits / 8;
  };
  const bool is_plain = game->block == 0 && !game->remoteness_of;
  double most_options = 0;
  const auto work_of = [&](const Piles& cell, Range range) {
    double options = 0, slots = 0, work = 0;  // of all its cells
    work += work_per_run * real(tracks.all().size());
    tracks.for_each_run(cell, range, [&](const TrackRun& run) {
      const Track& track = *run.track;
      const Pile middle = run.size() / 2;
      const double count = real(run.count[middle]), cells = real(run.size());
      const double own =
          cells * count * (real(run.width[middle]) + real(track.widening) * count / 2);
      options += own;
      slots += track.ring > 0 ? cells : 0;
      const bool slides = track.piece.slide > 0;
      const bool is_kept = track.ring > 0 && !track.piece.shift.empty() && (!slides || is_plain);
      work += !is_kept ? work_per_option * own : slides ? work_per_slide * cells : 0;
    });
    const double value = std::min(options / real(range.size()), largest / 3);
    most_options = std::max(most_options, options / real(range.size()));
    return work + (plan.is_held_back ? work_per_tested_cell : work_per_cell) * real(range.size()) +
           slots * (work_per_slot + work_per_slot_byte * slot_bytes(value) * passes);
  };
  const double places = cell_count(plan.table);
  const double work =
      work_per_place * places + tracks.sampled([&](const Piles& cell, const TrackRun& row) {
        double sum = 0;
        split_row(
            tracks.mirrors(), cell, {row.next, row.last}, [](const TrackRun& /*images*/) {},
            [&](Range range) { sum += work_of(cell, range); });
        return sum;
      });
  return {seconds_of_work(work * game->tables()),
          sizeof(Value) * places * game->tables() +
              (is_plain ? real(tracks.windows()) * sizeof(Value) * largest : 0) +
              real(tracks.slots()) *
                  (bytes_per_slot + slot_bytes(std::min(largest, 2 * most_options)))};
}

// Each thread reads about a row's worth of options for each row, which limits their number. It
// would have to read a whole sheet.
int threads_for_pieces(const Game& game, const PiecePlan& plan, const Run& run) {
  constexpr double narrowest_strip = 256, most_threads = 8, least_seconds_each = 0.005;
  const double strips = real(plan.cells.sides.back().size()) / narrowest_strip;
  if (run.threads == 1 || strips < 2 || std::ranges::any_of(plan.pieces, &Piece::is_sheet))
    return 1;
  const auto [seconds, bytes] = piece_estimate(game, plan);
  const double table = sizeof(Value) * cell_count(plan.table) * game->tables();
  const double room = (run.memory_budget() - table) / (2 * (bytes - table) + 1);
  return static_cast<int>(std::max(1.0, std::min({real(run.threads), most_threads, strips,
                                                  seconds / least_seconds_each, room})));
}

}  // namespace grundy
