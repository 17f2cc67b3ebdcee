#include "engine/graph/row_share.hpp"

namespace grundy {

// A border stays in place for many rows, since each column that changes hands is read whole.
Range RowShare::next_row(Range cells, Range copied) {
  constexpr double work_of_a_copy = 0.2;
  rows_begun_.announce(worker_, ++row_);
  if (workers_ == 1) return cells;
  const double before = real(copied.first - cells.first), copies = real(copied.size());
  const double all = real(cells.size()) - (1 - work_of_a_copy) * copies;
  const auto border = [&](int worker) {
    const double work = all * worker / workers_;
    const double passed = std::clamp((work - before) / work_of_a_copy, 0.0, copies);
    return (cells.first + static_cast<Pile>(work + (1 - work_of_a_copy) * passed)) / grain * grain;
  };
  return intersection(cells, {worker_ == 0 ? 0 : border(worker_),
                              worker_ + 1 == workers_ ? max_pile : border(worker_ + 1) - 1});
}

// The strips to the left are likeliest to have the cell, and must finish this row too.
Value RowShare::awaited(const Value* place) const {
  for (int i = 1; i < workers_ && PositionTable::load(place) == unsolved; ++i)
    i <= worker_ ? rows_begun_.wait_for(worker_ - i, row_ + 1) : rows_begun_.wait_for(i, row_);
  return PositionTable::load(place);
}

}  // namespace grundy
