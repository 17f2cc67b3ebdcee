// The formats of a grid that programs read.
#include "export/grid.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/remedies.hpp"
#include "export/fields.hpp"
#include "export/grid_formats.hpp"
#include "export/json.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

// Writes its head when the first row comes, so that a run that fails early prints nothing.
class StreamedGrid : public GridWriter {
 public:
  StreamedGrid(OutputFile& file, Grid grid) : file_(file), grid_(std::move(grid)) {}

  void write_row(Pile row, std::span<const std::int64_t> values) final {
    if (is_first_row_) write_head();
    write_entries(row, values);
    is_first_row_ = false;
  }
  void finish() override {}

 protected:
  virtual void write_head() = 0;
  virtual void write_entries(Pile row, std::span<const std::int64_t> values) = 0;

  OutputFile& file_;
  Grid grid_;
  bool is_first_row_ = true;
};

// A record for each position, for Output::on_record.
class PassedGrid : public GridWriter {
 public:
  PassedGrid(RecordSink sink, Grid grid) : sink_(std::move(sink)), grid_(std::move(grid)) {}

  void write_row(Pile row, std::span<const std::int64_t> values) override {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const GridEntry entry = entry_of(grid_, row, i, values[i]);
      if (entry.is_blank()) continue;
      const Cell cell = cell_at(grid_, row, i);
      sink_({{grid_.labels.x, cell.x},
             {grid_.labels.y, only_if(!grid_.one_pile, cell.y)},
             {"value", entry.number},
             {"status", to_string(grid_.status)}});
    }
  }
  void finish() override {}

 private:
  RecordSink sink_;
  Grid grid_;
};

class CsvGrid : public StreamedGrid {
 public:
  using StreamedGrid::StreamedGrid;

 private:
  void write_head() override {
    file_.write(corner_label(grid_));
    const Range columns = grid_.printed_columns();
    for (Pile column = columns.first; column <= columns.last; ++column) {
      file_.put(',');
      file_.write(column_heading(grid_, column));
    }
    file_.put('\n');
  }

  void write_entries(Pile row, std::span<const std::int64_t> values) override {
    file_.write(row_heading(grid_, row));
    for (std::size_t i = 0; i < values.size(); ++i) {
      file_.put(',');
      const GridEntry entry = entry_of(grid_, row, i, values[i]);
      if (!entry.is_blank()) file_.write_number(entry.number);
    }
    file_.put('\n');
  }
};

// A one-pile game's values are one flat list, and its piles are the rows.
class JsonGrid : public StreamedGrid {
 public:
  using StreamedGrid::StreamedGrid;
  void finish() override { file_.write(grid_.one_pile ? "]\n}\n" : "\n  ]\n}\n"); }

 private:
  void write_head() override {
    file_.write("{\n  \"game\": ");
    write_json_string(file_, grid_.game);
    file_.write(
        fmt::format(",\n  \"status\": \"{}\",\n  \"entries\": \"{}\",\n  \"row_pile\": \"{}\",\n",
                    to_string(grid_.status),
                    grid_.labels.value + (grid_.minus_column ? '-' + grid_.labels.y : ""),
                    grid_.transposed && !grid_.one_pile ? grid_.labels.y : grid_.labels.x));
    if (grid_.one_pile) {
      write_piles("rows", grid_.region.rows, grid_.bottom_up && !grid_.transposed);
    } else {
      write_piles("rows", grid_.printed_rows(), grid_.bottom_up);
      write_piles("columns", grid_.printed_columns(), false);
    }
    file_.write("  \"values\": [");
  }

  void write_piles(std::string_view key, Range piles, bool descending) {
    file_.write(fmt::format("  \"{}\": [", key));
    for (Pile i = 0; i < piles.size(); ++i) {
      if (i > 0) file_.write(", ");
      write_json_integer(file_, descending ? piles.last - i : piles.first + i);
    }
    file_.write("],\n");
  }

  void write_entries(Pile row, std::span<const std::int64_t> values) override {
    if (!is_first_row_) file_.write(grid_.one_pile ? ", " : ",");
    if (!grid_.one_pile) file_.write("\n    [");
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i > 0) file_.write(", ");
      const GridEntry entry = entry_of(grid_, row, i, values[i]);
      if (entry.is_blank()) {
        file_.write("null");
      } else {
        write_json_integer(file_, entry.number);
      }
    }
    if (!grid_.one_pile) file_.put(']');
  }
};

// Version 1.0 of NumPy's format: a magic string, the length of a Python dict, the dict, the data.
class NpyGrid : public StreamedGrid {
 public:
  using StreamedGrid::StreamedGrid;

