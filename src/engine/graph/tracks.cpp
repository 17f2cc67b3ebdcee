#include "engine/graph/tracks.hpp"

#include <numeric>
#include <utility>

namespace grundy {
namespace {

Piles strides_of(const Box& box) {
  Piles strides(box.sides.size(), 1);
  for (std::size_t i = strides.size() - 1; i > 0; --i)
    strides[i - 1] = strides[i] * box.sides[i].size();
  return strides;
}

}  // namespace

Tracks::Tracks(const PiecePlan& plan, bool copies)
    : cells_(plan.cells), table_strides_(strides_of(plan.table)) {
  Piece cell{.where = plan.region, .option = plan.piles};
  for (int i = 0; i < std::ssize(plan.piles); ++i) cell.cell.push_back(Affine::variable(i));
  itself_ = track_of(std::move(cell));
  for (const Piece& piece : plan.pieces) add(piece);
  // A sheet would have to read all that it has missed at the cells that were copied.
  if (!copies || std::ranges::any_of(tracks_, &Track::is_sheet)) return;
  for (const Piece& mirror : plan.mirrors) mirrors_.push_back(track_of(mirror));
}

Track Tracks::track_of(Piece piece) const {
  Track track{std::move(piece)};
  const Piece& own = track.piece;
  for (std::size_t i = 0; i < own.option.size(); ++i)
    track.anchor = track.anchor + table_strides_[i] * own.option[i];
  if (own.counts.empty()) return track;
  track.count = own.counts.front();
  track.step = track.anchor[own.turn(0)];
  if (!track.is_sheet()) return track;
  track.width = own.counts.back();
  track.inner_step = track.anchor[own.turn(1)];
  track.widening = track.width[own.turn(0)];
  return track;
}

bool Tracks::leaves_its_row(const Piece& piece) const {
  std::vector<Affine> in_row = piece.cell;
  in_row.back() = Affine::variable(piece.turn(2));
  Polyhedron staying = piece.moves();
  for (std::size_t i = 0; i < piece.option.size(); ++i)
    staying =
        with_equal(std::move(staying), piece.option[i], composed(itself_.piece.option[i], in_row));
  return is_empty(staying);
}

// A short series is quicker to read afresh. A sheet needs a summary of each series that it gains.
void Tracks::add(const Piece& piece) {
  constexpr Pile longest_read_afresh = 3;
  Track track = track_of(piece);
  if (!piece.shift.empty()) {
    Polyhedron within = piece.where;
    for (const Affine& bound : itself_.piece.where) within.push_back(composed(bound, piece.cell));
    // The cells of the piece's residue classes, numbered in order.
    double ring = 0;
    Pile cells = 1;
    for (auto i = static_cast<int>(piece.cell.size()); i-- > 0;) {
      track.number.coefficients[i] = cells;
      ring += real(piece.shift[i]) * real(cells);
      cells *= cells_.sides[i].last / piece.cell[i][i] + 1;
    }
    const bool is_short =
        !piece.is_sheet() && implies(within, -1 * track.count + longest_read_afresh);
    if (!is_short && 0 < ring && ring < real(cells)) track.ring = static_cast<Pile>(ring);
  }
  const auto gained = std::span(tracks_).last(track.ring > 0 ? piece.gain : 0);
  for (Track& series : gained) {
    if (series.ring == 0) series.first_slot = std::exchange(slots_, slots_ + (series.ring = 1));
  }
  const auto has_room = [](const Track& one) { return one.ring == 0 || one.ring >= Track::batch; };
  track.is_early =
      has_room(track) && std::ranges::all_of(gained, has_room) && leaves_its_row(piece);
  for (Track& series : gained) series.is_early = track.is_early;
  track.first_slot = std::exchange(slots_, slots_ + track.ring);
  tracks_.push_back(std::move(track));
}

TrackRun Tracks::run_of(const Track& track, PileSpan cell, Range range) {
  const auto last = static_cast<int>(cell.size()) - 1;
  const std::vector<Affine>& classes = track.piece.cell;
  std::array<Pile, Affine::variables> variables;
  for (int i = 0; i < last; ++i) {
    const Pile modulus = classes[i][i];
    if (modulus > 1 && cell[i] % modulus != classes[i].constant) return {};
    variables[i] = modulus > 1 ? cell[i] / modulus : cell[i];
  }
  const auto along = [&](const Affine& form) {
    Progression terms{form.constant, form[last]};
    for (int i = 0; i < last; ++i) terms.first += form[i] * variables[i];
    return terms;
  };
  const auto down = [](Pile a, Pile b) { return b == 1 ? a : floor_quotient(a, b); };
  const Progression cells{classes[last].constant, classes[last][last]};
  Range terms{-down(cells.first - range.first, cells.step),
              down(range.last - cells.first, cells.step)};
  for (const Affine& bound : track.piece.where) {
    const auto [first, step] = along(bound);
    if (step > 0) terms.first = std::max(terms.first, -down(first, step));
    if (step < 0) terms.last = std::min(terms.last, down(first, -step));
    if (terms.empty() || (step == 0 && first < 0)) return {};
  }
  const auto from_first = [&](const Affine& form) {
    const Progression all = along(form);
    return Progression{all[terms.first], all.step};
  };
  return {cells[terms.first],
          cells[terms.last],
          cells.step,
          from_first(track.anchor),
          from_first(track.count),
          from_first(track.width),
          track.ring > 1 ? from_first(track.number).first % track.ring : 0,
          &track};
}

}  // namespace grundy
