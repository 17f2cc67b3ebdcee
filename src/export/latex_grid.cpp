#include <fmt/format.h>

#include "core/wording.hpp"
#include "export/grid_formats.hpp"
#include "export/latex_table.hpp"

namespace grundy {
namespace {

// A pile this large would make its column far wider than the entries need. So such piles are
// headed by their distance from a round number.
constexpr Pile least_far_pile = 10'000'000;

// Each pile is printed less `base`, and the name says so: x − 10^{18}.
struct GridAxis {
  Pile base = 0;
  TexCell name;
};

std::string tex_round_number(Pile n) {
  constexpr std::size_t zeros_worth_a_power = 6;
  std::string digits = std::to_string(n);
  const std::size_t leading = digits.find_last_not_of('0') + 1;
  const std::size_t zeros = digits.size() - leading;
  if (zeros < zeros_worth_a_power) return digits;
  digits.resize(leading);
  return fmt::format("{}10^{{{}}}", digits == "1" ? "" : digits + " \\cdot ", zeros);
}

GridAxis axis_of(const std::string& pile, Range piles) {
  if (piles.first < least_far_pile || piles.size() == 1)
    return {0, tex_source(fmt::format("${}$", pile))};
  Pile unit = 10;
  while (unit < piles.size()) unit *= 10;
  const Pile base = piles.first / unit * unit;
  return {base, tex_source(fmt::format("${} - {}$", pile, tex_round_number(base)))};
}

// `, in bold where G is 0 or 1`
std::string marks_clause(const std::string& g, const std::vector<std::int64_t>& marks) {
  constexpr std::size_t most_listed = 8;
  if (marks.empty()) return "";
  if (marks.size() > most_listed) return ", with chosen values in bold";
  std::vector<std::string> values(marks.size());
  std::ranges::transform(marks, values.begin(), [](std::int64_t n) { return std::to_string(n); });
  return fmt::format(", in bold where ${}$ is {}", g, prose_list(values, "or"));
}

class LatexGrid : public GridWriter {
 public:
  LatexGrid(OutputFile& file, Document document, Grid grid)
      : file_(file),
        document_(std::move(document)),
        grid_(std::move(grid)),
        rows_(grid_.wrap > 0
                  ? GridAxis{0, tex_source('$' + tex_variable(corner_label(grid_)) + '$')}
                  : axis_of(grid_.transposed && !grid_.one_pile ? y_ : x_, grid_.printed_rows())) {
    table_.title =
        grid_.labels.values + " of " + (grid_.labels.game.empty() ? grid_.game : grid_.labels.game);
    table_.title_end = fmt::format(
        "{}{}{}.",
        grid_.minus_column ? fmt::format(", shown as ${0}({1},{2}) - {2}$", g_, x_, y_) : "",
        grid_.triangle ? fmt::format(", for ${} \\le {}$", x_, y_) : "",
        marks_clause(g_, grid_.marks));
    table_.key_columns = 1;
    table_.headings_below = grid_.bottom_up && !grid_.one_pile;
    table_.drop_blank_rows = grid_.triangle;
    add_headings();
  }

  void write_row(Pile row, std::span<const std::int64_t> values) override {
    table_.columns[0].cells.push_back(grid_.one_pile && grid_.transposed
                                          ? tex_source(fmt::format("${}({})$", g_, x_))
                                          : tex_number(std::to_string(row - rows_.base)));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const GridEntry entry = entry_of(grid_, row, i, values[i]);
      table_.columns[i + 1].cells.push_back(entry.is_blank() ? TexCell{}
                                            : entry.is_marked()
                                                ? tex_bold_number(entry.number)
                                                : tex_number(std::to_string(entry.number)));
    }
  }

  void finish() override { write_latex_table(file_, document_, table_); }

 private:
  void add_headings() {
    if (grid_.wrap > 0) {
      table_.columns = {{rows_.name}};
      table_.is_wrapped = true;
      for (Pile i = 0; i < grid_.wrap; ++i)
        table_.columns.push_back({tex_source('$' + column_heading(grid_, i) + '$')});
      return;
    }
    if (grid_.one_pile && !grid_.transposed) {
      table_.columns = {{rows_.name}, {tex_source(fmt::format("${}({})$", g_, x_))}};
      return;
    }
    const Range piles = grid_.printed_columns();
    const GridAxis columns = axis_of(grid_.transposed ? x_ : y_, piles);
    table_.columns.push_back({grid_.one_pile ? columns.name : rows_.name});
    for (Pile pile = piles.first; pile <= piles.last; ++pile) {
      table_.columns.push_back({tex_number(std::to_string(pile - columns.base))});
    }
    if (!grid_.one_pile) table_.axis = columns.name;
    if (grid_.minus_column) table_.corner = tex_source(fmt::format("${} - {}$", g_, y_));
  }

  OutputFile& file_;
  Document document_;
  Grid grid_;
  std::string g_ = grid_.labels.value, x_ = tex_variable(grid_.labels.x),
              y_ = tex_variable(grid_.labels.y);
  GridAxis rows_;
  LatexTable table_;
};

}  // namespace

std::unique_ptr<GridWriter> latex_grid(OutputFile& file, const Document& document, Grid grid) {
  return std::make_unique<LatexGrid>(file, document, std::move(grid));
}

}  // namespace grundy
