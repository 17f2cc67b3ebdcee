#include "engine/graph/p_positions.hpp"

#include <cstdlib>
#include <cstring>
#include <numeric>

#include "core/limits.hpp"
#include "engine/graph/piece_kernel.hpp"
#include "engine/graph/tracks.hpp"
#include "engine/word.hpp"
#include "games/lister.hpp"

namespace grundy {
namespace {

// Of the nearest P-position from an anchor: `furthest` less its steps, or 0 if there is none.
using Nearness = std::uint16_t;
constexpr Pile furthest = std::numeric_limits<Nearness>::max();

using Tally = std::int32_t;  // of the P-positions among a cell's options

// Of 64 series with neighbouring anchors, those that reach a P-position.
BitWord reaching(const Nearness* near, Progression count) {
  using Eight = Nearness __attribute__((vector_size(8 * sizeof(Nearness))));
  using Bytes = std::int8_t __attribute__((vector_size(8)));
  constexpr Bytes places{1, 2, 4, 8, 16, 32, 64, -128};
  constexpr BitWord each_byte =
      full_word / 0xff;  // A product with it adds all bytes in the highest.
  const auto step = static_cast<Nearness>(count.step);
  Eight too_far = static_cast<Nearness>(~count.first) - Eight{0, 1, 2, 3, 4, 5, 6, 7} * step;
  BitWord all = 0;
  for (Pile i = 0; i < word_bits; i += 8, too_far -= static_cast<Nearness>(8 * step)) {
    Eight some;
    std::memcpy(&some, near + i, sizeof some);
    const Bytes bits = __builtin_convertvector(some > too_far, Bytes) & places;
    all |= std::bit_cast<BitWord>(bits) * each_byte >> 56 << i;
  }
  return all;
}

// The anchors of one piece. They meet some equations, so some of their piles are enough for a key.
class Anchors {
 public:
  // Throws NotTractable if two anchors may lie on one line, or a series may be too long; and with
  // blocking, if a series stops short of its cell.
  Anchors(const Track& track, const PiecePlan& plan, bool is_blocking)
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
    // A word of cells may begin before its run, and end after it.
    size_ = cell_count(keys) + 4 * word_bits;
    track_.anchor.constant = key_.constant = word_bits;
    for (int i = 0; const Pile stride : strides_of(keys)) {
      key_.coefficients[i] = keys.sides[i].size() > 1 ? stride : 0;
      track_.anchor = track_.anchor + key_[i] * piece.option[i];
      ++i;
    }
    key_step_ = change(key_, step_);
    const bool ends_at_cell =
        !piece.counts.empty() &&
        std::ranges::equal(piece.option, plan.piles, [&](const Affine& option, const Affine& pile) {
          return option.with(piece.turn(0), track.count) == composed(pile, piece.cell);
        });
    if (is_blocking && !ends_at_cell && !piece.counts.empty()) throw NotTractable();
    summary_ = is_blocking ? Summary::count : ends_at_cell ? Summary::bit : Summary::nearness;
  }

  // Its runs have keys in place of anchors.
  const Track& track() const { return track_; }
  double bytes() const { return summary_ == Summary::bit ? size_ / 8 : sizeof(Nearness) * size_; }
  // A piece with one anchor to a row tends to cut the row short. Bits are the next quickest.
  auto expense() const {
    return std::tuple(track_.anchor[track_.piece.turn(0) - 1] != 0, summary_, bytes());
  }

  // Pages that no P-position marks then take no memory.
  void allocate() {
    memory_.reset(std::calloc(static_cast<std::size_t>(bytes()), 1));
    if (!memory_) throw std::bad_alloc();
  }

  // False if the piece misses the layer of this cell.
  bool enter_layer(PileSpan cell, Range rows) { return !layer_.enter(track_, cell, rows).empty(); }

