#include "engine/levels/marking.hpp"

#include <bit>

#include "core/remedies.hpp"
#include "core/work.hpp"
#include "engine/graph/graph_solver.hpp"

namespace grundy {
namespace {

constexpr std::size_t word_at(Pile place) { return static_cast<std::size_t>(place) / word_bits; }

// The places of the cells of a series: first, first + step, …, or those of them that it has picked.
struct PlaceSeries {
  Pile first;
  Pile step;
  OptionSeries series;

  template <class Visit>
  void for_each(const Visit& visit) const {
    const PlaceSeries own = *this;  // a copy, which the compiler knows that no mark overwrites
    if (series.picked == nullptr) {
      for (Pile i = 0; i < own.series.count; ++i) visit(own.first + i * own.step);
    } else {
      for (Pile i = 0; i < own.series.count; ++i)
        visit(own.first + own.series.picked[i] * own.step);
    }
  }
};

// Whether each cell has an option of the value.
class BitMarks {
 public:
  BitMarks(std::size_t words, Pile /*block*/) : words_(words) {}

  BitWord barred(std::size_t word) const { return words_[word]; }
  static bool has_room_for_a_pass(Pile /*place*/) { return false; }

  void add(std::span<const PlaceSeries> all) {
    BitWord* const words = words_.data();
    for (const PlaceSeries& places : all) {
      if (places.step != 1 || places.series.picked != nullptr) {
        places.for_each([words](Pile place) { words[word_at(place)] |= mask_of(place); });
        continue;
      }
      const Pile first = places.first, last = first + places.series.count - 1;
      const BitWord from_first = -mask_of(first), up_to_last = 2 * mask_of(last) - 1;
      if (word_at(first) == word_at(last)) {
        words[word_at(first)] |= from_first & up_to_last;
        continue;
      }
      words[word_at(first)] |= from_first;
      std::fill(words + word_at(first) + 1, words + word_at(last), full_word);
      words[word_at(last)] |= up_to_last;
    }
  }

 private:
  std::vector<BitWord> words_;
};

// How many options of the value each cell has, counted up to one more than may be blocked.
template <class Count>
class CountedMarks {
 public:
  CountedMarks(std::size_t words, Pile block)
      : counts_(words * word_bits), block_(static_cast<Count>(block)) {}

  // An option may be listed twice but must count once. So within one call of add(), a cell that has
  // been counted carries this flag.
  static constexpr Count flag = Count{1} << (8 * sizeof(Count) - 1);
  static constexpr Pile most_blocked = flag - 2;

  BitWord barred(std::size_t word) const {
    BitWord bits = 0;
    for (Pile i = 0; i < word_bits; ++i)
      bits |= BitWord{counts_[word * word_bits + i] > block_} << i;
    return bits;
  }
  bool has_room_for_a_pass(Pile place) const { return counts_[place] < block_; }

  void add(std::span<const PlaceSeries> all) {
    Count* const counts = counts_.data();
    const auto count = [counts, block = block_](Pile place) {
      counts[place] = (counts[place] + (counts[place] <= block ? 1 : 0)) | flag;
    };
    for (const PlaceSeries& places : all) places.for_each(count);
    for (const PlaceSeries& places : all)
      places.for_each([counts](Pile place) { counts[place] &= flag - 1; });
  }

 private:
  std::vector<Count> counts_;
  Count block_;
};

using FewMarks = CountedMarks<std::uint8_t>;
using ManyMarks = CountedMarks<std::uint32_t>;

Pile words_of(Range side) { return side.last / word_bits + 1; }

Box rows_of(Box box) {
  box.sides.back() = {0, 0};
  return box;
}

}  // namespace

// Finds the positions of the next value.
template <class Marks>
class MarkedCorner::Marker {
 public:
  Marker(const MarkedCorner& marked, const MarkedCorner* after_pass, SeriesList& list)
      : marked_(marked), rules_(*marked.game_), after_pass_(after_pass), list_(list) {}

  Bits level(Progress& progress) && {
    constexpr double work_between_reports = 1 << 22;
    const Box rows = rows_of(marked_.corner_);
    Piles piles = first_piles(rows);
    double reported = list_.work(), unreported_rows = 0;
    do {
      mark_row(piles);
      piles.back() = 0;
      ++unreported_rows;
      if (list_.work() < reported + work_between_reports) continue;
      progress.advance(std::exchange(unreported_rows, 0));
      reported = list_.work();
    } while (next_cell(piles, rows));
    return std::move(level_);
  }

 private:
  void mark_row(Piles& piles) {
    const Pile start = marked_.place(piles), last = marked_.corner_.sides.back().last;
    Pile& y = piles.back();
    while (y <= last) {
      const std::size_t word = word_at(start + y);
      BitWord closed = marks_.barred(word) | (mask_of(y) - 1);
      for (const Bits& smaller : marked_.levels_) closed |= smaller[word];
      y += std::countr_one(closed) - y % word_bits;
      if (closed == full_word || y > last) continue;
      if (Pile length = last - y + 1; !forwards_->contains(piles, length)) {
        y += length;
        continue;
      }
      if (takes_the_value(piles, start + y)) take(piles, start + y);
      ++y;
    }
    list_.spend(real(words_of({0, last})));
  }

  bool has_moves(const Piles& piles) {
    list_.cut_at(0);
    forwards_->list(piles, list_);
    return list_.end() != 0;
  }

