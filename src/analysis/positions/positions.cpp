#include "analysis/positions/positions.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/wording.hpp"
#include "engine/levels/level_sets.hpp"
#include "rules/piece_plan.hpp"

namespace grundy {

void positions_in(const Game& game, Value value, const Region& region, const CellSink& sink,
                  Oracles& oracles) {
  Region listed = region;
  if (game.symmetric()) {
    listed.rows.last = std::min(region.rows.last, region.columns.last);
    listed.columns.first = std::max(region.columns.first, region.rows.first);
  }
  if (is_plain_wythoff(game) && listed.rows.last < max_pile / 4) {  // since y − 2x ≤ G
    listed.columns.last = std::min(listed.columns.last, value + 2 * listed.rows.last);
  }
  CellsOfValue question{{budget_for_cells(cell_count(listed))}, value, listed, sink};
  if (!listed.empty()) oracles.of(game).cells_of_value(question);
}

void positions_in(const Game& game, Value value, const Box& box,
                  const std::function<void(const Piles&)>& sink, Oracles& oracles) {
  Piles piles;
  oracles.of(game).read_box(box, {.may_overrun = true}, value,
                            true)([&](const Piles& first, std::span<const Value> values) {
    for (auto found = values.begin();
         (found = std::find(found, values.end(), value)) != values.end(); ++found) {
      piles = first;
      piles.back() += found - values.begin();
      sink(piles);
    }
  });
}

Piles first_image(const Game& game, const Box& box, Piles piles) {
  for (std::size_t i = 0; game.symmetric() && i < piles.size(); ++i) {
    for (std::size_t j = i + 1; j < piles.size(); ++j) {
      if (box.sides[j] == box.sides[i] && piles[j] < piles[i]) std::swap(piles[i], piles[j]);
    }
  }
  return piles;
}

void positions_in(const Game& game, Value value, const LargeRows& rows, const LargeCellSink& sink,
                  Oracles& oracles) {
  CellsOfValue question{{budget_for_cells(INFINITY, oracles.run().reach)}, value, rows, {}, sink};
  if (oracles.of(game).cells_of_value(question)) return;
  throw LimitError(
      fmt::format("whole or far rows need a proved automaton, and none is at hand for "
                  "the value {} of {}; give a smaller region, or try 'describe' and store it",
                  value, game.name()));
}

bool count_off(const Game& game, Value value, const Integer& count,
               const std::function<void(const Piles&)>& sink, Oracles& oracles) {
  if (game.piles() == 1 || !game->general || !game->general->rules) return false;
  Pile found = 0, found_before = 0;
  const auto take = [&](const Piles& piles) {
    if ((!game.symmetric() || std::ranges::is_sorted(piles)) && found++ < count) sink(piles);
  };
  Range firsts{0, 7};
  do {
    std::optional<Box> box = corner_up_to(*game->general->rules, firsts.last);
    if (!box && firsts.first == 0) return false;
    constexpr double cells_before_a_doubt = 1e6;
    if (!box || cell_count(*box) > oracles.run().work_budget() ||
        (std::exchange(found_before, found) == found && cell_count(*box) > cells_before_a_doubt &&
         oracles.of(game).is_proved_to_have_fewer(value, count))) {
      throw LimitError(fmt::format("{} of the value {} found, with x below {}",
                                   counted(found, "position"), value, firsts.first),
                       more_reach());
    }
    box->sides.front() = firsts;
    positions_in(game, value, *box, take, oracles);
    firsts = {firsts.last + 1, firsts.last * 3 / 2};
  } while (found < count);
  return true;
}

bool first_positions(const Game& game, Value value, Pile count, const CellSink& sink,
                     Oracles& oracles) {
  CellsOfValue question{
      {budget_for_cells(INFINITY, oracles.run().reach)}, value, FirstCells{count}, sink};
  return oracles.of(game).cells_of_value(question);
}

std::optional<NthPosition> nth_position(const Game& game, Value value, const Integer& n,
                                        Oracles& oracles) {
  Budget budget = budget_for_cells(INFINITY, oracles.run().reach);
  budget.trust = Trust::conjectures;
  NthPosition found;
  CellsOfValue question{{budget}, value, NthCell{n}};
  question.large_sink = [&](const LargePiles& piles, Status status) { found = {piles, status}; };
  return oracles.of(game).cells_of_value(question) ? std::optional(found) : std::nullopt;
}

}  // namespace grundy
