// The part of GraphSearch that solves many cells of a line at once.
//
// Where each cell has only a few options, or scattered ones, it is dear to list them cell by cell.
// But one move leads from the cells of a line to a series of options. So the lister goes through
// the moves once, and their options are dealt out to the cells.
#include <numeric>

#include "engine/graph/search.hpp"

namespace grundy {

// It goes as far as the cells are unsorted, and their sorted ones solved. Between two of the other
// piles, those lie at equal steps.
void GraphSearch::copy_unsorted(Piles& piles, Range& line, PositionTable& table) {
  while (!line.empty()) {
    piles.back() = line.first;
    if (!reorders(piles)) return;
    const auto above = std::ranges::upper_bound(scratch_, line.first);
    const Pile step = table.strides()[above - 1 - scratch_.begin()];
    const Pile last = above == scratch_.end() ? line.last : std::min(line.last, *above - 1);
    const Value* const from = table.array_place(scratch_);
    Value* const to = table.array_place(piles);
    above[-1] = last;
    if (table.array_place(scratch_) == nullptr) return;
    series_.spend(work_per_dealt_option * real(last - line.first + 1));
    for (Pile i = 0; line.first <= last; ++i, ++line.first) {
      const Value value = PositionTable::load(from + i * step);
      if (value >= unsolved) return;
      PositionTable::store(to + i, value);
    }
  }
}

// A counting sort by cells. False if it would take too much work, or an option is not in the array.
bool GraphSearch::deal_options(PileSpan piles, Range line, const PositionTable& table,
                               double work) {
  constexpr double most_options = 1 << 22;
  const double most_work = series_.work() + work;
  frames_.clear(), series_.cut_at(0);
  scratch_.assign(piles.begin(), piles.end());  // A refusal names them.
  if (!lister_->list_along(piles, line, series_, most_work)) return false;
  const auto for_each_series = [&](const auto& visit) {
    for (SeriesList::Place place = 0; place != series_.end(); place = series_.after(place)) {
      const OptionSeries series = series_[place];
      const Progression cells = series.piles[2 * piles_ - 1];
      visit(series, Progression{cells.first - line.first, cells.step});
    }
  };
  double options = 0;
  for_each_series([&](const OptionSeries& series, Progression /*cells*/) {
    options += stride_of(table, series.piles, series.count - 1).first != nullptr
                   ? real(series.count)
                   : INFINITY;
  });
  if (options > most_options || series_.work() + work_per_dealt_option * options > most_work)
    return false;
  series_.spend(work_per_dealt_option * options);

  dealt_ends_.assign(line.size(), 0);
  for_each_series([&](const OptionSeries& series, Progression cells) {
    for (Pile i = 0; i < series.count; ++i) ++dealt_ends_[cells[i]];
  });
  std::exclusive_scan(dealt_ends_.begin(), dealt_ends_.end(), dealt_ends_.begin(), 0U);
  if (real(std::ssize(dealt_)) < options) dealt_.resize(static_cast<std::size_t>(options));
  for_each_series([&](const OptionSeries& series, Progression cells) {
    const auto [first, step] = stride_of(table, series.piles, series.count - 1);
    for (Pile i = 0; i < series.count; ++i) dealt_[dealt_ends_[cells[i]]++] = first + i * step;
  });
  return true;
}

// It leaves the line at the first cell that needs a search, if that makes the table move.
bool GraphSearch::solve_dealt(Piles& piles, Range& line, bool passed) {
  PositionTable& table = findings_.table(passed);
  const std::size_t size = table.array_size();
  piles.back() = line.first;
  Value* place = table.array_place(piles);
  std::uint32_t first = 0;
  for (const std::uint32_t end : dealt_ends_) {
    const Places options(dealt_.data() + std::exchange(first, end), dealt_.data() + end);
    const auto fold_all = [&](auto fold) {
      const auto take = [&](const Value* const& option) {
        return fold.take(PositionTable::load(option), {&option, 1});
      };
      return !options.empty() && std::ranges::all_of(options, take) ? fold.result() : unsolved;
    };
    const Value value = with_fold(real(std::ssize(options)), fold_all);
    piles.back() = line.first++;
    if (value != unsolved) PositionTable::store(place, value);
    if (PositionTable::load(place++) >= unsolved && !solve(piles, passed)) return false;
    if (table.array_size() != size) break;
  }
  return true;
}

// Dealing gets somewhat less work than the last cells took that were listed singly, their followers
// aside. Each time that it does not pay, twice as many lines go the other way.
bool GraphSearch::solve_line(Piles& piles, Range line, bool passed) {
  constexpr Pile shortest_dealt = 16, longest_pause = 64;
  constexpr double share_for_dealing = 0.9;
  const auto own_work = [&] { return series_.work() - follower_work_; };
  PositionTable& table = findings_.table(passed);
  piles.back() = line.last;
  const bool is_plain = !findings_.guest_values && table.array_place(piles) != nullptr;
  if (is_plain) copy_unsorted(piles, line, table);
  if (is_plain && (passed || !rules_.after_pass) && line.size() >= shortest_dealt && --pause_ < 0) {
    const double allowed = work_per_single_cell_ * real(line.size()), start = own_work();
    const bool is_dealt = deal_options(piles, line, table, share_for_dealing * allowed);
    if (is_dealt && !solve_dealt(piles, line, passed)) return false;
    const bool has_paid = is_dealt && own_work() - start <= allowed;
    pause_ = has_paid ? 0 : next_pause_;
    next_pause_ = has_paid ? next_pause_ / 2 : std::min(2 * next_pause_ + 1, longest_pause);
  }
  const double before = own_work();
  for (Pile& last = piles.back() = line.first; last <= line.last; ++last) {
    if (table.at(piles) >= unsolved && !solve(piles, passed)) return false;
  }
  if (!line.empty()) work_per_single_cell_ = (own_work() - before) / real(line.size());
  return true;
}

}  // namespace grundy
