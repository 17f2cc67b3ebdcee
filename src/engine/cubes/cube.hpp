// The unit of work of the value sweep: 32 values, offered to a square of 32 × 32 cells of Wythoff's
// table.
//
// A cell is *open* while it has no value. It takes the value g if it is open when g is offered, and
// no earlier cell of its row, column or diagonal has g. So a cube depends only on the cubes before
// it in x, y and value, and all that it needs of them is five faces.
//
// This file, state.hpp, watch.hpp, team.hpp and schedule.hpp are compiled for the GPU too. So they
// call nothing from the standard library, and what they hold is plain data.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define GRUNDY_PORTABLE __device__ __forceinline__
#define GRUNDY_UNROLLED _Pragma("unroll")
#define GRUNDY_ROLLED _Pragma("unroll 1")
#define GRUNDY_UNROLLED_ON_GPU GRUNDY_UNROLLED
#else
#define GRUNDY_PORTABLE inline __attribute__((always_inline))
#define GRUNDY_UNROLLED _Pragma("GCC unroll 64")
#define GRUNDY_ROLLED _Pragma("GCC unroll 1")
#define GRUNDY_UNROLLED_ON_GPU GRUNDY_ROLLED
#endif

namespace grundy::cubes {

using Bits = std::uint32_t;
constexpr int side = 32, bits_of_side = 5;
constexpr Bits all_bits = ~Bits{0};

GRUNDY_PORTABLE int count_of(Bits bits) {
#ifdef __CUDACC__
  return __popc(bits);
#else
  return __builtin_popcount(bits);
#endif
}

GRUNDY_PORTABLE int lowest_of(Bits bits) {
#ifdef __CUDACC__
  return __popc(~bits & (bits - 1));
#else
  return __builtin_ctz(bits);
#endif
}

/// Four neighbouring words of a face: what one thread of a GPU can load at once.
template <class Word>
struct alignas(4 * sizeof(Word)) Quad {
  Word words[4];

  GRUNDY_PORTABLE Word& operator[](unsigned i) { return words[i]; }
};
constexpr int quads = side / 4;

/// A face is 32 × 32 bits. In a face of 32 lines, bit g of word i is set while line i lacks the
/// cube's value g. In the face of a square, bit 31 − y of word x is set while (x,y) is open.
struct alignas(side * sizeof(Bits)) Face {
  Quad<Bits> quad[quads];

  GRUNDY_PORTABLE Bits& operator[](unsigned i) { return quad[i / 4][i % 4]; }
};

/// The cell (x,y) lies on the upper diagonal y − x, or else on the lower diagonal 32 + y − x.
enum FaceName : int { of_rows, of_columns, of_cells, of_lower, of_upper, faces_of_cube };

struct Cube {
  /// On the main diagonal the rows and the columns are one face. The upper face follows the lower.
  Face* faces[of_upper];
  int layer;
  int x, y;  ///< Of its square.
  bool has_wanted_cells;

  GRUNDY_PORTABLE Face& face(int name) const {
    return name == of_upper ? faces[of_lower][1] : *faces[name];
  }
};

/// What one row of a cube has taken. Bit g of plane k is bit k of the column that took the value g.
template <class Word>
struct Taken {
  Word values, planes[bits_of_side];
};

/// Solves quad q of the rows of some cubes, in `width` quads of columns from lanes.first_column on.
/// Four rows go at once, which saves loads and stores of columns and diagonals. Word y of each of
/// those is the line through (x,y), where x is the first row that is not yet solved. They start as
/// the faces of_columns and of_upper, and end as of_columns and of_lower.
///
/// A Word has 32 bits of each cube: of one on a GPU, and of a vector of them on a CPU. The lanes
/// load and store quads of the faces, and do the step of one cell. That is lanes.take(flags, free),
/// where the top bit of `flags` says that the cell is open. It cuts `free` down to its least value,
/// or to none if the cell is not open. It shifts that bit out of `flags`, and shifts in whether the
/// cell has taken a value.
template <bool is_watched, class Lanes, class Word, int width>
GRUNDY_PORTABLE void solve_rows(Lanes& lanes, Quad<Word> (&columns)[width],
                                Quad<Word> (&diagonals)[width], int q) {
  Quad<Word> rows, open, near;  // `near` has the four diagonals before the next column's.
  lanes.load(of_rows, q, rows);
  lanes.load(of_cells, q, open);
  lanes.load(of_lower, quads - 1 - q, near);
  Quad<Word> before = rows, flags;
  GRUNDY_UNROLLED
  for (int i = 0; i < 4; ++i) flags[i] = open[i] << lanes.first_column;
  Word marks[4][bits_of_side + 1] = {};  // Mark k is the xor of a row after 2^k, 3·2^k, … cells.
  GRUNDY_UNROLLED_ON_GPU
  for (int r = 0; r < width; ++r) {
    // The cell (i,j) of these 4 × 4 lies on diagonal 4 + j − i. Those with one sum i + j share no
    // line, so they go side by side.
    Word diagonal[8];
    GRUNDY_UNROLLED
    for (int j = 0; j < 4; ++j) diagonal[j] = near[j], diagonal[4 + j] = diagonals[r][j];
    GRUNDY_UNROLLED
    for (int sum = 0; sum < 7; ++sum) {
      const int top = sum < 4 ? 0 : sum - 3, end = sum < 4 ? sum + 1 : 4;
      Word value[4];
      GRUNDY_UNROLLED
      for (int i = top, j = sum - top; i < end; ++i, --j)
        value[i] = rows[i] & columns[r][j] & diagonal[4 + j - i];
      GRUNDY_UNROLLED
      for (int i = top; i < end; ++i) lanes.take(flags[i], value[i]);
      GRUNDY_UNROLLED
      for (int i = top, j = sum - top; i < end; ++i, --j) {
        rows[i] -= value[i], columns[r][j] -= value[i], diagonal[4 + j - i] -= value[i];
        if (is_watched) marks[i][lowest_of(4 * r + j + 1)] ^= rows[i];
      }
    }
    GRUNDY_UNROLLED
    for (int j = 0; j < 4; ++j) diagonals[r][j] = diagonal[j], near[j] = diagonal[4 + j];
  }
  GRUNDY_UNROLLED
  for (int i = 0; i < 4; ++i) open[i] ^= flags[i] << (side - 4 * width) >> lanes.first_column;
  lanes.store(of_rows, q, rows);
  lanes.store(of_cells, q, open);
  lanes.store(of_upper, quads - 1 - q, near);

  // A run of cells has taken the xor of the row before it and the row after it. The columns with
  // bit k form every other run of 2^k, so plane k is the xor of the row after each 2^k cells.
  GRUNDY_UNROLLED
  for (int i = 0; i < (is_watched ? 4 : 0); ++i) {
    Taken<Word> taken{before[i] ^ rows[i], {}};
    GRUNDY_UNROLLED
    for (int k = bits_of_side - 1; k >= 0; --k) taken.planes[k] = marks[i][k] ^= marks[i][k + 1];
    lanes.see(4 * q + i, taken);
  }
}

}  // namespace grundy::cubes
