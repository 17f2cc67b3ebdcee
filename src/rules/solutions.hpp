// The pairs (x,y), or (k,l), that meet a condition of the rules. Whole boxes are accepted or passed
// over by interval arithmetic, so a thin or far set costs about what it holds.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/tile.hpp"
#include "notation/formula.hpp"

namespace grundy {

/// Whether x, y, k and l meet the condition. An error in it names them.
bool meets(const Formula& condition, std::span<const Pile> variables);

/// A condition as one on two unknowns: on (x,y), or on (k,l) at given piles.
struct PairCondition {
  const Formula& formula;
  std::optional<Cell> piles{};
};

/// Calls `take` with disjoint boxes that hold exactly the solutions within `box`. It asks
/// `may_go_on` at each step, and returns false if that has stopped it.
bool for_each_solution(
    const PairCondition& condition, const Region& box,
    const std::function<void(const Region&)>& take,
    const std::function<bool()>& may_go_on = [] { return true; });

/// A corner that holds every solution, if one can be shown to.
std::optional<Extent> extent_of_solutions(const PairCondition& condition);

/// All solutions, if they can be shown to be at most `most`.
std::optional<std::vector<Cell>> all_solutions(const PairCondition& condition, std::size_t most);

/// The moves (k,l) under a condition that ignores the piles, found once for all positions. Any
/// thread may ask.
class KnownMoves {
 public:
  using Boxes = std::vector<Region>;

  /// They include all with k ≤ most.x and l ≤ most.y, in order of the least k.
  std::shared_ptr<const Boxes> up_to(const Formula& condition, Cell most);

 private:
  std::mutex growing_;
  Region searched_;
  std::shared_ptr<const Boxes> boxes_;
};

void append_cells(const Region& box, std::vector<Cell>& cells);

}  // namespace grundy