  void note_p_position(const Piles& piles) {
    Pile steps = 0;
    for (const auto& [equation, per_step] : equations_) {
      const Pile excess = value_at(equation, piles);
      if (&equation == &equations_[0].first && per_step != 0)
        steps = std::abs(per_step) == 1 ? excess * per_step : excess / per_step;
      if (excess != steps * per_step || steps < 0) return;
    }
    for (int i = 0; i < std::ssize(piles); ++i) {
      if (!table_.sides[i].contains(piles[i] - steps * step_[i])) return;
    }
    const Pile key = value_at(key_, piles) - steps * key_step_;
    if (summary_ == Summary::bit) {
      bits()[word_of(key)] |= mask_of(key);
    } else if (summary_ == Summary::count) {
      ++counts()[key];
    } else {
      nearness()[key] = std::max(nearness()[key], static_cast<Nearness>(furthest - steps));
    }
  }

  // Clears the bit of each open cell of a row that the piece wins, or else drops it from the range.
  void strike_wins(Pile row, Range& open, BitWord* cells) const {
    const TrackRun run = layer_.run(row, open);
    if (run.empty() || (run.anchor.step == 0 && nearness_at(run.anchor.first) == 0)) return;
    if (run.stride == 1 && run.anchor.step == 0 && run.last == open.last && run.count.step == 1) {
      const Pile steps = furthest - nearness_at(run.anchor.first);
      open.last = std::min(open.last, run.next + std::max<Pile>(steps - run.count.first, -1));
    } else if (run.stride == 1 && run.anchor.step == 1) {
      strike_words(run, cells);
    } else {
      for (Pile i = 0, y = run.next; y <= run.last; ++i, y += run.stride) {
        if (nearness_at(run.anchor[i]) > furthest - run.count[i]) cells[word_of(y)] &= ~mask_of(y);
      }
    }
  }

  // With blocking: how many P-positions the piece reaches from a cell of a row.
  Tally reached(Pile row, Pile y) const {
    const TrackRun run = layer_.run(row, {y, y});
    return run.empty() ? 0 : counts()[run.anchor.first];
  }

  // Adds that to a tally for each cell of a range.
  void add_reached(Pile row, Range cells, Tally* tallies) const {
    const TrackRun run = layer_.run(row, cells);
    if (run.empty()) return;
    Tally* const first = tallies + (run.next - cells.first);
    const auto* const reached = counts() + run.anchor.first;
    const auto add = [=, size = run.size()](Pile stride, Pile step) {
      for (Pile i = 0; i < size; ++i) first[i * stride] += reached[i * step];
    };
    // With constant steps the loop is vectorized.
    if (run.stride == 1 && run.anchor.step == 0) return add(1, 0);
    if (run.stride == 1 && run.anchor.step == 1) return add(1, 1);
    if (run.stride == 1 && run.anchor.step == -1) return add(1, -1);
    add(run.stride, run.anchor.step);
  }

 private:
  // A series that leads right up to its cell holds all that has been found on its line. Its anchor
  // then needs only a bit, or with blocking a count.
  enum class Summary : std::uint8_t { bit, count, nearness };

  struct Free {
    void operator()(void* all) const { std::free(all); }
  };

  BitWord* bits() const { return static_cast<BitWord*>(memory_.get()); }
  Nearness* nearness() const { return static_cast<Nearness*>(memory_.get()); }
  Nearness* counts() const { return nearness(); }  // no line has more cells than `furthest`
  Pile nearness_at(Pile key) const {
    if (summary_ == Summary::nearness) return nearness()[key];
    return (bits()[word_of(key)] >> place_in_word(key) & 1) != 0 ? furthest : 0;
  }

  void strike_words(const TrackRun& run, BitWord* cells) const {
    BitWord within = full_word << place_in_word(run.next);
    for (Pile w = word_of(run.next), last = word_of(run.last); w <= last; ++w, within = full_word) {
      if (w == last) within &= full_word >> place_in_word(~run.last);
      const Pile i = w * word_bits - run.next, key = run.anchor.first + i;
      if (summary_ == Summary::bit) {
        const BitWord* const two = bits() + word_of(key);
        cells[w] &= ~(within & straddling_word(two[0], two[1], place_in_word(key)));
      } else if ((cells[w] & within) != 0) {
        cells[w] &= ~(within & reaching(nearness() + key, {run.count[i], run.count.step}));
      }
    }
  }

