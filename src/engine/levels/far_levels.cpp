// The steps of Nivasch's recursion, for the values up to g and a run-in of R rows:
//
// 1. The level sets are started R rows before the row x that is wanted. For each value with c
//    positions so far, it supposes that the diagonals 0..c − 1 are taken and no column is.
//    Nivasch's *convergence conjecture* is that such a run joins the true one.
// 2. The run needs c, and the rows that hold the value below the main diagonal. Both are read off
//    the columns of the positions near row x/φ, which come from a run of the same kind. The
//    innermost run starts at row 0.
// 3. The whole recursion is made twice, the second time with R half as large again. The two must
//    agree on every value up to g in all rows near x. If they do not, R grows and both are made
//    again.
//
// The time is proportional to g · R times the number of digits of x. A value can join the true run
// only after all smaller ones have, so R grows steeply: for the values 1, 10, 20, 50 and 100 it is
// at first 160, 940, 5780, 253100 and 6006100.
#include "engine/levels/far_levels.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

#include "core/integer.hpp"
#include "core/limits.hpp"
#include "core/wording.hpp"
#include "core/zeckendorf.hpp"
#include "engine/levels/wythoff_levels.hpp"

namespace grundy {
namespace {

// A run covers these rows past its centre. The columns of a run then reach past the last row of
// the next one, however its positions are spread.
constexpr Pile spreads_past_centre = 3;

constexpr double run_in_growth = 1.5;
constexpr int most_attempts = 6;
constexpr Pile rows_between_reports = 4096;

double spread_of(double highest) { return 2 * highest + 16; }

// A value can join the true construction only after all smaller ones have, and the larger it is the
// longer it takes. This is a fit to the longest delays seen; runs that disagree are made longer.
double first_run_in(double highest) {
  return 100 + 60 * highest + std::pow(highest, 4) / 50 + std::pow(highest, 5) / 2500;
}

// The centres of the runs: each Zeckendorf digit of the row makes the centre about φ times as
// large. A run counts its rows from its centre, and its diagonals and indices from the centre
// before, so that nothing in it is a large number.
class Centres {
 public:
  explicit Centres(const Integer& row) : digits_(zeckendorf(row)) {}

  bool at_row() const { return used_ == digits_.size(); }
  const Integer& centre() const { return centre_; }
  const Integer& previous() const { return previous_; }

  // Moves on, and returns by how much the new centre exceeds the sum of the last two.
  Pile advance() {
    const bool carries = digits_[used_] == '1' || (used_ > 0 && digits_[used_ - 1] == '1');
    ++used_;
    previous_ += centre_;
    previous_.swap(centre_);
    if (carries) ++centre_;
    return carries ? 1 : 0;
  }

 private:
  std::string digits_;
  std::size_t used_ = 0;
  Integer centre_;
  Integer previous_;
};

// One run of the construction after another, each about φ times as far out as the last.
class Recursion {
 public:
  Recursion(const Integer& row, Value highest, Pile run_in, Progress& progress)
      : centres_(row),
        spread_(level_spread(highest)),
        rows_{-run_in, spreads_past_centre * spread_},
        near_centre_(highest + 1),
        progress_(progress) {}

  FarLevels result() && {
    // Every run but the first must start past the positions on the main diagonal.
    const Pile least_centre = 2 * spread_ - rows_.first;
    while (!centres_.at_row() && centres_.centre() + centres_.previous() < least_centre) {
      centres_.advance();
    }
    WythoffLevels run = exact_run();
    while (!centres_.at_row()) run = run_outward(run, centres_.advance());
    return {centres_.previous(), centres_.centre(), centres_.centre() + centres_.previous(),
            std::move(near_centre_)};
  }

 private:
  // The innermost run starts at the corner of the table.
  WythoffLevels exact_run() {
    const Pile row_0 = -centres_.centre().get_si();
    const Pile diagonal_0 = -centres_.previous().get_si();
    WythoffLevels run(row_0, std::vector(near_centre_.size(), diagonal_0), row_0 + diagonal_0);
    fill(run, row_0, run, diagonal_0);
    return run;
  }

  WythoffLevels run_outward(const WythoffLevels& inner, Pile carry) {
    // Every earlier row holds a value once: as a position with x ≤ y, or as the mirror image of one
    // in an earlier column. The position on the main diagonal is both.
    const Pile column = rows_.first + carry;
    std::vector<Pile> counts(near_centre_.size());
    for (Value value = 0; value < near_centre_.size(); ++value) {
      counts[value] = column + 1 - inner.count_before_column(value, column);
    }
    WythoffLevels run(rows_.first, counts, rows_.first);
    fill(run, rows_.first, inner, carry);
    return run;
  }

  // Row x of the run is the mirror image of column x + shift of `mirrors`.
  void fill(WythoffLevels& run, Pile first_row, const WythoffLevels& mirrors, Pile shift) {
    const Range kept{std::max(first_row, -spread_), spread_};
    for (Pile x = first_row; x <= rows_.last; ++x) {
      for (Value value = 0; x == kept.first && value < near_centre_.size(); ++value) {
        near_centre_[value] = {run.count(value)};
      }
      const auto row =
          run.fill_row([&](Value value) { return mirrors.column_holds(value, x + shift); });
      if (kept.contains(x)) {
        for (const auto [y, value] : row) near_centre_[value].cells.push_back({x, y});
      }
      if (x % rows_between_reports == 0) {
        progress_.advance(real(std::min(rows_between_reports, x - first_row)));
      }
    }
  }

  Centres centres_;
  Pile spread_;
  Range rows_;
  std::vector<FarLevel> near_centre_;
  Progress& progress_;
};

double runs_to(const Integer& row, double run_in) {
  const double bits = real(mpz_sizeinbase(row.get_mpz_t(), 2));
  return 1 + std::max(0.0, bits - std::log2(run_in)) / std::log2(std::numbers::phi);
}

}  // namespace

Pile level_spread(Value highest) { return static_cast<Pile>(spread_of(highest)); }

FarLevels far_levels(const Integer& row, Value highest, Pile run_in, Progress& progress) {
  return Recursion(row, highest, run_in, progress).result();
}

FarLevels far_levels(const Integer& row, Value highest, const Run& run) {
  double run_in = first_run_in(highest);
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    const std::array run_ins{run_in, run_in * run_in_growth};
    constexpr double bytes_per_row =
        1;  // a bit for each of φ columns, in two runs of two recursions
    require_memory(fmt::format("finding far positions of the value {}", highest),
                   bytes_per_row * (highest + 1.0) * run_ins[1], run.memory_budget());
    Progress progress(run, "Nivasch's recursion", (run_ins[0] + run_ins[1]) * runs_to(row, run_in));
    std::array<FarLevels, 2> found;
    const int workers = std::min(2, run.threads);
    in_parallel(run, workers, [&](int worker) {
      for (int i = worker; i < 2; i += workers) {
        found[i] = far_levels(row, highest, static_cast<Pile>(run_ins[i]), progress);
      }
    });
    if (found[0].levels == found[1].levels) return found[1];
    run_in = run_ins[1];
  }
  throw LimitError(
      fmt::format("near row {}, the positions of the values 0..{} did not converge in {:.0f} rows",
                  abbreviated(row), highest, run_in));
}

double far_level_work(const Integer& row, double highest) {
  const double run_in = first_run_in(highest);
  const double rows = (1 + run_in_growth) * run_in + 2 * spreads_past_centre * spread_of(highest);
  return runs_to(row, run_in) * rows * (highest + 1) * WythoffLevels::work_per_value(highest);
}

}  // namespace grundy
