#include "engine/graph/p_positions.hpp"

#include <cstdlib>
#include <numeric>

#include "core/limits.hpp"
#include "engine/graph/tracks.hpp"
#include "games/lister.hpp"

namespace grundy {
namespace {

// Of the nearest P-position from an anchor: `furthest` less its steps, or 0 if there is none.
using Nearness = std::uint16_t;
constexpr Pile furthest = std::numeric_limits<Nearness>::max();

// The usual case of Anchors::mark_wins, written so that the compiler gives it vectors.
[[gnu::noinline]] void mark_adjacent(const Nearness* __restrict near, Progression count, Pile size,
                                     char* __restrict won) {
  const auto first = static_cast<Nearness>(count.first), growth = static_cast<Nearness>(count.step);
  for (Pile i = 0; i < size; ++i) {
    const auto too_far = static_cast<Nearness>(~(first + growth * static_cast<unsigned>(i)));
    won[i] |= near[i] > too_far ? 1 : 0;
  }
}

// The anchors of one piece. They meet some equations, so some of their piles are enough for a key.
class Anchors {
 public:
  // Throws NotTractable if two anchors may lie on one line, or a series may be too long.
  Anchors(const Track& track, const PiecePlan& plan)
      : track_{.piece = track.piece, .count = track.count}, table_(plan.table) {
    const Piece& piece = track.piece;
    const auto piles = static_cast<int>(piece.cell.size());
    std::vector<Affine> motions(piles);  // of the anchor, as each variable grows
    Affine origin;
    for (int i = 0; i < piles; ++i) {
      for (int j = 0; j < piles; ++j) motions[j].coefficients[i] = piece.option[i][j];
      step_.coefficients[i] = piece.option[i][piece.turn(0)];
      origin.coefficients[i] = piece.option[i].constant;
      if (table_.sides[i].last >= furthest) throw NotTractable();
    }
    Box keys = table_;
    for (const Affine& normal : shifts_that_keep(motions, piles)) {
      equations_.emplace_back(normal - change(normal, origin), change(normal, step_));
      keys.sides[std::ranges::find_if(normal.coefficients, std::identity()) -
                 normal.coefficients.begin()] = {0, 0};
    }
    std::ranges::sort(equations_, std::greater(), [](const auto& one) { return one.second != 0; });
    if (piece.is_sheet() ||
        (!piece.counts.empty() && (equations_.empty() || equations_[0].second == 0)))
      throw NotTractable();
    size_ = cell_count(keys);
    for (int i = 0; const Pile stride : strides_of(keys)) {
      key_.coefficients[i] = keys.sides[i].size() > 1 ? stride : 0;
      track_.anchor = track_.anchor + key_[i] * piece.option[i];
      ++i;
    }
    key_step_ = change(key_, step_);
  }

  // Its runs have keys in place of anchors.
  const Track& track() const { return track_; }
  double bytes() const { return sizeof(Nearness) * size_; }

  // Pages that no P-position marks then take no memory.
  void allocate() {
    nearness_.reset(
        static_cast<Nearness*>(std::calloc(static_cast<std::size_t>(size_), sizeof(Nearness))));
    if (!nearness_) throw std::bad_alloc();
  }

  void note_p_position(const Piles& piles) {
    Pile steps = 0;
    for (const auto& [equation, per_step] : equations_) {
      const Pile excess = value_at(equation, piles);
      if (&equation == &equations_[0].first && per_step != 0) steps = excess / per_step;
      if (excess != steps * per_step || steps < 0) return;
    }
    for (int i = 0; i < std::ssize(piles); ++i) {
      if (!table_.sides[i].contains(piles[i] - steps * step_[i])) return;
    }
    Nearness& known = nearness_[value_at(key_, piles) - steps * key_step_];
    known = std::max(known, static_cast<Nearness>(furthest - steps));
  }

  // Sets the flag of each open cell of the row that the piece wins, or else drops it from the
  // range.
  void mark_wins(PileSpan cell, Range& open, char* flags) const {
    const TrackRun run = Tracks::run_of(track_, cell, open);
    if (run.empty()) return;
    const Nearness* const near = &nearness_[run.anchor.first];
    char* const won = flags + run.next;
    if (run.anchor.step == 0 && *near == 0) return;
    if (run.anchor.step == 0 && run.stride == 1 && run.last == open.last && run.count.step == 1) {
      open.last =
          std::min(open.last, run.next + std::max<Pile>(furthest - *near - run.count.first, -1));
      return;
    }
    if (run.stride == 1 && run.anchor.step == 1)
      return mark_adjacent(near, run.count, run.size(), won);
    for (Pile i = 0, size = run.size(); i < size; ++i) {
      if (near[i * run.anchor.step] > furthest - run.count[i]) won[i * run.stride] = 1;
    }
  }

 private:
  struct Free {
    void operator()(Nearness* all) const { std::free(all); }
  };

