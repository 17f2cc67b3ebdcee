#include "engine/graph/ray_kernel.hpp"

#include <bit>
#include <numeric>

#include "core/wide.hpp"
#include "core/work.hpp"
#include "engine/word.hpp"

namespace grundy {
namespace {

constexpr Pile most_in_bits = 7;  // blocked options

// Gives each line of one ray a *slot*, which holds its set while the line is under way.
//
// The *lead* is the first pile that the ray takes from. To find a cell's slot, go back along its
// line until the lead is less than the step, and wrap the later piles round the edges of the
// corner. The lead and the later piles then number the slot. Lines that share a slot are never
// under way at once.
class RayLines {
 public:
  RayLines(Piles step, const Piles& sides)
      : step_(std::move(step)),
        sides_(sides),
        lead_(std::ranges::find_if(step_, [](Pile amount) { return amount > 0; }) - step_.begin()) {
  }

  double slots() const {
    return std::accumulate(sides_.begin() + lead_ + 1, sides_.end(),
                           real(std::min(step_[lead_], sides_[lead_])),
                           [](double slots, Pile side) { return slots * real(side); });
  }

  // The first cell of a row whose line may go on to a cell with its piles in increasing order. In a
  // symmetric cube, only such cells read their lines.
  Pile first_that_may_be_sorted(PileSpan piles) const {
    Pile first = 0;
    for (std::size_t i = 0; i < piles.size(); ++i) {
      for (std::size_t j = i + 1; j < piles.size(); ++j) {
        if (step_[j] > step_[i]) continue;
        first = std::max(first, j + 1 == piles.size() ? piles[i]
                                : piles[i] > piles[j] ? sides_.back()
                                                      : 0);
      }
    }
    return first;
  }

  // Finds the slots of the cells that differ from these piles in the last, from cell `from` on.
  // Tells how many cells of the row begin their lines.
  Pile find_slots(PileSpan piles, Pile from, Pile first_slot, std::size_t pitch,
                  Pile* slots) const {
    const std::size_t last = piles.size() - 1;
    const Pile width = sides_[last], steps = piles[lead_] / step_[lead_];
    const auto wrapped = [&](std::size_t i) {
      return static_cast<Pile>((piles[i] + Wide{sides_[i] - step_[i] % sides_[i]} * steps) %
                               sides_[i]);
    };
    Pile row = piles[lead_] % step_[lead_];
    for (std::size_t i = lead_ + 1; i < last; ++i) row = row * sides_[i] + wrapped(i);
    const Pile first = lead_ == last ? first_slot : first_slot + row * width;
    const Pile turn = lead_ == last ? step_[last] : width;
    for (Pile i = from, slot = (from + (lead_ == last ? 0 : wrapped(last))) % turn; i < width;
         ++i) {
      slots[i * pitch] = first + slot;
      slot = slot + 1 == turn ? 0 : slot + 1;
    }
    const bool can_step =
        std::ranges::equal(piles.first(last), PileSpan(step_).first(last), std::greater_equal());
    return can_step ? std::min(step_[last], width) : width;
  }

 private:
  Piles step_;
  const Piles& sides_;
  std::size_t lead_;
};

// What each slot keeps of the values on its line, and the value that some slots give a cell.
// `one_more` is that of a further option, or no_position.

// For mex, each value has a bit. With blocking it has block + 1, of which the nth says that the
// line has it more than n times.
template <bool with_blocking>
class LineSets {
 public:
  LineSets(Pile slots, Pile block) : slots_(slots), levels_(block + 1) {}

  void clear(Pile slot) {
    for (std::vector<BitWord>& word : words_) std::fill_n(&word[slot * levels()], levels(), 0);
  }

  void add(Pile slot, Value value) {
    while (value / word_bits >= std::ssize(words_)) words_.emplace_back(slots_ * levels());
    BitWord* const more_than = &words_[value / word_bits][slot * levels()];
    const BitWord bit = BitWord{1} << value % word_bits;
    for (Pile n = levels() - 1; n > 0; --n) more_than[n] |= more_than[n - 1] & bit;
    more_than[0] |= bit;
  }

