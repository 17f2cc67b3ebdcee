#include "engine/cubes/value_sweep.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/cubes/packets.hpp"
#include "engine/wavefront.hpp"

namespace grundy {

void cubes::Totals::add(const Totals& more) {
  cells += more.cells;
  zeros += more.zeros;
  max = std::max(max, more.max);
  sum += more.sum;
}

ValueSweep::ValueSweep(const ValueSweepTask& task, Range rows, const Run& run,
                       std::unique_ptr<cubes::Machine> gpu)
    : task_(task),
      run_(run),
      slabs_(gpu ? 1 : value_sweep_threads(task.extent, rows, run)),
      tallies_(slabs_.size()),
      machine_(gpu ? std::move(gpu)
                   : cubes::cpu_machine(static_cast<int>(slabs_.size()), run.memory_budget())) {
  using namespace cubes;
  Slab slab{};
  Board& board = slab.board;
  board.extent = task.extent;
  board.first_row = static_cast<int>(rows.first);
  board.last_row = static_cast<int>(rows.last);
  board.columns = static_cast<int>(divide_up(task.extent.columns, side));
  board.groups = machine_->zeros<Group>(board.group_count());
  board.open_groups = machine_->zeros<Bits>(board.group_count() / side);
  for (int band = board.first_band(); band <= board.last_band(); ++band) {
    const Range own = intersection(rows, {side * band, side * band + side - 1});
    unsolved_groups_ += Range{2 * own.first, own.last + board.columns - 1}.size();
  }
  watch_cells(slab);

  const Pile bitmap_words = bitmaps * slab.bitmap_words(), bands = slab.reach();
  machine_->shape(slab,
                  real(slab.layer_faces()) * sizeof(Face) + real(bitmap_words) * sizeof(Bits) +
                      real(bands) * (sizeof(Lead) + side * sizeof(Cube)) + sizeof(LayerTotals));
  for (Slab& own : slabs_) {
    own = slab;
    own.faces = machine_->zeros<Face>(slab.layers() * slab.layer_faces());
    own.live = machine_->zeros<Bits>(slab.layers() * bitmap_words);
    own.leads = machine_->zeros<Lead>(slab.layers() * bands);
    own.cubes = machine_->zeros<Cube>((slab.layers() * bands + 1) * side);
    own.totals = machine_->zeros<LayerTotals>(slab.layers());
    own.tally = machine_->zeros<Tally>(1);
  }
  machine_->run(slabs_.front(), {Job::open_board}, 0);
}

void ValueSweep::watch_cells(cubes::Slab& slab) {
  using namespace cubes;
  const Board& board = slab.board;
  const auto for_each_own = [&](const auto& visit) {
    for (std::uint32_t number = 0; number < task_.cells.size(); ++number) {
      const Cell cell = task_.cells[number];
      const int x = static_cast<int>(cell.x / side), y = static_cast<int>(cell.y / side);
      if (board.first_row > x || x > board.last_row) continue;
      visit(x, y,
            WantedCell{x, number, static_cast<std::uint8_t>(cell.x % side),
                       static_cast<std::uint8_t>(cell.y % side)});
    }
  };
  // A counting sort by sums. Each entry of `first` starts at the end of its sum, and moves back.
  const int sums = board.last_row + board.columns;
  std::vector<std::uint32_t> first(sums + 1);
  for_each_own([&](int x, int y, WantedCell cell) {
    ++first[x + y];
    still_awaited_ += cell.number < task_.awaited ? 1 : 0;
  });
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<WantedCell> cells(first.back());
  for_each_own([&](int x, int y, WantedCell cell) { cells[--first[x + y]] = cell; });
  for (int sum = 0; sum < sums; ++sum) {
    std::sort(
        cells.begin() + first[sum], cells.begin() + first[sum + 1],
        [](WantedCell a, WantedCell b) { return std::pair(a.x, a.row) < std::pair(b.x, b.row); });
  }

  const Pile patches = task_.patches.count.rows * task_.patches.count.columns;
  slab.wanted = {machine_->copy_of(cells),
                 machine_->copy_of(first),
                 machine_->copy_of(std::vector(task_.cells.size(), no_position)),
                 task_.awaited,
                 task_.patches,
                 patches > 0 ? machine_->zeros<Count>(patches) : nullptr};
}

bool ValueSweep::has_finished_at(Pile value) const {
  if (unsolved_groups_ == 0) return true;
  return task_.summed.empty() && task_.patches.region.empty() && still_awaited_ == 0 &&
         value >= task_.least_values;
}

// The threads take slabs in turn, and each follows the one before it from step to step.
void ValueSweep::advance(Pile end, const StripEdges& edges,
                         const std::function<bool()>& should_pause, Progress& progress) {
  using namespace cubes;
  const Board& board = slabs_.front().board;
  const int workers = static_cast<int>(slabs_.size()), layers = slabs_.front().layers();
  const int stride = machine_->stride(), steps = board.last_row + board.columns + layers;
  const bool is_alone = !edges.above && !edges.below;
  const Range own_rows{Pile{side} * board.first_row,
                       edges.below ? Pile{side} * (board.last_row + 1) - 1 : max_pile};
  const Pile most_slabs = divide_up(end - next_value_, side * layers);
  std::atomic<Pile> slab_count = most_slabs;

  // A slab announces 1 + its next step, and `done` only when it has handed in all its results, so
  // those come in order. It keeps an epoch behind, and so shares no word of the board's bitmap.
  static_assert(cpu_layers <= epoch);
  constexpr Pile done = max_pile;
  Wavefront wavefront(most_slabs);
  const auto sweep_slab = [&](Pile number, int worker) {
    if (number >= slab_count) return;
    Slab& slab = slabs_[worker];
    const auto wait_for = [&](Pile mark) {
      if (number > 0) wavefront.wait_for(number - 1, mark);
    };
    const auto run = [&](Job job) {
      const Tally now = machine_->run(slab, job, worker),
                  before = std::exchange(tallies_[worker], now);
      still_awaited_ -= static_cast<Pile>(now.awaited_cells - before.awaited_cells);
      unsolved_groups_ -= static_cast<Pile>(now.solved_groups - before.solved_groups);
      progress.advance(static_cast<double>(now.solved_groups - before.solved_groups));
    };
    slab.first_layer = static_cast<int>(next_value_ / side + number * layers);
    slab.summed = intersection(task_.summed, own_rows);
    run({Job::start_slab});
    wait_for(1);
    if (edges.above) receive_lines(slab, edges.above);
    // G(x,y) ≤ x + y, so the squares with a sum below first_layer − 1 are solved.
    int time = std::max(2 * board.first_row, slab.first_layer - 1) / epoch * epoch;
    for (; time < steps && unsolved_groups_ > 0; time += stride) {
      wait_for(1 + time + stride + epoch);
      run({Job::sweep, time, time + stride});
      wavefront.announce(number, 1 + time + stride);
    }
    if (!slab.summed.empty()) run({Job::add_up});
    wait_for(done);
    if (edges.below) send_lines(slab, edges.below);
    const std::vector<LayerTotals> totals = machine_->read(slab.totals, layers);
    for (int layer = 0; layer < layers; ++layer) {
      const auto [cells, sum, firsts, unused] = totals[layer];
      const Pile value = Pile{side} * (slab.first_layer + layer);
      if (cells == 0) continue;
      totals_.add({static_cast<Pile>(cells), value == 0 ? static_cast<Pile>(firsts) : 0,
                   value + side - 1 - std::countl_one(unused), Wide{value} * cells + sum});
    }
    if (is_alone && (has_finished_at(Pile{side} * (slab.first_layer + layers)) || should_pause()))
      slab_count = std::min<Pile>(slab_count, number + workers);  // Those may have started.
    wavefront.announce(number, done);
  };
  wavefront.run(run_, most_slabs, workers, sweep_slab);
  next_value_ += slab_count * side * layers;
}

ValueSweepResult ValueSweep::result() const {
  const cubes::Wanted& wanted = slabs_.front().wanted;
  const auto [rows, columns] = task_.patches.count;
  return {next_value_, machine_->read(wanted.values, std::ssize(task_.cells)), totals_,
          machine_->read(wanted.patch_sums, rows * columns)};
}

void ValueSweep::save(const PacketSink& put) const {
  const ValueSweepResult found = result();
  put(packet_of(next_value_, totals_, still_awaited_.load(), found.values, found.patch_sums));
  save_board(slabs_.front().board, put, *machine_);
}

void ValueSweep::load(const PacketSource& get) {
  ValueSweepResult found;
  Pile still_awaited = 0;
  Unpacker packet(get());
  packet(next_value_, totals_, still_awaited, found.values, found.patch_sums);
  still_awaited_ = still_awaited;
  machine_->write(slabs_.front().wanted.values, found.values);
  machine_->write(slabs_.front().wanted.patch_sums, found.patch_sums);
  unsolved_groups_ = load_board(slabs_.front().board, get, *machine_);
}

}  // namespace grundy
