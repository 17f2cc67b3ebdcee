// The cells of a value, picked from the values of a region or counted off from the first.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <mutex>

#include "core/integer.hpp"
#include "core/wording.hpp"
#include "engine/levels/level_sets.hpp"
#include "notation/interval.hpp"
#include "oracle/bounds.hpp"
#include "oracle/oracles.hpp"
#include "rules/linear_form.hpp"
#include "rules/move_rules.hpp"
#include "rules/solutions.hpp"
#include "rules/target_rules.hpp"
#include "store/cover.hpp"

namespace grundy {
namespace {

// Tiles come in any order, so the cells of the value are kept, as a bit for each cell of a tile.
class Matches {
 public:
  Matches(const Reading& reading, const Region& region, Value value) : run_(*reading.run) {
    reading.for_each_tile({region}, [&](const auto& tile, int /*worker*/) { add(tile, value); });
  }

  template <class Take>
  void in_order(const Take& take) const {
    for (const auto& [first_x, band] : bands_) {
      for (Pile row = 0; row < tile_side; ++row) {
        run_.check_interrupt();
        for (const auto& [first_y, square] : band) {
          for (std::uint64_t bits = square[row]; bits != 0; bits &= bits - 1) {
            take(Cell{first_x + row, first_y + std::countr_zero(bits)});
          }
        }
      }
    }
  }

 private:
  using Square = std::array<std::uint64_t, tile_side>;

  template <class Number>
  void add(const TileOf<Number>& tile, Value value) {
    Square found{};
    for_each_position(tile, [&](Pile x, Pile y, Number there) {
      if (there == value) found[x % tile_side] |= std::uint64_t{1} << y % tile_side;
    });
    if (found == Square{}) return;
    const auto [x, y] = first_cell(tile.region);
    const std::lock_guard lock(adding_);
    Square& square = bands_[grid_start(x)][grid_start(y)];
    std::ranges::transform(square, found, square.begin(), std::bit_or());
    bytes_ += sizeof(Square);
    if (bytes_ > budget_) throw past_memory("sorting these positions", budget_);
  }

  const Run& run_;
  double budget_ = run_.memory_budget();
  double bytes_ = 0;
  std::mutex adding_;
  std::map<Pile, std::map<Pile, Square>> bands_;
};

// Whether every cell is a position that can move to all earlier cells of its row. With blocking, a
// row then holds a value at most once more than the number of blocked options.
bool spans_its_rows(const Game& game) {
  const std::shared_ptr<const TargetRules>& rules =
      game->leaves_itself() ? game->general->linked_rules : game->general->rules;
  if (!rules || game->is_slice() || game->remoteness_of || rules->size() != rules->moves.size())
    return false;
  const auto is_the_ray = [ray = unordered_key(ray_targets({0, 1}), 2)](const Targets& moves) {
    return unordered_key(moves, 2) == ray;
  };
  return std::ranges::any_of(rules->moves, is_the_ray);
}

// An amount l such that, at any piles, each move that takes k from x and l or more from y is
// allowed.
std::optional<Pile> allowed_from(const MoveRules& rules, Pile k) {
  constexpr Interval any{0, Interval::unbounded};
  for (Pile l = 1; l < Pile{1} << 20; l *= 2) {
    const auto allows = [box = std::array{any, any, Interval{k, k},
                                          Interval{l, Interval::unbounded}}](const Moves& moves) {
      return moves.kind == Moves::Kind::any && verdict(*moves.condition, box).value_or(false);
    };
    if (std::ranges::any_of(rules.moves, allows)) return l;
  }
  return std::nullopt;
}

// Positions can be counted off if every cell can move to all earlier cells of its row, since a row
// then holds a value only once. Finitely many cells may have no moves, and this gives the number of
// columns that hold those. Nothing if the rules do not show all that.
std::optional<Pile> columns_without_moves(const Game& game) {
  if (game->general && spans_its_rows(game)) return 0;
  const Game& played = without_pass(game);
  if (!game->move_rules) return std::nullopt;
  const MoveRules& rules = *played->move_rules;
  const auto spans_the_row = [&](const Moves& moves) {
    if (moves.kind != Moves::Kind::ray || moves.step != Step{0, 1}) return false;
    return !moves.condition || (game.symmetric() && holds_where_x_is_least(*moves.condition));
  };
  if (std::ranges::none_of(rules.moves, spans_the_row) && !has_level_sets(played) &&
      allowed_from(rules, 0) != 1)
    return std::nullopt;
  Pile columns = 0;
  for (const auto* conditions : {&rules.terminal, &rules.forced_p}) {
    for (const Formula& condition : *conditions) {
      const auto extent = extent_of_solutions({condition});
      if (!extent) return std::nullopt;
      columns = std::max(columns, extent->columns);
    }
  }
  return columns;
}

class ScanSource final : public Source {
 public:
  using Source::Source;

