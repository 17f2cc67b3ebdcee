#include "oracle/formulas/game_calls.hpp"

#include <algorithm>
#include <array>

#include "core/integer.hpp"
#include "notation/interval.hpp"
#include "oracle/reading.hpp"
#include "oracle/tables/spool.hpp"

namespace grundy {
namespace {

Box empty_box(const Game& game) { return Box::cube(game.piles(), 0); }

// Sets the box of each call in the formula. A call that was folded away keeps its empty one.
void enclose_calls(const Formula& formula, const std::vector<Interval>& variables,
                   std::vector<Box>& boxes) {
  for (const Formula& operand : formula.operands) enclose_calls(operand, variables, boxes);
  if (!formula.body && formula.op != Formula::Op::external) return;
  std::vector<Interval> own;
  own.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands) own.push_back(enclosure(operand, variables));
  if (formula.body) {
    own[1] = {own[0].least, std::max(own[0].least, own[1].most)};
    return enclose_calls(*formula.body, {own.begin() + 1, own.end()}, boxes);
  }
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (own[i].most <= max_pile)
      boxes[formula.index].sides[i] = {std::max<Pile>(0, own[i].least), own[i].most};
  }
}

}  // namespace

std::vector<Box> likely_positions(const Proposition& statement, const Box& panel) {
  std::vector<Interval> variables;
  variables.reserve(panel.sides.size());
  for (const Range side : panel.sides) variables.push_back({side.first, side.last});
  std::vector<Box> boxes;
  boxes.reserve(statement.calls.size());
  for (const GameCall& call : statement.calls) boxes.push_back(empty_box(call.game));
  enclose_calls(statement.claim, variables, boxes);
  if (statement.where) enclose_calls(*statement.where, variables, boxes);
  return boxes;
}

double bytes_of_tables(const std::vector<Box>& tables) {
  double cells = 0;
  for (const Box& table : tables) cells += cell_count(table);
  return sizeof(Value) * cells;
}

double bytes_for_tables(const Run& run) {
  constexpr double ample_bytes = 2.2e9;
  return std::min(ample_bytes, run.memory_budget() / 2);
}

std::optional<std::pair<Box, Box>> halves(const Proposition& statement, const Box& panel) {
  const auto side =
      std::ranges::find_if(panel.sides, [](Range piles) { return piles.size() > 1; }) -
      panel.sides.begin();
  Box lower = panel, upper = panel;
  upper.sides.at(side).first += panel.sides[side].size() / 2;
  lower.sides[side].last = upper.sides[side].first - 1;
  const auto bytes = [&](const Box& box) {
    return bytes_of_tables(likely_positions(statement, box));
  };
  return bytes(lower) < 0.75 * bytes(panel) ? std::optional(std::pair(lower, upper)) : std::nullopt;
}

std::vector<GameCalls::CallGroup> GameCalls::groups_of(const std::vector<Box>& boxes) const {
  std::vector<CallGroup> groups;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const GameCall& call = statement_.calls[i];
    const auto group = std::ranges::find_if(groups, [&](const CallGroup& other) {
      return other.game->identity == call.game->identity &&
             cell_count(bounding(other.box, boxes[i])) <=
                 cell_count(other.box) + cell_count(boxes[i]);
    });
    if (group == groups.end()) {
      groups.push_back({call.game, boxes[i], call.highest, {i}});
      continue;
    }
    group->box = bounding(group->box, boxes[i]);
    group->highest = std::max(group->highest, call.highest);
    group->calls.push_back(i);
  }
  return groups;
}