  // Whether a position that the marks do not bar takes the value. It may still reach the value by a
  // pass, which needs another move; or in misère play it may have no move, and so not take 0.
  bool takes_the_value(const Piles& piles, Pile place) {
    const bool passes_to_it = after_pass_ != nullptr && after_pass_->at(piles) == value_ &&
                              !marks_.has_room_for_a_pass(place);
    const bool is_barred_at_the_end =
        rules_.misere && value_ == 0 && rules_.terminal_value(piles) != 0;
    if (!passes_to_it && !is_barred_at_the_end) return true;
    return has_moves(piles) ? !passes_to_it : !is_barred_at_the_end;
  }

  void take(const Piles& piles, Pile place) {
    level_[word_at(place)] |= mask_of(place);
    list_.cut_at(0);
    backwards_->list(piles, list_);
    sources_.clear();
    double marks = 0;
    for (SeriesList::Place entry = 0; entry != list_.end(); entry = list_.after(entry)) {
      PlaceSeries& places = sources_.emplace_back(PlaceSeries{0, 0, list_[entry]});
      for (std::size_t i = 0; i < piles.size(); ++i) {
        places.first += places.series.piles[i].first * marked_.strides_[i];
        if (places.series.count > 1 || places.series.picked != nullptr)
          places.step += places.series.piles[i].step * marked_.strides_[i];
      }
      marks += real(places.series.count) / (places.step == 1 ? word_bits : 1);
    }
    marks_.add(sources_);
    list_.spend(marks);
  }

  const MarkedCorner& marked_;
  const Ruleset& rules_;
  const MarkedCorner* after_pass_;
  SeriesList& list_;
  Value value_ = static_cast<Value>(marked_.levels_.size());
  Bits level_ = Bits(static_cast<Pile>(cell_count(rows_of(marked_.corner_))) *
                     words_of(marked_.corner_.sides.back()));
  Marks marks_{level_.size(), rules_.block};
  std::unique_ptr<Lister> forwards_ = lister_of(marked_.game_);
  std::unique_ptr<Lister> backwards_ = rules_.general->predecessors(marked_.corner_);
  std::vector<PlaceSeries> sources_;
};

MarkedCorner::MarkedCorner(const Game& game, const Box& corner, Value highest, double most_work,
                           const Run& run)
    : game_(game), run_(run), corner_(corner), strides_(corner.sides.size(), 1) {
  for (std::size_t i = strides_.size() - 1; i-- > 0;) {
    const Range next = corner.sides[i + 1];
    strides_[i] =
        i + 2 == strides_.size() ? words_of(next) * word_bits : strides_[i + 1] * next.size();
  }
  const auto after_pass = game->after_pass ? std::make_unique<MarkedCorner>(
                                                 *game->after_pass, corner, highest, most_work, run)
                                           : nullptr;
  SeriesList list(game.piles(), [&](double foreseen) {
    run.check_interrupt();
    if (list.work() + foreseen > most_work)
      throw LimitError("finding who wins takes more work than the reach allows", more_reach());
  });
  Progress progress(run, "positions of " + game.name(),
                    cell_count(rows_of(corner)) * (highest + 1.0));
  const auto next_level = [&]<class Marks>() {
    return Marker<Marks>(*this, after_pass.get(), list).level(progress);
  };
  while (levels_.size() <= highest) {
    levels_.push_back(game->block == 0                        ? next_level.operator()<BitMarks>()
                      : game->block <= FewMarks::most_blocked ? next_level.operator()<FewMarks>()
                                                              : next_level.operator()<ManyMarks>());
  }
}

Value MarkedCorner::at(PileSpan piles) const {
  const auto holds_it = [cell = place(piles)](const Bits& level) {
    return (level[word_at(cell)] & mask_of(cell)) != 0;
  };
  return static_cast<Value>(std::ranges::find_if(levels_, holds_it) - levels_.begin());
}

void MarkedCorner::read(const Box& box, const RunSink& sink) const {
  const auto fill = [this](const Piles& piles, std::span<Value> values) {
    std::ranges::fill(values, static_cast<Value>(levels_.size()));
    const Pile first = place(piles), length = std::ssize(values);
    for (Value value = 0; value < levels_.size(); ++value) {
      for (Pile start = first - first % word_bits; start < first + length; start += word_bits) {
        for (BitWord bits = levels_[value][word_at(start)]; bits != 0; bits &= bits - 1) {
          if (const Pile i = start + std::countr_zero(bits) - first; 0 <= i && i < length)
            values[i] = value;
        }
      }
    }
  };
  read_runs(game_, box, run_, fill, sink);
}

bool can_be_marked(const Game& game) {
  return game->general->predecessors && !game->remoteness_of &&
         game->block <= ManyMarks::most_blocked;
}

Estimate marking_estimate(const Game& game, const Box& corner, Value highest, const Run& run) {
  constexpr double work_per_read_cell = 0.5, for_scattered_marks = 4;
  const double levels = (highest + 1.0) * game->tables(), rows = cell_count(rows_of(corner));
  const double cells = rows * real(words_of(corner.sides.back()) * word_bits);
  const double listed = std::min(cell_count(corner), levels * rows * real(game->block + 1));
  const double bytes_per_mark = game->block == 0                        ? 1.0 / 8
                                : game->block <= FewMarks::most_blocked ? 1
                                                                        : 4;
  const double work = for_scattered_marks * listed * listing_work(game, corner, run) +
                      cells * (work_per_read_cell + levels * bytes_per_mark);
  return {seconds_of_work(work), cells * (levels / 8 + bytes_per_mark)};
}

}  // namespace grundy