  std::optional<Offer> cells(CellsOfValue& question) override {
    if (question.rows() != nullptr) return {};
    if (question.nth() != nullptr) return nth_cell(question);
    if (const Region* const region = question.region()) {
      const auto answer = [=, this, &question] {
        const Reading reading = oracles_.of(game_).read_whole(*region, question.value);
        Matches(reading, *region, question.value).in_order([&](Cell cell) {
          if (!game_.symmetric() || cell.x <= cell.y) question.give(cell, reading.status);
        });
        return true;
      };
      return Offer{oracles_.of(game_).work_of_whole(*region, question.value), Status::computed,
                   answer};
    }
    const std::optional<Pile> fixed_columns = columns_without_moves(game_);
    if (!fixed_columns) return {};
    const double rows = std::min(rows_holding(game_, question.first()->count), 1e12) + 1;
    constexpr double for_growing = 4;  // the tables before the last, and its margin
    const double work = for_growing * sweep_work(game_, {std::llround(rows),
                                                         std::llround(2 * rows) + question.value});
    // Past the budget, a scan lists what it can and then stops. Level sets go on to the end, so
    // they are left to answer. The exception is a value so large that its first positions lie in a
    // few long rows: level sets would find all the smaller values in vain.
    constexpr Value largest_always_streamed = 4096;
    const bool is_in_a_band = question.value > std::max<double>(largest_always_streamed, rows);
    if (work > question.budget.work && has_level_sets(game_) && !is_in_a_band) return {};
    const auto answer = [=, this, &question] {
      count_off(question, *fixed_columns);
      return true;
    };
    return Offer{std::min(work, question.budget.work), Status::computed, answer};
  }

 private:
  // Any source may count off the cells up to the one that is wanted.
  std::optional<Offer> nth_cell(CellsOfValue& question) {
    const Pile count = to_pile(question.nth()->n + 1).value_or(max_pile);
    CellsOfValue first{{question.budget}, question.value, FirstCells{count}};
    const Choice choice = oracles_.of(game_).choice_for(first);
    if (choice.source == nullptr) return {};
    const auto answer = [=, this, &question]() mutable {
      if (count == max_pile) {
        throw LimitError(
            fmt::format("the positions of {} must be counted off one by one, and position {} is "
                        "far too far out",
                        game_.name(), abbreviated(question.nth()->n)));
      }
      std::pair<Cell, Status> last;
      first.sink = [&](Cell cell, Status status) { last = {cell, status}; };
      if (!oracles_.of(game_).cells_of_value(first)) return false;
      question.give_large({last.first.x, last.first.y}, last.second);
      return true;
    };
    return Offer{count < max_pile ? choice.work : INFINITY, Status::computed, answer};
  }

  // A source that names no price stops at the budget by itself.
  bool is_affordable(Extent extent, Value highest, const Budget& budget) {
    if (oracles_.is_stored(game_, extent.region()) || sweep_work(game_, extent) <= budget.work)
      return true;
    const std::optional<double> work = oracles_.of(game_).work_by_mex(extent.region(), highest);
    return !work || *work <= budget.work;
  }

