// One thread's share of a table that is solved by pieces: a strip of each row.
//
// The threads share only the table. Each goes through all the rows in order, and waits if it meets
// a cell that is not solved yet. Moves lead to earlier cells, so the thread with the earliest cell
// never waits. Each has summaries of its own, and reads a series whole when that enters its strip.
#pragma once

#include "engine/graph/position_table.hpp"
#include "engine/wavefront.hpp"

namespace grundy {

class RowShare {
 public:
  static constexpr Pile grain = 16;  ///< Borders lie at its multiples.

  RowShare(Wavefront& rows_begun, int worker, int workers)
      : rows_begun_(rows_begun), worker_(worker), workers_(workers) {}

  int workers() const { return workers_; }

  /// Goes on to the next row, and gives its own cells. Some cells of the row are only copied.
  Range next_row(Range cells, Range copied);

  void finish() { rows_begun_.announce(worker_, max_pile); }

  /// The value of an earlier cell. It is `unsolved` only if no thread is to write one there.
  Value at(const Value* place) const {
    const Value value = PositionTable::load(place);
    return value != unsolved ? value : awaited(place);
  }

 private:
  [[gnu::cold]] Value awaited(const Value* place) const;

  Wavefront& rows_begun_;
  int worker_;
  int workers_;
  Pile row_ = 0;
};

}  // namespace grundy
