#include "engine/levels/level_sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <ranges>

#include "core/limits.hpp"
#include "engine/levels/bit_line.hpp"
#include "engine/levels/wythoff_levels.hpp"

namespace grundy {
namespace {

constexpr Pile steepest_slope = 1024;
constexpr Pile furthest_fixed_column = Pile{1} << 32;

// The work of reading a window of 64 lines of one direction, and how many windows it takes to place
// a value. The unit of work is a cell of Wythoff's sweep.
constexpr double work_per_window = 10;
constexpr double windows_per_value = 3;
constexpr double bytes_per_list = 700;

// Stops a run that was interrupted or has outgrown the memory budget.
class LimitCheck {
 public:
  LimitCheck(const Run& run, Value highest) : run_(run), highest_(highest) {}

  template <class Bytes>
  void look(Pile row, double work, const Bytes& bytes) {
    constexpr double work_between_looks = 1e7;
    if (work < next_look_) return;
    next_look_ = work + work_between_looks;
    run_.check_interrupt();
    require(row, bytes());
  }

  void require(Pile row, double bytes) const {
    if (bytes <= budget_) return;
    throw past_memory(
        fmt::format("finding the positions of the values 0..{} up to row {}", highest_, row),
        budget_);
  }

 private:
  const Run& run_;
  Value highest_;
  double budget_ = run_.memory_budget();
  double next_look_ = 0;
};

class WythoffLevelSets final : public LevelSets {
 public:
  WythoffLevelSets(Value highest, const Run& run)
      : levels_(0, std::vector<Pile>(highest + 1, 0)),
        work_per_row_((highest + 1) * WythoffLevels::work_per_value(highest)),
        limits_(run, highest) {}

  std::span<const Placed> next_row() override {
    const Pile x = rows_++;
    limits_.look(x, work(), [&] { return levels_.bytes(); });
    return levels_.fill_row([&](Value value) { return levels_.column_holds(value, x); });
  }

  double work() const override { return real(rows_) * work_per_row_; }

 private:
  WythoffLevels levels_;
  double work_per_row_;
  LimitCheck limits_;
  Pile rows_ = 0;
};

// The lines of one direction that hold a value. The value fills long stretches of them, which a
// search must cross in one step.
class TakenLines {
 public:
  BitWord window(Pile line) const { return lines_.any_window(line); }

  void take(Pile line) {
    lines_.cover({line, line});
    lines_.insert(line);
    const Pile word = word_of(line);
    if (lines_.word(word) != full_word || stretch_at(word) != full_words_.end()) return;
    Pile first = word;
    if (const auto before = stretch_at(word - 1); before != full_words_.end()) {
      first = before->second;
      full_words_.erase(before);
    }
    const auto after = stretch_at(word + 1);
    full_words_[after != full_words_.end() ? after->first : word] = first;
  }

  // No line from `line` up to the result is free.
  Pile past_stretch(Pile line) const {
    if (lines_.any_word(word_of(line)) != full_word) return line;
    return (stretch_at(word_of(line))->first + 1) * word_bits;
  }

  double bytes() const { return sizeof *this + lines_.bytes(); }

 private:
  using Stretches = std::map<Pile, Pile>;

  Stretches::const_iterator stretch_at(Pile word) const {
    const auto found = full_words_.lower_bound(word);
    return found != full_words_.end() && found->second <= word ? found : full_words_.end();
  }

  BitLine lines_;
  Stretches full_words_;  // the last word of each stretch, and its first
};

// The rays and offset rays that leave a row, one pattern for each step.
std::vector<Pattern> crossing_rays(const Game& game) {
  std::map<Step, std::vector<Step>> starts;
  for (const Step ray : plain_lines(game->structure)->rays) starts[ray].push_back(ray);
  if (const auto* const linear = game->structure_as<LinearStructure>()) {
    for (const SwitchedMoves& moves : linear->further)
      std::ranges::copy(moves.pattern.starts, std::back_inserter(starts[moves.pattern.step]));
  }
  std::vector<Pattern> all;
  for (auto& [step, of_step] : starts) {
    if (step.p > 0) all.push_back({step, {}, std::move(of_step)});
  }
  return all;
}

// The level sets of any game of leaps, rays and offset rays.
//
// The lines of a step (p,q) fall into p classes by x mod p. Within its class, the line through
// (x,y) has the number y − q⌊x/p⌋, so a row meets consecutive lines. When a position c gets a
// value, it bars that value from the line through c + start, from that cell's row on.
class LineLevelSets final : public LevelSets {
 public:
  LineLevelSets(const Game& game, Value highest, const Run& run)
      : game_(game),
        lines_(*plain_lines(game->structure)),
        rays_(crossing_rays(game)),
        limits_(run, highest) {
    limits_.require(0, (highest + 1.0) * bytes_per_list * real(waiting_lists()));
    levels_.resize(highest + 1, Level{std::vector<std::vector<TakenLines>>(rays_.size()),
                                      std::vector<std::deque<Cell>>(waiting_lists())});
  }