  // A row that stays unfinished in ever wider tables may never hold the value.
  static bool is_stalled(Value value, Extent needed) {
    constexpr Pile very_wide = 16;
    return needed.columns > very_wide * (needed.rows + value);
  }

  LimitError cut_short(Value value, Pile found, Pile row, Extent needed) const {
    const std::string so_far =
        fmt::format("{} of the value {} found", counted(found, "position"), value);
    if (is_stalled(value, needed)) {
      return LimitError(
          fmt::format("{}; the row {} of {} has shown no further one, and may have none. Give a "
                      "region instead, or try 'describe'",
                      so_far, row, game_.name()));
    }
    return LimitError(fmt::format("{}; more would need {} of {}", so_far, describe(needed.region()),
                                  game_.name()),
                      more_reach());
  }

  // A row is finished once the value is seen in it, or with blocking as often as it can occur. So
  // is one whose later cells can all move to a cell of the value in an earlier row. The table grows
  // until the finished rows hold enough positions.
  void count_off(CellsOfValue& question, Pile fixed_columns) {
    const Pile count = question.first()->count;
    const auto grown = [](Pile side) { return side + side / 2; };
    Pile row = game_->least_pile;    // the first that is not finished
    Pile next_column = 0, seen = 0;  // in that row
    std::vector<Step> long_moves;    // each with any larger amount from y
    std::map<Pile, Pile> barred;     // for some rows, a column from which on they lack the value
    for (Pile k = 1; game_->move_rules && k <= tile_side; ++k) {
      if (const auto l = allowed_from(*game_->move_rules, k)) long_moves.push_back({k, *l});
    }
    Extent extent{row + tile_side / 4, row + fixed_columns + tile_side / 2};
    bool has_doubted = false;
    for (Pile found = 0; found < count;) {
      if (!is_affordable(extent, question.value, question.budget) ||
          (is_stalled(question.value, extent) && !std::exchange(has_doubted, true) &&
           oracles_.of(game_).is_proved_to_have_fewer(question.value, count))) {
        question.is_begun = true;  // nothing dearer is to be tried
        throw cut_short(question.value, found, row, extent);
      }
      const auto ceiling = value_ceiling(position_at(game_, Cell{extent.rows, extent.columns}));
      if (ceiling && *ceiling < question.value) {
        extent.columns = grown(extent.columns);
        continue;
      }
      const Region rest{{row, extent.rows - 1}, {0, extent.columns - 1}};
      const auto pass_barred_rows = [&](Pile end) {
        for (; row < end && barred.contains(row) && barred[row] <= extent.columns; next_column = 0)
          barred.erase(row++);
      };
      Matches(oracles_.of(game_).read_by_mex(rest, question.value), rest, question.value)
          .in_order([&](Cell cell) {
            pass_barred_rows(cell.x);
            if (cell.x > row || found == count || (cell.x == row && cell.y < next_column)) return;
            for (const auto [k, l] : long_moves) {
              Pile& column = barred.try_emplace(cell.x + k, max_pile).first->second;
              column = std::min(column, std::max(cell.y + l, fixed_columns));
            }
            if (cell.x == row) next_column = cell.y + 1;
            if (cell.x == row && seen++ == game_->block) {
              ++row;
              next_column = seen = 0;
            }
            if (game_.symmetric() && cell.x > cell.y) return;
            question.give(cell, Status::computed);
            ++found;
          });
      pass_barred_rows(extent.rows);
      if (row < extent.rows || grown(row) > extent.columns) extent.columns = grown(extent.columns);
      if (grown(row) > extent.rows) extent.rows = std::min(grown(extent.rows), extent.columns);
    }
  }
};

}  // namespace

std::unique_ptr<Source> scan_source(const Game& game, Oracles& oracles) {
  if (game.piles() != 2) return nullptr;
  return std::make_unique<ScanSource>(game, oracles);
}

}  // namespace grundy
