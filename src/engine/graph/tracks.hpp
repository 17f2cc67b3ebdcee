// The pieces of a plan as places in a table, and their runs along one row of cells.
//
// A *row* is the cells that differ only in the last coordinate.
#pragma once

#include "core/progression.hpp"
#include "core/run.hpp"
#include "games/pieces.hpp"

namespace grundy {

struct Track {
  static constexpr Pile batch = 64;

  Piece piece;
  Affine anchor{};                   ///< The place of its first option.
  Affine count = Affine::number(1);  ///< Of its options, or of its series if it is a sheet.
  Affine width = Affine::number(1);  ///< The number of options in the first of those series.
  Pile step = 0;                     ///< From the place of one option or series to the next.
  Pile inner_step = 0;
  Pile widening = 0;  ///< How much longer each series is than the one before.

  /// The earlier cell lies so many cells back. So a ring of as many summaries serves all cells. It
  /// is 0 if there is no such cell, and then all the options must be read.
  Pile ring = 0;
  Affine number{};  ///< Of a cell, among those of its residue classes.
  Pile first_slot = 0;
  /// It can serve a batch of cells in a row before any of them is solved: its options lie in
  /// earlier rows, and no two of those cells share a summary.
  bool is_early = false;
  bool is_extended = false;  ///< It is a series with a ring, and no window.
  Pile first_window = 0;     ///< As `first_slot`, among the slots of windows alone.

  /// A *rider* has options that the anchor of another series, its *host*, decides. So they enter
  /// each slot of the host once, and a cell that has the host need not look at the rider.
  const Track* host = nullptr;
  std::vector<const Track*> riders{};

  bool is_sheet() const { return piece.is_sheet(); }
};

/// A track along a row. Each progression starts at the cell `next`, and has a term for every
/// `stride` cells up to `last`.
struct TrackRun {
  Pile next = 0;
  Pile last = -1;
  Pile stride = 1;
  Progression anchor{};
  Progression count{};
  Progression width{};
  Pile slot = 0;  ///< Of the cell `next`, within the ring.
  const Track* track = nullptr;

  bool empty() const { return next > last; }
  Pile size() const {
    return empty() ? 0 : 1 + (stride == 1 ? last - next : (last - next) / stride);
  }
};

/// The numbers of those terms of `cells` that lie in a range, and at which no bound is negative.
/// along(bound) gives the values of a bound at all the terms.
template <class Bounds, class Along>
[[gnu::always_inline]] inline Range terms_within(Progression cells, Range range,
                                                 const Bounds& bounds, const Along& along) {
  const auto down = [](Pile a, Pile b) { return b == 1 ? a : floor_quotient(a, b); };
  Range terms{-down(cells.first - range.first, cells.step),
              down(range.last - cells.first, cells.step)};
  for (const auto& bound : bounds) {
    const auto [first, step] = along(bound);
    if (step > 0) terms.first = std::max(terms.first, -down(first, step));
    if (step < 0) terms.last = std::min(terms.last, down(first, -step));
    if (terms.empty() || (step == 0 && first < 0)) return {0, -1};
  }
  return terms;
}

/// A track within a *layer*: the rows that differ only in the last coordinate but one. Its runs
/// have no width and no slot, and take a few operations each.
class TrackLayer {
 public:
  /// Goes to the layer of a cell. Returns those of its rows that the track may meet.
  Range enter(const Track& track, PileSpan cell, Range rows);

  TrackRun run(Pile row, Range range) const {
    if (!rows_.contains(row) || (classes_.step > 1 && row % classes_.step != classes_.first))
      return {};
    const Pile number = classes_.step > 1 ? row / classes_.step : row;
    const auto along = [number](const Form& form) {
      return Progression{form.rows[number], form.step};
    };
    const auto [first, last] = terms_within(cells_, range, bounds_, along);
    return {cells_[first],
            cells_[last],
            cells_.step,
            {along(anchor_)[first], anchor_.step},
            {along(count_)[first], count_.step}};
  }

 private:
  struct Form {
    Progression rows;  // its values at the start of each row
    Pile step = 0;     // along a row
  };

  Range rows_{};
  Progression classes_{}, cells_{};  // the rows and the cells in the track's residue classes
  std::vector<Form> bounds_;         // those that change along a row
  Form anchor_, count_;
};

class Tracks {
 public:
  /// The table is laid out as a PositionTable is. With `copies`, the plan's mirrors are used.
  Tracks(const PiecePlan& plan, bool copies);
  Tracks(const Tracks&) = delete;

  std::span<const Track> all() const { return tracks_; }
  std::span<const Track> mirrors() const { return mirrors_; }
  Pile slots() const { return slots_; }
  Pile windows() const { return windows_; }

  /// Visits the runs of all tracks along a range of a row, but for what their hosts cover.
  template <class Visit>
  void for_each_run(PileSpan cell, Range range, const Visit& visit) const {
    for (const Track& track : tracks_) {
      const TrackRun run = run_of(track, cell, range);
      if (run.empty()) continue;
      const TrackRun host =
          track.host ? run_of(*track.host, cell, {run.next, run.last}) : TrackRun{};
      if (host.empty()) visit(run);
      if (!host.empty() && run.next < host.next)
        visit(run_of(track, cell, {run.next, host.next - 1}));
      if (!host.empty() && run.last > host.last)
        visit(run_of(track, cell, {host.last + 1, run.last}));
    }
  }

  /// Visits the rows of the region, each with the places of its cells, in order. It returns roughly
  /// the work that it took. The progress is advanced by `weight` in all.
  void for_each_row(Progress& progress, double weight,
                    const std::function<Pile(Piles& cell, const TrackRun& row)>& visit) const;

  /// The sum of a function over those rows, from a sample.
  double sampled(const std::function<double(const Piles& cell, const TrackRun& row)>& work) const;

  /// Whether all its options lie in earlier rows.
  bool leaves_its_row(const Piece& piece) const;

  static TrackRun run_of(const Track& track, PileSpan cell, Range range);

 private:
  Track track_of(Piece piece) const;
  void add(const Piece& piece);
  void find_hosts();

  Box cells_;
  Piles table_strides_;
  Track itself_;
  std::vector<Track> tracks_;
  std::vector<Track> mirrors_;
  Pile slots_ = 0;
  Pile windows_ = 0;
};

/// Goes through a range of a row in order. It gives `copy` the runs that have a mirror image, and
/// `solve` the ranges between them.
template <class Copy, class Solve>
void split_row(std::span<const Track> mirrors, PileSpan cell, Range range, const Copy& copy,
               const Solve& solve) {
  if (range.empty()) return;
  if (mirrors.empty()) return solve(range);
  const TrackRun images = Tracks::run_of(mirrors.front(), cell, range);
  if (images.empty()) return split_row(mirrors.subspan(1), cell, range, copy, solve);
  split_row(mirrors.subspan(1), cell, {range.first, images.next - 1}, copy, solve);
  copy(images);
  split_row(mirrors.subspan(1), cell, {images.last + 1, range.last}, copy, solve);
}

}  // namespace grundy
