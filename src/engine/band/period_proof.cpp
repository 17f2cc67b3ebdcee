// The rows are cut into segments. Threads follow one another down them, each with its own batch of
// values. Once a segment is proved, one period of its output is taped, and it is not computed
// again. The next 64 unproved rows keep their last 2.5 periods of offsets. That shows both the
// recurrence and the last exception; if the exception is older, the band is run again to find it.
// So memory grows with the period and the number of rows, and not with the columns swept.
#include "engine/band/period_proof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/integer.hpp"
#include "core/limits.hpp"
#include "engine/band/bounded_rows.hpp"
#include "engine/band/recurrence.hpp"

namespace grundy {
namespace {

// The band runs this many values between two looks at the rows.
Pile stretch_at(Pile value) {
  constexpr Pile shortest = 1 << 11;
  constexpr Pile longest = 1 << 17;
  constexpr Pile overshoot = 32;  // at most one part in this many is run in vain
  return std::clamp<Pile>(std::bit_floor<std::uint64_t>(value / overshoot), shortest, longest);
}

// A history holds this many periods: enough to see the next row double the period, and the last
// exceptions of the rows after it.
constexpr double periods_of_history = 2.5;

// The shares of the memory budget for the histories and for the tape. The tape only saves time, so
// it has a ceiling too.
constexpr double history_share = 0.5;
constexpr double tape_share = 0.4;
constexpr double most_tape_bytes = 4e9;

// Where memory is short it watches fewer rows, which only costs time. A period may well be a few
// times the likely one, and the next row may double it.
Pile rows_to_watch(const ProofRequest& request, double budget) {
  const double longest =
      std::min(8 * likely_period(request), real(request.patience.value_or(max_pile)));
  const double depth =
      periods_of_history * longest + 4 * real(stretch_at(request.rows * request.rows * 64));
  const double fitting = history_share * budget / (depth * sizeof(Offset));
  return static_cast<Pile>(
      std::clamp<double>(fitting, 1, std::min(request.rows, request.watched_rows)));
}

// A row that is proved to follow a pattern in the end.
struct SettledRow {
  Pile row;
  RowPattern pattern;
  Pile from_value;                       // it follows the pattern from here on
  RowCell last_exception{.column = -1};  // the last cell known not to
  bool exact = false;                    // whether no later one exists
};

class Prover {
 public:
  Prover(const LineStructure& structure, const ProofRequest& request, const Run& run,
         const std::function<void(RowProof)>& take)
      : request_(request),
        run_(run),
        take_(take),
        budget_(run.memory_budget()),
        rules_(structure, request.rows, run),
        band_(rules_, request.layout, run),
        histories_(rows_to_watch(request, budget_)),
        proved_(request.checkpoints.start ? request.checkpoints.start->proved : ProvedSoFar{}),
        watch_(watch_for(proved_.rows)),
        handed_period_(proved_.joint_period),
        progress_(run, "proving periods",
                  estimate_proof(structure, request, run).cells * share_left()) {
    if (request.checkpoints.start) band_.jump_to(request.checkpoints.start->band);
    for (RowHistory& history : histories_) history.restart(band_.next_value());
    if (std::ssize(histories_) < std::min(request.rows, request.watched_rows) / 2) {
      run.note(Error("the memory budget makes this proof slower", raising("max_memory")));
    }
  }

  ProvedPart run() {
    const OffsetSink record = [&](Pile x, auto offsets) { history_of(x).append(offsets); };
    const Pile resumed_at = request_.checkpoints.start ? request_.checkpoints.start->proved_at : 0;
    while (proved_.rows < request_.rows && !out_of_patience()) {
      Pile stretch = stretch_at(band_.next_value());
      if (!deepen_histories(stretch)) break;
      if (band_.next_value() < resumed_at)
        stretch = std::min(stretch, resumed_at - band_.next_value());
      band_.advance(stretch, watched(), record, progress_);
      if (band_.next_value() < resumed_at) continue;
      take_settled_rows();
      band_.settle(proved_.rows, proved_.joint_period,
                   std::min(most_tape_bytes, tape_share * budget_));
      if (request_.checkpoints.keep && proved_.rows < request_.rows) keep_checkpoints(stretch);
    }
    return {proved_.rows,
            std::max<Pile>(0, band_.next_value() - BandRules::behind(request_.rows - 1))};
  }

