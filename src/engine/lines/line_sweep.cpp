// The table is cut into strips, which threads take in order. Each follows the strip above it, and
// keeps its vector lanes full with whichever of its own squares are ready.
//
// A square is ready when its left and upper neighbours are solved, and no two ready squares share a
// block. Threads take strips of rows in order, each following the strip above it. A strip is 256
// rows with AVX2, so a region with fewer rows uses one thread.
//
// Chunks come in pages of 2048 values. A page exists from its first use until all of it is spent,
// or its lines leave the region. A region much wider than it is tall is swept in panels, so its
// memory does not grow with its length. A tall region is transposed first.
//
// What remains is the front of the sweep: about N lines, each with about N/2 values of which it has
// used some and not others. So memory, not time, limits the size of a square table.
//
// Rules beyond plain rays are treated as follows.
//
// - A ray that is g times its lowest terms: Each straight line is g interleaved lines.
// - A leap: A line that remembers only its latest value.
// - A few offset rays parallel to a ray, as in `wythoff[a=2]`: Each is a leap, whose value the line
//   of the ray takes in at every cell.
// - A ray with at most 8 multiples in the region: So many leaps.
// - A terminal cell, or one forced to be P: Solved in advance. The round of word 0 removes its
//   value from its lines, free or not.
// - Misère play: The cells without options are terminal cells of value 1.
// - The option `[pass]`: Each square is solved in the game without it, then again with those values
//   barred.
// - Symmetry: Only squares on and above the diagonal are solved. A line shares its block with its
//   mirror image: a row goes on where its column ended.
#include "engine/lines/line_sweep.hpp"

#include <algorithm>
#include <deque>
#include <memory>
#include <utility>

#include "engine/lines/solver.hpp"
#include "engine/lines/strip.hpp"
#include "engine/wavefront.hpp"

namespace grundy {
namespace {

using namespace lines;

// A thread that has caught up with the strip above waits until that is so many squares ahead again.
constexpr Pile lead = 16;
constexpr Pile steps_between_reports = 1536;  // a round takes one for each ray and leap

// What one thread owns.
struct Worker {
  Worker(std::deque<Board>& boards, const Kernel& kernel, BlockMemory& memory)
      : strip(boards.front().plan, static_cast<int>(boards.size())) {
    for (Board& board : boards) {
      solvers.push_back(std::make_unique<Solver>(board, kernel, memory));
    }
  }

  Strip strip;
  std::vector<std::unique_ptr<Solver>> solvers;  // one for each stage
  Pile unreported = 0;                           // squares
};

class LineSweep {
 public:
  LineSweep(const Game& game, const Plan& plan, const TileSink& sink, const Run& run)
      : plan_(plan),
        upper_tiles_only_(game.symmetric()),
        sink_(sink),
        kernel_(chosen_kernel()),
        strip_height_(strip_height(kernel_.lanes, game->tables())),
        strips_(divide_up(plan.squares.rows, strip_height_)),
        memory_(run.memory_budget()),
        workers_(std::min<Pile>(run.threads, strips_)),
        wavefront_(strips_),
        progress_(run, game.name(), plan.squares_to_solve()) {
    boards_.emplace_back(*swept_lines(game), plan, false);
    if (game->after_pass) boards_.emplace_back(*swept_lines(game), plan, true);
  }

  void run(const Run& run) {
    const auto job = [&](Pile number, int worker) {
      sweep_strip(number % strips_, number / strips_, worker);
    };
    wavefront_.run(run, strips_ * plan_.panels(), static_cast<int>(workers_.size()), job);
  }