// A theorem must not be checked against itself, so mex gets far more work here than elsewhere. Past
// that work a table is still made for a large panel, or for a game that has no faster way to one
// cell than to all.
Reading GameCalls::reading_of(const CallGroup& group, double panel_cells) {
  constexpr double patient_work = 3e10, work_per_checked_cell = 1e4, few_cells = 1e6;
  for (const auto& [kept, reading] : spools_) {
    if (kept.game->identity == group.game->identity && kept.highest >= group.highest &&
        bounding(kept.box, group.box) == kept.box)
      return reading;
  }
  const double mex_work = patient_work + work_per_checked_cell * panel_cells;
  const bool has_only_tables = group.game->structure_as<std::monostate>() != nullptr ||
                               group.game->structure_as<LinearStructure>() != nullptr;
  return oracles_.of(group.game)
      .read({.region = region_of(group.box), .highest = group.highest},
            {.work = mex_work,
             .mex_work = mex_work,
             .may_overrun = panel_cells > few_cells || has_only_tables});
}

void GameCalls::expect(const std::vector<Box>& boxes, double cells) {
  for (const CallGroup& group : groups_of(boxes)) {
    if (group.game->general || is_empty(group.box)) continue;
    try {
      const Reading reading = reading_of(group, cells);
      if (!reading.sweeps_anew) continue;
      if (std::optional<Reading> kept = spooled(reading, region_of(group.box)))
        spools_.emplace_back(group, std::move(*kept));
    } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): its parts may still be in reach
    }
  }
}

// Null if the table would not fit or not come from mex. Its calls then ask the oracle one by one.
std::shared_ptr<const GameCalls::Table> GameCalls::table_of(const CallGroup& group,
                                                            double panel_cells,
                                                            double free_bytes) try {
  const auto& [game, box, highest, calls] = group;
  const double bytes = sizeof(Value) * cell_count(box);
  auto table = std::make_shared<Table>(Table{box, highest});
  if (is_empty(box)) return table;
  if (!game->general) {
    if (bytes > free_bytes) return nullptr;
    const Reading reading = reading_of(group, panel_cells);
    if (!reading.is_by_mex() || reading.bytes + bytes > free_bytes) return nullptr;
    status_ = std::max(status_, reading.status);
    table->values = read_window(reading, region_of(box)).values;
    return table;
  }
  if (2 * bytes > free_bytes) return nullptr;  // the solver holds them too
  const BoxReading reading =
      oracles_.of(game).read_box(box, {.work = budget_.work, .may_overrun = true}, highest);
  table->values.reserve(static_cast<std::size_t>(cell_count(box)));
  reading([&](const Piles& /*first*/, std::span<const Value> values) {
    table->values.insert(table->values.end(), values.begin(), values.end());
  });
  return table;
} catch (const LimitError&) {
  return nullptr;
} catch (const InputError&) {
  if (!group.game->general) throw;
  return nullptr;  // the statement may not ask for the position that loops
}

void GameCalls::hold(const std::vector<Box>& boxes, double panel_cells) {
  tables_.assign(boxes.size(), nullptr);
  double free_bytes = oracles_.run().memory_budget();
  for (const CallGroup& group : groups_of(boxes)) {
    const auto table = table_of(group, panel_cells, free_bytes);
    if (!table) continue;
    free_bytes -= sizeof(Value) * cell_count(group.box);
    for (const std::size_t call : group.calls) tables_[call] = table;
  }
}

void GameCalls::hold_cells(std::size_t call, std::vector<Cell> cells) {
  const GameCall& asked = statement_.calls[call];
  tables_.resize(statement_.calls.size());
  tables_[call] = nullptr;
  if (asked.game->general || asked.game.piles() != 2) return;
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  Region region{{1, 0}, {1, 0}};
  for (const auto [x, y] : cells) region = bounding(region, {{x, x}, {y, y}});
  std::vector<Value> values(cells.size());
  if (!cells.empty()) {
    const Reading reading = reading_of({asked.game, region, asked.highest, {}}, cell_count(region));
    if (!reading.is_by_mex()) return;
    reading.for_each_swept_tile(region, [&](const Tile& tile, int /*worker*/) {
      const auto [rows, columns] = tile.region;
      for (auto cell = std::ranges::lower_bound(cells, rows.first, {}, &Cell::x);
           cell != cells.end() && cell->x <= rows.last; ++cell) {
        if (columns.contains(cell->y)) values[cell - cells.begin()] = tile.at(cell->x, cell->y);
      }
    });
  }
  tables_[call] = std::make_shared<Table>(
      Table{empty_box(asked.game), asked.highest, std::move(values), std::move(cells)});
}

