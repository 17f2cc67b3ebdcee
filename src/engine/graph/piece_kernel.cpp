#include "engine/graph/piece_kernel.hpp"

#include <numeric>

#include "engine/graph/row_share.hpp"
#include "engine/graph/slots.hpp"
#include "engine/graph/tracks.hpp"

namespace grundy {
namespace {

// Solves one table, a row at a time, and each row in *batches* of cells. Most tracks lead out of
// the row and give each cell of a batch another slot. Those go through the whole batch first, one
// after another, in tight loops. The others must go cell by cell.
template <class Slots>
class RowSolver {
 public:
  RowSolver(Findings& findings, const PiecePlan& plan, const Tracks& tracks, bool passed,
            RowShare share)
      : share_(share),
        most_bytes_((findings.most_bytes - findings.bytes()) / share.workers()),
        rules_(*findings.game),
        plan_(plan),
        tracks_(tracks),
        lister_(lister_of(findings.game)),
        piles_(rules_.piles),
        values_(findings.table(passed).array_place(piles_)),
        after_pass_(rules_.after_pass && !passed ? findings.table(true).array() : nullptr),
        first_loose_(static_cast<Slot>(tracks.slots())),
        held_(tracks.slots()),
        slots_(tracks.slots() + batch, rules_.block, most_bytes_),
        windows_(tracks.windows(), 0, most_bytes_),
        pitch_(1 + std::ranges::count_if(tracks.all(), &Track::ring)),
        taken_(batch * pitch_) {}

  // Gives the work, roughly.
  Pile solve_row(Piles& cell, const TrackRun& row) {
    places_ = {row.anchor[-row.next], row.anchor.step};
    const auto copy = [&](const TrackRun& images) {
      for (Pile i = 0, size = images.size(); i < size; ++i)
        put(images.next + i, at(images.anchor[i]));
    };
    Range copied{0, -1};
    if (share_.workers() > 1) {
      const auto note = [&](const TrackRun& images) { copied = {images.next, images.last}; };
      split_row(tracks_.mirrors(), cell, {row.next, row.last}, note, [](Range /*solved*/) {});
    }
    split_row(tracks_.mirrors(), cell, share_.next_row({row.next, row.last}, copied), copy,
              [&](Range range) { solve(cell, range); });
    return row.size() * std::ssize(tracks_.all()) + std::exchange(read_, 0);
  }

 private:
  static constexpr Pile batch = Track::batch;

  // The options that a slot has: the first `count` of a track that has this anchor and width.
  struct Held {
    Pile anchor = -1;
    Pile count = 0;
    Pile width = 0;

    bool operator==(const Held&) const = default;
  };

  // The slots that have the options of a cell of the batch.
  struct Taken {
    std::uint32_t slots = 0;
    bool has_loose = false;  // Its own slot, for options without a summary, is one of them.
  };

  [[gnu::always_inline]] Value at(Pile place) const { return share_.at(values_ + place); }
  void put(Pile y, Value value) { PositionTable::store(values_ + places_[y], value); }

  // Returns the first cell of the range from which on all cells have the same options.
  Pile start_runs(PileSpan cell, Range range) {
    early_.clear();
    late_.clear();
    Pile steady = after_pass_ != nullptr || plan_.is_held_back ? range.last : range.first;
    row_ = cell;
    tracks_.for_each_run(cell, range, [&](const TrackRun& run) {
      const bool stands = run.last == range.last && run.stride == 1 && run.anchor.step == 0 &&
                          run.count.step == 0 && run.width.step == 0;
      steady = std::max(steady, stands ? run.next : std::min(run.last + 1, range.last));
      (run.track->is_early ? early_ : late_).push_back(run);
    });
    return steady;
  }

  void solve(Piles& cell, Range range) {
    const Pile steady = start_runs(cell, range);
    for (Pile y = range.first; y <= steady;) {
      Pile first = steady + 1;
      for (const auto* runs : {&early_, &late_}) {
        for (const TrackRun& run : *runs) first = run.empty() ? first : std::min(first, run.next);
      }
      if (first > steady) return fill_without_moves(cell, {y, range.last});
      if (first > y) fill_without_moves(cell, {y, first - 1});
      y = std::min(first + batch, steady + 1);
      if (!solve_batch(cell, {first, y - 1}) && y > steady)
        return fill_without_moves(cell, {y, range.last});
    }
    const Value value = at(places_[steady]);
    for (Pile y = steady + 1; y <= range.last; ++y) put(y, value);
  }

