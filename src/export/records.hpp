// Records under named columns, streamed as text, CSV, JSON, Markdown, LaTeX or a b-file.
#pragma once

#include <initializer_list>
#include <memory>
#include <span>

#include "core/output_file.hpp"
#include "export/fields.hpp"
#include "export/format.hpp"

namespace grundy {

struct Column {
  Column(const char* column_name) : name(column_name) {}
  Column(std::string column_name, std::size_t least_width = 0, std::string tex_heading = {})
      : name(std::move(column_name)), width(least_width), tex(std::move(tex_heading)) {}

  std::string name;       ///< The CSV header and the JSON key.
  std::size_t width = 0;  ///< Its least width in text, for records that are flushed one by one.
  std::string tex;        ///< A short LaTeX heading. By default the name; one letter is a variable.
  int decimals = 0;       ///< If not 0, LaTeX rounds a fraction to so many.
};

struct RecordOptions {
  bool flush_each = false;  ///< Show each record as soon as it is written.
  std::string title{};      ///< Plain text: the caption in LaTeX, if the user gives none.
  std::vector<std::string> of_bfile{};  ///< The index and the term of a b-file, by default.
  /// The columns that LaTeX leaves out, unless the user names fields. If some status is unsure, it
  /// keeps `status` and `checked_to`.
  std::vector<std::string> not_in_print{};
  bool is_printed_across = false;            ///< As Output::transpose, unless the entries are wide.
  std::vector<std::string> only_if_named{};  ///< The columns that are left out by default.
  /// LaTeX, of a grid: what the headings after the first stand for, and what the entries are.
  std::vector<Column> of_grid{};
};

using LayoutSink = std::function<void(const std::vector<Column>&, const RecordOptions&)>;

/// JSON is an array with one object a record. A b-file has no header, and takes two columns.
class RecordWriter {
 public:
  RecordWriter() = default;
  RecordWriter(const RecordWriter&) = delete;
  RecordWriter& operator=(const RecordWriter&) = delete;
  virtual ~RecordWriter() = default;

  /// One field for each column.
  void write(std::span<const Field> record) { add(record); }
  void write(std::initializer_list<Field> record) { add({record.begin(), record.size()}); }

  /// Writes what is held back and closes the format. The caller then commits the file.
  virtual void finish() = 0;

 private:
  virtual void add(std::span<const Field> record) = 0;
};

/// LaTeX is laid out as a whole, so it alone holds its records, and throws LimitError past
/// max_latex_cells.
std::unique_ptr<RecordWriter> record_writer(OutputFile& file, const Document& document,
                                            std::vector<Column> columns,
                                            const RecordOptions& options = {});

}  // namespace grundy
