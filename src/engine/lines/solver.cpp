#include "engine/lines/solver.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <new>

#include "engine/word.hpp"
#include "grundy/error.hpp"

namespace grundy::lines {
namespace {

constexpr Word rounds_between_skips = 4;

bool has_move(const Plan& plan, Cell cell) {
  const auto fits = [&](Step step) { return step.p <= cell.x && step.q <= cell.y; };
  return std::ranges::any_of(plan.rays, fits) || std::ranges::any_of(plan.leaps, fits);
}

}  // namespace

Solver::Solver(Board& board, const Kernel& kernel, BlockMemory& memory)
    : board_(board),
      kernel_(kernel),
      access_(memory),
      ray_lines_(board.rays.blocks() * square_side),
      barred_lines_(board.leaps.lines() + (board.has_pass ? square_cells : 0)),
      has_wythoff_moves_(barred_lines_ == 0 &&
                         LineStructure{.rays = board.plan.rays}.has_wythoff_moves()),
      all_lanes_((LaneSet{1} << kernel.lanes) - 1),
      lanes_(kernel.lanes, Lane{LiveChunks(board.rays, access_)}),
      chunks_(std::max(1, board.rays.blocks()) * kernel.lanes, access_.spent_page().chunks.data()),
      spent_(board.rays.blocks()) {
  const int lanes = kernel.lanes;
  const int size = (square_cells + 2 + ray_lines_ + 2 * barred_lines_) * lanes;
  words_ = hwy::AllocateAligned<Word>(size);
  if (!words_) throw std::bad_alloc();
  std::fill_n(words_.get(), size, 0);
  batch_.records = words_.get();
  batch_.free = batch_.records + square_cells * lanes;
  barred_ = batch_.free + (ray_lines_ + barred_lines_) * lanes;
  batch_.base = barred_ + barred_lines_ * lanes;
  batch_.round = batch_.base + lanes;
  list_moves();
}

// The cells go by antidiagonals, so that few steps wait for the one before.
void Solver::list_moves() {
  const auto add = [&](int item) { move_offsets_.push_back(item * kernel_.lanes); };
  for (int sum = 0; sum < 2 * square_side - 1; ++sum) {
    for (int x = std::max(0, sum - square_side + 1); x <= std::min(sum, square_side - 1); ++x) {
      const int cell = x * square_side + sum - x;
      add(cell);
      for (const CellLines& lines : board_.rays.cell_lines()) add(lines[cell]);
      for (const CellLines& lines : board_.leaps.cell_lines()) add(lines[cell]);
      if (board_.has_pass) add(ray_lines_ + board_.leaps.lines() + cell);
    }
  }
  const Plan& plan = board_.plan;
  feeders_.resize(plan.rays.size());
  for (const auto& [ray, leap] : plan.feeds) {
    const auto place =
        plan.rays.size() + (std::ranges::find(plan.leaps, leap) - plan.leaps.begin());
    feeders_[std::ranges::find(plan.rays, ray) - plan.rays.begin()] |= std::uint64_t{1} << place;
  }
  moves_ = {.offsets = move_offsets_.data(),
            .rays = static_cast<int>(board_.plan.rays.size()),
            .leaps = static_cast<int>(board_.plan.leaps.size()) + (board_.has_pass ? 1 : 0),
            .feeders = feeders_.data()};
}

// Gives the square's fixed cells their records, as if solved in round 0. Returns whether it has
// any.
bool Solver::set_fixed_cells(const Square& square, int lane) {
  const LineStructure& structure = board_.structure;
  if (!structure.fixed_cells) return false;
  const Plan& plan = board_.plan;
  const auto turned = [&](auto place) { return plan.transposed ? grundy::mirrored(place) : place; };
  // The cells past the extent are no options of those within it, so they need not be fixed. But a
  // square on the diagonal of a halved table must stay symmetric.
  const Extent extent{
      plan.halved && square.row == square.column ? plan.extent.columns : plan.extent.rows,
      plan.extent.columns};
  const auto [x, y] = square.corner();
  Region region =
      turned(intersection({{x, x + square_side - 1}, {y, y + square_side - 1}}, extent.region()));
  if (structure.fixed_extent) region = intersection(region, structure.fixed_extent->region());
  if (region.empty()) return false;

  const std::vector<FixedCell> fixed = structure.fixed_cells(region);
  if (fixed.empty()) return false;
  Word* const records = batch_.records + lane;
  for (int cell = 0; cell < square_cells; ++cell) records[cell * kernel_.lanes] = record_of(0, 0);
  for (const auto& [cell, value] : fixed) {
    const Pile item = (turned(cell).x - x) * square_side + turned(cell).y - y;
    records[item * kernel_.lanes] = record_of(Word{1} << value, 0);
  }
  return true;
}

void Solver::bar_passes(const Square& square, int lane) {
  Value* barred = barred_ + board_.leaps.lines() * kernel_.lanes + lane;
  const Cell corner = square.corner();
  const bool all_can_move = has_move(board_.plan, corner);
  for (Pile x = 0; x < square_side; ++x) {
    for (Pile y = 0; y < square_side; ++y, barred += kernel_.lanes) {
      const bool may_pass = all_can_move || has_move(board_.plan, {corner.x + x, corner.y + y});
      *barred = may_pass ? square.values[x * tile_side + y] : no_position;
    }
  }
}

// Goes past the chunks in which no row that has an unsolved cell has a free value.
void Solver::skip_full_rows(int lane) {
  auto& [live, square, rounds, bases] = lanes_[lane];
  const Pile next = live.base() / word_values + 1;
  Pile first_open = std::numeric_limits<Pile>::max();
  for (int x = 0; x < square_side; ++x) {
    bool is_done = true;
    for (int y = 0; y < square_side; ++y) {
      is_done &= is_solved(batch_.records[(x * square_side + y) * kernel_.lanes + lane]);
    }
    if (is_done) continue;
    first_open = std::min(first_open, board_.full_runs.next_open_chunk(square.corner().x + x, next,
                                                                       live.block(0), access_));
  }
  if (first_open > next) live.skip_to(first_open);
}

void Solver::next_round(int lane) {
  auto& [live, square, rounds, bases] = lanes_[lane];
  if (rounds + most_lanes == bases.size()) {
    if (rounds >= most_rounds / 2) throw LimitError("too many values are in play in one square");
    bases.resize(2 * bases.size());
  }
  if (board_.full_runs.are_needed() && rounds % rounds_between_skips == rounds_between_skips - 1) {
    skip_full_rows(lane);
  }
  live.advance(&chunks_[lane], kernel_.lanes);
  batch_.base[lane] = bases[rounds] = live.base();
  batch_.round[lane] = rounds++;
}

void Solver::load_lines() {
  const int lanes = kernel_.lanes, blocks = board_.rays.blocks();
  for_each_bit(busy_, [&](int lane) { next_round(lane); });
  kernel_.load_chunks(chunks_.data(), blocks, batch_.free);
  if (barred_lines_ > 0) {
    kernel_.load_leaps(barred_, barred_lines_, batch_.base, batch_.free + ray_lines_ * lanes);
  }
}

void Solver::store_lines() {
  const int blocks = board_.rays.blocks();
  kernel_.store_chunks(batch_.free, blocks, chunks_.data(), spent_.data());
  // One loop serves four blocks, since the processor mispredicts the end of each loop.
  const int lanes = kernel_.lanes, shift = std::countr_zero(static_cast<unsigned>(lanes));
  for (int first = 0; first < blocks; first += 4) {
    std::uint64_t spent = 0;
    for (int block = std::min(first + 4, blocks); block-- > first;) {
      spent = spent << lanes | (spent_[block] & busy_);
    }
    for_each_bit(spent,
                 [&](int i) { lanes_[i & (lanes - 1)].live.mark_spent(first + (i >> shift)); });
  }
}

// Sets each line that has no block to its mirror image, under a mask.
void Solver::reflect(Word mask) {
  for_each_bit(on_diagonal_, [&](int lane) {
    Word* const free = batch_.free + lane;
    for (const auto& [line, image] : board_.rays.reflections()) {
      free[line * kernel_.lanes] = free[image * kernel_.lanes] & mask;
    }
  });
}

void Solver::start(const Square& square) {
  const int lanes = kernel_.lanes, lane = std::countr_one(busy_);
  busy_ |= LaneSet{1} << lane;
  if (square.row == square.column) on_diagonal_ |= LaneSet{1} << lane;
  const bool fixed = set_fixed_cells(square, lane);
  has_fixed_cells_ |= fixed;
  Lane& own = lanes_[lane];
  own.square = square;
  own.rounds = fixed ? 1 : 0;
  own.bases[0] = 0;
  own.live.start(square, fixed);
  board_.leaps.enter(square, barred_ + lane, lanes);
  if (board_.has_pass) bar_passes(square, lane);
}

// A value from outside the square may lie in a word that had no round, so no round has fed it.
void Solver::feed_entering_values(int lane) {
  for (int ray = 0; ray < moves_.rays; ++ray) {
    const auto feed = [&, &lines = board_.rays.cell_lines()[ray]](int entry, Pile cell) {
      const Value value = barred_[entry * kernel_.lanes + lane];
      if (value == no_position) return;
      access_.remove(lanes_[lane].live.block(lines[cell] / square_side), lines[cell] % square_side,
                     value);
    };
    for_each_bit(feeders_[ray],
                 [&](int place) { board_.leaps.for_each_entry(place - moves_.rays, feed); });
  }
}

void Solver::finish(int lane) {
  const auto& [live, square, rounds, bases] = lanes_[lane];
  kernel_.unload(batch_, lane, {bases.data(), rounds}, square.values);
  feed_entering_values(lane);
  board_.leaps.leave(square);
  board_.rays.clear_ended_blocks(square, access_);
  solved_.push_back(square);
  for (int block = 0; block < board_.rays.blocks(); ++block) {
    chunks_[block * kernel_.lanes + lane] = access_.spent_page().chunks.data();
  }
}

std::span<const Square> Solver::round() {
  load_lines();
  reflect(~Word{0});
  const LaneSet unsolved = has_fixed_cells_             ? kernel_.fixing_round(batch_, moves_)
                           : has_wythoff_moves_         ? kernel_.wythoff_round(batch_)
                           : !board_.plan.feeds.empty() ? kernel_.feeding_round(batch_, moves_)
                                                        : kernel_.general_round(batch_, moves_);
  reflect(0);  // These lines were read from the spent page, which must stay spent.
  store_lines();

  solved_.clear();
  for_each_bit(busy_ & ~unsolved, [&](int lane) { finish(lane); });
  busy_ &= unsolved;
  on_diagonal_ &= unsolved;
  has_fixed_cells_ = false;
  return solved_;
}

}  // namespace grundy::lines
