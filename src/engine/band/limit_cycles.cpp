// The proof by limit cycles. It continues docs/period-method.md, which has Lemmas 1 and 2 and
// defines A and f.
//
// Suppose that the rows before x are periodic from time t on. Then the cells of row x that they
// *block* for a value, by being an option with that value, repeat too. Call one period of these a
// *lap*. The state of row x is its set of open cells, and a *step* closes the first open cell that
// is not blocked.
//
// Let c + 2 be the number of cells of row x that are fixed or have a value below 2. Call a state at
// time g *admissible* if it has g + c closed cells, which include all before column g − x − 1 and
// none from column g + A + f on. Once Lemma 2 applies, the true state is admissible. A step keeps a
// state so, because cell g − x − 1 is never blocked, and at most A cells are. So every admissible
// state runs into a cycle. A *swap* closes one open cell and opens a closed one.
//
// Lemma 3. If two states differ by at most one swap, they do so for ever.
//
// Proof. Let U be the state S with one *extra* open cell. If that cell is not blocked and lies
// before the cell e that S takes, then U takes it, and e is now the extra cell. Otherwise both take
// e. So U is always S with one more open cell. Two states that differ by a swap are both such an S
// for one U. ∎
//
// Theorem. Let some cycles be known, each with one chosen state. Suppose that every admissible
// state that is one swap from a chosen state joins a known cycle within L steps, and let K be the
// length of the longest. Then the true state joins a known cycle within (x + 1 + c)(K + L) steps.
//
// Proof. An admissible state has x + 1 + c closed cells from column g − x − 1 on. So a path of at
// most that many swaps leads from a state of a known cycle to the true one, through admissible
// states. Once one state of the path is on a known cycle, it is at the chosen state within K steps.
// The next is then at most one swap away, by Lemma 3, and so joins a known cycle within L more. ∎
//
// The program finds one cycle from any admissible state. It then follows all extra cells at once,
// as a set of bits; two that move at the same step merge. For each that is left, it follows all the
// *holes* of U, which are the cells by which an S may differ from it. When U takes a hole, the hole
// moves to U's next open cell that is not blocked. The few states that are left are run into their
// cycles, and any new cycle is treated in the same way. The theorem's bounds, added up over the
// rows and turned into a column by Lemma 1, are `periodic_from`.
//
// If there is one cycle, of one lap, it gives the period and the block. One cycle of several laps
// gives the period, but the history decides at which lap the row enters. The earlier rows look the
// same a lap later, so that only shifts this row and all later ones, and changes no period. Between
// several cycles, only the history decides.
//
// Where the history matters to the answer, the row takes the only cycle and lap that agree with a
// cell that a run from the origin has found. If no such cell is known, the program makes that run.
#include "engine/band/limit_cycles.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>

#include "core/tile.hpp"

namespace grundy {
namespace {

// Some cells of a row, counted as BlockedCells counts those of the present page.
class CellSet {
 public:
  CellSet(Pile words, Range members) : words_(words) {
    for (Pile cell = members.first; cell <= members.last; ++cell) flip(cell);
  }

  BitWord& operator[](Pile word) { return words_[word]; }
  bool has(Pile cell) const { return (words_[word_of(cell)] & mask_of(cell)) != 0; }
  void add(Pile cell) { words_[word_of(cell)] |= mask_of(cell); }
  void flip(Pile cell) { words_[word_of(cell)] ^= mask_of(cell); }

  std::vector<Pile> members() const {
    std::vector<Pile> cells;
    for (Pile word = 0; word < std::ssize(words_); ++word)
      for_each_bit(words_[word], [&](int i) { cells.push_back(word * word_bits + i); });
    return cells;
  }

  // Goes on to the next page. The cells that enter on the right are members if `fresh` says so.
  void turn_page(BitWord fresh) {
    if (words_.front() != 0) throw std::logic_error("a cell has left the window of its row");
    std::shift_left(words_.begin(), words_.end(), 1);
    words_.back() = fresh;
  }

  auto operator<=>(const CellSet&) const = default;

 private:
  std::vector<BitWord> words_;
};

// States are compared only this often.
constexpr Pile pages_per_leg = 32;

// A few pages of a row's course, from one state on.
struct Leg {
  Pile first_page = 0;
  const CellSet* open = nullptr;  // at its start
  std::vector<Offset> offsets{};
  Leg* next = nullptr;
  bool is_walked = false;  // It is known to which cycle it leads,
  Pile distance = 0;       // and after how many values.

  Pile pages() const { return std::ssize(offsets) / word_bits; }
};

class CycleSearch {
 public:
  CycleSearch(const BandRules& rules, BlockedCells& blocked, Pile most_values, const Run& run)
      : blocked_(blocked),
        run_(run),
        pages_(blocked.lap() / word_bits),
        margin_(blocked.margin()),
        window_{margin_ - BandRules::behind(blocked.row()),
                margin_ + rules.ahead(blocked.row()) - 1},
        surplus_(std::ssize(rules.given(blocked.row())) - rules.first_value()),
        most_values_(most_values) {}