  std::span<const Placed> next_row() override {
    const Pile x = rows_++;
    limits_.look(x, work(), [&] { return bytes(); });
    const std::vector<FixedCell> fixed = fixed_cells(x);
    placed_.clear();
    filled_.clear();
    for (const FixedCell& cell : fixed) filled_.push_back(cell.cell.y);
    for (Value value = 0; value < levels_.size(); ++value) {
      enter_row(levels_[value], x);
      place(x, value, fixed);
    }
    if (game_.symmetric()) std::erase_if(placed_, [&](const Placed& p) { return p.y < x; });
    return placed_;
  }

  double work() const override { return work_per_window * real(windows_); }

 private:
  struct Level {
    std::vector<std::vector<TakenLines>> classes;  // for each step, those that a row has met
    // For each late start and each leap: the cells of later rows from which it leads to the value.
    std::vector<std::deque<Cell>> waiting;
  };

  // Cell y of the row lies on the line y − shift of this class.
  struct Crossing {
    TakenLines* lines = nullptr;
    Pile shift = 0;
  };

  // Whether the line through c + start must wait for its row before it is taken. It has cells in
  // the rows between, and those cannot move to c.
  static bool is_late(const Pattern& ray, Step start) { return start != ray.step && start.p > 0; }

  std::size_t waiting_lists() const {
    std::size_t count = lines_.leaps.size();
    for (const Pattern& ray : rays_)
      count += std::ranges::count_if(ray.starts, [&](Step start) { return is_late(ray, start); });
    return count;
  }

  template <class Take>
  static void take_row(std::deque<Cell>& waiting, Pile x, const Take& take) {
    for (; !waiting.empty() && waiting.front().x <= x; waiting.pop_front()) take(waiting.front().y);
  }

  void enter_row(Level& level, Pile x) {
    crossings_.clear();
    leapt_from_.clear();
    auto waiting = level.waiting.begin();
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      const auto [p, q] = rays_[i].step;
      if (x < p) level.classes[i].emplace_back();
      const Crossing crossing =
          crossings_.emplace_back(p == 1 ? Crossing{level.classes[i].data(), q * x}
                                         : Crossing{&level.classes[i][x % p], q * (x / p)});
      for (const Step start : rays_[i].starts) {
        if (is_late(rays_[i], start))
          take_row(*waiting++, x, [&](Pile y) { crossing.lines->take(y - crossing.shift); });
      }
    }
    while (waiting != level.waiting.end())
      take_row(*waiting++, x, [&](Pile y) { leapt_from_.push_back(y); });
  }

  std::vector<FixedCell> fixed_cells(Pile x) const {
    if (!lines_.fixed_cells || x >= lines_.fixed_extent->rows) return {};
    return lines_.fixed_cells({{x, x}, {0, lines_.fixed_extent->columns - 1}});
  }

  // A fixed cell keeps its value wherever it is, and bars that value from the rest of its row.
  void place(Pile x, Value value, const std::vector<FixedCell>& fixed) {
    const Pile y = first_free_cell();
    const auto first_fixed = std::ranges::find(fixed, value, &FixedCell::value);
    if (first_fixed == fixed.end() || y < first_fixed->cell.y) {
      record({x, y}, value);
      filled_.insert(std::ranges::upper_bound(filled_, y), y);
    }
    for (const FixedCell& cell : fixed) {
      if (cell.value == value) record(cell.cell, value);
    }
  }

  Pile first_free_cell() {
    for (Pile y = 0;; y += word_bits) {
      BitWord barred = 0;
      for (const auto [lines, shift] : crossings_) y = lines->past_stretch(y - shift) + shift;
      for (const auto [lines, shift] : crossings_) barred |= lines->window(y - shift);
      windows_ += std::ssize(rays_) + 1;
      if (barred == full_word) continue;

      const auto bar = [&](Pile cell) {
        if (y <= cell && cell < y + word_bits) barred |= BitWord{1} << (cell - y);
      };
      std::for_each(std::ranges::lower_bound(filled_, y),
                    std::ranges::lower_bound(filled_, y + word_bits), bar);
      std::ranges::for_each(leapt_from_, bar);
      windows_ += std::ssize(lines_.leaps);
      if (barred != full_word) return y + std::countr_one(barred);
    }
  }

