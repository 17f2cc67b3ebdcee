// Each rank has a strip of rows. After each slab it sends the lines that leave its strip to the
// rank below, and so runs ahead of that one. After a round of slabs all ranks meet, to see whether
// they have finished and to save their checkpoints. A lone process is the only rank.
#include "oracle/by_value/shared_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/memory.hpp"
#include "core/wording.hpp"
#include "engine/levels/level_sets.hpp"
#include "engine/sweep.hpp"
#include "oracle/by_value/checkpoints.hpp"
#include "oracle/by_value/gpu_module.hpp"

namespace grundy {
namespace {

int strips_for(Extent extent, const Run& run) {
  return !run.gpu && extent.rows >= Pile{cubes::side} * run.ranks.count ? run.ranks.count : 1;
}

std::string packed(const ValueSweepTask& task) {
  return packet_of(task.extent, task.cells, task.awaited, task.least_values, task.summed);
}

// What a rank's checkpoints are named after. It is the same in every format, so that a file of
// another format is found, and refused aloud.
std::string name_of(const ValueSweepTask& task, const Ranks& ranks) {
  constexpr Pile unit_of_rows = 16;
  return packed(task) + packet_of(strip_rows(task.extent, ranks.rank, ranks.count, unit_of_rows)) +
         (task.patches.region.empty() ? "" : packet_of(task.patches));
}

// One rank's part.
class StripSweep {
 public:
  StripSweep(const ValueSweepTask& task, Oracles& oracles)
      : task_(task),
        oracles_(oracles),
        run_(oracles.run()),
        ranks_(strips_for(task.extent, run_) > 1 ? run_.ranks : Ranks{}),
        rows_(strip_rows(task.extent, ranks_.rank, ranks_.count)),
        checkpoints_(name_of(task, ranks_), run_) {
    // A lone process puts off a stop until it has saved its state. Ranks could not agree on a state
    // in time, so they keep the last that they have saved.
    run_.stop_requested = [this] {
      return oracles_.run().is_asked_to_stop() &&
             !(ranks_.count == 1 && checkpoints_.is_worth_saving());
    };
  }
  StripSweep(const StripSweep&) = delete;
  StripSweep& operator=(const StripSweep&) = delete;

  /// On rank 0 it is the result of all.
  ValueSweepResult run() try {
    start();
    Progress progress(run_, "solving wythoff", static_cast<double>(sweep_->unsolved_groups()));
    for (;;) {
      sweep_->advance(end_of_round(), edges(), [&] { return wants_to_save(); }, progress);
      if (holds_for_all(sweep_->is_finished())) break;
      if (!holds_for_all(!wants_to_save())) save();
      oracles_.run().check_interrupt();
    }
    for (const Pile value : checkpoints_.values())
      oracles_.spend_checkpoint(checkpoints_.path_of(value));
    return gathered();
  } catch (const Interrupted&) {
    if (const Pile value = checkpoints_.newest(max_pile); value > 0) {
      run_.note(fmt::format("the same task will go on from the checkpoint {}",
                            checkpoints_.path_of(value).string()));
    }
    throw;
  }

 private:
  bool wants_to_save() const {
    return checkpoints_.is_due() || (ranks_.count == 1 && oracles_.run().is_asked_to_stop() &&
                                     checkpoints_.is_worth_saving());
  }

  // From the newest checkpoint that every rank has and can read, or else from nothing.
  void start() {
    for (Pile value = max_pile;; --value) {
      sweep_.reset();
      sweep_.emplace(task_, rows_, run_, run_.gpu ? checked_gpu() : nullptr);
      value = least_of_all(checkpoints_.newest(value));
      if (value == 0) return;
      if (!holds_for_all(checkpoints_.newest(value) == value) ||
          !holds_for_all(checkpoints_.load(value, *sweep_))) {
        continue;
      }
      if (ranks_.rank > 0) return;
      return run_.note(fmt::format("going on from a checkpoint, at the value {}", value));
    }
  }

  // The old checkpoint goes only when every rank has the new one.
  void save() {
    const Pile now = sweep_->next_value();
    const bool is_saved = holds_for_all(checkpoints_.save(*sweep_));
    for (const Pile value : checkpoints_.values()) {
      if ((value == now) != is_saved) checkpoints_.remove(value);
    }
  }

  Pile end_of_round() const {
    // The ranks start a round one after another, so fewer rounds waste less time. But they can stop
    // and save only between rounds.
    constexpr Pile rounds_of_several_ranks = 16;
    const Pile values = task_.extent.rows + task_.extent.columns;  // No value is larger.
    const Pile slabs = divide_up(values, cubes::slab_values);
    const Pile slabs_per_round =
        ranks_.count > 1 ? std::max<Pile>(slabs / rounds_of_several_ranks, 4 * ranks_.count)
                         : slabs;
    return sweep_->next_value() + slabs_per_round * cubes::slab_values;
  }

  StripEdges edges() {
    StripEdges edges;
    if (ranks_.rank > 0) edges.above = [this] { return ranks_.receive(ranks_.rank - 1); };
    if (ranks_.rank + 1 < ranks_.count) {
      edges.below = [this](const std::string& packet) {
        bytes_sent_ += static_cast<double>(packet.size());
        ranks_.send(ranks_.rank + 1, packet);
      };
    }
    return edges;
  }