  LimitCycles all(Pile most_cycles) {
    // Each thread starts at its own place in the lap, and goes on until it meets another's course.
    const CellSet start(blocked_.words(), {margin_ + surplus_, blocked_.words() * word_bits - 1});
    constexpr Pile legs_per_worker = 8;
    const Pile legs = divide_up(pages_, pages_per_leg);
    const Pile workers = std::min<Pile>(run_.threads, divide_up(legs, legs_per_worker));
    in_parallel(run_, static_cast<int>(workers),
                [&](int worker) { follow(legs * worker / workers * pages_per_leg, start); });
    distance_to_a_cycle(follow(0, start));

    Pile slowest = 0, longest = 0;
    for (std::size_t i = 0; i < cycles_.size() && std::ssize(cycles_) <= most_cycles; ++i)
      slowest = std::max(slowest, follow_swaps(cycles_[i], most_cycles));

    LimitCycles found;
    for (const Leg* const first : cycles_) {
      std::vector<Offset>& offsets = found.cycles.emplace_back();
      offsets.reserve(blocked_.lap());
      for (const Leg* leg = first; leg != first || offsets.empty(); leg = leg->next)
        offsets.insert(offsets.end(), leg->offsets.begin(), leg->offsets.end());
      longest = std::max<Pile>(longest, std::ssize(offsets));
    }
    // A state is as many swaps from a cycle as it has closed cells in the window. Each swap may
    // first have to wait for the place in its cycle from which swaps were followed.
    found.settling = (margin_ - window_.first + surplus_) * (longest + slowest);
    return found;
  }

 private:
  // Gives each value of a page the first open cell that is not blocked. A word's cells depend only
  // on the values that no earlier word has served, so it takes one word after another.
  void place_page(Pile page, CellSet& open, Offset* offsets) const {
    blocked_.make_ready(page);
    BitWord waiting = full_word;
    for (const Pile word : blocked_.live_words()) {
      BitWord cells = open[word];
      if (cells == 0) continue;
      const Pile origin = word * word_bits - margin_;
      blocked_.read(page, word, [&](const auto& blocked) {
        for_each_bit(waiting, [&](int value) {
          const BitWord free = cells & ~blocked(value);
          cells ^= free & -free;
          // This is overwritten if no cell was free. A branch would be slower.
          offsets[value] =
              static_cast<Offset>(origin + std::countr_zero(free | BitWord{1} << 63) - value);
          waiting ^= BitWord{free != 0} << value;
        });
      });
      open[word] = cells;
      if (waiting == 0) return open.turn_page(full_word);
    }
    throw std::logic_error("a row found no cell for a value within its window");
  }

  // Computes the course of a state until it meets one that is known. Returns its first leg.
  Leg* follow(Pile page, CellSet open) {
    Leg* first = nullptr;
    for (Leg** link = &first;; link = &(*link)->next) {
      run_.check_interrupt();
      const Pile pages = std::min(pages_per_leg, pages_ - page);
      {
        const std::lock_guard lock(mutex_);
        const auto [entry, is_new] = legs_.try_emplace({page, open});
        *link = &entry->second;
        if (!is_new) return first;
        entry->second = {page, &entry->first.second};
        most_values_ -= pages * word_bits + blocked_.words() * 4;
        if (most_values_ < 0) throw LimitError("the cycles of a row are too long to follow");
      }
      std::vector<Offset>& offsets = (*link)->offsets;
      offsets.resize(pages * word_bits);
      for (Pile i = 0; i < pages; ++i) place_page(page + i, open, &offsets[i * word_bits]);
      page = (page + pages) % pages_;
    }
  }

  // In values. If the leg leads to a new cycle, that is noted.
  Pile distance_to_a_cycle(Leg* const first) {
    std::vector<Leg*> path;
    Leg* end = first;
    for (; !std::exchange(end->is_walked, true); end = end->next) path.push_back(end);
    if (const auto cycle = std::ranges::find(path, end); cycle != path.end()) {
      cycles_.push_back(*std::ranges::find(cycle, path.end(), 0, &Leg::first_page));
      path.erase(cycle, path.end());
    }
    for (; !path.empty(); path.pop_back())
      path.back()->distance = path.back()->next->distance + std::ssize(path.back()->offsets);
    return first->distance;
  }

  // A place on a cycle, and the values that it took to get there.
  struct Place {
    const Leg* leg;
    Pile time = 0;
  };

  // Moves the walkers along the cycle with `turn`, which takes a page, until they have merged into
  // one or have had ample time to.
  std::vector<Pile> walk(CellSet& walkers, Place& place, const auto& turn) const {
    const Pile end = place.time + 3 * blocked_.lap() + 256 * window_.size();
    for (;; place.leg = place.leg->next) {
      std::vector<Pile> left = walkers.members();
      if (left.size() <= 1 || place.time >= end) return left;
      run_.check_interrupt();
      for (Pile i = 0; i < place.leg->pages(); ++i, place.time += word_bits) {
        turn(place.leg->first_page + i, &place.leg->offsets[i * word_bits]);
        walkers.turn_page(0);
      }
    }
  }