  // Returns whether the last cell has moves.
  [[gnu::noinline]] bool solve_batch(Piles& cell, Range cells) {
    first_ = cells.first;
    std::fill_n(batch_.begin(), cells.size(), Taken{});
    for (TrackRun& run : early_) {
      const Pile last = std::min(cells.last, run.last);
      run.track->piece.counts.empty() ? take_all<&RowSolver::take_one>(run, last)
      : run.track->is_extended        ? take_all<&RowSolver::extend_series>(run, last)
                                      : take_all<&RowSolver::take_any>(run, last);
    }
    for (Pile y = cells.first; y <= cells.last; ++y) {
      for (TrackRun& run : late_) {
        if (run.next != y || y > run.last) continue;
        run.track->piece.counts.empty() ? take_one(run)
        : run.track->is_extended        ? extend_series(run)
                                        : take_any(run);
      }
      const Pile i = y - first_;
      if (batch_[i].slots == 0 || (plan_.is_held_back && plan_.is_held_back(piles_at(cell, y)))) {
        fill_without_moves(cell, {y, y});
        continue;
      }
      if (after_pass_ != nullptr) slots_.add(loose_slot(y), after_pass_[places_[y]]);
      put(y, slots_.value({&taken_[i * pitch_], batch_[i].slots}));
    }
    return batch_[cells.last - first_].slots > 0;
  }

  template <auto take_next>
  [[gnu::noinline]] void take_all(TrackRun& run, Pile last) {
    TrackRun own = run;  // a copy can stay in registers
    while (own.next <= last) (this->*take_next)(own);
    run = own;
  }

  void take(Slot slot, Pile y) {
    taken_[(y - first_) * pitch_ + batch_[y - first_].slots++] = slot;
  }

  [[gnu::always_inline]] Slot loose_slot(Pile y) {
    const auto slot = static_cast<Slot>(first_loose_ + y - first_);
    if (std::exchange(batch_[y - first_].has_loose, true)) return slot;
    slots_.clear(slot);
    take(slot, y);
    return slot;
  }

  // Each of these three gives the next cell of a run its options, and moves on.

  [[gnu::always_inline]] void take_one(TrackRun& run) {
    slots_.add(loose_slot(run.next), at(run.anchor.first));
    run.next += run.stride;
    run.anchor.first += run.anchor.step;
  }

  [[gnu::always_inline]] void extend_series(TrackRun& run) {
    const auto slot = static_cast<Slot>(run.track->first_slot + run.slot);
    const Pile anchor = run.anchor.first, count = run.count.first, step = run.track->step;
    Held& held = held_[slot];
    if (held.anchor == anchor && held.count == count - 1) [[likely]] {
      constexpr Pile lead = 24;  // Often each cell's new option lies in a cache line of its own.
      const Value* const newest = values_ + anchor + held.count++ * step;
      __builtin_prefetch(newest + lead * (run.anchor.step + run.count.step * step));
      slots_.add(slot, share_.at(newest));
    } else if (held.anchor != anchor || held.count != count) {
      catch_up(slot, *run.track, {anchor, count, 1}, run.next);
    }
    take(slot, run.next);
    move_on(run);
  }

  [[gnu::always_inline]] void take_any(TrackRun& run) {
    const Track& track = *run.track;
    const Held wanted{run.anchor.first, run.count.first, run.width.first};
    if (track.ring == 0) {
      read(loose_slot(run.next), track, wanted, 0);
    } else if (!track.is_sheet()) {
      slide(track, run.slot, wanted, run.next);
    } else if constexpr (requires { slots_.join(0, 0); }) {
      // The series that a sheet has gained are the last that were taken. It takes their place.
      const auto slot = static_cast<Slot>(track.first_slot + run.slot);
      const Pile gained = std::min(wanted.count, track.piece.gain), i = run.next - first_;
      const Held before{wanted.anchor, wanted.count - gained, wanted.width};
      if (held_[slot] != before && held_[slot] != wanted) catch_up(slot, track, before, run.next);
      for (Pile n = 0; n < gained; ++n) slots_.join(slot, taken_[i * pitch_ + --batch_[i].slots]);
      held_[slot] = wanted;
      take(slot, run.next);
    }
    run.width.first += run.width.step;
    move_on(run);
  }

