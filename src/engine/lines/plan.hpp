// How the table of a game of rays and leaps is to be swept.
#pragma once

#include <vector>

#include "engine/grid.hpp"
#include "engine/lines/square.hpp"
#include "games/ruleset.hpp"

namespace grundy::lines {

/// The columns of a panel in a long table: enough that starting and ending a strip costs little.
constexpr Pile usual_panel = 16384;

struct Plan {
  /// The piles have changed places, so that the table is no taller than it is wide. All that
  /// follows is in the new order.
  bool transposed = false;

  /// Only the squares on and above the main diagonal are solved, and a line shares its state with
  /// its mirror image.
  bool halved = false;

  Extent extent;
  Extent squares;  ///< The squares that cover the extent.

  /// A long table is swept in *panels* of columns, so that only the lines near one panel are in
  /// memory. The width counts squares. It is a whole number of tiles, and no less than the height
  /// of the table.
  Pile panel_width = 0;

  /// The moves that fit in the squares. A ray with few multiples that fit has become leaps.
  std::vector<Step> rays{};
  std::vector<Step> leaps{};

  /// An offset ray is a leap, and then any multiple of a ray. So the leap *feeds* the ray: at each
  /// cell, the line of the ray takes in the value that the leap leads to.
  struct Feed {
    Step ray;
    Step leap;

    auto operator<=>(const Feed&) const = default;
  };
  std::vector<Feed> feeds{};

  Pile panels() const { return divide_up(squares.columns, panel_width); }

  double squares_to_solve() const;

  /// No value is larger than the number of options.
  double most_options() const;
};

/// The game must have swept_lines().
Plan plan_for(const Game& game, Extent extent, Pile least_panel = usual_panel);

}  // namespace grundy::lines
