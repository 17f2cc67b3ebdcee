// The value sweep does not hand out its cells: that would take longer than solving them. A watch
// reads what is wanted off the rows of a cube, as they are solved.
#pragma once

#include "engine/cubes/state.hpp"

namespace grundy::cubes {

/// How many bits of a word are set, and the sum of their places.
struct Census {
  Bits count, sum;
};

/// It joins fields of 1, 2, 4, … bits in pairs. Unlike counting bits, that suits vectors too.
GRUNDY_PORTABLE Census census_of(Bits bits) {
  Census fields{bits, 0};
  GRUNDY_UNROLLED
  for (int k = 0; k < bits_of_side; ++k) {
    const Bits width = 1U << k, low = all_bits / ((1U << width) + 1);
    const Bits high_count = fields.count >> width & low;
    fields = {(fields.count & low) + high_count,
              (fields.sum & low) + (fields.sum >> width & low) + width * high_count};
  }
  return fields;
}

/// The values that went to the columns before y. It compares them all with y, low bits first.
GRUNDY_PORTABLE Bits taken_before(const Taken<Bits>& taken, int y) {
  Bits less = 0;
  GRUNDY_UNROLLED
  for (int k = 0; k < bits_of_side; ++k)
    less = (y >> k & 1) != 0 ? less | ~taken.planes[k] : less & ~taken.planes[k];
  return y < side ? taken.values & less : taken.values;
}

class Watch {
 public:
  Watch() = default;
  GRUNDY_PORTABLE Watch(const Slab& slab, const Cube& cube, int first_row = 0)
      : x_(cube.x), y_(cube.y), first_value_(Bits{side} * (slab.first_layer + cube.layer)) {
    if (!cube.has_wanted_cells) return;
    next_ = slab.wanted.first[x_ + y_];
    end_ = slab.wanted.first[x_ + y_ + 1];
    for (std::uint32_t high = end_; next_ < high;) {
      const std::uint32_t middle = (next_ + high) / 2;
      const WantedCell cell = slab.wanted.cells[middle];
      side* cell.x + cell.row < side* x_ + first_row ? next_ = middle + 1 : high = middle;
    }
  }

  /// Takes rows of the cube in turn, from the first that was named.
  template <class Crew>
  GRUNDY_PORTABLE void see(const Slab& slab, Crew& crew, int row, const Taken<Bits>& taken) {
    const Wanted& wanted = slab.wanted;
    for (; next_ != end_; ++next_) {
      const WantedCell cell = wanted.cells[next_];
      if (cell.x != x_ || cell.row != row) break;
      const Bits value = taken_before(taken, cell.column + 1) ^ taken_before(taken, cell.column);
      if (value == 0) continue;
      wanted.values[cell.number] = first_value_ + lowest_of(value);
      if (cell.number < wanted.awaited) crew.add(slab.tally->awaited_cells, Count{1});
    }
    if (wanted.patch_sums == nullptr || taken.values == 0) return;
    // A square on the main diagonal holds its own mirror image.
    const auto& [region, size, count] = wanted.patches;
    add_to_patches({region.rows, size.rows, count.columns}, {region.columns, size.columns, 1},
                   wanted, crew, row, taken);
    if (x_ == y_) return;
    add_to_patches({region.columns, size.columns, 1}, {region.rows, size.rows, count.columns},
                   wanted, crew, row, taken);
  }

 private:
  // One side of the patches: its piles, how many of them a patch has, and how far apart sums lie.
  struct Cuts {
    Range piles;
    Pile length, stride;

    GRUNDY_PORTABLE Pile patch_of(Pile pile) const {  // A GPU is slow to divide 64 bits.
      return static_cast<Bits>(pile - piles.first) / static_cast<Bits>(length);
    }
  };

  template <class Crew>
  GRUNDY_PORTABLE void add_to_patches(const Cuts& down, const Cuts& along, const Wanted& wanted,
                                      Crew& crew, int row, const Taken<Bits>& taken) const {
    const Pile x = Pile{side} * x_ + row, left = Pile{side} * y_;
    if (x < down.piles.first || x > down.piles.last) return;
    Count* const sums = wanted.patch_sums + down.patch_of(x) * down.stride;
    const Pile end = along.piles.last < left + side ? along.piles.last + 1 : left + side;
    for (Pile y = left < along.piles.first ? along.piles.first : left, next = 0; y < end;
         y = next) {
      const Pile patch = along.patch_of(y);
      next = along.piles.first + (patch + 1) * along.length;
      const Bits values = taken_before(taken, static_cast<int>((next < end ? next : end) - left)) ^
                          taken_before(taken, static_cast<int>(y - left));
      const auto [count, sum] = census_of(values);
      crew.add(sums[patch * along.stride], Count{first_value_} * count + sum);
    }
  }

  int x_ = 0, y_ = 0;
  Bits first_value_ = 0;
  std::uint32_t next_ = 0, end_ = 0;  // the wanted cells that have not been passed
};

}  // namespace grundy::cubes
