#include "engine/heaps/heap_sequence.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/graph/graph_solver.hpp"
#include "engine/heaps/far_takes.hpp"
#include "engine/heaps/mark_each.hpp"
#include "engine/heaps/split_solver.hpp"
#include "games/slice.hpp"

namespace grundy {
namespace {

// The values of a game whose moves leave at most one heap.
class TakingSolver {
 public:
  TakingSolver(const HeapMoves& moves, const HeapSequence* after_pass, Value terminal_value,
               std::vector<Value>& values)
      : moves_(moves),
        after_pass_(after_pass),
        terminal_value_(terminal_value),
        values_(values),
        // No value is above the number of options, or above 1 where there are none.
        last_reached_from_(moves.leaving_one.size() + 4, -1),
        near_(moves.leaving_one) {
    const auto far = std::ranges::lower_bound(near_, FarTakes::span);
    constexpr Pile fewest_far = 64;
    if (near_.end() - far < fewest_far || moves.leaving_nothing != moves.leaving_one) return;
    far_.emplace(std::span(far, near_.end()));
    near_ = {near_.begin(), far};
  }

  void solve_block(Pile count) {
    const Pile end = std::min(count, std::ssize(values_) + heaps_per_block);
    while (std::ssize(values_) < end) values_.push_back(value_of(std::ssize(values_)));
  }

 private:
  Value value_of(Pile heap) {
    if (const Pile first = heap - heap % FarTakes::span;
        far_ && std::exchange(span_, first) != first && !far_->turn_to(first, values_)) {
      far_.reset();
      near_ = moves_.leaving_one;
    }
    const std::span takes(near_.begin(), std::ranges::lower_bound(near_, heap));
    const bool takes_whole = moves_.takes_whole(heap);
    if ((moves_.leaving_one.empty() || moves_.leaving_one.front() >= heap) && !takes_whole)
      return terminal_value_;
    const auto none = static_cast<Value>(last_reached_from_.size() - 1);
    if (takes_whole) last_reached_from_[std::min(values_[0], none)] = heap;
    const Value* const values = values_.data();
    Pile* const stamps = last_reached_from_.data();
    mark_each(std::ssize(takes), heap,
              [=](Pile i) { return &stamps[std::min(values[heap - takes[i]], none)]; });
    if (after_pass_ != nullptr) last_reached_from_[std::min((*after_pass_)[heap], none)] = heap;
    Value mex = 0;
    while (last_reached_from_[mex] == heap || (far_ && far_->lead_to(heap, mex))) ++mex;
    return mex;
  }

  const HeapMoves& moves_;
  const HeapSequence* after_pass_;  // null without a pass
  Value terminal_value_;
  std::vector<Value>& values_;
  std::vector<Pile> last_reached_from_;  // by value
  std::span<const Pile> near_;           // the amounts that are tried one by one
  std::optional<FarTakes> far_;
  Pile span_ = -1;  // the one that it is turned to
};

// Without a sparse space, a heap's work grows with its size.
double share_of_work(Pile start, Pile now, Pile end, bool dense) {
  const double share = real(now - start) / real(end - start);
  return dense ? share * real(now + start) / real(end + start) : share;
}

std::vector<Value> general_heaps(const Game& game, std::span<const Value> known, Pile count,
                                 const Run& run) {
  const Box corner = corner_box(whole_box(game, Extent{count, 1}.region()));
  GraphSolver solver(whole_game(game), run);
  solver.reserve(corner);
  for (Pile heap = 0; heap < std::ssize(known) && !game->is_slice(); ++heap)
    solver.learn({heap}, known[heap]);
  Progress progress(run, game.name(), corner_weight(corner));
  std::vector<Value> values;
  const auto append = [&](const Tile& tile, int /*worker*/) {
    values.insert(values.end(), tile.values, tile.values + tile.region.rows.size());
  };
  sweep_graph(solver, game, {count, 1}, append, progress);
  return values;
}

}  // namespace

std::optional<HeapMoves> kernel_moves(const Game& game, Pile largest_heap) {
  if (game->general || game->forced_p || game->is_misere_and_splits()) return std::nullopt;
  return heap_moves(*game, largest_heap);
}

bool has_period_test(const Game& game) {
  const std::optional<HeapMoves> moves = kernel_moves(game, 0);
  return moves && moves->largest_take;
}

HeapSequence::HeapSequence(Game game, std::vector<Value> known)
    : game_(std::move(game)), values_(std::move(known)) {
  // No octal or subtraction game has G(n) > 2n + 1. A forged store must not size the solver's
  // tables.
  for (Pile heap = 0; heap < size(); ++heap) {
    if (values_[heap] > 2 * heap + 1) values_.resize(heap);
  }
}

void HeapSequence::extend(Pile count, const Run& run, const std::function<void()>& on_growth) {
  if (period_) return;
  count = std::min(count, max_solved_heaps);
  const std::optional<HeapMoves> moves = kernel_moves(game_, count);
  if (moves) {
    solve(*moves, count, run, on_growth);
  } else if (size() < count) {
    values_ = general_heaps(make_game(as_general(*game_)), values_, count, run);
    if (on_growth) on_growth();
  }
}

void HeapSequence::solve(const HeapMoves& moves, Pile count, const Run& run,
                         const std::function<void()>& on_growth) {
  if (values_.empty() && count > 0) values_.push_back(game_->terminal_value(Cell{}));
  const auto after_pass =
      moves.may_pass ? std::make_unique<HeapSequence>(*game_->after_pass) : nullptr;
  if (after_pass) after_pass->extend(count, run);
  TakingSolver taking(moves, after_pass.get(), game_->terminal_value(Cell{}), values_);
  std::optional<SplitSolver> splitting;
  const Pile start = size();
  double reported = 0;
  Progress progress(run, game_.name(), 1);
  look_for_period(moves, after_pass.get(), count);
  while (size() < count && !period_) {
    const Pile end = std::min(count, next_search_);
    if (moves.splits()) {
      if (!splitting || splitting->spent()) splitting.emplace(moves, values_);
      splitting->solve_block(end);
    } else {
      taking.solve_block(end);
    }
    look_for_period(moves, after_pass.get(), count);
    if (on_growth) on_growth();
    const double share = share_of_work(start, size(), count, splitting && splitting->is_dense());
    progress.advance(share - std::exchange(reported, share));
  }
}

// A search reads all the values, so it is made only when they have grown by an eighth, and at the
// last heap that was asked for.
void HeapSequence::look_for_period(const HeapMoves& moves, const HeapSequence* after_pass,
                                   Pile count) {
  constexpr Pile spacing = 8;
  if (values_.empty() || size() < values_needed_) return;
  if (size() < next_search_ && size() < count) return;
  const PeriodSearch search = search_heap_period(
      moves, values_, after_pass != nullptr ? after_pass->period() : std::nullopt);
  period_ = search.proved;
  values_needed_ = search.values_needed;
  next_search_ = std::max(values_needed_, size() + size() / spacing + 1);
}

}  // namespace grundy