  Value value(std::span<const Pile> slots, Value one_more) const {
    for (std::size_t i = 0;; ++i) {
      std::array<BitWord, with_blocking ? most_in_bits + 1 : 1> all{};
      all[0] = one_more / std::size_t{word_bits} == i ? BitWord{1} << one_more % word_bits : 0;
      for (std::size_t ray = 0; i < words_.size() && ray < slots.size(); ++ray) {
        const BitWord* const line = &words_[i][slots[ray] * levels()];
        for (Pile n = levels() - 1; n >= 0; --n) {
          all[n] |= line[n];
          for (Pile m = 0; m < n; ++m) all[n] |= all[m] & line[n - 1 - m];
        }
      }
      if (const BitWord used = all[levels() - 1]; ~used != 0)
        return static_cast<Value>(i * word_bits + std::countr_one(used));
    }
  }

 private:
  Pile levels() const { return with_blocking ? levels_ : 1; }

  Pile slots_;
  Pile levels_;
  std::vector<std::vector<BitWord>> words_;  // for each 64 values, the words of each slot
};

// Where more options are blocked, the values are few, and each has a count.
class LineCounts {
 public:
  LineCounts(Pile slots, Pile block) : slots_(slots), block_(block) {}

  void clear(Pile slot) {
    for (std::vector<Counts>& group : groups_) group[slot] = {};
  }

  void add(Pile slot, Value value) {
    while (value / group_size >= groups_.size()) groups_.emplace_back(slots_);
    ++groups_[value / group_size][slot][value % group_size];
  }

  Value value(std::span<const Pile> slots, Value one_more) const {
    for (Value group = 0;; ++group) {
      Counts all{};
      for (std::size_t ray = 0; group < groups_.size() && ray < slots.size(); ++ray)
        std::ranges::transform(all, groups_[group][slots[ray]], all.begin(), std::plus());
      for (Value i = 0, value = group * group_size; i < group_size; ++i, ++value) {
        if (all[i] + (value == one_more ? 1 : 0) <= block_) return value;
      }
    }
  }

 private:
  static constexpr Value group_size = 8;
  using Counts = std::array<std::uint32_t, group_size>;

  Pile slots_;
  Pile block_;
  std::vector<std::vector<Counts>> groups_;
};

class LineRemoteness {
 public:
  LineRemoteness(Pile slots, Pile /*block*/) : lines_(slots) {}

  void clear(Pile slot) { lines_[slot] = {}; }
  void add(Pile slot, Value value) { lines_[slot].take(value); }

  Value value(std::span<const Pile> slots, Value one_more) const {
    RemotenessFold all;
    all.take(one_more);
    for (const Pile slot : slots) all.take(lines_[slot]);
    return all.result();
  }

 private:
  std::vector<RemotenessFold> lines_;
};

// One table, row by row. A row is the cells that differ in the last pile only.
template <class Lines>
class RayTable {
 public:
  RayTable(Findings& findings, bool passed)
      : rules_(*findings.game),
        table_(findings.table(passed)),
        after_pass_(rules_.after_pass && !passed ? &findings.table(true) : nullptr),
        sides_(table_.sides()),
        sorted_(sides_.size()) {
    for (const Piles& step : rules_.general->rays) {
      first_slots_.push_back(slot_count_);
      slot_count_ += static_cast<Pile>(rays_.emplace_back(step, sides_).slots());
    }
    slots_.resize(sides_.back() * rays_.size());
    lines_ = Lines(slot_count_, rules_.block);
  }

  void solve_row(Piles& piles) {
    const std::size_t rays = rays_.size();
    const Pile width = sides_.back();
    Pile stuck = width;
    piles.back() = 0;
    Value* const values = table_.array_place(piles);
    const Pile copied = is_mirrored_ ? copy_mirror_images(piles, values) : 0;
    for (std::size_t ray = 0; ray < rays; ++ray) {
      // No cell reads the line of an earlier one.
      const Pile from = is_mirrored_ ? rays_[ray].first_that_may_be_sorted(piles) : 0;
      if (from == width) continue;
      const Pile begun = rays_[ray].find_slots(piles, from, first_slots_[ray], rays, &slots_[ray]);
      for (Pile i = from; i < begun; ++i) lines_.clear(slots_[i * rays + ray]);
      stuck = std::min(stuck, begun);
      for (Pile i = from; i < copied; ++i) lines_.add(slots_[i * rays + ray], values[i]);
    }
    for (Pile& i = piles.back() = copied; i < width; ++i) {
      const std::span<const Pile> slots(&slots_[i * rays], rays);
      values[i] = i < stuck ? (rules_.misere ? 1 : 0)
                            : lines_.value(slots, after_pass_ != nullptr ? after_pass_->at(piles)
                                                                         : no_position);
      for (const Pile slot : slots) lines_.add(slot, values[i]);
    }
    piles.back() = 0;
  }