 private:
  void write_head() override {
    constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t alignment = 64;
    constexpr std::size_t length_bytes = 2;
    const std::string shape = grid_.one_pile ? fmt::format("{},", grid_.region.rows.size())
                                             : fmt::format("{}, {}", grid_.printed_rows().size(),
                                                           grid_.printed_columns().size());
    std::string dict = fmt::format("{{'descr': '{}i8', 'fortran_order': False, 'shape': ({}), }}",
                                   std::endian::native == std::endian::little ? '<' : '>', shape);
    dict.append(alignment - 1 - (magic.size() + length_bytes + dict.size()) % alignment, ' ');
    dict += '\n';
    file_.write(magic);
    file_.put(static_cast<char>(dict.size() % 256));
    file_.put(static_cast<char>(dict.size() / 256));
    file_.write(dict);
  }

  void write_entries(Pile row, std::span<const std::int64_t> values) override {
    if (!grid_.minus_column && !grid_.triangle)
      return file_.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    // G is never −1, but G − y may be.
    const std::int64_t blank = grid_.minus_column ? GridEntry::blank : grid_.blank;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const GridEntry entry = entry_of(grid_, row, i, values[i]);
      const std::int64_t number = entry.is_blank() ? blank : entry.number;
      file_.write({reinterpret_cast<const char*>(&number), sizeof number});
    }
  }
};

// Gathers the cells of one line into the printed rows of a grid that wraps.
class WrappedGrid : public GridWriter {
 public:
  WrappedGrid(std::unique_ptr<GridWriter> writer, Grid grid)
      : writer_(std::move(writer)), grid_(std::move(grid)), held_(grid_.wrap, grid_.blank) {}

  void write_row(Pile row, std::span<const std::int64_t> values) override {
    for (Pile n = grid_.is_one_row() ? grid_.region.columns.first : row;
         const std::int64_t value : values) {
      while (n - start_ >= grid_.wrap) release();
      held_[n++ - start_] = value;
    }
  }
  void finish() override {
    release();
    writer_->finish();
  }

 private:
  void release() {
    writer_->write_row(start_, held_);
    std::ranges::fill(held_, grid_.blank);
    start_ += grid_.wrap;
  }

  std::unique_ptr<GridWriter> writer_;
  Grid grid_;
  std::vector<std::int64_t> held_;
  Pile start_ = grid_.printed_rows().first;
};

}  // namespace

std::string corner_label(const Grid& grid) {
  const std::string &x = grid.labels.x, &y = grid.labels.y;
  if (grid.wrap > 0) return grid.is_one_row() ? y : x;
  return grid.one_pile ? x : grid.transposed ? y + '\\' + x : x + '\\' + y;
}

std::string row_heading(const Grid& grid, Pile row) {
  return grid.one_pile && grid.transposed ? "value" : std::to_string(row);
}

std::string column_heading(const Grid& grid, Pile column) {
  if (grid.wrap > 0) return '+' + std::to_string(column);
  return grid.one_pile && !grid.transposed ? "value" : std::to_string(column);
}

void require_writable(const OutputFile& file, Format format, const Grid& grid) {
  if (grid.wrap < 0 || grid.wrap > max_latex_cells)
    throw InputError(fmt::format("a line is wrapped at 1 to {} cells", max_latex_cells));
  if (grid.wrap > 0 && !is_for_people(format))
    throw InputError("only text, markdown and latex wrap a line", omitting("wrap"));
  if (format == Format::latex) require_typesettable(cell_count(grid.region));
  const double least_text_bytes = grid.triangle ? 1 : 2;
  file.require_room((format == Format::npy ? sizeof(std::int64_t) : least_text_bytes) *
                    cell_count(grid.region));
}

std::unique_ptr<GridWriter> grid_writer(OutputFile& file, const Document& document, Grid grid) {
  if (document.on_record) return std::make_unique<PassedGrid>(document.on_record, std::move(grid));
  if (is_for_people(document.format)) {
    if (const Cell last{grid.region.rows.last, grid.region.columns.last}; grid.wrap > 0)
      grid.wrap = std::min(grid.wrap, (grid.is_one_row() ? last.y : last.x) + 1);
    auto writer =
        (document.format == Format::latex ? latex_grid : aligned_grid)(file, document, grid);
    return grid.wrap == 0 ? std::move(writer)
                          : std::make_unique<WrappedGrid>(std::move(writer), grid);
  }
  switch (document.format) {
    case Format::csv:
      return std::make_unique<CsvGrid>(file, std::move(grid));
    case Format::json:
      return std::make_unique<JsonGrid>(file, std::move(grid));
    case Format::npy:
      return std::make_unique<NpyGrid>(file, std::move(grid));
    default:
      throw InputError(fmt::format("a table cannot be written as {}", to_string(document.format)));
  }
}

}  // namespace grundy
