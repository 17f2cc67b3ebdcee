#include "export/pivot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "core/remedies.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_cells = 1'000'000;

// Whole numbers go by their size, and anything else by its text.
using Heading = std::pair<std::optional<Integer>, std::string>;

Heading heading_of(const Field& field) {
  if (const auto* const n = field.as<std::int64_t>()) return {Integer(*n), to_string(field)};
  if (const auto* const n = field.as<Integer>()) return {*n, to_string(field)};
  return {std::nullopt, to_string(field)};
}

class Pivot : public RecordWriter {
 public:
  Pivot(OutputFile& file, Document document, std::vector<Column> columns, std::string title)
      : file_(file),
        document_(std::move(document)),
        given_(std::move(columns)),
        title_(std::move(title)) {}

  void finish() override {
    std::vector<Column> columns{given_[0]};
    RecordOptions options{.title = title_};
    if (document_.format != Format::latex) {
      columns[0].name += '\\' + given_[1].name;
    } else if (!columns_.empty()) {
      options.of_grid = {given_[1], given_[2]};
    }
    for (const auto& [number, text] : columns_)
      columns.emplace_back(text, 0, number && *number < 0 ? '$' + text + '$' : "");
    const auto writer = record_writer(file_, document_, std::move(columns), options);
    for (auto& [row, entries] : rows_) {
      FieldList fields{row.first ? Field(*row.first) : Field(row.second)};
      for (const Heading& column : columns_) fields.push_back(entries[column]);
      writer->write(fields);
    }
    writer->finish();
  }

 private:
  // The record of a member that failed may have no place.
  void add(std::span<const Field> record) override {
    if (record[0].is_null() || record[1].is_null()) return;
    const Heading& column = *columns_.insert(heading_of(record[1])).first;
    if (!rows_[heading_of(record[0])].emplace(column, record[2]).second) {
      throw InputError(
          fmt::format("several records have {} = {} and {} = {}, and a cell holds one",
                      given_[0].name, to_string(record[0]), given_[1].name, column.second),
          omitting("pivot"));
    }
    if (rows_.size() * columns_.size() > most_cells)
      throw LimitError(fmt::format("a grid has at most {} cells", most_cells), omitting("pivot"));
  }

  OutputFile& file_;
  Document document_;
  std::vector<Column> given_;
  std::string title_;
  std::set<Heading> columns_;
  std::map<Heading, std::map<Heading, Field>> rows_;
};

}  // namespace

std::vector<std::string> pivot_fields(const std::vector<std::string>& pivot,
                                      std::vector<std::string> fields) {
  if (pivot.size() != 2 || pivot[0] == pivot[1])
    throw InputError(
        "a pivot names two columns: one for its rows and one for its columns, as in a,b");
  for (const std::string& name : {pivot[0], pivot[1], std::string("error")})
    std::erase(fields, name);
  if (fields.size() > 1) std::erase(fields, "status");
  if (fields.size() == 1) return {pivot[0], pivot[1], fields[0]};
  throw InputError(
      fmt::format("a grid shows one field beside {} and {}, and here there {}{}", pivot[0],
                  pivot[1], fields.empty() ? "is none" : "are ", fmt::join(fields, ", ")),
      adding("fields", "NAME"));
}

std::unique_ptr<RecordWriter> pivot_writer(OutputFile& file, const Document& document,
                                           std::vector<Column> columns,
                                           const RecordOptions& options) {
  return std::make_unique<Pivot>(file, document, std::move(columns), options.title);
}

}  // namespace grundy
