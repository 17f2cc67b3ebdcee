// A table as colours, with x across and y up unless it is transposed.
#pragma once

#include "core/figure_data.hpp"
#include "core/output_file.hpp"
#include "export/figures/style.hpp"
#include "games/ruleset.hpp"

namespace grundy {

/// How many blocks along a side the figure can show without losing one.
Pile heatmap_resolution(const FigureStyle& style);

struct HeatmapOptions {
  bool one_pile = false;
  bool logarithmic = false;
  Labels labels{};
  bool is_formula = false;
  bool transposed = false;
};

void draw_heatmap(OutputFile& file, const FigureStyle& style, BlockTable table,
                  const HeatmapOptions& options);

}  // namespace grundy
