// The state of a value sweep, as it lies in the memory of the machine that sweeps.
//
//   block   32 neighbouring lines. The square (x,y) lies in block x of rows and block y of columns
//   band    32 blocks of rows
//   group   the 32 squares of a band that have one sum x + y
//   layer   32 values
//   slab    the layers that are offered together. It forgets its lines when it ends
//
// Only the squares with x ≤ y are solved. Places here count squares, not cells.
#pragma once

#include "core/tile.hpp"
#include "engine/cubes/cube.hpp"

namespace grundy::cubes {

/// The type that a GPU can add to atomically.
using Count = unsigned long long;

/// The open cells of some neighbours in a group. They have it from their first cube to their last.
constexpr int page_squares = 4, group_pages = side / page_squares;
struct Page {
  Face faces[page_squares];
};

/// Square i of a group lies in block 31 − i of its band, so y grows with i.
struct Group {
  Bits open;     ///< The squares that have an open cell.
  Bits watched;  ///< The squares that have a wanted cell.
  Page* pages[group_pages];
};

GRUNDY_PORTABLE int place_in_group(int x) { return ~x & (side - 1); }
GRUNDY_PORTABLE Bits on_page(Bits squares, int page) {
  return squares & all_bits >> (side - page_squares) << page * page_squares;
}

/// Bits i to i + 31 of a bitmap. i may be negative. It reads the word of the last bit, and the one
/// before that.
GRUNDY_PORTABLE Bits bits_from(const Bits* bitmap, Pile i) {
  const Bits* const words = bitmap + ((i - 1) >> bits_of_side);
  return static_cast<Bits>((words[0] | Count{words[1]} << side) >> 1 >> ((i - 1) & (side - 1)));
}

/// The cells that have no value yet: all that the sweep carries from one slab to the next.
struct Board {
  Extent extent;            ///< In cells. It has no more rows than columns.
  int first_row, last_row;  ///< The strip that this process solves.
  int columns;
  Group* groups;
  Bits* open_groups;  ///< A bit for each group that has an open square.

  GRUNDY_PORTABLE int first_band() const { return first_row / side; }
  GRUNDY_PORTABLE int last_band() const { return last_row / side; }
  /// The words of a bitmap of all blocks.
  GRUNDY_PORTABLE int words() const { return (columns + side - 1) / side; }
  /// The groups of a band have sums from 64 · band on, and below this.
  GRUNDY_PORTABLE int end_of(int band) const { return side * (band + words() + 1); }

  /// Each band's groups lie in order, after 32 empty ones. So a number equals its sum, mod 32.
  GRUNDY_PORTABLE Pile number_of(int band, int sum) const {
    const Pile earlier = band - first_band();
    const Pile words_before = earlier * (words() + 2 - first_band()) - earlier * (earlier - 1) / 2;
    return side * (words_before + 1) + (sum - 2 * side * band);
  }
  GRUNDY_PORTABLE Pile group_count() const {
    return number_of(last_band(), end_of(last_band())) + side;
  }
  GRUNDY_PORTABLE Group& group_of(int x, int y) const { return groups[number_of(x / side, x + y)]; }
};

struct WantedCell {
  int x;                     ///< Of its square.
  std::uint32_t number;      ///< Among the cells of the task.
  std::uint8_t row, column;  ///< Within the square.
};

/// A region of cells, cut into rectangles as for a heat map.
struct Patches {
  Region region{{0, -1}, {0, -1}};
  Extent size{1, 1};  ///< Of one patch.
  Extent count{};
};

/// What the sweep is to note of single cells.
struct Wanted {
  const WantedCell* cells;     ///< By the sum x + y of their squares, then by x, then by row.
  const std::uint32_t* first;  ///< For each sum, the first cell that has it or a greater one.
  std::uint32_t* values;       ///< By the cells' numbers.
  Pile awaited;                ///< The cells with lesser numbers are counted as they are found.
  Patches patches;
  Count* patch_sums;  ///< Row by row.
};

/// What has been done with a Slab, over all the values that it has held.
struct Tally {
  Count solved_groups, awaited_cells;
};

/// The cells that have taken a value of one layer, in the rows that are summed.
struct LayerTotals {
  Count cells;
  Count sum;     ///< Of their values, less the layer's first.
  Count firsts;  ///< The cells that have its first value.
  Bits unused;   ///< The values that none has.
};

/// A band in which a layer may have work to do.
struct Lead {
  int layer, band;
  Group* groups;  ///< Those that it meets in one epoch.
};

/// A layer's bitmaps of its *live* faces: those that are not known to be empty. Their bits come in
/// the order in which a group's squares meet the faces. So the rows run backwards within each word,
/// and the diagonals, of which each square skips one, are parted into the even and the odd.
enum Bitmap : int { live_rows, live_columns, live_even, live_odd, bitmaps };

struct Slab {
  Board board;
  Wanted wanted;
  Range summed;  ///< The rows of cells whose totals are wanted.
  int first_layer;
  int crews, depth;  ///< Crew c has `depth` layers: c, c + crews, …
  Face* faces;
  Bits* live;
  Lead* leads;  ///< Each crew has a list of these and one of cubes, with room for the worst case.
  Cube* cubes;
  LayerTotals* totals;
  Tally* tally;

  GRUNDY_PORTABLE int layers() const { return crews * depth; }
  /// Layers that were a power of two apart would compete for the same places in a cache.
  GRUNDY_PORTABLE Pile layer_faces() const {
    return (2 * board.columns - board.first_row) / 8 * 8 + 13;
  }
  /// Row i is the mirror image of column i, and goes on where that ended. So they share a face.
  GRUNDY_PORTABLE Face* straight(int layer) const { return faces + layer * layer_faces(); }
  /// The square (x,y) has the faces y − x and y − x + 1. Face 0 is the mirror image of face 1.
  GRUNDY_PORTABLE Face* diagonals(int layer) const { return straight(layer) + board.columns; }

  /// A group may stick out of the table, so a bitmap has spare words at both ends.
  static constexpr int margin = 4;
  GRUNDY_PORTABLE Pile bitmap_words() const { return board.words() + 2 * margin; }
  GRUNDY_PORTABLE Bits* bitmap(int layer, int which) const {
    return live + (layer * bitmaps + which) * bitmap_words() + margin;
  }

  /// The most bands that have a group with one of 32 consecutive sums.
  GRUNDY_PORTABLE int reach() const {
    const int all = board.last_band() - board.first_band() + 1, most = board.words() / 2 + 3;
    return all < most ? all : most;
  }
};

}  // namespace grundy::cubes