 private:
  // In a symmetric cube, a cell whose piles are out of order has the value of the sorted cell,
  // which is solved already. Such cells begin the row. Copies their values, and returns how many
  // they are.
  Pile copy_mirror_images(const Piles& piles, Value* values) {
    const PileSpan others = PileSpan(piles).first(piles.size() - 1);
    const Pile count = std::ranges::is_sorted(others) ? others.back() : sides_.back();
    std::ranges::partial_sort_copy(others, std::span(sorted_).subspan(1));
    for (Pile i = 0, place = 0; i < count; ++i) {
      for (; place + 1 < std::ssize(sorted_) && sorted_[place + 1] < i; ++place)
        sorted_[place] = sorted_[place + 1];
      sorted_[place] = i;
      values[i] = *table_.array_place(sorted_);
    }
    return count;
  }

  const Ruleset& rules_;
  PositionTable& table_;
  PositionTable* after_pass_;
  const Piles& sides_;
  bool is_mirrored_ = rules_.symmetric && sides_.size() > 1 &&
                      std::ranges::count(sides_, sides_.back()) == std::ssize(sides_);
  Piles sorted_;
  std::vector<RayLines> rays_;
  Piles first_slots_;
  Pile slot_count_ = 0;
  Lines lines_{0, 0};
  Piles slots_;  // of the present row, cell by cell
};

template <class Lines>
void solve_tables(Findings& findings, Progress& progress, double weight) {
  constexpr Pile cells_between_reports = 1 << 16;
  const double tables = findings.game->tables();
  for (const bool passed : {true, false}) {
    if (passed && !findings.game->after_pass) continue;
    RayTable<Lines> table(findings, passed);
    Box rows = findings.table(passed).box();
    const double weight_per_cell = weight / tables / cell_count(rows);
    const Pile width = std::exchange(rows.sides.back(), {0, 0}).size();
    Piles piles = first_piles(rows);
    Pile unreported = 0;
    do {
      table.solve_row(piles);
      unreported += width;
      if (unreported >= cells_between_reports)
        progress.advance(weight_per_cell * real(std::exchange(unreported, 0)));
    } while (next_cell(piles, rows));
  }
}

// Blocking counts the options, so no two rays may lead to one cell.
bool are_parallel(const Piles& a, const Piles& b) {
  const auto size = [](const Piles& step) {
    return std::accumulate(step.begin(), step.end(), Wide{0});
  };
  return std::ranges::equal(a, b, [&](Pile p, Pile q) { return p * size(b) == q * size(a); });
}

}  // namespace

bool has_ray_kernel(const Game& game) {
  const std::vector<Piles>& rays = game->general->rays;
  const auto is_alone = [&](const Piles& ray) {
    return std::ranges::count_if(rays,
                                 [&](const Piles& other) { return are_parallel(ray, other); }) == 1;
  };
  return !rays.empty() && (game->block == 0 || std::ranges::all_of(rays, is_alone));
}

void solve_rays(Findings& findings, Progress& progress, double weight) {
  const auto solve = findings.game->remoteness_of          ? solve_tables<LineRemoteness>
                     : findings.game->block > most_in_bits ? solve_tables<LineCounts>
                     : findings.game->block > 0            ? solve_tables<LineSets<true>>
                                                           : solve_tables<LineSets<false>>;
  solve(findings, progress, weight);
}

// Every move lowers the sum of the piles, so no value is much above it.
Estimate ray_estimate(const Game& game, const Box& corner) {
  constexpr double work_per_ray = 2, work_per_word = 0.15;
  Piles sides;
  double words = 1, slots = 0;
  for (const Range side : corner.sides)
    words += real(sides.emplace_back(side.last + 1)) / word_bits;
  for (const Piles& step : game->general->rays) slots += RayLines(step, sides).slots();
  // Blocking divides the values by about block + 1. Each then takes as many bits, or else 32.
  const double levels = real(game->block + 1), bits = game->block > most_in_bits ? 32 : levels;
  words = game->remoteness_of ? 1 : (words / levels + (game->block > 0 ? 0.25 : 0)) * bits;
  const double rays = real(game->general->rays.size());
  const double cells = cell_count(corner) * game->tables();
  return {
      seconds_of_work(cells * rays * (work_per_ray + work_per_word * words * std::min(bits, 8.0))),
      sizeof(Value) * cells + sizeof(BitWord) * (words * slots + rays * real(sides.back()))};
}

}  // namespace grundy
