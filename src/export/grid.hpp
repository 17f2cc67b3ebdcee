// A table of values, streamed row by row as text, CSV, JSON, Markdown, LaTeX or a NumPy array.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/output_file.hpp"
#include "core/tile.hpp"
#include "export/format.hpp"
#include "games/ruleset.hpp"
#include "grundy/status.hpp"

namespace grundy {

/// What a table holds, and how it is shown.
struct Grid {
  std::string game;
  Region region;
  Status status = Status::computed;
  bool one_pile = false;
  bool transposed = false;    ///< The printed rows are y, and the printed columns x.
  bool bottom_up = false;     ///< The last row comes first, and the headings of the columns last.
  bool triangle = false;      ///< Cells with x > y are blank.
  bool minus_column = false;  ///< The entries are G − y.
  std::vector<std::int64_t> marks{};  ///< Values of G to highlight.
  Labels labels{};
  std::int64_t blank = no_value;  ///< Stands for a cell without a value.
  /// If not 0, the region is one row or column, and is cut into printed rows of this length. Each
  /// starts at a multiple of it.
  Pile wrap = 0;

  bool is_one_row() const { return !one_pile && region.rows.size() == 1; }
  Range printed_rows() const {
    if (wrap == 0) return transposed ? region.columns : region.rows;
    const Range line = is_one_row() ? region.columns : region.rows;
    return {line.first / wrap * wrap, line.last / wrap * wrap};
  }
  Range printed_columns() const {
    return wrap > 0 ? Range{0, wrap - 1} : transposed ? region.rows : region.columns;
  }
};

class GridWriter {
 public:
  GridWriter() = default;
  GridWriter(const GridWriter&) = delete;
  GridWriter& operator=(const GridWriter&) = delete;
  virtual ~GridWriter() = default;

  /// Takes each printed row in its turn: the values of G, or Grid::blank. A grid that wraps takes
  /// the rows of its region.
  virtual void write_row(Pile row, std::span<const std::int64_t> values) = 0;

  /// Writes what is held back and closes the format. The caller then commits the file.
  virtual void finish() = 0;
};

/// Throws LimitError if the table is too large for the format or for the file's disk.
void require_writable(const OutputFile& file, Format format, const Grid& grid);

/// Writes nothing before the first row.
std::unique_ptr<GridWriter> grid_writer(OutputFile& file, const Document& document, Grid grid);

}  // namespace grundy
