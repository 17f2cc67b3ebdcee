// Suppose that only finitely many moves run along a row, the longest taking Q. Then a cell of row x
// has finitely many moves in all, so the row's values are bounded and the shift is 0.
//
// Theorem. Let t ≥ Q lie past all fixed cells, and so far out that from there on each move to an
// earlier row is possible and lands in the periodic part of that row. Let D be a multiple of the
// periods of those rows. If row x has the same Q values before t as before t + D, then it has the
// period D from t on.
//
// Proof. The options of (x, t + D) have the values of those of (x, t): in the earlier rows by their
// periods, and in row x by the hypothesis. So the two cells have one value, and the hypothesis
// holds again at t + 1. ∎
//
// There are finitely many such lists of Q values, so one does recur.
#include "engine/band/bounded_rows.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <optional>

#include "core/work.hpp"

namespace grundy {
namespace {

// A row's values up to the end of its first period. While it is being solved, all of them so far.
struct BoundedRow {
  std::vector<Offset> values{};
  Pile preperiod = 0;
  Pile period = 0;
};

// Reads the row that one move leads to, cell after cell.
struct RowCursor {
  const BoundedRow* row;
  Pile column;

  // Negative if the move leaves the table.
  Offset next() {
    if (column == std::ssize(row->values)) column = row->preperiod;
    return column++ < 0 ? Offset{-1} : row->values[column - 1];
  }
};

class BoundedRowSolver {
 public:
  BoundedRowSolver(const LineStructure& structure, const std::deque<BoundedRow>& above,
                   const Run& run)
      : structure_(structure),
        run_(run),
        x_(std::ssize(above)),
        from_(structure.fixed_extent->columns) {
    const auto add = [&](Step step) {
      if (step.p == 0) {
        memory_ = std::max(memory_, step.q);
        return moves_.push_back({&row_, -step.q});
      }
      const BoundedRow& row = above[x_ - step.p];
      (structure.has_pass_rows && step.p == 1 ? passes_ : moves_).push_back({&row, -step.q});
      from_ = std::max(from_, row.preperiod + step.q);
      if (period_above_ <= max_fixed_column) period_above_ = std::lcm(period_above_, row.period);
    };
    for (const Step leap : structure.leaps) {
      if (structure.allows(leap, x_)) add(leap);
    }
    for (const auto [p, q] : structure.rays) {
      for (Pile n = 1; n * p <= x_; ++n) add({n * p, n * q});
    }
    from_ = std::max(from_, memory_);
    seen_at_.assign(moves_.size() + 3, -1);
  }

  // Looks for a recurrence by Brent's method, comparing the row's last few values at columns that
  // are a multiple of the period above apart. Gives nothing if there is none within `most_columns`.
  std::optional<BoundedRow> solve(Pile most_columns) {
    if (period_above_ > max_fixed_column) return std::nullopt;
    for (Pile anchor = from_, end = anchor, wait = period_above_;
         (end += period_above_) <= most_columns;) {
      extend(end);
      const auto values = row_.values.begin();
      if (std::equal(values + anchor - memory_, values + anchor, values + end - memory_))
        return shortened(anchor, end - anchor);
      if (end - anchor < wait) continue;
      anchor = end;
      wait *= 2;
    }
    return std::nullopt;
  }

  Pile columns() const { return columns_; }

 private:
  void extend(Pile end) {
    constexpr Pile columns_per_stretch = 1 << 12;
    for (Pile& y = columns_; y < end; ++y) {
      if (y % columns_per_stretch == 0) {
        run_.check_interrupt();
        if (structure_.fixed_cells && y < structure_.fixed_extent->columns)
          fixed_ = structure_.fixed_cells({{x_, x_}, {y, y + columns_per_stretch - 1}});
        std::ranges::reverse(fixed_);
      }
      Offset value = mex(y);
      if (!fixed_.empty() && fixed_.back().cell.y == y) {
        value = static_cast<Offset>(fixed_.back().value);
        fixed_.pop_back();
      }
      row_.values.push_back(value);
    }
  }