 private:
  // Rows and columns count squares.
  void sweep_strip(Pile number, Pile panel, int worker) {
    const Pile top = number * strip_height_, left = panel * plan_.panel_width;
    const Pile end = std::min(left + plan_.panel_width, plan_.squares.columns);
    wavefront_.wait_for(number, left);
    wavefront_.wait_for(strips_ - 1, left - plan_.panel_width);  // at most two panels at once
    if (!workers_[worker]) workers_[worker] = std::make_unique<Worker>(boards_, kernel_, memory_);
    Worker& own = *workers_[worker];
    Strip& strip = own.strip;
    strip.start({{top, std::min(top + strip_height_, plan_.squares.rows) - 1}, {left, end - 1}});

    const Pile rounds_between_reports =
        1 +
        steps_between_reports / std::max<Pile>(3, std::ssize(plan_.rays) + std::ssize(plan_.leaps));
    const Pile first_front = strip.front();
    if (number == 0) strip.allow(end);
    for (Pile rounds = 1; strip.front() < end; ++rounds) {
      if (!make_round(own, worker)) {
        const Pile wanted = std::min(std::max(strip.allowed(), strip.front()) + lead, end);
        strip.allow(wavefront_.wait_for(number - 1, wanted));
      } else if (number > 0 && strip.is_held_up()) {
        strip.allow(wavefront_.wait_for(number - 1, 0));
      }
      if (strip.front() > first_front) wavefront_.announce(number, strip.front());
      if (rounds % rounds_between_reports == 0 || strip.front() == end) {
        progress_.advance(real(std::exchange(own.unreported, 0)));
      }
    }
  }

  // Returns whether any square was ready or under way.
  bool make_round(Worker& own, int worker) {
    bool worked = false;
    for (int stage = 0; stage < std::ssize(own.solvers); ++stage) {
      Solver& solver = *own.solvers[stage];
      while (solver.has_free_lane()) {
        const std::optional<Square> square = own.strip.take(stage);
        if (!square) break;
        solver.start(*square);
      }
      if (solver.is_idle()) continue;
      worked = true;
      for (const Square& square : solver.round()) {
        if (stage == 0) ++own.unreported;
        if (const auto tile = own.strip.finish(square, stage)) hand_over(*tile, worker);
      }
    }
    return worked;
  }

  void hand_over(const Tile& tile, int worker) const {
    if (upper_tiles_only_ && tile.region.columns.first < tile.region.rows.first) return;
    sink_(plan_.transposed ? mirrored(tile) : tile, worker);
  }

  const Plan& plan_;
  bool upper_tiles_only_;
  const TileSink& sink_;
  Kernel kernel_;
  Pile strip_height_;
  Pile strips_;
  BlockMemory memory_;
  std::deque<Board> boards_;  // the game that a pass leads into comes first
  std::vector<std::unique_ptr<Worker>> workers_;
  Wavefront wavefront_;
  Progress progress_;
};

}  // namespace

const LineStructure* rays_and_leaps(const Game& game) {
  return without_pass(game)->structure_as<LineStructure>();
}

// With more or longer starts, the scan is as quick.
const LineStructure* swept_lines(const Game& game) {
  constexpr Pile most_starts = 16, longest_start = 64;
  const auto* const linear = without_pass(game)->structure_as<LinearStructure>();
  if (linear == nullptr || game->least_pile > 0) return rays_and_leaps(game);
  Pile starts = 0;
  for (const SwitchedMoves& moves : linear->further) {
    const auto is_long = [](Step step) { return std::max(step.p, step.q) > longest_start; };
    const Pattern& pattern = moves.pattern;
    starts += std::ssize(pattern.starts);
    if (moves.is_switched() || pattern.is_cone() || !linear->lines.has_ray(pattern.step) ||
        is_long(pattern.step) || std::ranges::any_of(pattern.starts, is_long))
      return nullptr;
  }
  // In a narrow table each ray may turn into 8 leaps, and a feeder's place must be below 64.
  const auto steps = 8 * linear->lines.rays.size() + linear->lines.leaps.size() + starts;
  return starts <= most_starts && steps <= 64 ? &linear->lines : nullptr;
}

void sweep_lines(const Game& game, Extent extent, const TileSink& sink, const Run& run,
                 Pile least_panel) {
  const Plan plan = plan_for(game, extent, least_panel);
  LineSweep(game, plan, sink, run).run(run);
}

}  // namespace grundy
