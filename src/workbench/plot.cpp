// Figures.

#include <fmt/format.h>

#include <cmath>

#include "analysis/figures/block_table.hpp"
#include "analysis/figures/game_tree.hpp"
#include "analysis/figures/tiling.hpp"
#include "analysis/sums/sums.hpp"
#include "core/limits.hpp"
#include "core/wording.hpp"
#include "export/destination.hpp"
#include "export/figures/heatmap.hpp"
#include "export/figures/tiling_figure.hpp"
#include "export/figures/tree_figure.hpp"
#include "export/figures/typeface.hpp"
#include "workbench/charts.hpp"
#include "workbench/state.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_drawn_nodes = 300;
constexpr std::size_t most_dot_nodes = 100'000;

void require_drawable(const PlotRequest& request) {
  const Figure figure = request.figure;
  if (figure == Figure::tiling || figure == Figure::tree) {
    if (request.sum.empty()) throw InputError("name a position, such as 'euclid(7,3)'");
    std::ranges::for_each(request.sum, require_position);
  } else if (figure != Figure::periods || request.file.empty()) {
    if (!request.game) throw InputError("this figure needs a game", adding("game"));
    if (figure == Figure::heatmap && !request.region)
      throw InputError("a heatmap needs a region", adding("region"));
    require_table(*request.game);
    if (request.region) require_region(*request.region, *request.game);
    if (request.outcome && (*request.game)->remoteness_of)
      throw InputError("an outcome map shows who wins, and not a remoteness", omitting("outcome"));
  }
  for (const std::optional<AxisRange>& range : {request.x_range, request.y_range}) {
    constexpr double largest = 1e12, narrowest = 1e-9;
    if (!range) continue;
    if (!is_chart(figure))
      throw InputError("only a chart takes the range of an axis; a heatmap shows its region");
    const double size = std::max(std::abs(range->least), std::abs(range->most));
    if (!(size <= largest && range->most - range->least > narrowest * std::max(size, 1.0)))
      throw InputError("an axis runs from a smaller number to a larger one, within 10^12");
  }
  if (std::min(request.count.value_or(1), request.depth.value_or(1)) < 1)
    throw InputError("a count or a depth is at least 1");
  if (!(is_figure_width(request.width) && 50 <= request.dpi && request.dpi <= 1200)) {
    throw InputError("a figure is 70 to 1000 millimetres wide, with 50 to 1200 pixels to the inch");
  }
}

// Refuses, before any work, a figure that would not fit the memory budget. The canvas checks its
// own pixels again, once it knows its height.
void require_room(const PlotRequest& request, Format format, const Run& run) {
  constexpr double bytes_per_pixel = 8, least_bytes_of_blocks = 32e6, bytes_per_block = 24,
                   bytes_per_point = 80, most_points = 2e6;
  const double side =
      format == Format::png ? points_of(request.width) / points_per_inch * request.dpi : 0;
  double bytes = bytes_per_pixel * side * side / 2;
  if (request.figure == Figure::heatmap) {
    const auto blocks = static_cast<double>(
        heatmap_resolution({.width = points_of(request.width), .dpi = request.dpi}));
    bytes +=
        std::max(least_bytes_of_blocks, (request.transpose ? 2 : 1) * bytes_per_block *
                                            std::min(blocks * blocks, cell_count(*request.region)));
  } else {
    const double points =
        request.region ? cell_count(*request.region) : real(request.count.value_or(0));
    bytes += bytes_per_point * std::min(points, most_points);
  }
  if (bytes <= run.memory_budget()) return;
  throw with_remedy(past_limits("the figure", {.bytes = bytes}, run.memory_budget()),
                    raising("max_memory", std::ceil(2 * bytes)));
}

