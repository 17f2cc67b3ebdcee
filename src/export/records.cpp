#include "export/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "export/aligned_records.hpp"
#include "export/json.hpp"
#include "export/latex_records.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

// A spreadsheet would run text such as =1+2 or -2+3 as a formula, even after blanks.
bool looks_like_a_formula(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  if (text.empty()) return false;
  const bool is_signed = text.front() == '+' || text.front() == '-';
  return is_signed ? text.find_first_not_of(".0123456789", 1) != std::string_view::npos
                   : text.front() == '=' || text.front() == '@';
}

// RFC 4180, with LF. Text is also quoted where a reader might take it for null or for a comment, or
// split it at another separator. An apostrophe keeps a formula from running. Control characters
// could steer a terminal, so all but tabs and line breaks become spaces.
void write_csv_text(OutputFile& file, std::string_view text) {
  const auto is_plain = [](char c) {
    return ' ' <= c && c <= '~' && c != ',' && c != '"' && c != '#' && c != ';';
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain) && !looks_like_a_formula(text))
    return file.write(text);
  std::string shown;
  while (!text.empty()) {
    const auto [c, bytes] = take_character(text);
    shown += c == '"' ? "\"\"" : c == '\t' || c == '\n' || c == '\r' ? bytes : printable(bytes);
  }
  const bool is_formula = looks_like_a_formula(shown);
  if (!shown.empty() && !is_formula && shown.find_first_of(",\"#;\t\n\r") == std::string::npos)
    return file.write(shown);
  file.write((is_formula ? "\"'" : "\"") + shown + '"');
}

// CSV, or with spaces and no header, a b-file.
class DelimitedRecords : public RecordWriter {
 public:
  DelimitedRecords(OutputFile& file, char delimiter, bool flush_each)
      : file_(file), delimiter_(delimiter), flush_each_(flush_each) {}

  void finish() override {}

 private:
  void add(std::span<const Field> record) override {
    for (const Field& field : record) {
      if (&field != record.data()) file_.put(delimiter_);
      if (const auto* n = field.as<std::int64_t>()) {
        file_.write_number(*n);
      } else if (const auto* text = field.as<std::string>()) {
        write_csv_text(file_, *text);
      } else if (field.is_null() && record.size() == 1) {
        file_.write("\"\"");  // readers skip an empty line
      } else if (!is_text(field)) {
        file_.write(to_string(field));
      } else {
        write_csv_text(file_, to_string(field));
      }
    }
    file_.put('\n');
    if (flush_each_) file_.flush();
  }

  OutputFile& file_;
  char delimiter_;
  bool flush_each_;
};

// A query may give two columns one name, and a JSON reader would keep only one of them.
std::vector<std::string> distinct_keys(const std::vector<Column>& columns) {
  std::vector<std::string> keys;
  std::set<std::string> taken;
  for (const Column& column : columns) {
    std::string key = column.name;
    for (int n = 2; !taken.insert(key).second; ++n) key = fmt::format("{}:{}", column.name, n);
    keys.push_back(std::move(key));
  }
  return keys;
}

class JsonRecords : public RecordWriter {
 public:
  JsonRecords(OutputFile& file, const std::vector<Column>& columns, bool flush_each)
      : file_(file), keys_(distinct_keys(columns)), flush_each_(flush_each) {}

  void finish() override { file_.write(empty_ ? "[]\n" : "\n]\n"); }

 private:
  void add(std::span<const Field> record) override {
    file_.write(std::exchange(empty_, false) ? "[\n  {" : ",\n  {");
    for (std::size_t i = 0; i < record.size(); ++i) {
      if (i > 0) file_.write(", ");
      write_json_string(file_, keys_.at(i));
      file_.write(": ");
      write_json_field(file_, record[i]);
    }
    file_.put('}');
    if (flush_each_) file_.flush();
  }

  OutputFile& file_;
  std::vector<std::string> keys_;
  bool flush_each_;
  bool empty_ = true;
};

// Hands each record to Output::on_record.
class PassedRecords : public RecordWriter {
 public:
  PassedRecords(RecordSink sink, const std::vector<Column>& columns) : sink_(std::move(sink)) {
    for (std::string& key : distinct_keys(columns)) record_.emplace_back(std::move(key), Field());
  }

  void finish() override {}

 private:
  void add(std::span<const Field> fields) override {
    for (std::size_t i = 0; i < fields.size(); ++i) record_.at(i).second = fields[i];
    sink_(record_);
  }

  RecordSink sink_;
  Record record_;
};

std::unique_ptr<RecordWriter> csv_records(OutputFile& file, const std::vector<Column>& columns,
                                          const RecordOptions& options) {
  for (const Column& column : columns) {
    if (&column != columns.data()) file.put(',');
    write_csv_text(file, column.name);
  }
  file.put('\n');
  return std::make_unique<DelimitedRecords>(file, ',', options.flush_each);
}

}  // namespace

std::unique_ptr<RecordWriter> record_writer(OutputFile& file, const Document& document,
                                            std::vector<Column> columns,
                                            const RecordOptions& options) {
  if (document.on_record) return std::make_unique<PassedRecords>(document.on_record, columns);
  switch (document.format) {
    case Format::text:
    case Format::markdown:
      return aligned_records(file, document.format, std::move(columns), options.flush_each);
    case Format::csv:
      return csv_records(file, columns, options);
    case Format::json:
      return std::make_unique<JsonRecords>(file, columns, options.flush_each);
    case Format::latex:
      return latex_records(file, document, columns, options);
    case Format::bfile:
      return std::make_unique<DelimitedRecords>(file, ' ', options.flush_each);
    default:
      throw InputError(fmt::format("records cannot be written as {}", to_string(document.format)));
  }
}

}  // namespace grundy
