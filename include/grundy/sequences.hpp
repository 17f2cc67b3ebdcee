// Tables, sequences and summaries of a region.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "grundy/game.hpp"
#include "grundy/period.hpp"
#include "grundy/region.hpp"
#include "grundy/status.hpp"

namespace grundy {

struct TableRequest {
  Game game;
  Region region;
  bool transpose = false;  ///< Give the columns of the region as the rows.
  bool bottom_up = false;  ///< Give the last row first.

  // These change only what is written.
  bool triangle = false;             ///< Cells with x > y are blank.
  bool minus_column = false;         ///< The entries are G − y.
  std::vector<std::int64_t> mark{};  ///< Values to highlight.
  Pile wrap = 0;                     ///< Of one row or column: so many cells to a line.
};

/// Takes a row's pile and its values, with −1 where a cell is no position; of a formula, −2⁶³.
using RowSink = std::function<void(Pile row, std::span<const std::int64_t> values)>;

struct SequenceRequest {
  Game game;
  /// Term n is the cell that Axis names; a diagonal may be negative. With no axis, the terms are
  /// all positions by antidiagonals, each antidiagonal from its greatest x down.
  std::optional<Axis> axis{};
  Pile line = 0;
  Pile count = 0;
  std::optional<Pile> from{};  ///< The first index; by default the least whose cell is a position.
  Pile wrap = 0;               ///< So many terms are written to a line.
};

using TermSink = std::function<void(Pile n, std::int64_t value)>;

/// Cells that are no positions of the game are left out.
struct Statistics {
  std::int64_t cells = 0;
  std::int64_t p_positions = 0;
  std::optional<std::int64_t> max{};  ///< Nothing if there is no cell.
  Integer sum = 0;
  Status status = Status::computed;
  std::optional<std::int64_t> min{};  ///< Only of a formula, whose `p_positions` are its zeros.
};

}  // namespace grundy
