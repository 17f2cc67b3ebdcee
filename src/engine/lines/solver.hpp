// Solves squares, one in each vector lane, by rounds over their live chunks. Some squares need many
// more rounds than others, so a lane takes a new square without waiting for the rest.
#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <span>
#include <vector>

#include "engine/lines/full_runs.hpp"
#include "engine/lines/kernel.hpp"
#include "engine/lines/leaps.hpp"
#include "engine/lines/live_chunks.hpp"
#include "engine/lines/rays.hpp"

namespace grundy::lines {

/// One game's table in the making: what all the threads share.
struct Board {
  /// With `may_pass`, each square arrives holding the values that a pass leads to.
  Board(const LineStructure& game, const Plan& sweep_plan, bool may_pass)
      : structure(game),
        plan(sweep_plan),
        has_pass(may_pass),
        rays(plan),
        leaps(plan, rays.blocks() * square_side),
        full_runs(game, plan) {}

  const LineStructure& structure;
  const Plan& plan;
  bool has_pass;
  Rays rays;
  Leaps leaps;
  FullRuns full_runs;
};

/// For one thread.
class Solver {
 public:
  Solver(Board& board, const Kernel& kernel, BlockMemory& memory);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  bool is_idle() const { return busy_ == 0; }
  bool has_free_lane() const { return busy_ != all_lanes_; }

  /// Puts a square in a free lane. All above it and to its left must be solved.
  void start(const Square& square);

  /// Offers each square its next live chunk. Returns the squares that are now solved.
  std::span<const Square> round();

 private:
  struct Lane {
    LiveChunks live;
    Square square{};
    Word rounds = 0;
    std::vector<Value> bases = std::vector<Value>(2 * most_lanes);  // by round, with room to spare
  };

  void list_moves();
  bool set_fixed_cells(const Square& square, int lane);
  void bar_passes(const Square& square, int lane);
  void skip_full_rows(int lane);
  void next_round(int lane);
  void load_lines();
  void store_lines();
  void reflect(Word mask);
  void feed_entering_values(int lane);
  void finish(int lane);

  Board& board_;
  Kernel kernel_;
  BlockAccess access_;
  int ray_lines_;
  int barred_lines_;  // of the leaps, and one for the pass from each cell
  bool has_wythoff_moves_;
  std::vector<std::uint32_t> move_offsets_;
  std::vector<std::uint64_t> feeders_;
  MoveTable moves_{};

  hwy::AlignedFreeUniquePtr<Word[]> words_;
  Batch batch_{};
  Value* barred_ = nullptr;

  LaneSet all_lanes_;
  LaneSet busy_ = 0;
  LaneSet on_diagonal_ = 0;
  bool has_fixed_cells_ = false;  // for the coming round
  std::vector<Lane> lanes_;
  std::vector<Chunk*> chunks_;  // for each block and lane
  std::vector<LaneSet> spent_;  // for each block
  std::vector<Square> solved_;
};

}  // namespace grundy::lines
