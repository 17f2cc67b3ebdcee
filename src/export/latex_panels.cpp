#include "export/latex_panels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace grundy {
namespace {

using Columns = std::vector<std::size_t>;
using Lines = std::vector<PrintedLine>;

struct Spacing {
  std::string_view type_size;
  double column_gap;  // in em
  double page_width;  // in em of that size; the least is amsart's at 12 pt
};

// From the roomiest to the tightest. A table is set tighter only if it then has fewer panels.
constexpr std::array<Spacing, 3> spacings{
    {{"\\small", 1.0, 32.7}, {"\\small", 0.7, 32.7}, {"\\footnotesize", 0.6, 35.9}}};

// This is used only for a table of two axes or a wrapped line, and only if it then needs no cut
// across.
constexpr Spacing tightest{"\\scriptsize", 0.55, 38.9};

// In lines of the table's type.
constexpr double page_height = 40;
constexpr double rules_height = 1.2;
constexpr double axis_height = 1.4;
constexpr double shelf_gap = 1;
constexpr double row_gap = 0.5;
constexpr double caption_line_height = 1.1;
constexpr double caption_gap = 0.9;
constexpr double least_room = 10;

// In em. The AMS classes indent a caption on both sides.
constexpr double caption_line_width = 23;
constexpr double caption_number_width = 4;
constexpr double widest_keys = 11;

// A narrow table with more lines than this is folded into panels side by side.
constexpr double lines_worth_folding = 16;

double width_of(const TexCell& cell) {
  double width = 0;
  for (const TexLine& line : cell) width = std::max(width, line.width);
  return width;
}

// The widths of a table's columns, and the ways to group them.
class Widths {
 public:
  explicit Widths(const LatexTable& table) : keys_(table.key_columns), axis_(width_of(table.axis)) {
    for (const LatexColumn& column : table.columns) {
      double width = width_of(column.heading);
      for (const TexCell& cell : column.cells) width = std::max(width, width_of(cell));
      widths_.push_back(width);
    }
    if (!table.axis.empty()) {
      widths_[0] = std::max(widths_[0], width_of(table.corner)) + key_gap;
    } else if (keys_ >= widths_.size() || between(0, keys_, 1) > widest_keys) {
      keys_ = 0;
    }
  }

  double of_all(double gap) const { return of_panel(keys_, widths_.size(), gap); }
  std::size_t keys() const { return keys_; }

  // As few groups as fit the page, about equally wide.
  std::vector<Columns> groups(const Spacing& spacing) const {
    constexpr double step = 0.25;
    std::vector<Columns> best = groups_within(spacing.page_width, spacing.column_gap);
    for (int steps = 1; best.size() > 1 && steps * step < spacing.page_width; ++steps) {
      auto narrower = groups_within(spacing.page_width - steps * step, spacing.column_gap);
      if (narrower.size() > best.size()) break;
      best = std::move(narrower);
    }
    return best;
  }

 private:
  double between(std::size_t first, std::size_t end, double gap) const {
    return std::accumulate(widths_.begin() + first, widths_.begin() + end,
                           gap * static_cast<double>(end - first));
  }

  double of_panel(std::size_t first, std::size_t end, double gap) const {
    return between(0, keys_, gap) + std::max(between(first, end, gap) - gap, axis_);
  }

  std::vector<Columns> groups_within(double limit, double gap) const {
    std::vector<Columns> groups;
    for (std::size_t next = keys_; next < widths_.size();) {
      const std::size_t first = next;
      Columns& group = groups.emplace_back(keys_);
      std::iota(group.begin(), group.end(), 0);
      do {
        group.push_back(next++);
      } while (next < widths_.size() && of_panel(first, next + 1, gap) <= limit);
    }
    return groups;
  }

