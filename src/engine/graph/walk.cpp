// A corner is solved in the order of its piles. If the moves only take, or lower the first pile
// that they change, every option is then solved before it is needed, and no search goes deep.
// Threads take one value of the first pile each, and one that catches up with the thread before it
// solves what it lacks itself.
#include "engine/graph/walk.hpp"

#include <mutex>
#include <numeric>

#include "core/wide.hpp"

namespace grundy {
namespace {

// One thread's walk through boxes.
class Walk {
 public:
  Walk(Findings& findings, Allowance allowance, bool is_shared, bool passed, int worker = 0)
      : search_(findings, allowance, is_shared, worker), passed_(passed) {}

  // Solves the cells of the box that lie in none of the corners that are done. Returns false as
  // soon as GraphSearch::solve does.
  bool solve(const Box& box, std::span<const Box> done = {}) {
    Box lines = box;
    const Range line = std::exchange(lines.sides.back(), {0, 0});
    Piles piles = first_piles(lines);
    do {
      piles.back() = 0;
      Pile first = line.first;
      for (const Box& corner : done) {
        if (contains(corner, piles)) first = std::max(first, corner.sides.back().last + 1);
      }
      if (!solve_line(piles, {first, line.last})) return false;
    } while (next_cell(piles, lines));
    return true;
  }

  GraphSearch& search() { return search_; }
  double take_weight() { return std::exchange(weight_, 0); }

 private:
  bool solve_line(Piles& piles, Range line) {
    const auto others =
        static_cast<double>(std::accumulate(piles.begin(), piles.end() - 1, Wide{1}));
    for (Pile first = line.first, length = 0; first <= line.last; first += length) {
      piles.back() = first, length = std::min(line.last - first + 1, longest_stretch);
      const bool are_positions = search_.lister().contains(piles, length);
      const Range cells{first, first + length - 1};
      search_.spend(real(length));
      if (are_positions && !search_.solve_line(piles, cells, passed_)) return false;
      weight_ += real(length) * (others + real(cells.first + cells.last) / 2);
    }
    return true;
  }

  GraphSearch search_;
  bool passed_;
  double weight_ = 0;
};

// A corner, cut into layers along its first side that has several.
class Layers {
 public:
  Layers(Findings& findings, const Box& corner, std::span<const Box> done, bool passed,
         Progress& progress)
      : findings_(findings), corner_(corner), done_(done), passed_(passed), progress_(progress) {
    while (side_ + 1 < corner.sides.size() && corner.sides[side_].size() == 1) ++side_;
  }

  // A layer that needs a larger table, or that fails, is done again by one thread. So an error is
  // that of the first cell that has one.
  void solve() {
    constexpr int most_restarts = 64;
    constexpr double fewest_cells_shared = 1 << 12;
    const bool is_one_line = side_ + 1 == corner_.sides.size();
    const Pile last = corner_.sides[side_].last;
    Pile next = 0;
    for (int restarts = 0; !is_one_line && findings_.run.threads > 1 && !findings_.guest_values &&
                           cell_count(corner_) > fewest_cells_shared && restarts < most_restarts;
         ++restarts) {
      next = solve_together({next, last});
      if (next > last) return;
      solve_alone({next, next});
      ++next;
    }
    if (next <= last) solve_alone({next, last});
  }

 private:
  Box part(Range layers) const {
    Box box = corner_;
    box.sides[side_] = layers;
    return box;
  }

  template <class Job>
  void walk(bool is_shared, const Job& job, int worker = 0) {
    constexpr double follower_leeway = 16;
    const double reach = findings_.run.work_budget();
    Walk walk(findings_, {.waiting_work = reach, .follower_work = follower_leeway * reach},
              is_shared, passed_, worker);
    const auto report = [&] { progress_.advance(walk.take_weight() / findings_.game->tables()); };
    walk.search().on_work = report;
    job(walk);
    report();
  }

  void solve_alone(Range layers) {
    walk(false, [&](Walk& walk) { walk.solve(part(layers), done_); });
  }

  // Gives the first layer that is not finished.
  Pile solve_together(Range layers) {
    std::atomic<Pile> next = layers.first;
    std::mutex stopping;
    Pile unfinished = layers.last + 1;
    const auto is_finished = [&](Walk& walk, Pile layer) {
      try {
        return walk.solve(part({layer, layer}), done_);
      } catch (const InputError&) {
        return false;
      } catch (const LimitError&) {
        return false;
      }
    };
    const auto take_layers = [&](Walk& walk) {
      for (Pile layer = next++; layer <= layers.last; layer = next++) {
        if (is_finished(walk, layer)) continue;
        const std::lock_guard lock(stopping);
        next = layers.last + 1;
        unfinished = std::min(unfinished, layer);
      }
    };
    in_parallel(
        findings_.run, findings_.run.threads, [&](int worker) { walk(true, take_layers, worker); },
        [&] { next = layers.last + 1; });
    return unfinished;
  }

  Findings& findings_;
  const Box& corner_;
  std::span<const Box> done_;
  bool passed_;
  Progress& progress_;
  std::size_t side_ = 0;
};

}  // namespace

double corner_weight(const Box& corner) {
  double mean = 1;
  for (const Range side : corner.sides) mean += real(side.last) / 2;
  return mean * cell_count(corner);
}

void walk_box(Findings& findings, const Box& box, double work) {
  Walk(findings, {.work = work}, false, false).solve(box);
}

void walk_corner(Findings& findings, const Box& corner, std::span<const Box> done,
                 Progress& progress) {
  if (findings.game->after_pass) Layers(findings, corner, done, true, progress).solve();
  Layers(findings, corner, done, false, progress).solve();
}

}  // namespace grundy
