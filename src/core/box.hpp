// Positions and regions with any number of piles.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "core/tile.hpp"
#include "grundy/game.hpp"

namespace grundy {

using PileSpan = std::span<const Pile>;

inline bool is_empty(const Box& box) { return std::ranges::any_of(box.sides, &Range::empty); }

inline bool contains(const Box& box, PileSpan piles) {
  for (std::size_t i = 0; i < piles.size(); ++i) {
    if (!box.sides[i].contains(piles[i])) return false;
  }
  return true;
}

double cell_count(const Box& box);

/// The least box that includes both.
Box bounding(const Box& a, const Box& b);

/// The box from the origin to the last cell of this one.
Box corner_box(const Box& box);

/// The box of one cell.
Box box_at(PileSpan piles);

/// A region as a box of one side or two, and back.
Box box_of(const Region& region, int piles);
Region region_of(const Box& box);

Piles first_piles(const Box& box);

/// Steps to the next cell of the box, the last pile running fastest. False after the last cell.
inline bool next_cell(std::span<Pile> piles, const Box& box) {
  for (std::size_t i = piles.size(); i-- > 0;) {
    if (piles[i] < box.sides[i].last) return ++piles[i], true;
    piles[i] = box.sides[i].first;
  }
  return false;
}

/// Goes through `count` cells of the box from cell number `first`, in runs of at most `longest`
/// along the last pile. visit(length) finds the first cell of a run in `piles`, and may change its
/// last pile. It returns false to stop, and so then does this.
template <class Visit>
bool for_each_run(const Box& box, Pile first, Pile count, Pile longest, Piles& piles,
                  const Visit& visit) {
  for (std::size_t i = piles.size(); i-- > 0; first /= box.sides[i].size())
    piles[i] = box.sides[i].first + first % box.sides[i].size();
  for (Pile length = 0; count > 0; count -= length, next_cell(piles, box)) {
    length = std::min({count, longest, box.sides.back().last - piles.back() + 1});
    const Pile last = piles.back() + length - 1;
    if (!visit(static_cast<int>(length))) return false;
    piles.back() = last;
  }
  return true;
}

/// `heaps 0..9`, `rows 0..9, columns 3..9` or `x = 0..9, y = 0..9, z = 5`.
std::string describe(const Box& box);

/// `(3,4,5)`
std::string describe(PileSpan piles);

/// How far apart the cells of a corner lie along each side, in an array whose last side runs
/// fastest.
Piles strides_of(const Box& corner);

}  // namespace grundy