Integer GameCalls::far_value(const Position& position) {
  std::unique_lock lock(far_lock_, std::defer_lock);
  while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(50)))
    oracles_.run().check_interrupt();
  Oracle& oracle = oracles_.of(position.game);
  Knowledge known = oracle.value(position, budget_);
  if (!known.is_exact()) known = oracle.value(position, budget_, {.is_open = true});
  if (!known.is_exact()) {
    throw prefixed("a value of " + position.game.name() + " is out of reach: ",
                   oracle.obstacle(position, budget_));
  }
  status_ = std::max(status_, known.status);
  return known.least;
}

GameCalls::Reader::Reader(GameCalls& calls)
    : wanted_cells(calls.statement_.calls.size()), calls_(calls) {
  for (const GameCall& call : calls.statement_.calls) wanted.push_back(empty_box(call.game));
}

bool GameCalls::Reader::widen(std::vector<Box>& boxes) const {
  bool is_wider = false;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    is_wider = is_wider || !is_empty(wanted[i]);
    boxes[i] = bounding(boxes[i], wanted[i]);
  }
  return is_wider;
}

std::optional<std::int64_t> GameCalls::Reader::quick(int index, PileSpan piles) {
  const Table* const table = calls_.tables_[index].get();
  if (table != nullptr && contains(table->box, piles)) {
    Pile place = 0;
    for (std::size_t i = 0; i < piles.size(); ++i) {
      const auto [first, last] = table->box.sides[i];
      place = place * (last - first + 1) + piles[i] - first;
    }
    if (const Value value = table->values[place]; value != no_position) {
      return shows_values && value > table->highest ? std::nullopt
                                                    : std::optional<std::int64_t>(value);
    }
  }
  if (table != nullptr && table->cells) {
    const auto found = std::ranges::lower_bound(*table->cells, cell_of(piles));
    if (found != table->cells->end() && *found == cell_of(piles))
      return table->values[found - table->cells->begin()];
  }
  if (is_marked()) return 0;  // these piles may stem from a 0 given before
  if (!calls_.statement_.calls[index].game->contains(piles)) {
    met_no_position = true;
    return 0;
  }
  if (table == nullptr || asks_beyond_tables || std::ranges::max(piles) > max_pile)
    return std::nullopt;
  missed = true;
  if (table->cells) {
    wanted_cells[index].push_back(cell_of(piles));
  } else if (!contains(wanted[index], piles)) {
    wanted[index] = bounding(wanted[index], box_at(piles));
  }
  return 0;
}

void GameCalls::Reader::at_hand(int index, std::span<const RowOfWords> piles, int count,
                                RowOfWords& values) const {
  const Table* const table = calls_.tables_[index].get();
  for (int cell = 0; table != nullptr && !shows_values && cell < count; ++cell) {
    Pile place = 0;
    for (std::size_t i = 0; i < piles.size() && place >= 0; ++i) {
      const Range side = table->box.sides[i];
      place =
          side.contains(piles[i][cell]) ? place * side.size() + piles[i][cell] - side.first : -1;
    }
    if (place >= 0 && table->values[place] != no_position) values[cell] = table->values[place];
  }
}

Integer GameCalls::Reader::exact(const Formula& call, const std::vector<Integer>& piles) {
  const Position position{calls_.statement_.calls[call.index].game, piles};
  if (!missed && std::ranges::min(piles) < position.game->least_pile) met_no_position = true;
  if (is_marked()) return 0;
  if (const std::optional<Piles> small = small_piles(position)) {
    if (const auto value = quick(call.index, *small)) return *value;
  }
  return calls_.far_value(position);
}

}  // namespace grundy
