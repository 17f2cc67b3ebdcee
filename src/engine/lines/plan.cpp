#include "engine/lines/plan.hpp"

#include <algorithm>
#include <limits>

namespace grundy::lines {
namespace {

// A ray with no more multiples than this is cheaper as so many leaps: its lines hold few values.
constexpr Pile few_multiples = 8;

// How often the step can be taken from the far corner of the squares.
Pile multiples(Step step, Extent squares) {
  const auto along = [](Pile count, Pile take) {
    return take == 0 ? std::numeric_limits<Pile>::max() : (count * square_side - 1) / take;
  };
  return std::min(along(squares.rows, step.p), along(squares.columns, step.q));
}

template <class Move>
void sort_without_repeats(std::vector<Move>& moves) {
  std::ranges::sort(moves);
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
}

Plan::Feed mirrored(Plan::Feed feed) { return {mirrored(feed.ray), mirrored(feed.leap)}; }

template <class Move>
bool closed_under_mirroring(const std::vector<Move>& moves) {
  return std::ranges::all_of(
      moves, [&](Move move) { return std::ranges::binary_search(moves, mirrored(move)); });
}

void choose_moves(const Game& game, Plan& plan) {
  const LineStructure& structure = *plain_lines(game->structure);
  const auto oriented = [&](Step step) { return plan.transposed ? mirrored(step) : step; };
  const auto* const linear = game->structure_as<LinearStructure>();
  for (const SwitchedMoves& offset :
       linear != nullptr ? std::span(linear->further) : std::span<const SwitchedMoves>()) {
    for (const Step start : offset.pattern.starts) {
      if (multiples(oriented(start), plan.squares) == 0) continue;
      plan.leaps.push_back(oriented(start));
      plan.feeds.push_back({oriented(offset.pattern.step), oriented(start)});
    }
  }
  for (const Step given : structure.rays) {
    const Step ray = oriented(given);
    const Pile count = multiples(ray, plan.squares);
    if (count > few_multiples || std::ranges::count(plan.feeds, ray, &Plan::Feed::ray) > 0) {
      plan.rays.push_back(ray);
    } else {
      for (Pile k = 1; k <= count; ++k) plan.leaps.push_back({k * ray.p, k * ray.q});
    }
  }
  for (const Step given : structure.leaps) {
    if (multiples(oriented(given), plan.squares) > 0) plan.leaps.push_back(oriented(given));
  }
  sort_without_repeats(plan.rays);
  sort_without_repeats(plan.leaps);
  sort_without_repeats(plan.feeds);
}

}  // namespace

double Plan::squares_to_solve() const {
  const double rows = real(squares.rows);
  return cell_count(squares.region()) - (halved ? rows * (rows - 1) / 2 : 0);
}

double Plan::most_options() const {
  double options = real(leaps.size());
  for (const Step ray : rays) options += real(multiples(ray, squares));
  for (const Feed& feed : feeds) options += real(multiples(feed.ray, squares));
  return options;
}

Plan plan_for(const Game& game, Extent extent, Pile least_panel) {
  Plan plan;
  plan.transposed = extent.rows > extent.columns;
  plan.extent = plan.transposed ? Extent{extent.columns, extent.rows} : extent;
  plan.squares = {divide_up(plan.extent.rows, square_side),
                  divide_up(plan.extent.columns, square_side)};
  choose_moves(without_pass(game), plan);
  // In a narrow table, a long step may fit where its mirror image does not.
  plan.halved = game.symmetric() && closed_under_mirroring(plan.rays) &&
                closed_under_mirroring(plan.leaps) && closed_under_mirroring(plan.feeds);

  const Pile panels =
      std::max<Pile>(1, plan.extent.columns / std::max(plan.extent.rows, least_panel));
  plan.panel_width = tiles_along(divide_up(plan.extent.columns, panels)) * squares_per_tile_side;
  return plan;
}

}  // namespace grundy::lines