  Offset mex(Pile y) {
    bool has_moves = false;
    const auto see = [&](Offset value) {
      if (0 <= value && value < std::ssize(seen_at_)) seen_at_[value] = y;
      has_moves = has_moves || value >= 0;
    };
    for (RowCursor& move : moves_) see(move.next());
    const bool is_stuck = !has_moves;
    for (RowCursor& pass : passes_) see(pass.next());
    if (is_stuck) return static_cast<Offset>(structure_.stuck_value);
    return static_cast<Offset>(
        std::ranges::find_if(seen_at_, [y](Pile column) { return column != y; }) -
        seen_at_.begin());
  }

  // The row with its least period and preperiod, given that it repeats from this column on at this
  // distance.
  BoundedRow shortened(Pile from, Pile distance) {
    std::vector<Offset>& values = row_.values;
    Pile period = 1;
    while (distance % period != 0 ||
           !std::equal(values.begin() + from + period, values.end(), values.begin() + from))
      ++period;
    while (from > 0 && values[from - 1] == values[from - 1 + period]) --from;
    return {{values.begin(), values.begin() + from + period}, from, period};
  }

  const LineStructure& structure_;
  const Run& run_;
  Pile x_;
  Pile from_;  // from this column on, every move is possible and leads to no exception above
  Pile period_above_ = 1;
  Pile memory_ = 0;  // the longest move along the row
  Pile columns_ = 0;
  BoundedRow row_;
  std::vector<RowCursor> moves_;
  std::vector<RowCursor> passes_;
  std::vector<FixedCell> fixed_;  // those to come in this stretch, the next one last
  std::vector<Pile> seen_at_;     // for each value, the last column that had an option with it
};

}  // namespace

ProvedPart prove_bounded_rows(const LineStructure& structure, const ProofRequest& request,
                              const Run& run, const std::function<void(RowProof)>& take) {
  constexpr double bytes_per_column = 4 * sizeof(Offset);  // while a row grows, and is copied
  double free_bytes = run.memory_budget();
  std::deque<BoundedRow> rows;
  Progress progress(run, "proving periods", real(request.rows));
  Pile columns = 0;
  for (Pile x = 0; x < request.rows; ++x) {
    BoundedRowSolver solver(structure, rows, run);
    const double patience =
        real(structure.fixed_extent->columns) + real(request.patience.value_or(max_pile));
    std::optional<BoundedRow> solved =
        solver.solve(static_cast<Pile>(std::min(patience, free_bytes / bytes_per_column)));
    if (!solved) return {x, solver.columns()};
    const auto& [values, preperiod, period] = rows.emplace_back(std::move(*solved));
    free_bytes -= real(sizeof(Offset) * values.size());
    columns = std::max(columns, solver.columns());
    RowProof proof{.row = x,
                   .period = {PeriodStatus::proved, preperiod, period, 0, columns - 1},
                   .last_exception = preperiod > 0 ? values[preperiod - 1] : 0};
    if (request.blocks.contains(x)) proof.block.assign(values.begin() + preperiod, values.end());
    take(std::move(proof));
    progress.advance(1);
  }
  return {request.rows, columns};
}

// Nothing is known of when such rows settle. The guess is high enough that a square table comes
// first.
ProofEstimate estimate_bounded_rows(const LineStructure& structure, const ProofRequest& request) {
  constexpr double columns_per_row = 16, least_columns = 4096, work_per_move = 2;
  const double rows = real(request.rows);
  const double cells =
      rows * (real(structure.fixed_extent->columns) + least_columns + columns_per_row * rows);
  const double work = work_per_move * cells * real(most_attackers(structure, request.rows) + 1);
  return {.cells = cells,
          .work = work,
          .seconds = seconds_of_work(work),
          .bytes = sizeof(Offset) * rows * least_columns};
}

}  // namespace grundy