 private:
  Range watched() const {
    return {proved_.rows, std::min(proved_.rows + std::ssize(histories_), request_.rows) - 1};
  }
  RowHistory& history_of(Pile x) { return histories_[x % histories_.size()]; }

  RecurrenceWatch watch_for(Pile x) const {
    const Pile past_given = rules_.last_given_column(x) + BandRules::behind(x) + 1;
    return {rules_.window(x), proved_.joint_period, std::max(proved_.joint_from, past_given)};
  }

  bool out_of_patience() const {
    const Pile columns = band_.next_value() - rules_.last_given_column(request_.rows - 1);
    return request_.patience && columns > *request_.patience;
  }

  // The share of the whole proof's work that is left, if the preperiods grow like the square of the
  // row.
  double share_left() const {
    const double done = real(proved_.rows) / real(request_.rows);
    return 1 - done * done * (3 - 2 * done);
  }

  void keep_checkpoints(Pile stretch) {
    unsaved_cells_ += real(stretch * (request_.rows - proved_.rows));
    if (!state_to_save_) state_to_save_ = band_.take_state();
    if (!state_to_save_) {
      if (unsaved_cells_ >= request_.checkpoints.cells_between) band_.ask_for_state();
    } else if (band_.next_value() >= state_to_save_->value + history_depth(stretch)) {
      request_.checkpoints.keep({proved_, band_.next_value(), std::move(*state_to_save_)});
      state_to_save_.reset();
      unsaved_cells_ = 0;
    }
  }

  Pile history_depth(Pile stretch) const {
    return std::llround(periods_of_history * watch_.expected_distance()) +
           2 * (stretch + rules_.window(request_.rows - 1));
  }

  bool deepen_histories(Pile stretch) {
    const Range rows = watched();
    const Pile depth = history_depth(stretch);
    const double bytes = real(depth) * sizeof(Offset) * rows.size();
    if (bytes > history_share * budget_) {
      if (request_.patience) return false;
      throw past_limits(fmt::format("going on from row {}", proved_.rows),
                        {.bytes = bytes / history_share}, budget_, "the rows before it fit");
    }
    for (Pile x = rows.first; x <= rows.last; ++x) history_of(x).deepen(depth);
    return true;
  }

  void take_settled_rows() {
    std::vector<SettledRow> waiting;  // for a replay
    while (proved_.rows < request_.rows) {
      run_.check_interrupt();
      RowHistory& history = history_of(proved_.rows);
      const std::optional<Pile> distance = watch_.distance(history);
      if (!distance) break;
      SettledRow row = settled_row(history, *distance);
      proved_.joint_period = std::lcm(proved_.joint_period, row.pattern.period());
      proved_.joint_from = std::max(proved_.joint_from, row.from_value);
      history.restart(band_.next_value());
      if (++proved_.rows < request_.rows) watch_ = watch_for(proved_.rows);
      if (row.exact && waiting.empty()) {
        hand_over(row);
      } else {
        waiting.push_back(std::move(row));
      }
    }
    if (!waiting.empty()) replay(waiting);
    for (const SettledRow& row : waiting) hand_over(row);
  }

  // Looks back through the history until no older value can lie past the last exception.
  SettledRow settled_row(const RowHistory& history, Pile distance) const {
    const Pile from = history.end() - distance;
    SettledRow row{proved_.rows, RowPattern(history.before(history.end(), distance), from), from};
    for (const auto& [column, value] : rules_.given(row.row)) {
      if (column != value + row.pattern.at(value)) row.last_exception = {column, value};
    }
    constexpr Pile values_per_step = 4096;
    Pile seen_from = from;
    const auto complete = [&] {
      return seen_from == rules_.first_value() ||
             seen_from - 1 + rules_.ahead(row.row) <= row.last_exception.column;
    };
    while (!complete() && seen_from > history.first()) {
      const Pile count = std::min(values_per_step, seen_from - history.first());
      row.pattern.note_exceptions(seen_from - count, history.before(seen_from, count),
                                  row.last_exception);
      seen_from -= count;
    }
    row.exact = complete();
    const Pile past_exception = row.last_exception.column + BandRules::behind(row.row) + 1;
    row.from_value = std::min(from, std::max(seen_from, past_exception));
    return row;
  }

