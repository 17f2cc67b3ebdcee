#include "engine/band/band_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace grundy {
namespace {

using RowCells = std::map<Pile, Pile>;  // column → value

// The cells that hold one value in the rows done so far.
class Holders {
 public:
  explicit Holders(const LineStructure& structure)
      : structure_(structure), lines_(structure.rays.size()) {}

  void add(Cell cell) {
    cells_.insert(cell);
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      if (structure_.rays[i].p > 0) lines_[i].insert(start_of_line(cell, structure_.rays[i]));
    }
  }

  bool attack(Cell cell) const {
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Step ray = structure_.rays[i];
      if (ray.p > 0 && lines_[i].contains(start_of_line(cell, ray))) return true;
    }
    return std::ranges::any_of(structure_.leaps, [&](Step leap) {
      return structure_.allows(leap, cell.x) && cells_.contains({cell.x - leap.p, cell.y - leap.q});
    });
  }

 private:
  static Cell start_of_line(Cell cell, Step ray) {
    const Pile steps = ray.q == 0 ? cell.x / ray.p : std::min(cell.x / ray.p, cell.y / ray.q);
    return {cell.x - steps * ray.p, cell.y - steps * ray.q};
  }

  const LineStructure& structure_;
  std::set<Cell> cells_;
  std::vector<std::set<Cell>> lines_;  // for each ray
};

// Places one of the values that a fixed cell may have too. A row may then hold it several times,
// and has no other cell for it to the right of a fixed one.
void place_among_fixed(const LineStructure& structure, Pile value, std::vector<RowCells>& rows,
                       const Run& run) {
  Holders holders(structure);
  for (Pile x = 0; x < std::ssize(rows); ++x) {
    run.check_interrupt();
    RowCells& row = rows[x];
    for (Pile y = 0;; ++y) {
      if (!row.contains(y) && !holders.attack({x, y})) row[y] = value;
      if (const auto cell = row.find(y); cell != row.end() && cell->second == value) break;
    }
    for (const auto& [y, held] : row) {
      if (held == value) holders.add({x, y});
    }
  }
}

// The fixed cells of row x. It stops early once they are too many for any window.
RowCells fixed_cells_of_row(const LineStructure& structure, Pile x) {
  constexpr Pile slice = 1 << 20;
  RowCells row;
  if (!structure.fixed_cells || x >= structure.fixed_extent->rows) return row;
  for (Pile y = 0; y < structure.fixed_extent->columns && std::ssize(row) < max_offset;
       y += slice) {
    for (const auto& [cell, value] : structure.fixed_cells({{x, x}, {y, y + slice - 1}})) {
      row[cell.y] = value;
    }
  }
  return row;
}

// For each x, the last column of a cell in rows 0..x.
std::vector<Pile> last_columns(const std::vector<RowCells>& rows) {
  std::vector<Pile> columns;
  Pile last = -1;
  for (const RowCells& row : rows) {
    if (!row.empty()) last = std::max(last, row.rbegin()->first);
    columns.push_back(last);
  }
  return columns;
}

}  // namespace

Pile most_attackers(const LineStructure& structure, Pile x) {
  Pile count = 0;
  for (const Step ray : structure.rays) count += ray.p > 0 ? x / ray.p : 0;
  for (const Step leap : structure.leaps) count += leap.p <= x ? 1 : 0;
  return count;
}

BandRules::BandRules(const LineStructure& structure, Pile rows, const Run& run) {
  std::vector<RowCells> cells;
  for (Pile x = 0, most_fixed = 0; x < rows; ++x) {
    run.check_interrupt();
    cells.push_back(fixed_cells_of_row(structure, x));
    most_fixed = std::max<Pile>(most_fixed, std::ssize(cells[x]));
    if (most_fixed > 0) first_value_ = packet_values;
    ahead_.push_back(most_attackers(structure, x) + most_fixed);
    if (std::max(ahead(x), behind(x)) >= max_offset) {
      throw LimitError(
          fmt::format("a proof for row {} would need a window of more than {} columns{}", x,
                      max_offset, x > 0 ? "; the rows before it fit" : ""));
    }
  }

  last_fixed_column_ = last_columns(cells);
  for (Pile value = 0; value < first_value_; ++value) {
    place_among_fixed(structure, value, cells, run);
  }
  last_given_column_ = last_columns(cells);
  for (const RowCells& row : cells) {
    given_.emplace_back();
    for (const auto& [column, value] : row) given_.back().push_back({column, value});
  }

  // Two cells of one value are never further apart than the window.
  const auto matters = [&](Step step) {
    return step.p > 0 && step.p < rows && step.q <= window(rows - 1);
  };
  std::ranges::copy_if(structure.rays, std::back_inserter(moves_.rays), matters);
  std::ranges::copy_if(structure.leaps, std::back_inserter(moves_.leaps), matters);
  moves_.has_pass_rows = structure.has_pass_rows;
}

std::uint64_t BandRules::open_cells(Pile x, Pile column) const {
  constexpr Pile width = 64;
  if (column <= -width) return 0;
  std::uint64_t open = ~std::uint64_t{0} << std::max<Pile>(0, -column);
  const std::vector<RowCell>& row = given_[x];
  for (auto cell = std::ranges::lower_bound(row, column, {}, &RowCell::column);
       cell != row.end() && cell->column < column + width; ++cell) {
    open &= ~(std::uint64_t{1} << (cell->column - column));
  }
  return open;
}

}  // namespace grundy
