#include "engine/graph/tracks.hpp"

#include <numeric>
#include <random>
#include <utility>

namespace grundy {
namespace {

// Whether those shifts of the host's cells that keep its anchor keep the other piece too.
bool can_ride(const Piece& rider, const Piece& host, const std::vector<Affine>& shifts) {
  std::vector<Affine> variables;  // the host's, in the rider's
  for (int i = 0; i < host.turn(0); ++i) {
    const bool is_same = rider.cell[i] == host.cell[i];
    const auto moves = [i](const Affine& shift) { return shift[i] != 0; };
    if (!is_same && (host.cell[i][i] > 1 || std::ranges::any_of(shifts, moves))) return false;
    variables.push_back(is_same ? Affine::variable(i) : rider.cell[i]);
  }
  const auto is_kept = [&](const Affine& form) {
    return std::ranges::all_of(shifts,
                               [&](const Affine& shift) { return change(form, shift) == 0; });
  };
  if (!std::ranges::all_of(rider.option, is_kept) || !std::ranges::all_of(rider.counts, is_kept))
    return false;
  Polyhedron hosted;
  for (const Affine& bound : host.where)
    hosted = cut(std::move(hosted), composed(bound, variables));
  for (const Affine& bound : rider.where) {
    if (is_kept(bound)) hosted = cut(std::move(hosted), bound);
  }
  return !is_empty(hosted) && std::ranges::all_of(rider.where, [&](const Affine& bound) {
    return implies(hosted, bound);
  });
}

using PieceVariables = std::array<Pile, Affine::variables>;

// Those of a piece, from the first coordinates of a cell. False if they lie in other classes.
bool find_variables(const Piece& piece, PileSpan coordinates, PieceVariables& variables) {
  for (int i = 0; i < std::ssize(coordinates); ++i) {
    const Pile modulus = piece.cell[i][i];
    if (modulus > 1 && coordinates[i] % modulus != piece.cell[i].constant) return false;
    variables[i] = modulus > 1 ? coordinates[i] / modulus : coordinates[i];
  }
  return true;
}

// The values of a form as variable i runs from 0, and the later ones are 0.
Progression along_variable(int i, const Affine& form, const PieceVariables& variables) {
  return {value_at(form, std::span(variables).first(i)), form[i]};
}

Progression class_of(const Piece& piece, int i) {
  return {piece.cell[i].constant, piece.cell[i][i]};
}

}  // namespace

Range TrackLayer::enter(const Track& track, PileSpan cell, Range rows) {
  const auto last = static_cast<int>(cell.size()) - 1;
  PieceVariables variables;
  if (!find_variables(track.piece, cell.first(last - 1), variables)) return rows_ = {0, -1};
  const auto form_of = [&](const Affine& form) {
    return Form{along_variable(last - 1, form, variables), form[last]};
  };
  classes_ = class_of(track.piece, last - 1), cells_ = class_of(track.piece, last);
  anchor_ = form_of(track.anchor), count_ = form_of(track.count);
  bounds_.clear();
  for (const Affine& bound : track.piece.where) {
    if (bound[last] != 0) bounds_.push_back(form_of(bound));
  }
  const Range terms = terms_within(classes_, rows, track.piece.where, [&](const Affine& bound) {
    return bound[last] == 0 ? form_of(bound).rows : Progression{};
  });
  return rows_ = {classes_[terms.first], classes_[terms.last]};
}

Tracks::Tracks(const PiecePlan& plan, bool copies)
    : cells_(plan.cells), table_strides_(strides_of(plan.table)) {
  Piece cell{.where = plan.region, .option = plan.piles};
  for (int i = 0; i < std::ssize(plan.piles); ++i) cell.cell.push_back(Affine::variable(i));
  itself_ = track_of(std::move(cell));
  for (const Piece& piece : plan.pieces) add(piece);
  for (Track& track : tracks_) {
    track.is_extended = track.ring > 0 && !track.is_sheet() && track.piece.slide == 0;
    if (track.piece.slide > 0) track.first_window = std::exchange(windows_, windows_ + track.ring);
  }
  find_hosts();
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

// The series whose anchors decide the most are tried first, and of those the ones that grow. Each
// slot of a host reads its riders whole, so it must serve many cells. A sheet takes over the slots
// of its series, so those stay out.
void Tracks::find_hosts() {
  constexpr Pile least_share = 8;  // of the longest side, that a host's shift must cross
  if (std::ranges::any_of(tracks_, &Track::is_sheet)) return;
  const Pile longest = std::ranges::max(cells_.sides, {}, &Range::last).last;
  std::vector<std::pair<std::vector<Affine>, Track*>> hosts;
  for (Track& track : tracks_) {
    const Piece& piece = track.piece;
    bool serves_many = track.is_extended;
    for (int i = 0; serves_many && i < piece.turn(0); ++i)
      serves_many = std::abs(piece.shift[i]) * piece.cell[i][i] * longest <=
                    least_share * cells_.sides[i].last;
    if (serves_many) hosts.emplace_back(shifts_that_keep(piece.option, piece.turn(0)), &track);
  }
  std::ranges::stable_sort(hosts, {}, [](const auto& host) {
    const Track& track = *host.second;
    return std::pair(host.first.size(),
                     value_at(track.count, track.piece.shift) == track.count.constant);
  });
  for (const auto& [shifts, host] : hosts) {
    for (Track& track : tracks_) {
      if (host->host || track.host || &track == host || !track.riders.empty() ||
          !can_ride(track.piece, host->piece, shifts) || !leaves_its_row(track.piece))
        continue;
      track.host = host;
      host->riders.push_back(&track);
    }
  }
}

void Tracks::for_each_row(Progress& progress, double weight,
                          const std::function<Pile(Piles&, const TrackRun&)>& visit) const {
  constexpr Pile work_between_reports = 1 << 16;
  const auto last = static_cast<int>(cells_.sides.size()) - 1;
  TrackLayer layer;
  Box layers = cells_;
  layers.sides[last] = layers.sides[last - 1] = {0, 0};
  const double weight_per_row = weight / cell_count(layers) / real(cells_.sides[last - 1].size());
  Piles cell = first_piles(layers);
  Pile work = 0, unreported = 0;
  do {
    const Range rows = layer.enter(itself_, cell, cells_.sides[last - 1]);
    unreported += cells_.sides[last - 1].size() - rows.size();
    for (Pile i = rows.first; i <= rows.last; ++i, ++unreported) {
      cell[last - 1] = i;
      const TrackRun row = layer.run(i, cells_.sides[last]);
      work += row.empty() ? 1 : visit(cell, row);
      if (work >= work_between_reports)
        progress.advance(weight_per_row * real(std::exchange(unreported, work = 0)));
    }
    cell[last] = cell[last - 1] = 0;
  } while (next_cell(cell, layers));
}

double Tracks::sampled(const std::function<double(const Piles&, const TrackRun&)>& work) const {
  constexpr int fewest_rows = 48, most_tried = 4096;
  std::mt19937_64 random(1);
  Piles cell(cells_.sides.size());
  double sum = 0;
  int tried = 0;
  for (int rows = 0; rows < fewest_rows && tried < most_tried; ++tried) {
    for (std::size_t i = 0; i + 1 < cell.size(); ++i)
      cell[i] = static_cast<Pile>(random() % cells_.sides[i].size());
    const TrackRun row = run_of(itself_, cell, cells_.sides.back());
    if (row.empty()) continue;
    sum += work(cell, row);
    ++rows;
  }
  return sum / tried * cell_count(cells_) / real(cells_.sides.back().size());
}

TrackRun Tracks::run_of(const Track& track, PileSpan cell, Range range) {
  const auto last = static_cast<int>(cell.size()) - 1;
  PieceVariables variables;
  if (!find_variables(track.piece, cell.first(last), variables)) return {};
  const auto along = [&](const Affine& form) { return along_variable(last, form, variables); };
  const Progression cells = class_of(track.piece, last);
  const Range terms = terms_within(cells, range, track.piece.where, along);
  if (terms.empty()) return {};
  const auto from_first = [&](const Affine& form) {
    const Progression all = along(form);
    return Progression{all[terms.first], all.step};
  };
  return {cells[terms.first],
          cells[terms.last],
          cells.step,
          from_first(track.anchor),
          from_first(track.count),
          track.is_sheet() ? from_first(track.width) : Progression{1, 0},
          track.ring > 1 ? from_first(track.number).first % track.ring : 0,
          &track};
}

}  // namespace grundy
