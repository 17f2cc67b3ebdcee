#include "export/latex_records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "export/latex_table.hpp"

namespace grundy {
namespace {

TexCell heading_of(const Column& column) {
  if (!column.tex.empty()) return tex_source(column.tex);
  const std::string& name = column.name;
  if (name.size() == 1 && std::isalpha(static_cast<unsigned char>(name[0])) != 0) {
    return tex_source('$' + name + '$');
  }
  return tex_text(name);
}

// How many columns it takes to tell the records apart: those up to the first that varies.
std::size_t key_columns(const LatexTable& table) {
  const auto differ = [](const TexCell& a, const TexCell& b) {
    return !std::ranges::equal(a, b, {}, &TexLine::source, &TexLine::source);
  };
  const auto varying = std::ranges::find_if(table.columns, [&](const LatexColumn& column) {
    return std::ranges::adjacent_find(column.cells, differ) != column.cells.end();
  });
  return varying == table.columns.end() ? 1 : varying - table.columns.begin() + 1;
}

// Each column becomes a row, under its heading.
std::vector<LatexColumn> across(const std::vector<LatexColumn>& columns) {
  std::vector<LatexColumn> turned{{columns.front().heading, true}};
  for (const TexCell& cell : columns.front().cells) turned.push_back({cell});
  for (const LatexColumn& column : std::span(columns).subspan(1)) {
    turned.front().cells.push_back(column.heading);
    for (std::size_t i = 0; i < column.cells.size(); ++i)
      turned[i + 1].cells.push_back(column.cells[i]);
  }
  return turned;
}

class LatexRecords : public RecordWriter {
 public:
  LatexRecords(OutputFile& file, Document document, std::vector<Column> columns,
               RecordOptions options)
      : file_(file),
        document_(std::move(document)),
        columns_(std::move(columns)),
        options_(std::move(options)),
        table_{.title = options_.title} {
    for (const Column& column : columns_) table_.columns.push_back({heading_of(column)});
    if (options_.of_grid.empty()) return;
    table_.axis = heading_of(options_.of_grid.front());
    table_.corner = heading_of(options_.of_grid.back());
  }

  void finish() override {
    for (std::size_t i = columns_.size(); i-- > 0 && document_.fields.empty();) {
      const std::string& name = columns_[i].name;
      const bool tells_of_doubt = !is_sure_ && (name == "status" || name == "checked_to");
      if (!tells_of_doubt && std::ranges::count(options_.not_in_print, name) > 0)
        table_.columns.erase(table_.columns.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (table_.columns.empty()) return;
    constexpr double widest_across = 6;  // in em
    const bool is_across =
        document_.transpose || (options_.is_printed_across && is_sure_ && widest_ <= widest_across);
    if (is_across && table_.columns.size() > 1) table_.columns = across(table_.columns);
    table_.key_columns = is_across || !table_.axis.empty() ? 1 : key_columns(table_);
    write_latex_table(file_, document_, table_);
  }

 private:
  void add(std::span<const Field> record) override {
    for (std::size_t i = 0; i < record.size(); ++i) {
      LatexColumn& column = table_.columns.at(i);
      const auto* const fraction = std::get_if<double>(&record[i].value);
      const std::string text = fraction != nullptr && columns_[i].decimals > 0
                                   ? fmt::format("{:.{}f}", *fraction, columns_[i].decimals)
                                   : to_string(record[i]);
      const TexCell& cell =
          column.cells.emplace_back(is_text(record[i]) ? tex_text(text) : tex_number(text));
      column.flush_left = column.flush_left || is_text(record[i]);
      if (columns_[i].name == "status") is_sure_ = is_sure_ && !is_unsure(record[i]);
      if (!cell.empty()) widest_ = std::max(widest_, cell.back().width);
      cells_ += static_cast<double>(std::max<std::size_t>(1, cell.size()));
    }
    require_typesettable(cells_);
  }

  OutputFile& file_;
  Document document_;
  std::vector<Column> columns_;
  RecordOptions options_;
  LatexTable table_;
  double cells_ = 0;
  double widest_ = 0;
  bool is_sure_ = true;
};

}  // namespace

std::unique_ptr<RecordWriter> latex_records(OutputFile& file, const Document& document,
                                            const std::vector<Column>& columns,
                                            const RecordOptions& options) {
  return std::make_unique<LatexRecords>(file, document, columns, options);
}

}  // namespace grundy
