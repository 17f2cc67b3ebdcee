// One cube, solved by a *team* of threads of a GPU.
//
// A step lasts as long as its slowest cube, and one thread is slow. So each member takes some of
// the columns, and keeps four rows behind its left neighbour. A team has
//
//   held       how many members this thread stands for: one on a GPU, and else all
//   each(f)    calls f(member) for all members, in any order or at once, and waits
#pragma once

#include "engine/cubes/watch.hpp"

namespace grundy::cubes {

constexpr int team_size = 4, member_lines = side / team_size, member_quads = quads / team_size;

/// The faces that go from member to member, in memory that is near to all.
struct Tray {
  Quad<Bits> rows[quads], cells[quads], diagonals[quads];
  /// Bit f of a member's first word: its part of face f is not empty. The other words keep the
  /// trays of neighbouring teams in different banks of that memory.
  Quad<Bits> left[team_size];
  Taken<Bits> taken[side];  ///< Only if the cube is watched.
};

/// The lanes of solve_rows for one member.
struct Member {
  Tray& tray;
  int first_column;

  GRUNDY_PORTABLE Quad<Bits>* on_tray(int face) const {
    return face == of_rows ? tray.rows : face == of_cells ? tray.cells : tray.diagonals;
  }
  GRUNDY_PORTABLE void load(int face, int q, Quad<Bits>& to) const { to = on_tray(face)[q]; }
  GRUNDY_PORTABLE void store(int face, int q, Quad<Bits> from) const { on_tray(face)[q] = from; }

  // It adds its values to those of the members before it. Its columns all have the same high bits.
  GRUNDY_PORTABLE void see(int row, const Taken<Bits>& own) const {
    Taken<Bits> all = tray.taken[row];
    all.values = own.values | (first_column == 0 ? 0 : all.values);
    GRUNDY_UNROLLED
    for (int k = 0; k < bits_of_side; ++k) {
      const Bits plane = 1 << k < member_lines ? own.planes[k] : (first_column >> k & 1) * all_bits;
      all.planes[k] = (plane & own.values) | (all.planes[k] & ~own.values);
    }
    tray.taken[row] = all;
  }

  // An open cell adds −1 to `free`, which clears its least value, and carries if it has one. The
  // same addition shifts the flags, and takes in that carry.
  GRUNDY_PORTABLE static void take(Bits& flags, Bits& free) {
    const Count high = Count{flags} << side;
    const Count sum = (high | free) + (high | static_cast<Bits>(static_cast<int>(flags) >> 31));
    flags = static_cast<Bits>(sum >> side);
    free &= ~static_cast<Bits>(sum);
  }
};

/// Calls bury(face) for each face that the cube leaves empty.
template <bool is_watched, class Crew, class Team, class Bury>
GRUNDY_PORTABLE void solve_in_team(const Slab& slab, Crew& crew, const Team& team, Tray& tray,
                                   const Cube& cube, const Bury& bury) {
  struct {
    Quad<Bits> columns[member_quads], diagonals[member_quads];
  } states[Team::held];

  team.each([&](int member) {
    auto& own = states[member % Team::held];
    Quad<Bits> passed[3][member_quads];
    GRUNDY_UNROLLED
    for (int r = 0, q = member * member_quads; r < member_quads; ++r, ++q) {
      own.columns[r] = cube.face(of_columns).quad[q];
      own.diagonals[r] = cube.face(of_upper).quad[q];
      passed[0][r] = cube.face(of_rows).quad[q], passed[1][r] = cube.face(of_cells).quad[q];
      passed[2][r] = cube.face(of_lower).quad[q];
    }
    GRUNDY_UNROLLED
    for (int r = 0, q = member * member_quads; r < member_quads; ++r, ++q)
      tray.rows[q] = passed[0][r], tray.cells[q] = passed[1][r], tray.diagonals[q] = passed[2][r];
  });

  GRUNDY_ROLLED
  for (int stage = 0; stage < quads + team_size - 1; ++stage) {
    team.each([&](int member) {
      auto& own = states[member % Team::held];
      const Member lanes{tray, member_lines * member};
      if (const int q = stage - member; 0 <= q && q < quads)
        solve_rows<is_watched>(lanes, own.columns, own.diagonals, q);
    });
  }

  // On the main diagonal, the columns overwrite the rows.
  team.each([&](int member) {
    auto& own = states[member % Team::held];
    Bits left = 0;
    GRUNDY_UNROLLED
    for (int r = 0, q = member * member_quads; r < member_quads; ++r, ++q) {
      Quad<Bits> results[] = {tray.rows[q], own.columns[r], tray.cells[q], own.diagonals[r],
                              tray.diagonals[q]};
      GRUNDY_UNROLLED
      for (int face = 0; face < faces_of_cube; ++face) {
        Quad<Bits>& result = results[face];
        cube.face(face).quad[q] = result;
        left |= Bits{(result[0] | result[1] | result[2] | result[3]) != 0} << face;
      }
    }
    tray.left[member][0] = left;
  });
  team.each([&](int member) {
    Bits left = 0;
    GRUNDY_UNROLLED
    for (Quad<Bits>& part : tray.left) left |= part[0];
    GRUNDY_UNROLLED
    for (int face = 0; face < faces_of_cube; ++face) {
      if (face % team_size == member && (left >> face & 1) == 0) bury(face);
    }
  });
  if (!is_watched) return;
  team.each([&](int member) {
    Watch watch(slab, cube, member_lines * member);
    GRUNDY_ROLLED
    for (int row = member_lines * member; row < member_lines * (member + 1); ++row)
      watch.see(slab, crew, row, Taken<Bits>{tray.taken[row]});
  });
}

}  // namespace grundy::cubes
