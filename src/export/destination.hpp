// An Output, open. It is opened before the work, so that a bad path fails at once.
#pragma once

#include <memory>

#include "core/output_file.hpp"
#include "core/run.hpp"
#include "export/records.hpp"

namespace grundy {

class Destination {
 public:
  /// Throws InputError if the output asks for what is not offered, and FileError if its file cannot
  /// be made. It refuses to replace one of the `kept` files, a store, or a paper.
  Destination(const Output& output, const Run& run, const std::vector<std::string>& kept,
              const std::vector<Format>& offered);

  /// Whether anything is to be written.
  explicit operator bool() const { return file_ != nullptr; }
  Format format() const { return document_.format; }
  const Document& document() const { return document_; }
  const Wording& wording() const { return run_.wording; }
  /// Throws InputError if there is none.
  OutputFile& file();
  void write(std::string_view text) { file().write(text); }
  std::unique_ptr<RecordWriter> records(std::vector<Column> columns,
                                        const RecordOptions& options = {});
  bool has_fields() const { return !document_.fields.empty(); }
  bool names_field(const std::string& name) const {
    return std::ranges::count(document_.fields, name) +
               std::ranges::count(document_.further_fields, name) >
           0;
  }
  void add_field(const std::string& name) {
    if (std::ranges::count(document_.fields, name) == 0) document_.fields.push_back(name);
  }
  /// A result that is one JSON object; with fields, only those keys.
  void write_object(const Record& object);
  /// One of a list of JSON objects, whose keys may differ. close_list() follows the last.
  void add_to_list(const Record& object, bool on_one_line);
  void close_list();
  /// Writes a list that is at hand, and commits.
  void write_records(std::vector<Column> columns, const std::vector<std::vector<Field>>& list,
                     const RecordOptions& options = {});
  /// Without this call, a file does not appear and the end of the output is lost. A result is whole
  /// unless it has gaps, or its command will fail. If it is not, an older file stays, and the
  /// result goes beside it, with a note.
  void commit(bool is_whole = true);

  /// Called when a result is committed that is not whole.
  std::function<void()> on_gaps;
  /// Called when a list of records begins.
  LayoutSink on_layout;

 private:
  void open_file(const Output& output, const std::vector<std::string>& kept);
  bool is_latex_document() const { return format() == Format::latex && document_.standalone; }

  Document document_;
  const Run& run_;
  // Of a LaTeX document, for its checksum. It also stands for the file if records go to a function.
  std::unique_ptr<std::string> copy_ = std::make_unique<std::string>();
  std::unique_ptr<OutputFile> file_;
  bool has_records_ = false;
  bool is_list_open_ = false;
};

}  // namespace grundy