  Track track_;
  TrackLayer layer_;
  Box table_;
  Affine step_;
  // Each form is 0 at an anchor, and grows by its number at each step. Those that grow come first.
  std::vector<std::pair<Affine, Pile>> equations_;
  Affine key_;
  Pile key_step_ = 0;
  double size_ = 0;
  Summary summary_ = Summary::nearness;
  std::unique_ptr<void, Free> memory_;
};

std::vector<Anchors> anchors_of(const Game& game, const Tracks& tracks, const PiecePlan& plan) {
  std::vector<Anchors> all;
  all.reserve(tracks.all().size());
  for (const Track& track : tracks.all()) all.emplace_back(track, plan, game->block > 0);
  std::ranges::stable_sort(all, {}, &Anchors::expense);
  return all;
}

// Finds the P-positions of one row after another.
class RowSifter {
 public:
  RowSifter(const Game& game, const PiecePlan& plan, const Tracks& tracks)
      : rules_(*game),
        plan_(plan),
        anchors_(anchors_of(game, tracks, plan)),
        lister_(lister_of(game)),
        not_won_(word_of(plan.cells.sides.back().last) + 1),
        piles_(game.piles()) {
    for (Anchors& one : anchors_) {
      one.allocate();
      leaves_its_row_.push_back(tracks.leaves_its_row(one.track().piece));
    }
  }

  template <class Take>
  void sift(Piles& cell, Range open, const Take& take) {
    if (layer_.empty() || !std::equal(cell.begin(), cell.end() - 2, layer_.begin()))
      enter_layer(cell);
    const auto settle = [&](Pile y) {
      if (!is_lost(cell, y)) return;
      take(y);
      for (Anchors& one : anchors_) one.note_p_position(piles_);
    };
    if (rules_.block > 0) return for_each_blockable(cell.end()[-2], open, settle);
    std::fill_n(&not_won_[word_of(open.first)], word_of(open.last) - word_of(open.first) + 1,
                full_word);
    if (!has_open_cell(outward_, cell, open)) return;
    while (has_open_cell(inward_, cell, open)) settle(open.first++);
  }

 private:
  // Visits the cells whose moves to P-positions can all be blocked. A visit may add such a move to
  // later cells, so the pieces within the row are asked again at each.
  template <class Visit>
  void for_each_blockable(Pile row, Range open, const Visit& visit) const {
    constexpr Pile batch = 256;
    const auto block =
        static_cast<Tally>(std::min<Pile>(rules_.block, std::numeric_limits<Tally>::max()));
    for (; !open.empty(); open.first += batch) {
      const Range cells{open.first, std::min(open.last, open.first + batch - 1)};
      std::array<Tally, batch> outward{};
      for (const Anchors* one : outward_) one->add_reached(row, cells, outward.data());
      std::array<Tally, batch> so_far = outward;
      for (const Anchors* one : inward_) one->add_reached(row, cells, so_far.data());
      if (std::ranges::count_if(so_far, [block](Tally tally) { return tally <= block; }) == 0)
        continue;
      for (Pile i = 0; i < cells.size(); ++i) {
        if (so_far[i] > block) continue;
        Tally tally = outward[i];
        for (const Anchors* one : inward_) tally += one->reached(row, cells.first + i);
        if (tally <= block) visit(cells.first + i);
      }
    }
  }

  void enter_layer(const Piles& cell) {
    layer_ = cell;
    outward_.clear(), inward_.clear();
    for (std::size_t i = 0; i < anchors_.size(); ++i) {
      if (anchors_[i].enter_layer(cell, plan_.cells.sides.end()[-2]))
        (leaves_its_row_[i] ? outward_ : inward_).push_back(&anchors_[i]);
    }
  }