  [[gnu::noinline]] void slide(const Track& track, Pile in_ring, Held wanted, Pile y) {
    const auto slot = static_cast<Slot>(track.first_slot + in_ring);
    take(slot, y);
    if constexpr (requires { slots_.remove(0, 0); }) {
      const auto window = static_cast<Slot>(track.first_window + in_ring);
      const Held held = std::exchange(held_[slot], wanted);
      const Pile gone = track.piece.slide;
      Pile kept = held.count - gone;
      if (wanted.anchor != held.anchor + gone * track.step || kept <= 0 || kept > wanted.count) {
        slots_.clear(slot);
        windows_.clear(window);
        kept = 0;
        read_ += wanted.count;
      }
      for (Pile i = 0; kept > 0 && i < gone; ++i) {
        const Value value = at(held.anchor + i * track.step);
        if (windows_.take_out(window, value)) slots_.remove(slot, value);
      }
      for (Pile i = kept; i < wanted.count; ++i) {
        const Value value = at(wanted.anchor + i * track.step);
        slots_.add(slot, value);
        windows_.add(window, value);
      }
    } else {
      catch_up(slot, track, wanted, y);
    }
  }

  static void move_on(TrackRun& run) {
    run.next += run.stride;
    run.anchor.first += run.anchor.step;
    run.count.first += run.count.step;
    if (++run.slot >= run.track->ring) run.slot = 0;
  }

  [[gnu::noinline]] void catch_up(Slot slot, const Track& track, Held wanted, Pile y) {
    const Held held = std::exchange(held_[slot], wanted);
    const bool is_part =
        held.anchor == wanted.anchor && held.width == wanted.width && held.count <= wanted.count;
    if (!is_part) slots_.clear(slot);
    read(slot, track, wanted, is_part ? held.count : 0);
    for (const Track* const rider : track.riders) {
      const TrackRun run = is_part ? TrackRun{} : Tracks::run_of(*rider, row_, {y, y});
      if (!run.empty()) read(slot, *rider, {run.anchor.first, run.count.first, 1}, 0);
    }
  }

  // Adds the options of a series, or the series of a sheet, from one turn on.
  void read(Slot slot, const Track& track, Held options, Pile from) {
    const auto add_series = [&](const Value* first, Pile step, Pile count) {
      for (Pile i = 0; i < count; ++i) slots_.add(slot, share_.at(first + i * step));
      read_ += count;
    };
    const Value* const anchor = values_ + options.anchor;
    if (!track.is_sheet() && from < options.count)
      add_series(anchor + from * track.step, track.step, options.count - from);
    for (Pile i = from; track.is_sheet() && i < options.count; ++i)
      add_series(anchor + i * track.step, track.inner_step, options.width + i * track.widening);
  }

  const Piles& piles_at(Piles& cell, Pile y) {
    cell.back() = y;
    for (std::size_t i = 0; i < piles_.size(); ++i) piles_[i] = value_at(plan_.piles[i], cell);
    return piles_;
  }

  // The cells have no moves, or are no positions.
  void fill_without_moves(Piles& cell, Range range) {
    for (Pile y = range.first, length = 0; y <= range.last; y += length) {
      length = runs_along_last_pile_ ? range.last - y + 1 : 1;
      if (lister_->contains(piles_at(cell, y), length)) {
        for (Pile i = y; i < y + length; ++i)
          put(i, rules_.misere ? rules_.terminal_value(piles_at(cell, i)) : 0);
      } else if (plan_.is_held_back) {  // a piece may lead here
        for (Pile i = y; i < y + length; ++i) put(i, no_position);
      }
    }
  }

  RowShare share_;
  double most_bytes_;
  const Ruleset& rules_;
  const PiecePlan& plan_;
  const Tracks& tracks_;
  std::unique_ptr<Lister> lister_;
  Piles piles_;
  Value* values_;
  const Value* after_pass_;
  bool runs_along_last_pile_ = std::ranges::all_of(plan_.piles, [this](const Affine& pile) {
    return pile[rules_.piles - 1] == (&pile == &plan_.piles.back() ? 1 : 0);
  });
  Slot first_loose_;
  std::vector<Held> held_;
  Slots slots_;
  SlotCounts windows_;  // A value leaves the slot of a window with the last option that has it.