  std::vector<double> widths_;
  std::size_t keys_;
  double axis_;
};

Lines printed_lines(const LatexTable& table) {
  Lines lines;
  for (std::size_t row = 0; row < table.columns.front().cells.size(); ++row) {
    std::size_t height = 1;
    for (const LatexColumn& column : table.columns)
      height = std::max(height, column.cells[row].size());
    for (std::size_t line = 0; line < height; ++line) lines.push_back({row, line});
  }
  return lines;
}

double height_of(PrintedLine line, bool spaced_rows) {
  return spaced_rows && line.line == 0 ? 1 + row_gap : 1;
}

double height_of(const Lines& lines, bool spaced_rows) {
  double height = 0;
  for (const PrintedLine line : lines) height += height_of(line, spaced_rows);
  return height;
}

double frame_height(const LatexTable& table, const Columns& columns) {
  return static_cast<double>(heading_lines(table, columns)) + rules_height +
         (table.axis.empty() ? 0 : axis_height);
}

// Cuts a long table into tiers: runs of lines that are at most `most` high. A cut falls between two
// rows, unless one row is too high by itself.
std::vector<Lines> tiers_of(const Lines& lines, double most, bool spaced_rows) {
  std::vector<Lines> tiers(1);
  double height = 0;
  for (const PrintedLine line : lines) {
    if (height + height_of(line, spaced_rows) > most && !tiers.back().empty()) {
      Lines& full = tiers.back();
      const std::size_t moved = line.line < full.size() ? line.line : 0;
      Lines next(full.end() - moved, full.end());
      full.resize(full.size() - moved);
      height = height_of(next, spaced_rows);
      tiers.push_back(std::move(next));
    }
    tiers.back().push_back(line);
    height += height_of(line, spaced_rows);
  }
  return tiers;
}

// The height at which the tiers come out about equal. `abreast` of them fit side by side, and if
// they need several shelves, the last is filled too.
double tier_height(double total, double room, double abreast) {
  const double needed = std::ceil(total / std::floor(room));
  const double tiers = needed <= abreast
                           ? std::clamp(std::ceil(total / lines_worth_folding), needed, abreast)
                           : std::ceil(needed / abreast) * abreast;
  return std::ceil(total / std::max(tiers, 1.0));
}

Panel panel_of(const LatexTable& table, const Columns& columns, std::size_t keys, Lines lines) {
  const auto is_blank = [&](PrintedLine line) {
    // Rows are as high as their highest cell, which may be in another panel.
    const std::size_t first = line.line == 0 ? keys : 0;
    return (line.line > 0 || table.drop_blank_rows) &&
           std::all_of(columns.begin() + first, columns.end(), [&](std::size_t column) {
             return table.columns[column].cells[line.row].size() <= line.line;
           });
  };
  std::erase_if(lines, is_blank);
  return {columns, std::move(lines)};
}

std::vector<Page> pages_of(const LatexTable& table, std::vector<Shelf> shelves, double room,
                           bool spaced_rows) {
  std::vector<Page> pages(1);
  double used = 0;
  for (Shelf& shelf : shelves) {
    double height = 0;
    for (const Panel& panel : shelf) {
      height = std::max(height,
                        frame_height(table, panel.columns) + height_of(panel.lines, spaced_rows));
    }
    if (used + height > room && !pages.back().empty()) {
      pages.emplace_back();
      used = 0;
    }
    pages.back().push_back(std::move(shelf));
    used += height + shelf_gap;
  }
  return pages;
}

}  // namespace

std::size_t heading_lines(const LatexTable& table, const Columns& columns) {
  std::size_t lines = 1;
  for (const std::size_t column : columns)
    lines = std::max(lines, table.columns[column].heading.size());
  return std::min(lines, max_heading_lines);
}

LatexLayout lay_out(const LatexTable& table, double caption_width) {
  const Widths widths(table);
  const Spacing& usual = *std::ranges::min_element(
      spacings, {}, [&](const Spacing& candidate) { return widths.groups(candidate).size(); });
  const bool is_saved = widths.groups(usual).size() > 1 && widths.groups(tightest).size() == 1;
  const Spacing& spacing = is_saved && (!table.axis.empty() || table.is_wrapped) ? tightest : usual;
  const std::vector<Columns> groups = widths.groups(spacing);

  const Lines lines = printed_lines(table);
  const bool spaced_rows = lines.size() > table.columns.front().cells.size();
  const double caption_lines =
      std::ceil((caption_number_width + caption_width) / caption_line_width);
  const double room =
      std::max(least_room, page_height - caption_gap - caption_line_height * caption_lines);
  double frame = 0;
  for (const Columns& group : groups) frame = std::max(frame, frame_height(table, group));

  // Folding a table of two axes would read as more columns.
  const double pitch = widths.of_all(spacing.column_gap) + panel_gap;
  const double abreast =
      table.axis.empty() ? std::max(1.0, std::floor((spacing.page_width + panel_gap) / pitch)) : 1;
  const double most = tier_height(height_of(lines, spaced_rows), room - frame, abreast);

  std::vector<Shelf> shelves;
  for (const Lines& tier : tiers_of(lines, most, spaced_rows)) {
    for (const Columns& group : groups) {
      Panel panel = panel_of(table, group, widths.keys(), tier);
      if (panel.lines.empty() && !tier.empty()) continue;
      if (shelves.empty() || static_cast<double>(shelves.back().size()) >= abreast)
        shelves.emplace_back();
      shelves.back().push_back(std::move(panel));
    }
  }
  return {spacing.type_size, spacing.column_gap, spaced_rows,
          pages_of(table, std::move(shelves), room, spaced_rows)};
}

}  // namespace grundy
