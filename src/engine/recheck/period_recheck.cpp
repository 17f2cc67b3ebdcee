// Why the recheck is a proof. The count in Lemma 1 of docs/period-method.md, with fixed cells
// allowed as options, gives a depth d such that each of the rows 0..x holds every value below y − d
// before column y. A cell more than d + x + 1 columns back has such a value, and so cannot affect a
// mex. Past the last fixed cell, then, G − y in a column is a function of G − y in the d + x + 1
// columns before it. The recheck holds every cell against the claimed period until a whole window
// of columns has recurred. For bounded rows, the window is as many columns as the longest move
// spans.
#include "engine/recheck/period_recheck.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "engine/recheck/bounded_scan.hpp"
#include "engine/recheck/column_scan.hpp"

namespace grundy {
namespace {

// Far past what could be run, and far below overflow.
constexpr Pile most_columns = Pile{1} << 44;

// Holds the values of one row, as they come, against its claim.
class RowCheck {
 public:
  RowCheck(const Period& claim, Pile slope)
      : claim_(claim), slope_(slope), last_period_(claim.period) {}

  /// The first column that it needs: that of the last exception.
  Pile start() const { return std::max<Pile>(claim_.preperiod - 1, 0); }

  /// Whether the claim survives the value of the next column.
  bool accepts(Pile y, Pile value) {
    std::int32_t& slot = last_period_[next_slot_];
    if (const Pile earlier = y - claim_.period; earlier >= start()) {
      const bool repeats = value == slope_ * earlier + slot + claim_.shift;
      if (repeats != (earlier >= claim_.preperiod)) return false;
    }
    slot = static_cast<std::int32_t>(value - slope_ * y);
    if (++next_slot_ == claim_.period) next_slot_ = 0;
    return true;
  }

  std::string why_not_accepted(Pile y) const {
    const Pile earlier = y - claim_.period;
    return earlier < claim_.preperiod
               ? fmt::format("the preperiod is not least: the period holds at {} too", earlier)
               : fmt::format("term {} is not term {} plus {}", y, earlier, claim_.shift);
  }

  /// Once the claim has held through a whole window: what else is wrong with it.
  std::optional<std::string> last_objection() const {
    if (claim_.shift != slope_ * claim_.period)
      return "the values drift, so the state does not recur";
    for (Pile part = 1; part < claim_.period; ++part) {
      if (claim_.period % part == 0 &&
          std::equal(last_period_.begin() + part, last_period_.end(), last_period_.begin())) {
        return fmt::format("the period is not least: {} is one too", part);
      }
    }
    return std::nullopt;
  }

 private:
  Period claim_;
  Pile slope_;
  std::vector<std::int32_t> last_period_;  // G − slope·y, as a ring
  Pile next_slot_ = 0;
};

// For each x, the column by which a whole window of rows 0..x has recurred, if the claims hold.
std::vector<Pile> ends_of_proofs(std::span<const Period> claims, const auto& scan) {
  std::vector<Pile> ends;
  Pile settled = 0;
  Pile period = 1;
  for (Pile x = 0; x < std::ssize(claims); ++x) {
    const Pile factor = claims[x].period / std::gcd(claims[x].period, period);
    if (factor > most_columns / period || claims[x].preperiod > most_columns) {
      throw LimitError(
          fmt::format("a recheck of row {} would never end; ask for those before it", x));
    }
    period *= factor;
    settled = std::max({settled, claims[x].preperiod, scan.first_plain_column(x)});
    ends.push_back(settled + period + scan.window(x) - 1);
  }
  return ends;
}

template <class Scan>
std::optional<Refutation> recheck_by(const LineStructure& structure, std::span<const Period> claims,
                                     const Run& run, const std::function<void(Pile row)>& confirm) {
  constexpr Pile columns_between_reports = 256;
  constexpr double seconds_per_cell = 5e-8;
  const Pile rows = std::ssize(claims);
  if (rows == 0) return std::nullopt;
  double bytes = run.memory_budget();
  for (Pile x = 0; x < rows; ++x) {
    if (claims[x].period < 1 || claims[x].preperiod < 0) return Refutation{x, "it has no period"};
    bytes -= real(claims[x].period) * sizeof(std::int32_t);
  }
  Scan scan(structure, rows, bytes);
  const std::vector<Pile> ends = ends_of_proofs(claims, scan);
  std::vector<RowCheck> checks;
  checks.reserve(rows);
  for (const Period& claim : claims) checks.emplace_back(claim, Scan::slope);
  run.announce("the recheck", real(ends.back()) * rows * seconds_per_cell);
  Progress progress(run, "rechecking", real(ends.back()));

  // A row is confirmed with the rows above it, so all of them stay under watch to the end.
  for (Pile y = 0, confirmed = 0; confirmed < rows; ++y) {
    const std::span<const Pile> values = scan.next_column();
    for (Pile x = 0; x < rows; ++x) {
      if (y >= checks[x].start() && !checks[x].accepts(y, values[x])) {
        return Refutation{x, checks[x].why_not_accepted(y)};
      }
    }
    for (; confirmed < rows && y >= ends[confirmed]; ++confirmed) {
      if (auto objection = checks[confirmed].last_objection())
        return Refutation{confirmed, *objection};
      confirm(confirmed);
    }
    if (y % columns_between_reports == 0) progress.advance(columns_between_reports);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Refutation> recheck_rows(const LineStructure& structure,
                                       std::span<const Period> claims, const Run& run,
                                       const std::function<void(Pile row)>& confirm) {
  return structure.has_ray({0, 1}) ? recheck_by<ColumnScan>(structure, claims, run, confirm)
                                   : recheck_by<BoundedScan>(structure, claims, run, confirm);
}

}  // namespace grundy