  Track track_;
  Box table_;
  Affine step_;
  // Each form is 0 at an anchor, and grows by its number at each step. Those that grow come first.
  std::vector<std::pair<Affine, Pile>> equations_;
  Affine key_;
  Pile key_step_ = 0;
  double size_ = 0;
  std::unique_ptr<Nearness[], Free> nearness_;
};

std::vector<Anchors> anchors_of(const Tracks& tracks, const PiecePlan& plan) {
  std::vector<Anchors> all;
  all.reserve(tracks.all().size());
  for (const Track& track : tracks.all()) all.emplace_back(track, plan);
  return all;
}

// Finds the P-positions of one row after another.
class RowSifter {
 public:
  RowSifter(const Game& game, const PiecePlan& plan, const Tracks& tracks)
      : rules_(*game),
        plan_(plan),
        anchors_(anchors_of(tracks, plan)),
        lister_(lister_of(game)),
        is_won_(plan.cells.sides.back().size() + 1, '\0'),
        piles_(game.piles()) {
    for (Anchors& one : anchors_) {
      one.allocate();
      (tracks.leaves_its_row(one.track().piece) ? outward_ : inward_).push_back(&one);
    }
    // The fewer anchors a piece has, the sooner it is asked: those are in the cache.
    std::ranges::stable_sort(outward_, {}, &Anchors::bytes);
  }

  template <class Take>
  void sift(Piles& cell, Range open, const Take& take) {
    std::fill_n(&is_won_[open.first], open.size() + 1, 0);
    if (!has_open_cell(outward_, cell, open)) return;
    while (has_open_cell(inward_, cell, open)) {
      const Pile y = open.first++;
      if (!is_lost(cell, y)) continue;
      take(y);
      for (Anchors& one : anchors_) one.note_p_position(piles_);
    }
  }

 private:
  // Whether these pieces leave a cell of the range that is not won. The range then starts there.
  bool has_open_cell(const std::vector<const Anchors*>& pieces, const Piles& cell, Range& open) {
    const auto skip_won = [&] {
      open.first = static_cast<Pile>(is_won_.find('\0', open.first));
      return !open.empty();
    };
    return skip_won() && std::ranges::all_of(pieces, [&](const Anchors* anchors) {
             anchors->mark_wins(cell, open, is_won_.data());
             return skip_won();
           });
  }

  // For a cell that has no move to a P-position.
  bool is_lost(Piles& cell, Pile y) {
    cell.back() = y;
    for (std::size_t i = 0; i < piles_.size(); ++i) piles_[i] = value_at(plan_.piles[i], cell);
    if (Pile length = 1; !lister_->contains(piles_, length)) return false;
    if (!rules_.misere || rules_.terminal_value(piles_) == 0) return true;
    return std::ranges::any_of(anchors_, [&](const Anchors& one) {
      return !Tracks::run_of(one.track(), cell, {y, y}).empty();
    });
  }

  const Ruleset& rules_;
  const PiecePlan& plan_;
  std::vector<Anchors> anchors_;
  std::vector<const Anchors*> outward_;  // Their options lie in earlier rows.
  std::vector<const Anchors*> inward_;
  std::unique_ptr<Lister> lister_;
  std::string is_won_;  // a flag for each cell of the row, and a 0 after them
  Piles piles_;
};

}  // namespace

// It assumes that a row has about one P-position.
std::optional<Estimate> p_positions_estimate(const Game& game, const PiecePlan& plan) try {
  constexpr double work_per_run = 25, work_per_flag = 0.15, work_per_scattered_flag = 1.5;
  if (game->block > 0 || game->after_pass || game->remoteness_of || plan.is_held_back)
    return std::nullopt;
  const Tracks tracks(plan, false);
  const std::vector<Anchors> all = anchors_of(tracks, plan);
  Estimate cost;
  for (const Anchors& anchors : all) cost.bytes += anchors.bytes();
  cost.bytes += tracks.sampled(
      [](const Piles& /*cell*/, const TrackRun& /*row*/) { return 2 * sizeof(Pile); });
  cost.seconds = seconds_of_work(tracks.sampled([&](const Piles& cell, const TrackRun& row) {
    double work = real(row.size());
    for (const Anchors& anchors : all) {
      const TrackRun run = Tracks::run_of(anchors.track(), cell, {row.next, row.last});
      const bool is_dense = run.stride == 1 && (run.anchor.step == 0 || run.anchor.step == 1);
      work +=
          work_per_run + real(run.size()) * (is_dense ? work_per_flag : work_per_scattered_flag);
    }
    return work;
  }));
  return cost;
} catch (const NotTractable&) {
  return std::nullopt;
}

PPositionList::PPositionList(const Game& game, const PiecePlan& plan, const Run& run)
    : strides_(strides_of(plan.table)) {
  const Tracks tracks(plan, false);
  RowSifter sifter(game, plan, tracks);
  Progress progress(run, "P-positions of " + game.name(), 1);
  const double budget = run.memory_budget();
  tracks.for_each_row(progress, 1, [&](Piles& cell, const TrackRun& row) {
    sifter.sift(cell, {row.next, row.last}, [&](Pile y) {
      if (places_.size() == places_.capacity())
        require_memory("keeping these P-positions", 3 * sizeof(Pile) * real(std::ssize(places_)),
                       budget);
      places_.push_back(row.anchor[y - row.next]);
    });
    return row.size();
  });
  if (!std::ranges::is_sorted(places_)) std::ranges::sort(places_);
}

bool PPositionList::contains(PileSpan piles) const {
  return std::ranges::binary_search(
      places_, std::inner_product(piles.begin(), piles.end(), strides_.begin(), Pile{0}));
}

void PPositionList::for_each_in(const Box& box,
                                const std::function<void(const Piles&)>& visit) const {
  Piles piles(strides_.size());
  for (Pile place : places_) {
    for (std::size_t i = 0; i < piles.size(); place %= strides_[i++])
      piles[i] = place / strides_[i];
    if (grundy::contains(box, piles)) visit(piles);
  }
}

}  // namespace grundy