  // Whether these pieces leave a cell of the range that is not won. The range then starts there.
  bool has_open_cell(const std::vector<const Anchors*>& pieces, const Piles& cell, Range& open) {
    const auto skip_won = [&] {
      for (; !open.empty(); open.first += word_bits - place_in_word(open.first)) {
        const BitWord rest = not_won_[word_of(open.first)] >> place_in_word(open.first);
        if (rest != 0) return (open.first += std::countr_zero(rest)) <= open.last;
      }
      return false;
    };
    return skip_won() && std::ranges::all_of(pieces, [&](const Anchors* anchors) {
             anchors->strike_wins(cell.end()[-2], open, not_won_.data());
             return skip_won();
           });
  }

  // For a cell that has no move to a P-position, or none that cannot be blocked.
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
  std::vector<bool> leaves_its_row_;
  Piles layer_;  // a cell of the present layer
  // The pieces that meet the layer: those whose options lie in earlier rows, and the others.
  std::vector<const Anchors*> outward_, inward_;
  std::unique_ptr<Lister> lister_;
  std::vector<BitWord> not_won_;  // a bit for each cell of the row
  Piles piles_;
};

}  // namespace

// It assumes that a row has about one P-position, and one more for each option that may be blocked.
std::optional<Estimate> p_positions_estimate(const Game& game, const PiecePlan& plan) try {
  constexpr double work_per_run = 12, work_per_flag = 0.06, work_per_scattered_flag = 1.5;
  constexpr double work_per_count = 0.15;
  if (game->after_pass || game->remoteness_of || plan.is_held_back) return std::nullopt;
  if (game->block > 0 && !can_solve_pieces(game, plan)) return std::nullopt;
  const double work_per_dense_cell = game->block > 0 ? work_per_count : work_per_flag;
  const auto lost_in = [&](const TrackRun& row) {
    return real(std::min(game->block, row.size() - 1) + 1);
  };
  const Tracks tracks(plan, false);
  const std::vector<Anchors> all = anchors_of(game, tracks, plan);
  Estimate cost;
  for (const Anchors& anchors : all) cost.bytes += anchors.bytes();
  cost.bytes += tracks.sampled(
      [&](const Piles& /*cell*/, const TrackRun& row) { return 2 * sizeof(Pile) * lost_in(row); });
  cost.seconds = seconds_of_work(tracks.sampled([&](const Piles& cell, const TrackRun& row) {
    double work = work_per_run;
    for (const Anchors& anchors : all) {
      const TrackRun run = Tracks::run_of(anchors.track(), cell, {row.next, row.last});
      const bool is_dense = run.stride == 1 && (run.anchor.step == 0 || run.anchor.step == 1);
      work += work_per_run * lost_in(row) +
              real(run.size()) * (is_dense ? work_per_dense_cell : work_per_scattered_flag);
    }
    return work;
  }));
  return cost;
} catch (const NotTractable&) {
  return std::nullopt;
}

PPositionList::PPositionList(const Game& game, const PiecePlan& plan, const Run& run)
    : game_(game), run_(run), strides_(strides_of(plan.table)) {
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

Pile PPositionList::place_of(PileSpan piles) const {
  return std::inner_product(piles.begin(), piles.end(), strides_.begin(), Pile{0});
}

bool PPositionList::contains(PileSpan piles) const {
  return std::ranges::binary_search(places_, place_of(piles));
}

void PPositionList::read(const Box& box, const RunSink& sink) const {
  const auto fill = [this](const Piles& piles, std::span<Value> values) {
    std::ranges::fill(values, 1);
    const Pile first = place_of(piles), end = first + std::ssize(values);
    for (auto lost = std::ranges::lower_bound(places_, first); lost != places_.end() && *lost < end;
         ++lost)
      values[*lost - first] = 0;
  };
  read_runs(game_, box, run_, fill, sink);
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
