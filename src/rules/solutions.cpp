#include "rules/solutions.hpp"

#include <fmt/format.h>

#include <array>

#include "core/remedies.hpp"
#include "core/work.hpp"
#include "grundy/error.hpp"
#include "notation/interval.hpp"
#include "rules/move_rules.hpp"

namespace grundy {
namespace {

constexpr Pile unbounded = Interval::unbounded;

// The work of one operation of a formula, on numbers and on intervals.
constexpr double work_on_numbers = 5, work_on_intervals = 12;

double operations_in(const Formula& formula) {
  double count = 1;
  for (const Formula& operand : formula.operands) count += operations_in(operand);
  return count;
}

void count_work(const Formula& formula, double work_per_operation) {
  if (ConditionWork* const work = ConditionWork::current())
    work->add(work_per_operation * operations_in(formula));
}

std::optional<bool> verdict_on(const PairCondition& condition, const Region& box) {
  count_work(condition.formula, work_on_intervals);
  const Interval first{box.rows.first, box.rows.last};
  const Interval second{box.columns.first, box.columns.last};
  if (!condition.piles) return verdict(condition.formula, std::array{first, second});
  const auto [x, y] = *condition.piles;
  return verdict(condition.formula, std::array{Interval{x, x}, Interval{y, y}, first, second});
}

bool is_solution(const PairCondition& condition, Cell pair) {
  if (!condition.piles) return meets(condition.formula, std::array{pair.x, pair.y});
  if (pair == Cell{}) return false;  // taking nothing is no move
  return meets(condition.formula,
               std::array{condition.piles->x, condition.piles->y, pair.x, pair.y});
}

// Halves the box until its parts are decided. `take` gives false to end the search, and so does
// `may_go_on`, which is asked for each box.
template <class Take, class MayGoOn>
bool search(const PairCondition& condition, const Region& box, const Take& take,
            const MayGoOn& may_go_on) {
  constexpr double cells_tried_one_by_one = 12;
  if (box.empty()) return true;
  if (!may_go_on()) return false;
  const std::optional<bool> all = verdict_on(condition, box);
  if (all == false) return true;
  if (all == true && !(condition.piles && contains(box, {0, 0}))) return take(box);
  if (cell_count(box) <= cells_tried_one_by_one) {
    for (Pile x = box.rows.first; x <= box.rows.last; ++x) {
      for (Pile y = box.columns.first; y <= box.columns.last; ++y) {
        if (is_solution(condition, {x, y}) && !take(Region{{x, x}, {y, y}})) return false;
      }
    }
    return true;
  }
  Range Region::* const side =
      box.rows.size() > box.columns.size() ? &Region::rows : &Region::columns;
  Region lower = box, upper = box;
  (upper.*side).first += (box.*side).size() / 2;
  (lower.*side).last = (upper.*side).first - 1;
  return search(condition, lower, take, may_go_on) && search(condition, upper, take, may_go_on);
}

// The least n for which `none_from(n)` is found true.
template <class NoneFrom>
std::optional<Pile> least_bound(const NoneFrom& none_from) {
  Pile bound = unbounded / 2;
  if (!none_from(bound)) return std::nullopt;
  for (Pile step = bound; step > 0; step /= 2) {
    if (step <= bound && none_from(bound - step)) bound -= step;
  }
  return bound;
}

}  // namespace

bool meets(const Formula& condition, std::span<const Pile> variables) {
  const auto place = [&] {
    std::string values;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      values += fmt::format("{}{} = {}", i == 0 ? "" : ", ", variable_names()[i], variables[i]);
    }
    return fmt::format("at {}: ", values);
  };
  count_work(condition, work_on_numbers);
  try {
    return holds(condition, variables);
  } catch (const InputError& error) {
    throw prefixed(place(), error);
  } catch (const LimitError& error) {
    throw prefixed(place(), error);
  }
}

bool for_each_solution(const PairCondition& condition, const Region& box,
                       const std::function<void(const Region&)>& take,
                       const std::function<bool()>& may_go_on) {
  const auto take_all = [&](const Region& solutions) {
    take(solutions);
    return true;
  };
  return search(condition, box, take_all, may_go_on);
}

std::optional<Extent> extent_of_solutions(const PairCondition& condition) {
  // A product such as x*y is bounded below only apart from the edge, and a power only while its
  // exponent is small. So the other unknown is taken in pieces that double in length.
  const auto has_none_from = [&](Pile n, bool in_rows) {
    const auto has_none = [&](Range other) {
      const Region box{{n, unbounded}, other};
      return verdict_on(condition, in_rows ? box : mirrored(box)) == false;
    };
    for (Pile first = 0; !has_none({first, unbounded}); first = 2 * first + 1) {
      if (first >= unbounded / 2 || !has_none({first, 2 * first})) return false;
    }
    return true;
  };
  const auto rows = least_bound([&](Pile n) { return has_none_from(n, true); });
  const auto columns = least_bound([&](Pile n) { return has_none_from(n, false); });
  if (!rows || !columns) return std::nullopt;
  return Extent{*rows, *columns};
}

std::optional<std::vector<Cell>> all_solutions(const PairCondition& condition, std::size_t most) {
  const std::optional<Extent> extent = extent_of_solutions(condition);
  if (!extent) return std::nullopt;
  std::vector<Cell> cells;
  const auto take = [&](const Region& box) {
    if (cell_count(box) > static_cast<double>(most - cells.size())) return false;
    append_cells(box, cells);
    return true;
  };
  std::size_t boxes_left = 16 * most;
  if (!search(condition, extent->region(), take, [&] { return boxes_left-- > 0; }))
    return std::nullopt;
  return cells;
}

std::shared_ptr<const KnownMoves::Boxes> KnownMoves::up_to(const Formula& condition, Cell most) {
  const std::lock_guard lock(growing_);
  if (boxes_ && contains(searched_, most)) return boxes_;
  const Region wider{{0, std::max(searched_.rows.last, most.x + most.x / 2)},
                     {0, std::max(searched_.columns.last, most.y + most.y / 2)}};
  Boxes boxes;
  for_each_solution({condition, Cell{}}, wider, [&](const Region& box) { boxes.push_back(box); });
  std::ranges::sort(boxes, {}, [](const Region& box) { return box.rows.first; });
  searched_ = wider;
  return boxes_ = std::make_shared<const Boxes>(std::move(boxes));
}

void append_cells(const Region& box, std::vector<Cell>& cells) {
  for (Pile x = box.rows.first; x <= box.rows.last; ++x) {
    for (Pile y = box.columns.first; y <= box.columns.last; ++y) cells.push_back({x, y});
  }
}

}  // namespace grundy