  PileSpan row_;          // a cell of the present row
  Progression places_{};  // of the cells of the present row
  std::vector<TrackRun> early_;
  std::vector<TrackRun> late_;
  Pile first_ = 0;  // of the present batch
  std::array<Taken, batch> batch_{};
  Pile pitch_;
  std::vector<Slot> taken_;  // `pitch_` places for each cell of the batch
  Pile read_ = 0;            // options, beyond the few that each cell reads
};

template <class Slots>
void solve_tables(Findings& findings, const PiecePlan& plan, int threads, Progress& progress,
                  double weight) {
  const Tracks tracks(plan, findings.game.symmetric());
  for (const bool passed : {true, false}) {
    if (passed && !findings.game->after_pass) continue;
    Wavefront rows_begun(threads);
    const auto solve_strip = [&](int worker, int workers) {
      RowShare share(rows_begun, worker, workers);
      RowSolver<Slots> solver(findings, plan, tracks, passed, share);
      tracks.for_each_row(progress, weight / findings.game->tables() / workers,
                          std::bind_front(&RowSolver<Slots>::solve_row, &solver));
      share.finish();
    };
    at_once(findings.run, threads, solve_strip, [&] { rows_begun.fail(); });
  }
}

// Whether no position has one option in both pieces, each of which has at most one turn.
bool are_disjoint(const Piece& a, const Piece& b) {
  // The variables of each, in those of the residue classes that both pieces have.
  std::vector<Affine> in_a, in_b;
  for (int i = 0; i < a.turn(0); ++i) {
    const Progression ours{a.cell[i].constant, a.cell[i][i]},
        theirs{b.cell[i].constant, b.cell[i][i]};
    const Pile modulus = std::lcm(ours.step, theirs.step);
    Pile residue = ours.first;
    while (residue < modulus && residue % theirs.step != theirs.first) residue += ours.step;
    if (residue >= modulus) return true;
    in_a.push_back(modulus / ours.step * Affine::variable(i) + residue / ours.step);
    in_b.push_back(modulus / theirs.step * Affine::variable(i) + residue / theirs.step);
  }
  in_b.push_back(Affine::variable(b.turn(1)));  // so that each has a turn of its own
  Polyhedron both;
  for (const Affine& bound : a.moves()) both = cut(std::move(both), composed(bound, in_a));
  for (const Affine& bound : b.moves()) both = cut(std::move(both), composed(bound, in_b));
  for (std::size_t i = 0; i < a.option.size(); ++i)
    both = with_equal(std::move(both), composed(a.option[i], in_a), composed(b.option[i], in_b));
  return is_empty(both);
}

}  // namespace

bool can_solve_pieces(const Game& game, const PiecePlan& plan) try {
  constexpr std::size_t most_compared = 100;
  const Tracks tracks(plan, false);
  if (tracks.slots() >= std::numeric_limits<Slot>::max()) return false;
  if (plan.is_held_back && (game->misere || game->after_pass)) return false;
  if (game->block == 0) return true;
  const std::span all = tracks.all();
  return all.size() <= most_compared && std::ranges::all_of(all, [&](const Track& track) {
           const auto is_apart = [&](const Track& other) {
             return are_disjoint(track.piece, other.piece);
           };
           return !track.is_sheet() && (track.step != 0 || track.piece.counts.empty()) &&
                  std::all_of(all.data(), &track, is_apart);
         });
} catch (const NotTractable&) {
  return false;
}

// After an error one thread tries again. It has all the memory, and meets the first fault first.
void solve_pieces(Findings& findings, const PiecePlan& plan, int threads, Progress& progress,
                  double weight) {
  const Pile block = findings.game->block;
  const auto solve = findings.game->remoteness_of           ? solve_tables<SlotRemoteness>
                     : block > SlotSets<true>::most_blocked ? solve_tables<SlotCounts>
                     : block > 0                            ? solve_tables<SlotSets<true>>
                                                            : solve_tables<SlotSets<false>>;
  try {
    solve(findings, plan, threads, progress, weight);
  } catch (const Interrupted&) {
    throw;
  } catch (const Error&) {
    if (threads == 1) throw;
    solve(findings, plan, 1, progress, 0);
  }
}

}  // namespace grundy