  void record(Cell cell, Value value) {
    auto waiting = levels_[value].waiting.begin();
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      for (const Step start : rays_[i].starts) {
        if (is_late(rays_[i], start)) {
          waiting++->push_back({cell.x + start.p, cell.y + start.q});
        } else {
          crossings_[i].lines->take(cell.y + (start.p == 0 ? start.q : 0) - crossings_[i].shift);
        }
      }
    }
    for (const auto [p, q] : lines_.leaps) waiting++->push_back({cell.x + p, cell.y + q});
    placed_.push_back({cell.y, value});
  }

  double bytes() const {
    double total = 0;
    for (const Level& level : levels_) {
      for (const TakenLines& lines : std::views::join(level.classes)) total += lines.bytes();
      for (const std::deque<Cell>& cells : level.waiting)
        total += bytes_per_list + real(sizeof(Cell) * cells.size());
    }
    return total;
  }

  Game game_;
  const LineStructure& lines_;
  std::vector<Pattern> rays_;
  LimitCheck limits_;
  std::vector<Level> levels_;
  Pile rows_ = 0;
  Pile windows_ = 0;
  std::vector<Crossing> crossings_;  // of the present row and value
  std::vector<Pile> leapt_from_;     // its cells that are a leap from the value
  std::vector<Pile> filled_;  // the row's cells that are fixed or have a smaller value, in order
  std::vector<Placed> placed_;
};

// The values 0..h spread over h columns, so each has h lines of each direction to keep.
double first_row_bytes(double highest) {
  constexpr double least_bytes_per_value = 200;
  return highest * (least_bytes_per_value + highest / 2);
}

double ray_count(const Game& game) { return real(crossing_rays(game).size() + 1); }

}  // namespace

bool is_plain_wythoff(const Game& game) {
  const auto* lines = game->structure_as<LineStructure>();
  return lines != nullptr && lines->has_wythoff_moves() && !lines->fixed_cells;
}

bool has_level_sets(const Game& game) {
  const LineStructure* const lines = plain_lines(game->structure);
  if (lines == nullptr || game->least_pile > 0) return false;
  const auto leaves_the_row = [](const SwitchedMoves& moves) {
    return !moves.is_switched() && !moves.pattern.is_cone() && moves.pattern.step.p > 0;
  };
  const auto* const linear = game->structure_as<LinearStructure>();
  if (linear != nullptr && !std::ranges::all_of(linear->further, leaves_the_row)) return false;
  const auto is_gentle = [](const Pattern& ray) {
    return ray.step.q / ray.step.p <= steepest_slope;
  };
  return lines->has_ray({0, 1}) && std::ranges::all_of(crossing_rays(game), is_gentle) &&
         lines->fixed_extent && lines->fixed_extent->columns <= furthest_fixed_column;
}

std::unique_ptr<LevelSets> level_sets(const Game& game, Value highest, double rows,
                                      const Run& run) {
  const double bits_per_row = is_plain_wythoff(game) ? 1 : 2 * ray_count(game);
  const double bytes_per_row = (highest + 1.0) * bits_per_row / 8;
  const double bytes = first_row_bytes(highest) + rows * bytes_per_row;
  if (const double budget = run.memory_budget(); bytes > budget) {
    throw past_limits(
        fmt::format("finding the positions of the values 0..{} in {:.3g} rows of {}", highest, rows,
                    game.name()),
        {.bytes = bytes}, budget,
        fmt::format("about {:.3g} rows would fit",
                    std::floor(std::max(0.0, budget - first_row_bytes(highest)) / bytes_per_row)));
  }
  if (is_plain_wythoff(game)) return std::make_unique<WythoffLevelSets>(highest, run);
  return std::make_unique<LineLevelSets>(game, highest, run);
}

double level_set_work(const Game& game, double highest, double rows) {
  const double work_per_value =
      is_plain_wythoff(game)
          ? WythoffLevels::work_per_value(highest)
          : work_per_window * ray_count(game) * (windows_per_value + highest / word_bits);
  return highest * highest + rows * (highest + 1) * work_per_value;
}

}  // namespace grundy