// A small tree repeats a position wherever play reaches it, and a large one shows it once. Graphviz
// can lay out far more nodes, so its trees count as small for longer.
GameTree tree_of(const PlotRequest& request, bool for_graphviz, Oracles& oracles) {
  constexpr std::size_t most_repeating_nodes = 24;
  TreeLimits limits{for_graphviz ? most_dot_nodes : most_repeating_nodes,
                    request.depth.value_or(max_pile)};
  if (!request.once) {
    if (request.depth && !for_graphviz) limits.nodes = most_drawn_nodes;
    try {
      return game_tree(request.sum, limits, oracles);
    } catch (const LimitError&) {
      if (request.depth) throw;
    }
  }
  limits.nodes = for_graphviz ? most_dot_nodes : most_drawn_nodes;
  limits.shows_once = true;
  return game_tree(request.sum, limits, oracles);
}

void draw(const PlotRequest& request, Destination& to, const Catalogue& catalogue,
          Oracles& oracles) {
  const auto titled = [&](const std::string& title) {
    return FigureStyle{to.format(),
                       points_of(request.width),
                       request.dpi,
                       request.title.value_or(title),
                       oracles.run().memory_budget(),
                       request.x_label,
                       request.y_label,
                       request.x_range,
                       request.y_range};
  };
  const auto chart = [&](TitledChart made) {
    to.format() == Format::latex
        ? write_pgfplots(to.file(), to.document(), titled(made.title), std::move(made.chart))
        : draw_chart(to.file(), titled(made.title), std::move(made.chart));
  };
  const std::vector<Position>& sum = request.sum;
  switch (request.figure) {
    case Figure::positions:
      return chart(positions_chart(request, catalogue, oracles));
    case Figure::ratio:
      return chart(ratio_chart(request, catalogue, oracles));
    case Figure::distance:
      return chart(distance_chart(request, catalogue, oracles));
    case Figure::row:
      return chart(row_chart(request, catalogue, oracles));
    case Figure::periods:
      return chart(periods_chart(request, oracles));
    case Figure::tiling:
      if (sum.size() > 1)
        throw InputError("a tiling shows one position, such as 'euclid(7,3)', not a sum");
      return draw_tiling(to.file(), titled("The runs of squares of " + sum_text(sum)),
                         tiling_of(sum.front()));
    case Figure::tree: {
      const bool for_graphviz = to.format() == Format::dot;
      return (for_graphviz ? write_tree_dot : draw_tree)(
          to.file(), titled("The game tree of " + sum_text(sum)),
          tree_of(request, for_graphviz, oracles));
    }
    case Figure::heatmap:
      break;
  }
  const Game& game = *request.game;
  coordinate(std::max(request.region->rows.last, request.region->columns.last));
  if (request.outcome && request.log) throw InputError("outcomes have no scale", omitting("log"));
  if (request.transpose && game.piles() == 1)
    throw InputError(game.name() + " has one pile", omitting("transpose"));
  const Reduction reduction = request.outcome ? Reduction::share_of_p : Reduction::mean_value;
  const Labels labels = own_labels(game, catalogue);
  const FigureStyle style = titled(fmt::format("{} of {}",
                                               !request.outcome     ? labels.values
                                               : game->is_formula() ? "Zeros"
                                                                    : "Outcomes",
                                               labels.game));
  draw_heatmap(to.file(), style,
               reduce_table(game, *request.region, reduction, heatmap_resolution(style), oracles),
               {game.piles() == 1, request.log, labels, game->is_formula(), request.transpose});
}

}  // namespace

void Workbench::plot(const PlotRequest& request, const Output& output) {
  state_->call([&](Oracles& oracles) {
    require_drawable(request);
    std::vector formats{Format::png, Format::svg, Format::pdf};
    if (request.figure == Figure::tree) formats.push_back(Format::dot);
    if (is_chart(request.figure)) formats.push_back(Format::latex);
    Destination to = state_->open(output, formats, {request.file});
    require_room(request, to.format(), oracles.run());
    const Typeface typeface(request.serif);
    draw(request, to, state_->catalogue, oracles);
    typeface.note_gaps(oracles.run());
    oracles.run().check_interrupt();
    to.commit();
  });
}

}  // namespace grundy