  // A row may have settled long before the rows above it, and so before its history begins. Its
  // last exception is then found by running the band again.
  void replay(std::vector<SettledRow>& rows) const {
    const Range numbers{rows.front().row, rows.back().row};
    const Pile count = band_.next_value() - rules_.first_value();
    std::vector<Pile> next_value(rows.size(), rules_.first_value());
    const OffsetSink compare = [&](Pile x, std::span<const Offset> offsets) {
      SettledRow& row = rows[x - numbers.first];
      Pile& value = next_value[x - numbers.first];
      row.pattern.note_exceptions(value, offsets, row.last_exception);
      value += std::ssize(offsets);
    };
    Progress progress(run_, "finding preperiods", real(count) * request_.rows);
    RowBand(rules_, request_.layout, run_).advance(count, numbers, compare, progress);
  }

  void hand_over(const SettledRow& row) {
    const Pile preperiod = row.last_exception.column + 1;
    const Pile period = row.pattern.period();
    // The state that recurs is a window of columns in which all the rows so far have settled.
    proved_.state_column =
        std::max({proved_.state_column, preperiod, rules_.last_fixed_column(row.row) + 1});
    handed_period_ = std::lcm(handed_period_, period);
    const Pile checked_to = proved_.state_column + handed_period_ + rules_.window(row.row) - 1;
    // The offsets repeat, so a value that is `period` larger lies `period` columns further on.
    RowProof proof{.row = row.row,
                   .period = {PeriodStatus::proved, preperiod, period, period, checked_to},
                   .last_exception = row.last_exception.value};
    if (request_.blocks.contains(row.row)) proof.block = row.pattern.block_from(preperiod);
    take_(std::move(proof));
  }

  const ProofRequest& request_;
  const Run& run_;
  const std::function<void(RowProof)>& take_;
  double budget_;
  BandRules rules_;
  RowBand band_;
  std::vector<RowHistory> histories_;

  ProvedSoFar proved_;
  RecurrenceWatch watch_;
  Pile handed_period_;  // the joint period of the rows that were handed over
  Progress progress_;

  double unsaved_cells_ = 0;
  std::optional<BandState> state_to_save_;
};

}  // namespace

ProvedPart prove_rows(const LineStructure& structure, const ProofRequest& request, const Run& run,
                      const std::function<void(RowProof)>& take) {
  if (!structure.has_ray({0, 1})) return prove_bounded_rows(structure, request, run, take);
  return Prover(structure, request, run, take).run();
}

double likely_period(const ProofRequest& request) {
  const double rows = real(request.rows);
  return std::min({real(request.patience.value_or(max_pile)), rows * rows / 2, 250 * rows});
}

ProofEstimate estimate_proof(const LineStructure& structure, const ProofRequest& request,
                             const Run& run) {
  if (!structure.has_ray({0, 1})) return estimate_bounded_rows(structure, request);
  constexpr double lane_seconds_per_cell = 4e-9;
  const double word_seconds_per_cell = 3e-8 + 1e-9 * real(structure.leaps.size());
  const double rows = real(request.rows);
  const double patience = real(request.patience.value_or(max_pile));
  // Wythoff's preperiods grow like x³/7 at first, and like 64x² from row 450 or so.
  const double settling = rows * rows * std::min(rows / 7 + 4, 64.0);
  const double period = likely_period(request);
  // On average a row is dropped after a third of the columns, and then waits for its segment.
  const double cells = rows * real(structure.fixed_extent->columns) +
                       std::min(patience * rows, settling * std::min(rows, rows / 3 + 48));
  const double each = structure.has_wythoff_moves() ? lane_seconds_per_cell : word_seconds_per_cell;
  const double threads = std::clamp<double>(rows / 192, 1, run.threads);
  const double histories = std::min<double>(rows, request.watched_rows);
  constexpr double least_work_per_cell = 2, work_per_leap = 0.25;
  return {
      .cells = cells,
      .work = cells * std::max(least_work_per_cell, work_per_leap * real(structure.leaps.size())),
      .seconds = cells * each / threads,
      .bytes = histories * periods_of_history * period * sizeof(Offset) / history_share,
      .block_bytes = real(request.blocks.size()) * period * sizeof(Offset)};
}

}  // namespace grundy
