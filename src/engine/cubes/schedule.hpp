// The order of work in a slab, for a CPU and a GPU alike.
//
// The cube of layer l at the square (x,y) has its turn at the step x + y + l. So it comes after the
// cubes that it depends on, and the cubes of one step share no face. Only *live* cubes are solved:
// one with an empty face of rows, columns or cells, or with two of diagonals, would change nothing.
//
// A *crew* works on some of the layers: it is one thread of a CPU, or a block of threads of a GPU.
// A layer follows the one below it, so a crew may begin a step when it and the crew before it have
// finished the last. The first crew comes after the last. A crew has
//
//   number, leads, cubes    which crew it is, and the lengths of its two lists
//   each(n, m, f)           calls f(i, j) for i < n and j < m, in any order or at once, and waits
//   add(count, more)        returns the count as it was
//   clear(word, bits)       returns the word as it now is
//   take_page(), give_back(page)
//   solve(cubes, n)         solves so many cubes, and buries the faces that they leave empty
#pragma once

#include "engine/cubes/team.hpp"

namespace grundy::cubes {

/// The steps that one survey covers. A run of steps starts at a multiple of it.
constexpr int epoch = side;

struct Job {
  enum Kind : int { open_board, start_slab, sweep, add_up } kind;
  int first = 0, end = 1;  ///< The steps of a sweep. Any other job is one step.
};

// ---- Live faces. Bits are only ever cleared, so what is dead stays dead

template <class Crew>
GRUNDY_PORTABLE void clear_bit(Crew& crew, Bits* bitmap, Count i) {
  crew.clear(bitmap[i / side], Bits{1} << i % side);
}

template <class Crew>
GRUNDY_PORTABLE void bury_straight(const Slab& slab, Crew& crew, int layer, int block) {
  clear_bit(crew, slab.bitmap(layer, live_rows), block ^ (side - 1));
  clear_bit(crew, slab.bitmap(layer, live_columns), block);
}

template <class Crew>
GRUNDY_PORTABLE void bury_diagonals(const Slab& slab, Crew& crew, int layer, int block) {
  clear_bit(crew, slab.bitmap(layer, live_even + (block & 1)), block >> 1);
}

/// The squares of a group whose columns are live.
GRUNDY_PORTABLE Bits with_live_columns(const Slab& slab, int layer, int band, int sum) {
  return bits_from(slab.bitmap(layer, live_columns), sum - (side * band + side - 1));
}

/// The squares of a group of which a face of diagonals is live.
GRUNDY_PORTABLE Bits with_live_diagonals(const Slab& slab, int layer, int band, int sum) {
  const int lower = sum - 2 * (side * band + side - 1);
  return bits_from(slab.bitmap(layer, live_even), (lower + 1) >> 1) |
         bits_from(slab.bitmap(layer, live_odd), lower >> 1);
}

// ---- One cube

/// Notes that a cube has left this face empty.
template <class Crew>
GRUNDY_PORTABLE void bury(const Slab& slab, Crew& crew, const Cube& cube, int face) {
  const int x = cube.x, y = cube.y;
  if (face <= of_columns) return bury_straight(slab, crew, cube.layer, face == of_rows ? x : y);
  if (face >= of_lower) return bury_diagonals(slab, crew, cube.layer, y - x + face - of_lower);
  const Pile number = slab.board.number_of(x / side, x + y);
  Group& group = slab.board.groups[number];
  const int i = place_in_group(x), page = i / page_squares;
  const Bits open = crew.clear(group.open, Bits{1} << i);
  if (on_page(open, page) == 0) crew.give_back(group.pages[page]);
  if (open != 0) return;
  clear_bit(crew, slab.board.open_groups, number);
  crew.add(slab.tally->solved_groups, Count{1});
}

template <class Crew, class Team>
GRUNDY_PORTABLE void solve_and_bury(const Slab& slab, Crew& crew, const Team& team, Tray& tray,
                                    const Cube& cube, bool is_watched) {
  const auto bury_face = [&](int face) { bury(slab, crew, cube, face); };
  if (is_watched || slab.wanted.patch_sums != nullptr)
    return solve_in_team<true>(slab, crew, team, tray, cube, bury_face);
  solve_in_team<false>(slab, crew, team, tray, cube, bury_face);
}

// ---- One step

GRUNDY_PORTABLE void fill(Face& face, Bits word) {
  GRUNDY_UNROLLED
  for (Quad<Bits>& quad : face.quad) quad = {{word, word, word, word}};
}

/// Opens the cells of the square (x,y) that lie in the extent or in its mirror image.
GRUNDY_PORTABLE void open_square(Face& face, Extent extent, Pile x, Pile y) {
  if (side * (x + 1) <= extent.rows && side * (y + 1) <= extent.columns)
    return fill(face, all_bits);
  GRUNDY_ROLLED
  for (int i = 0; i < side; ++i) {
    const Pile row = side * x + i;
    const Pile length = row < extent.rows ? extent.columns : row < extent.columns ? extent.rows : 0;
    const Pile width = length - side * y;
    face[i] = width <= 0 ? 0 : width >= side ? all_bits : ~(all_bits >> width);
  }
}

/// Lists the bands in which a layer may have a live cube during the epoch that starts now. The
/// lines that a band meets in that time are those of its first group and of its last.
template <class Crew>
GRUNDY_PORTABLE void survey(const Slab& slab, Crew& crew, Lead* leads, int time) {
  const Board& board = slab.board;
  crew.each(1, 1, [&](int, int) { crew.leads = 0; });
  crew.each(slab.depth, slab.reach(), [&](int level, int back) {
    const int layer = level * slab.crews + crew.number;
    const int first = time - layer, last = first + epoch - 1, middle = last >> (bits_of_side + 1);
    const int band = (middle < board.last_band() ? middle : board.last_band()) - back;
    if (band < board.first_band() || first >= board.end_of(band)) return;
    const auto at_either_end = [&](const auto& live) { return (live(first) | live(last)) != 0; };
    if (slab.bitmap(layer, live_rows)[band] != 0 &&
        at_either_end([&](int sum) { return with_live_columns(slab, layer, band, sum); }) &&
        at_either_end([&](int sum) { return with_live_diagonals(slab, layer, band, sum); }) &&
        bits_from(board.open_groups, board.number_of(band, first)) != 0) {
      leads[crew.add(crew.leads, 1)] = {layer, band, board.groups + board.number_of(band, first)};
    }
  });
}

/// Lists the live cubes of a layer in a band, and gives them their faces. No other layer is at
/// this group in this step.
template <class Crew>
GRUNDY_PORTABLE void list_cubes(const Slab& slab, Crew& crew, Cube* cubes, Lead lead, int time) {
  const int layer = lead.layer, band = lead.band, sum = time - layer;
  const int last_row = side * band + side - 1;
  Group& group = lead.groups[time & (epoch - 1)];
  Bits live = group.open & slab.bitmap(layer, live_rows)[band] &
              with_live_columns(slab, layer, band, sum) &
              with_live_diagonals(slab, layer, band, sum);
  if (live == 0) return;
  Face *const straight = slab.straight(layer), *const diagonals = slab.diagonals(layer);
  for (int at = crew.add(crew.cubes, count_of(live)); live != 0; live &= live - 1) {
    const unsigned i = lowest_of(live);
    const int x = last_row - i, y = sum - x;
    Page*& page = group.pages[i / page_squares];
    if (page == nullptr) {
      page = crew.take_page();
      GRUNDY_ROLLED
      for (int k = 0, row = x + i % page_squares; k < page_squares; ++k, --row)
        open_square(page->faces[k], slab.board.extent, row, sum - row);
    }
    Face* const cells = &page->faces[i % page_squares];
    const bool is_watched = (group.watched >> i & 1) != 0;
    cubes[at++] = {
        {straight + x, straight + y, cells, diagonals + (y - x)}, layer, x, y, is_watched};
    if (x != y) continue;
    // The diagonals below the main one are the mirror image of those above it.
    Face upper = diagonals[1];
    GRUNDY_UNROLLED
    for (int k = 0; k < side; ++k) diagonals[0][k] = k == 0 ? 0 : upper[side - k];
  }
}

template <class Crew>
GRUNDY_PORTABLE void sweep_step(const Slab& slab, Crew& crew, int time) {
  const Pile share = Pile{crew.number} * slab.depth * slab.reach();
  Lead* const leads = slab.leads + share;
  Cube* const cubes = slab.cubes + side * share;
  if (time % epoch == 0) survey(slab, crew, leads, time);
  crew.each(1, 1, [&](int, int) { crew.cubes = 0; });
  crew.each(1, crew.leads, [&](int, int i) { list_cubes(slab, crew, cubes, leads[i], time); });
  crew.solve(cubes, crew.cubes);
}

// ---- Before and after

/// Opens every square of the strip. The board's memory starts as zeros.
template <class Crew>
GRUNDY_PORTABLE void open_board(const Slab& slab, Crew& crew) {
  const Board& board = slab.board;
  for (int band = board.first_band() + crew.number; band <= board.last_band(); band += slab.crews) {
    crew.each(1, board.end_of(band) / side - 2 * band, [&](int, int word) {
      for (int sum = side * (2 * band + word), bit = 0; bit < side; ++sum, ++bit) {
        Bits open = 0;
        for (int x = side * band; x < side * (band + 1); ++x) {
          open = open << 1 | Bits{board.first_row <= x && x <= board.last_row && x <= sum - x &&
                                  sum - x < board.columns};
        }
        const Pile number = board.number_of(band, sum);
        board.groups[number].open = open;
        board.open_groups[number / side] |= Bits{open != 0} << bit;
      }
    });
  }
}

/// Marks the squares that have a wanted cell. Those of different sums lie in different groups.
template <class Crew>
GRUNDY_PORTABLE void mark_watched(const Slab& slab, Crew& crew) {
  const int sums = slab.board.last_row + slab.board.columns;
  crew.each(1, (sums - crew.number + slab.crews - 1) / slab.crews, [&](int, int k) {
    const int sum = k * slab.crews + crew.number;
    for (std::uint32_t i = slab.wanted.first[sum]; i < slab.wanted.first[sum + 1]; ++i) {
      const int x = slab.wanted.cells[i].x;
      slab.board.group_of(x, sum - x).watched |= Bits{1} << place_in_group(x);
    }
  });
}

/// Takes up new values, which every line lacks.
template <class Crew>
GRUNDY_PORTABLE void start_slab(const Slab& slab, Crew& crew) {
  for (int layer = crew.number; layer < slab.layers(); layer += slab.crews) {
    Face* const faces = slab.straight(layer);
    Bits* const live = slab.bitmap(layer, 0) - Slab::margin;
    crew.each(slab.layer_faces(), quads, [&](int face, int q) {
      faces[face].quad[q] = {{all_bits, all_bits, all_bits, all_bits}};
    });
    crew.each(1, bitmaps * slab.bitmap_words(), [&](int, int i) { live[i] = all_bits; });
    crew.each(1, 1, [&](int, int) { slab.totals[layer] = {0, 0, 0, all_bits}; });
  }
}

/// After the sweep, a row holds just the values that it no longer lacks.
template <class Crew>
GRUNDY_PORTABLE void add_up(const Slab& slab, Crew& crew) {
  const Pile first = slab.summed.first, last = slab.summed.last;
  crew.each(slab.depth, last / side - first / side + 1, [&](int level, int k) {
    const int layer = level * slab.crews + crew.number;
    const Pile x = first / side + k;
    const Face face = slab.straight(layer)[x];
    Bits lacking[side];
    __builtin_memcpy(lacking, &face, sizeof lacking);
    Bits any = 0, all = all_bits, cells = 0, sum = 0, firsts = 0;
    for (const Bits word : lacking) any |= ~word, all &= ~word;
    if (any == 0) return;
    const int from = k == 0 ? first % side : 0, to = x == last / side ? last % side : side - 1;
    if (all == all_bits) {  // as most others are
      firsts = to + 1 - from, cells = side * firsts, sum = census_of(all_bits).sum * firsts;
    } else {
      any = 0;
      for (int i = 0; i < side; ++i) {
        const Bits held = ~lacking[i] & (from <= i && i <= to ? all_bits : 0);
        const Census census = census_of(held);
        any |= held, cells += census.count, sum += census.sum, firsts += held & 1;
      }
    }
    LayerTotals& totals = slab.totals[layer];
    crew.add(totals.cells, Count{cells});
    crew.add(totals.sum, Count{sum});
    crew.add(totals.firsts, Count{firsts});
    crew.clear(totals.unused, any);
  });
}

/// One crew's part in one step of a job.
template <class Crew>
GRUNDY_PORTABLE void work(const Slab& slab, Crew& crew, Job::Kind kind, int time) {
  switch (kind) {
    case Job::open_board:
      open_board(slab, crew);
      return mark_watched(slab, crew);
    case Job::start_slab:
      return start_slab(slab, crew);
    case Job::sweep:
      return sweep_step(slab, crew, time);
    case Job::add_up:
      return add_up(slab, crew);
  }
}

}  // namespace grundy::cubes
