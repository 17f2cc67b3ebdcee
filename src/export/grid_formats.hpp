// What the formats of a grid share.
#pragma once

#include <algorithm>

#include "export/grid.hpp"

namespace grundy {

/// One cell as it is printed.
struct GridEntry {
  static constexpr std::int64_t blank = no_signed_value;

  std::int64_t number = blank;
  int mark = -1;  ///< The place of its value among the marks, if it has one.

  bool is_blank() const { return number == blank; }
  bool is_marked() const { return mark >= 0; }
};

/// The cell in place `index` of a printed row.
inline Cell cell_at(const Grid& grid, Pile row, std::size_t index) {
  const Pile column = grid.printed_columns().first + static_cast<Pile>(index);
  if (grid.wrap > 0)
    return grid.is_one_row() ? Cell{grid.region.rows.first, row + column}
                             : Cell{row + column, grid.region.columns.first};
  return grid.transposed ? Cell{column, row} : Cell{row, column};
}

inline GridEntry entry_of(const Grid& grid, Pile row, std::size_t index, std::int64_t value) {
  const Cell cell = cell_at(grid, row, index);
  if (value == grid.blank || (grid.triangle && cell.x > cell.y)) return {};
  const auto mark = std::find(grid.marks.begin(), grid.marks.end(), value);
  return {grid.minus_column ? value - cell.y : value,
          mark == grid.marks.end() ? -1 : static_cast<int>(mark - grid.marks.begin())};
}

/// `x\y`, `y\x`, or the one pile that varies in a line.
std::string corner_label(const Grid& grid);

/// The heading of a printed row or column: its pile, but `value` along a one-pile game's values.
std::string row_heading(const Grid& grid, Pile row);
std::string column_heading(const Grid& grid, Pile column);

/// Text or Markdown.
std::unique_ptr<GridWriter> aligned_grid(OutputFile& file, const Document& document, Grid grid);
std::unique_ptr<GridWriter> latex_grid(OutputFile& file, const Document& document, Grid grid);

}  // namespace grundy