  // Follows all the states that have one open cell more than the cycle's. If that extra cell is not
  // blocked and lies before the cell that the cycle takes, it is taken, and the other is now extra.
  std::vector<Pile> follow_extras(Place& place) const {
    CellSet extras(blocked_.words(), window_);
    for (Pile cell = window_.first; cell <= window_.last; ++cell) {
      if (place.leg->open->has(cell)) extras.flip(cell);
    }
    return walk(extras, place, [&](Pile page, const Offset* offsets) {
      BitWord jumps = 0;  // the values at which an extra cell has been taken
      for (const Pile word : blocked_.live_words()) {
        const auto taken = [&](int value) { return margin_ + value + offsets[value]; };
        BitWord arrivals = 0;
        for_each_bit(
            jumps, [&](int value) { arrivals |= BitWord{word_of(taken(value)) == word} << value; });
        if (extras[word] == 0 && arrivals == 0) continue;
        blocked_.read(page, word, [&](const auto& blocked) {
          for (int value = 0; value < word_bits; ++value) {
            const BitWord free = extras[word] & ~blocked(value), now = BitWord{1} << value;
            if ((free | (arrivals & now)) == 0) continue;
            const Pile cell = taken(value);
            if (word_of(cell) < word) continue;
            const bool is_here = word_of(cell) == word;
            const BitWord gone = is_here ? free & (mask_of(cell) - 1) : free;
            extras[word] ^= gone;
            if (gone != 0) jumps |= now;
            if (is_here && (jumps & now) != 0) extras.add(cell);
          }
        });
      }
    });
  }

  // Follows all the states that have one open cell less than `open`, which is the cycle's state
  // with an extra cell. When it takes such a hole, the hole moves on to its next cell that is not
  // blocked.
  std::vector<Pile> follow_holes(Place& place, CellSet& open, Pile extra) const {
    CellSet holes(blocked_.words(), {0, -1});
    for (Pile cell = window_.first; cell <= window_.last; ++cell) {
      if (open.has(cell)) holes.flip(cell);
    }
    return walk(holes, place, [&](Pile page, const Offset* offsets) {
      for (Pile value = 0; value < word_bits;) {
        const Pile word = word_of(extra);
        blocked_.read(page, word, [&](const auto& blocked) {
          for (; value < word_bits && word_of(extra) == word; ++value) {
            Pile cell = margin_ + value + offsets[value];
            if ((blocked(value) & mask_of(extra)) == 0 && extra < cell) std::swap(extra, cell);
            open.flip(cell);
            if (!holes.has(cell)) continue;
            holes.flip(cell);
            holes.add(first_free(open, page, value));
          }
        });
      }
      open.turn_page(full_word);
      extra -= word_bits;
    });
  }

  Pile first_free(CellSet& open, Pile page, Pile value) const {
    for (const Pile word : blocked_.live_words()) {
      const BitWord free = open[word] == 0 ? 0 : open[word] & ~blocked_.at(page, word, value);
      if (free != 0) return word * word_bits + std::countr_zero(free);
    }
    throw std::logic_error("a hole has left the window of its row");
  }

  // Returns the values after which every state one swap from the start of the cycle is on a cycle.
  Pile follow_swaps(const Leg* const cycle, Pile most_cycles) {
    Pile slowest = 0;
    Place after_extras{cycle};
    for (const Pile extra : follow_extras(after_extras)) {
      Place place = after_extras;
      CellSet open = *place.leg->open;
      open.flip(extra);
      // One of the holes undoes the extra cell, and so leads to the cycle itself.
      for (const Pile hole : follow_holes(place, open, extra)) {
        CellSet swapped = open;
        swapped.flip(hole);
        const Pile distance = distance_to_a_cycle(follow(place.leg->first_page, swapped));
        slowest = std::max(slowest, place.time + distance);
        if (std::ssize(cycles_) > most_cycles) return slowest;
      }
    }
    return slowest;
  }

  BlockedCells& blocked_;
  const Run& run_;
  Pile pages_;
  Pile margin_;
  Range window_;  // of the first value of a page
  Pile surplus_;  // When the value g is next, g + surplus_ cells are closed.
  Pile most_values_;
  std::mutex mutex_;
  std::map<std::pair<Pile, CellSet>, Leg> legs_;  // by their first page and their state
  std::vector<const Leg*> cycles_;                // a leg of each, at which a lap starts
};

}  // namespace

LimitCycles limit_cycles(const BandRules& rules, BlockedCells& blocked, Pile most_cycles,
                         Pile most_values, const Run& run) {
  return CycleSearch(rules, blocked, most_values, run).all(most_cycles);
}

}  // namespace grundy
