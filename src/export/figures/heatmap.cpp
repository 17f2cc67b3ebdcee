#include "export/figures/heatmap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/remedies.hpp"
#include "export/figures/frame.hpp"

namespace grundy {
namespace {

constexpr Colour p_colour = blue;
constexpr Colour n_colour = pale;
constexpr std::array<Colour, 8> value_colours{pale,      blue,     orange, green,
                                              vermilion, sky_blue, purple, black};

constexpr double least_lightness_for_black = 0.5;
constexpr double smallest_type = 5;

Colour outcome_ramp(double share) { return blend(n_colour, p_colour, share); }

Scale scale_of(const std::string& label, Range piles) {
  return {label, static_cast<double>(piles.first) - 0.5, static_cast<double>(piles.last) + 0.5};
}

bool is_cell_by_cell(const BlockTable& table) { return table.block == Extent{1, 1}; }

// `8 × 8`, or `8` in a one-pile game.
std::string block_size(const BlockTable& table, const HeatmapOptions& options) {
  if (options.one_pile) return std::to_string(table.block.rows);
  return fmt::format("{} × {}", table.block.rows, table.block.columns);
}

std::string value_name(const HeatmapOptions& options) {
  const Labels& names = options.labels;
  return fmt::format("{}({})", names.value, options.one_pile ? names.x : names.x + ", " + names.y);
}

// A thin line of marked cells is a tiny share of each block that it crosses, and would fade away.
// So if few blocks have a marked cell, blocks are made larger, and each with one is coloured in
// full.
bool sharpen_if_sparse(BlockTable& table) {
  constexpr double most_marked = 0.15;
  constexpr Pile most_blocks = 400;
  const auto marked = std::ranges::count_if(table.values, [](double share) { return share > 0; });
  if (static_cast<double>(marked) > most_marked * static_cast<double>(table.values.size()))
    return false;
  const Pile across = divide_up(table.blocks.rows, most_blocks);
  const Pile up = divide_up(table.blocks.columns, most_blocks);
  BlockTable coarse{table.region,
                    table.reduction,
                    {across * table.block.rows, up * table.block.columns},
                    {divide_up(table.blocks.rows, across), divide_up(table.blocks.columns, up)}};
  coarse.values.assign(coarse.blocks.rows * coarse.blocks.columns, BlockTable::blank);
  for (Pile i = 0; i < table.blocks.rows; ++i) {
    for (Pile j = 0; j < table.blocks.columns; ++j) {
      double& mark = coarse.values[i / across * coarse.blocks.columns + j / up];
      mark = std::max(mark, std::ceil(table.at(i, j)));
    }
  }
  table = std::move(coarse);
  return true;
}

// How blocks are coloured, and the legend or colour bar that says so.
using BlockColour = std::function<Colour(std::size_t block)>;

// The values are shares of marked cells: of P-positions, or of those where a formula is 1.
BlockColour by_marks(BlockTable& table, const HeatmapOptions& options, FrameSpec& spec) {
  const bool is_outcome = table.reduction == Reduction::share_of_p;
  const std::string mark = is_outcome && !options.is_formula
                               ? "a P-position"
                               : options.labels.value + (is_outcome ? " = 0" : " = 1");
  if (is_cell_by_cell(table)) {
    spec.legend = {{p_colour, options.is_formula ? mark : "second player wins (P)", false},
                   {n_colour, options.is_formula ? "elsewhere" : "first player wins (N)", false}};
  } else if (sharpen_if_sparse(table)) {
    spec.legend = {
        {p_colour, fmt::format("block of {} with {}", block_size(table, options), mark), false},
        {n_colour, "block with none", false}};
  } else {
    spec.colours = {
        fmt::format("share of cells with {}, in blocks of {}",
                    is_outcome ? options.labels.value + " = 0" : mark, block_size(table, options)),
        0, 1, false};
    spec.ramp = outcome_ramp;
  }
  return [&table](std::size_t block) { return outcome_ramp(table.values[block]); };
}

// A block of several values mixes their colours.
BlockColour by_few_values(const BlockTable& table, const HeatmapOptions& options, FrameSpec& spec) {
  for (const auto& [value, shares] : table.shares) {
    spec.legend.push_back(
        {value_colours[spec.legend.size()],
         fmt::format("{} = {}", options.labels.value, signed_text(std::to_string(value)))});
  }
  if (!is_cell_by_cell(table))
    spec.legend.back().label +=
        fmt::format("  (mixed in blocks of {})", block_size(table, options));
  return [&table](std::size_t block) {
    Colour mixed = white;
    double weight = 0;
    for (std::size_t i = 0; const auto& [value, shares] : table.shares) {
      weight += shares[block];
      if (shares[block] > 0) mixed = blend(mixed, value_colours[i], shares[block] / weight);
      ++i;
    }
    return mixed;
  };
}

BlockColour by_means(const BlockTable& table, const HeatmapOptions& options, FrameSpec& spec) {
  double most = std::ranges::max(table.values), least = most;
  for (const double value : table.values)
    least = value == BlockTable::blank ? least : std::min(least, value);
  if (least < 0) {
    if (options.logarithmic)
      throw InputError("some values are negative, and have no logarithm", omitting("log"));
    most = std::max(most, -least);
    least = -most;
    spec.ramp = diverging;
  }
  std::string label = value_name(options);
  if (!is_cell_by_cell(table)) label += ", mean of " + block_size(table, options);
  if (options.logarithmic) label += " (log scale)";
  spec.colours = {label, least, least < 0 ? most : std::max(most, least + 1),
                  most >= 1 || least >= 0, options.logarithmic};
  return [&table, scale = *spec.colours, ramp = spec.ramp](std::size_t block) {
    return ramp(scale.share(table.values[block]));
  };
}

BlockColour colouring_of(BlockTable& table, const HeatmapOptions& options, FrameSpec& spec) {
  const bool is_truth = options.is_formula && table.shares.size() == 2 &&
                        table.shares.contains(0) && table.shares.contains(1);
  if (table.reduction == Reduction::share_of_p || is_truth) return by_marks(table, options, spec);
  const bool has_few =
      !table.shares.empty() && table.shares.begin()->first >= 0 && !options.logarithmic;
  return has_few ? by_few_values(table, options, spec) : by_means(table, options, spec);
}

BlockTable transposed(const BlockTable& table) {
  const auto turned = [&](const auto& entries) {
    auto result = entries;
    for (Pile i = 0; i < std::ssize(entries); ++i)
      result[i % table.blocks.columns * table.blocks.rows + i / table.blocks.columns] = entries[i];
    return result;
  };
  BlockTable result{mirrored(table.region),
                    table.reduction,
                    {table.block.columns, table.block.rows},
                    {table.blocks.columns, table.blocks.rows},
                    turned(table.values)};
  for (const auto& [value, shares] : table.shares) result.shares[value] = turned(shares);
  return result;
}

void draw_blocks(Frame& frame, const BlockTable& table, const BlockColour& colour) {
  Bitmap bitmap{static_cast<int>(table.blocks.rows), static_cast<int>(table.blocks.columns)};
  for (Pile j = table.blocks.columns - 1; j >= 0; --j) {
    for (Pile i = 0; i < table.blocks.rows; ++i)
      bitmap.pixels.push_back(
          table.at(i, j) == BlockTable::blank ? white : colour(i * table.blocks.columns + j));
  }
  // The last blocks are drawn whole, and the frame cuts them short.
  const auto excess = [](Pile blocks, Pile block, Range piles) {
    return static_cast<double>(blocks * block) / static_cast<double>(piles.size());
  };
  const Rectangle& area = frame.area();
  const double width = area.width * excess(table.blocks.rows, table.block.rows, table.region.rows);
  const double height =
      area.height * excess(table.blocks.columns, table.block.columns, table.region.columns);
  frame.canvas().clip(area);
  frame.canvas().bitmap({area.left, area.bottom() - height, width, height}, bitmap);
  frame.canvas().unclip();
}

// Writes each value into its cell, if the cells are large enough for type that can be read.
void draw_numbers(Frame& frame, const BlockTable& table, const BlockColour& colour) {
  constexpr double filled_share = 0.8;
  constexpr double gap = 0.4;               // between two numbers, in ems
  constexpr double least_rounded = 0x1p53;  // from here on, a double may have lost digits
  const double cell_width = frame.area().width / static_cast<double>(table.blocks.rows);
  const double cell_height = frame.area().height / static_cast<double>(table.blocks.columns);
  if (filled_share * cell_height < smallest_type || cell_width < 2 * gap * smallest_type) return;
  const auto text_of = [](double value) { return signed_text(fmt::format("{:.0f}", value)); };
  double widest = 0;
  for (const double value : table.values) {
    if (value == BlockTable::blank) continue;
    if (std::abs(value) >= least_rounded) return;
    widest = std::max(widest, text_width(text_of(value)) / type_size);
  }
  const double size =
      std::min({type_size, filled_share * cell_height, cell_width / (widest + gap)});
  if (size < smallest_type) return;
  for (Pile i = 0; i < table.blocks.rows; ++i) {
    for (Pile j = 0; j < table.blocks.columns; ++j) {
      const double value = table.at(i, j);
      if (value == BlockTable::blank) continue;
      const Point cell{static_cast<double>(table.region.rows.first + i),
                       static_cast<double>(table.region.columns.first + j)};
      const bool is_light =
          lightness(colour(i * table.blocks.columns + j)) > least_lightness_for_black;
      frame.canvas().text(frame.place(cell), text_of(value),
                          {.size = size, .colour = is_light ? black : white});
    }
  }
}

}  // namespace

Pile heatmap_resolution(const FigureStyle& style) {
  constexpr double area_share = 0.65;  // of the page's width, at the least
  constexpr double finest = 4096;
  return static_cast<Pile>(
      std::min(area_share * style.width / points_per_inch * style.dpi, finest));
}

void draw_heatmap(OutputFile& file, const FigureStyle& style, BlockTable table,
                  const HeatmapOptions& options) {
  std::string across = options.labels.x, up = options.labels.y;
  if (options.transposed) {
    table = transposed(table);
    std::swap(across, up);
  }
  FrameSpec spec{.across = scale_of(across, table.region.rows), .equal_units = true};
  if (!options.one_pile) spec.up = scale_of(up, table.region.columns);
  const BlockColour colour = colouring_of(table, options, spec);
  Frame frame(style, spec);
  draw_blocks(frame, table, colour);
  if (table.reduction == Reduction::mean_value && is_cell_by_cell(table))
    draw_numbers(frame, table, colour);
  frame.write_to(file);
}

}  // namespace grundy
