// Why the proof of docs/period-method.md also covers offset rays, cones and passes.
//
// Among the rows 0..x, an offset ray or a cone whose steps all leave the row makes only finitely
// many moves. Those count as leaps, and the proof is the same.
//
// A game with a pass is two tables. Let row 2x be row x after the pass, and row 2x + 1 the same row
// with the pass still to come. A step (p,q) becomes (2p,q), and the pass is the leap (1,0), which
// only odd rows have. A cell with no other move cannot pass, so it counts as fixed; beside the ray
// (0,1), such a cell lies in column 0. The lemmas and the theorem use only that the moves of a row
// are the same in every column, so they hold for these rows too.
#include "engine/band/provable_lines.hpp"

#include <algorithm>
#include <set>

#include "engine/band/band_rules.hpp"

namespace grundy {
namespace {

void exchange_piles(std::vector<Step>& steps) {
  for (Step& step : steps) step = mirrored(step);
  std::ranges::sort(steps);
}

void exchange_piles(LineStructure& lines) {
  exchange_piles(lines.rays);
  exchange_piles(lines.leaps);
  for (std::optional<Extent>* extent : {&lines.fixed_extent, &lines.named_extent}) {
    if (*extent) std::swap((*extent)->rows, (*extent)->columns);
  }
  if (!lines.fixed_cells) return;
  lines.fixed_cells = [original = lines.fixed_cells](const Region& region) {
    std::vector<FixedCell> cells = original(mirrored(region));
    for (FixedCell& fixed : cells) fixed.cell = mirrored(fixed.cell);
    std::ranges::sort(cells, {}, &FixedCell::cell);
    return cells;
  };
}

// Adds, as leaps, the moves of the pattern that stay within the rows. Returns false once the leaps
// are too many.
bool add_as_leaps(const Pattern& pattern, Pile rows, std::set<Step>& leaps) {
  const auto after = [](Step a, Step b) { return Step{a.p + b.p, a.q + b.q}; };
  for (const Step start : pattern.starts) {
    for (Step tip = start; tip.p < rows; tip = after(tip, pattern.second_step)) {
      for (Step leap = tip; leap.p < rows; leap = after(leap, pattern.step)) {
        leaps.insert(leap);
        if (std::ssize(leaps) >= max_offset) return false;
      }
      if (!pattern.is_cone()) break;
    }
  }
  return true;
}

// A cell without a move has no pass either. Beside the ray (0,1), such cells lie only in column 0.
std::vector<FixedCell> fixed_cells_with_a_pass(const LineStructure& moves, const Region& region) {
  const Range lines{region.rows.first / 2, region.rows.last / 2};
  std::vector<FixedCell> once =
      moves.fixed_cells ? moves.fixed_cells({lines, region.columns}) : std::vector<FixedCell>{};
  Pile first_movable = max_pile;
  for (const auto* steps : {&moves.rays, &moves.leaps}) {
    for (const Step step : *steps)
      first_movable = std::min(first_movable, step.q == 0 ? step.p : max_pile);
  }
  for (Pile x = lines.first; moves.has_ray({0, 1}) && region.columns.first == 0 &&
                             x <= std::min(lines.last, first_movable - 1);
       ++x) {
    if (!moves.is_fixed({x, 0})) once.push_back({{x, 0}, moves.stuck_value});
  }
  std::vector<FixedCell> twice;
  for (const auto& [cell, value] : once) {
    for (const Pile row : {2 * cell.x, 2 * cell.x + 1}) {
      if (region.rows.contains(row)) twice.push_back({{row, cell.y}, value});
    }
  }
  std::ranges::sort(twice, {}, &FixedCell::cell);
  return twice;
}

}  // namespace

ProvableLines::ProvableLines(const Game& game, Axis axis)
    : has_pass_(game->after_pass.has_value()) {
  const Structure& structure = without_pass(game)->structure;
  const auto* const linear = std::get_if<LinearStructure>(&structure);
  if (axis != Axis::row && axis != Axis::column) {
    obstacle_ = "only rows and columns have one";
    return;
  }
  if (plain_lines(structure) == nullptr || game->least_pile > 0 ||
      (linear != nullptr && std::ranges::any_of(linear->further, &SwitchedMoves::is_switched))) {
    obstacle_ = "that takes moves that are linear and the same at every cell";
    return;
  }
  lines_ = *plain_lines(structure);
  if (axis == Axis::column) exchange_piles(lines_);
  for (std::size_t i = 0; linear != nullptr && i < linear->further.size(); ++i) {
    auto& [step, second, starts] = further_.emplace_back(linear->further[i].pattern);
    if (axis == Axis::row) continue;
    step = mirrored(step);
    second = mirrored(second);
    exchange_piles(starts);
  }
  const auto runs_along = [](const Pattern& pattern) {
    return pattern.step.p == 0 || (pattern.is_cone() && pattern.second_step.p == 0);
  };
  if (std::ranges::any_of(further_, runs_along) ||
      std::ranges::any_of(lines_.rays, [](Step ray) { return ray.p == 0 && ray.q > 1; })) {
    obstacle_ = "endlessly many moves run along a line, and are not its one plain ray";
  } else if (!lines_.named_extent) {
    obstacle_ = "the terminal and forced cells are not known to be finitely many";
  } else if (lines_.named_extent->columns > max_fixed_column + 1) {
    obstacle_ = "a terminal or forced cell may lie more than 10^9 terms out";
  }
}

std::optional<LineStructure> ProvableLines::moves(Pile lines) const {
  std::set<Step> leaps(lines_.leaps.begin(), lines_.leaps.end());
  if (!std::ranges::all_of(
          further_, [&](const Pattern& pattern) { return add_as_leaps(pattern, lines, leaps); }))
    return std::nullopt;
  std::erase_if(leaps, [&](Step leap) {
    return std::ranges::any_of(lines_.rays, [&](Step ray) { return leap.lies_on(ray); });
  });
  LineStructure moves = lines_;
  moves.leaps.assign(leaps.begin(), leaps.end());
  // Cells that are too small for every move lie in column 0, unless the rows are bounded. Their
  // provers find them.
  if (is_bounded() || has_pass_ || !moves.fixed_extent)
    moves.fixed_extent = Extent{lines, std::max<Pile>(lines_.named_extent->columns, 1)};
  return moves;
}

std::optional<LineStructure> ProvableLines::band(Pile lines) const {
  std::optional<LineStructure> band = moves(lines);
  if (!band || !has_pass_) return band;
  band->fixed_cells = [once = *band](const Region& region) {
    return fixed_cells_with_a_pass(once, region);
  };
  band->fixed_extent->rows *= 2;
  for (auto* steps : {&band->rays, &band->leaps}) {
    for (Step& step : *steps) step.p *= 2;
  }
  band->leaps.insert(std::ranges::lower_bound(band->leaps, Step{1, 0}), {1, 0});
  band->has_pass_rows = true;
  return band;
}

bool ProvableLines::is_like_wythoff() const {
  return !has_pass_ && further_.empty() && lines_.has_ray({0, 1}) && lines_.has_ray({1, 0}) &&
         lines_.has_ray({1, 1});
}

}  // namespace grundy