  ValueSweepResult gathered() {
    ValueSweepResult all = sweep_->result();
    if (ranks_.rank > 0) {
      ranks_.send(0, packet_of(all.values, all.totals, peak_memory(), bytes_sent_));
      return all;
    }
    if (ranks_.count > 1) report(0, peak_memory(), bytes_sent_);
    for (int rank = 1; rank < ranks_.count; ++rank) {
      ValueSweepResult part;
      double memory = 0, sent = 0;
      Unpacker(ranks_.receive(rank))(part.values, part.totals, memory, sent);
      for (std::size_t i = 0; i < all.values.size(); ++i)
        all.values[i] = std::min(all.values[i], part.values.at(i));
      all.totals.add(part.totals);
      report(rank, memory, sent);
    }
    return all;
  }

  void report(int rank, double memory, double sent) const {
    const auto [first, last] = strip_rows(task_.extent, rank, ranks_.count);
    const Range rows{first * cubes::side,
                     std::min((last + 1) * cubes::side, task_.extent.rows) - 1};
    run_.note(fmt::format("rank {} solved rows {} in {} of memory, and sent {}", rank,
                          describe(rows), describe_bytes(memory), describe_bytes(sent)));
  }

  // Every rank must call these at the same point.
  bool holds_for_all(bool holds_here) const { return least_of_all(holds_here ? 1 : 0) == 1; }
  Pile least_of_all(Pile least) const {
    const auto number_from = [&](int rank) {
      Pile number = 0;
      Unpacker(ranks_.receive(rank))(number);
      return number;
    };
    if (ranks_.rank > 0) {
      ranks_.send(0, packet_of(least));
      return number_from(0);
    }
    for (int rank = 1; rank < ranks_.count; ++rank) least = std::min(least, number_from(rank));
    for (int rank = 1; rank < ranks_.count; ++rank) ranks_.send(rank, packet_of(least));
    return least;
  }

  const ValueSweepTask& task_;
  Oracles& oracles_;
  Run run_;
  Ranks ranks_;
  Range rows_;
  Checkpoints checkpoints_;
  std::optional<ValueSweep> sweep_;
  double bytes_sent_ = 0;
};

}  // namespace

std::optional<Estimate> estimate_if_better_by_value(const Game& game, Extent extent, double cells,
                                                    const Run& run) {
  constexpr double least_cells_worth_a_choice = 1 << 22, most_wanted_cells = 1 << 30;
  if (!is_plain_wythoff(game) || !game.symmetric() || game->after_pass || game->general ||
      game->least_pile > 0 || cell_count(extent.region()) < least_cells_worth_a_choice ||
      cells > most_wanted_cells) {
    return std::nullopt;
  }
  const int strips = strips_for(extent, run);
  const Estimate by_value = value_sweep_estimate(extent, cells, strips, run);
  const double bytes_of_tiles = sweep_estimate(game, extent, run).bytes;
  const bool is_better = !run.gpu && std::max(by_value.bytes, bytes_of_tiles) > run.memory_budget()
                             ? by_value.bytes < bytes_of_tiles
                             : is_faster_by_value(extent, cells, strips);
  return is_better ? std::optional(by_value) : std::nullopt;
}

Estimate estimate_for_cells(const Game& game, Extent extent, double cells, const Run& run) {
  const std::optional<Estimate> by_value = estimate_if_better_by_value(game, extent, cells, run);
  return by_value ? *by_value : sweep_estimate(game, extent, run);
}

ValueSweepResult sweep_by_value(const Game& game, ValueSweepTask task, Oracles& oracles) {
  const Run& run = oracles.run();
  const int strips = strips_for(task.extent, run);
  const Estimate cost = require_within_limits(game, task.extent, run, [&](Extent part) {
    // A smaller part, which a refusal offers, may be one for the line sweep.
    const double cells =
        real(std::ssize(task.cells)) * real(part.columns) / real(task.extent.columns);
    return estimate_for_cells(game, part, cells, run);
  });
  run.announce("solving " + game.name(), cost.seconds);
  for (Cell& cell : task.cells) cell = cell.x <= cell.y ? cell : mirrored(cell);
  for (int rank = 1; rank < strips; ++rank) run.ranks.send(rank, packed(task));
  try {
    return StripSweep(task, oracles).run();
  } catch (const LimitError& error) {
    if (strips == 1) throw;
    // The other ranks are in the middle of the sweep, so no caller may try another way.
    run.note(error);
    throw std::bad_alloc();
  }
}

std::vector<cubes::Count> patch_sums_on_gpu(const Game& game, const cubes::Patches& patches,
                                            Oracles& oracles) {
  if (!oracles.run().gpu || !is_plain_wythoff(game)) return {};
  const Extent extent = extent_for(game, patches.region);
  if (!estimate_if_better_by_value(game, extent, 0, oracles.run())) return {};
  return sweep_by_value(game, {.extent = extent, .patches = patches}, oracles).patch_sums;
}

void serve_sweeps(Oracles& oracles) {
  const Ranks& ranks = oracles.run().ranks;
  if (ranks.rank == 0) throw InputError("only the ranks after the first can serve");
  for (std::string packet; !(packet = ranks.receive(0)).empty();) {
    ValueSweepTask task;
    Unpacker{packet}(task.extent, task.cells, task.awaited, task.least_values, task.summed);
    StripSweep(task, oracles).run();
  }
}

}  // namespace grundy
