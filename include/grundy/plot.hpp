#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grundy/game.hpp"
#include "grundy/period.hpp"

namespace grundy {

enum class Figure { heatmap, positions, ratio, row, periods, tiling, tree, distance };

/// Whether it shows points against two axes. Only a chart can be written as LaTeX.
constexpr bool is_chart(Figure figure) {
  return figure != Figure::heatmap && figure != Figure::tiling && figure != Figure::tree;
}

struct AxisRange {
  double least = 0;
  double most = 1;
};

/// Each kind of figure reads only the members that name it; `distance` reads those of `ratio`.
struct PlotRequest {
  Figure figure = Figure::heatmap;
  std::optional<Game> game{};      ///< All but tiling and tree.
  std::vector<Position> sum{};     ///< tiling, tree.
  std::optional<Region> region{};  ///< heatmap; positions and ratio, in place of a count.
  std::optional<Pile> count{};     ///< Positions of each value, or terms of a line.
  std::vector<Pile> values{0};     ///< positions, ratio.
  Axis axis = Axis::row;           ///< row, periods.
  Range lines{};                   ///< periods, row.
  std::string file{};              ///< periods: their CSV, in place of a game.
  std::optional<Pile> depth{};     ///< tree.
  bool outcome = false;            ///< heatmap: who wins, not the values.
  bool log = false;                ///< heatmap: colour by log(1 + G).
  bool fit = false;                ///< positions: add the least-squares line.

  std::optional<std::string> title{};  ///< An empty one is left out.
  double width = 127;                  ///< In millimetres, 70 to 1000.
  double dpi = 300;                    ///< 50 to 1200.

  std::optional<std::string> where{};  ///< positions, ratio, distance: as in PositionsRequest.
  bool once = false;                   ///< tree: show each position once, as a large one does.
  std::optional<AxisRange> x_range{}, y_range{};    ///< Not of a heatmap, which has its region.
  std::optional<std::string> x_label{}, y_label{};  ///< Plain text.
  bool serif = false;                               ///< Type that suits a LaTeX page.
  std::vector<Range> chosen{};                      ///< periods, row: as in PeriodRequest.
  bool transpose = false;                           ///< heatmap: y runs across, and x up.
};

}  // namespace grundy
