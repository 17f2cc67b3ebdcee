// There are 16 lanes with AVX-512, 8 with AVX2, and 4 with SSE, NEON or SVE. A cell records the bit
// that it took and the number of the round, which together give its value. Wythoff's kernel has its
// three lines built in, and keeps them in registers for two rows at a time. The general kernel
// reads each cell's lines from a table. All the rest is shared.
#include "engine/lines/kernel.hpp"

#include <type_traits>

#include "engine/vector_target.hpp"

// Highway compiles the rest of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/lines/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/lines/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace grundy::lines::HWY_NAMESPACE {
namespace {

template <int n>
using constant = std::integral_constant<int, n>;

HWY_INLINE Vector get(const Word* items, int i) { return hn::Load(d, items + i * lanes); }
HWY_INLINE void put(Word* items, int i, Vector item) { hn::Store(item, d, items + i * lanes); }

HWY_INLINE LaneSet lanes_where(hn::Mask<Tag> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(d, mask, bytes);
  return bytes[0] | LaneSet{bytes[1]} << 8;
}

void load_chunks(Chunk* const* chunks, int blocks, Word* free) {
  for (int block = 0; block < blocks; ++block, chunks += lanes, free += square_side * lanes) {
    const Word* rows[lanes];
    for (int lane = 0; lane < lanes; ++lane) rows[lane] = chunks[lane]->free.data();
    for (int line = 0; line < square_side; line += 4)
      rows_to_lanes(rows, line, free + line * lanes);
  }
}

void store_chunks(const Word* free, int blocks, Chunk* const* chunks, LaneSet* spent) {
  for (int block = 0; block < blocks; ++block, chunks += lanes, free += square_side * lanes) {
    Word* rows[lanes];
    for (int lane = 0; lane < lanes; ++lane) rows[lane] = chunks[lane]->free.data();
    Vector any = hn::Zero(d);
    for (int line = 0; line < square_side; line += 4) {
      const Vector a = get(free, line), b = get(free, line + 1);
      const Vector c = get(free, line + 2), e = get(free, line + 3);
      any = hn::Or3(any, hn::Or(a, b), hn::Or(c, e));
      lanes_to_rows(a, b, c, e, rows, line);
    }
    spent[block] = lanes_where(hn::Eq(any, hn::Zero(d)));
  }
}

void load_leaps(const Value* barred, int lines, const Word* base, Word* free) {
  const Vector within_word = hn::Set(d, word_values - 1);
  const Vector first = get(base, 0);
  for (int line = 0; line < lines; ++line) {
    const Vector value = get(barred, line);
    const Vector bit = hn::Shl(hn::Set(d, 1), hn::And(value, within_word));
    put(free, line,
        hn::Not(hn::IfThenElseZero(hn::Eq(hn::AndNot(within_word, value), first), bit)));
  }
}

// Records compare as signed integers.
HWY_INLINE hn::Mask<Tag> is_below(Vector a, Vector b) {
  return hn::RebindMask(d, hn::Lt(hn::BitCast(as_signed, a), hn::BitCast(as_signed, b)));
}
HWY_INLINE Vector lesser(Vector a, Vector b) {
  return hn::BitCast(d, hn::Min(hn::BitCast(as_signed, a), hn::BitCast(as_signed, b)));
}
HWY_INLINE Vector least_solved() { return hn::Set(d, record_of(0, 0) + most_rounds); }

// The record of a cell that takes nothing in this round.
HWY_INLINE Vector blank_record(const Batch& batch) {
  return hn::Xor(get(batch.round, 0), hn::Set(d, sign_bit));
}

// A cell is unsolved if its record is below this. So a new square needs no clearing.
HWY_INLINE Vector solved_from(const Batch& batch) {
  const auto is_new = hn::Eq(get(batch.round, 0), hn::Zero(d));
  return hn::IfThenElse(is_new, hn::Set(d, ~sign_bit), least_solved());
}

// Offers the free values to one cell, and returns the one that it takes, if any.
HWY_INLINE Vector offer(Vector free, Word* record, Vector blank, Vector solved, Vector& least) {
  const Vector before = get(record, 0);
  const auto unsolved = is_below(before, solved);
  // Subtracting 1 clears the lowest bit and no other; a solved cell subtracts 0.
  const Vector taken = hn::AndNot(hn::Add(free, hn::VecFromMask(d, unsolved)), free);
  const Vector number = hn::BitCast(d, hn::ConvertTo(as_float, hn::BitCast(as_signed, taken)));
  const Vector after = hn::IfThenElse(unsolved, hn::Xor(number, blank), before);
  put(record, 0, after);
  least = lesser(least, after);
  return taken;
}

// Two rows go at once, which halves the loads and stores of columns and diagonals.
LaneSet wythoff_round(const Batch& batch) {
  Word* const rows = batch.free;
  Word* const columns = rows + square_side * lanes;
  Word* records = batch.records;
  const Vector blank = blank_record(batch), solved = solved_from(batch);
  Vector least = least_solved();
  const auto step = [&](Vector& row, Vector& column, Vector& diagonal, int cell) HWY_ATTR {
    const Vector free = hn::And(hn::And(column, diagonal), row);
    const Vector taken = offer(free, records + cell * lanes, blank, solved, least);
    row = hn::Xor(row, taken);
    column = hn::Xor(column, taken);
    diagonal = hn::Xor(diagonal, taken);
  };
  for (int x = 0; x < square_side; x += 2, records += 2 * square_side * lanes) {
    Word* const diagonals = columns + (2 * square_side - x) * lanes;  // item y: through (x, y)
    Vector upper_row = get(rows, x), lower_row = get(rows, x + 1);
    Vector lower_diagonal = get(diagonals, -1);
    HWY_UNROLL(16)
    for (int y = 0; y < square_side; ++y) {
      Vector column = get(columns, y), upper_diagonal = get(diagonals, y);
      step(upper_row, column, upper_diagonal, y);
      step(lower_row, column, lower_diagonal, square_side + y);
      put(columns, y, column);
      put(diagonals, y - 1, lower_diagonal);
      lower_diagonal = upper_diagonal;
    }
    put(diagonals, square_side - 1, lower_diagonal);
    put(rows, x, upper_row);
    put(rows, x + 1, lower_row);
  }
  return lanes_where(is_below(least, least_solved()));
}

// The bit of a cell that was solved in round 0, in the lanes that are at round 1 and base 0.
HWY_INLINE Vector fixed_bit(const Batch& batch, const Word* record) {
  const auto is_fixing =
      hn::And(hn::Eq(get(batch.round, 0), hn::Set(d, 1)), hn::Eq(get(batch.base, 0), hn::Zero(d)));
  const Vector number =
      hn::IfThenElseZero(is_fixing, hn::Xor(get(record, 0), hn::Set(d, sign_bit)));
  return hn::BitCast(d, hn::ConvertTo(as_signed, hn::BitCast(as_float, number)));
}

// `steps` counts rays and leaps. If it is a constant, the loops over them unroll.
template <bool fixing, bool fed, class Count>
HWY_INLINE LaneSet round_with(Count steps, const Batch& batch, const MoveTable& moves) {
  Word* const records = batch.records;
  Word* const lines = batch.free;
  const int rays = moves.rays;
  const std::uint64_t* const feeders = moves.feeders;
  const Vector blank = blank_record(batch), solved = solved_from(batch);
  Vector least = least_solved();
  const std::uint32_t* offsets = moves.offsets;
  for (int count = 0; count < square_cells; ++count, offsets += steps) {
    Word* const record = records + *offsets++;
    Vector free = hn::Set(d, ~Word{0});
    for (int i = 0; i < steps; ++i) free = hn::And(free, get(lines + offsets[i], 0));
    const Vector fixed = fixing ? fixed_bit(batch, record) : hn::Zero(d);
    const Vector others = hn::Not(hn::Or(fixed, offer(free, record, blank, solved, least)));
    // A ray bars all the values behind it, and a leap only the last.
    for (int i = 0; i < steps; ++i) {
      Word* const line = lines + offsets[i];
      Vector left = i < rays ? hn::And(others, get(line, 0)) : others;
      for (std::uint64_t leaps = fed && i < rays ? feeders[i] : 0; leaps != 0; leaps &= leaps - 1)
        left = hn::And(left, get(lines + offsets[std::countr_zero(leaps)], 0));
      put(line, 0, left);
    }
  }
  return lanes_where(is_below(least, least_solved()));
}

template <bool fed, int steps = 2>
LaneSet general_round(const Batch& batch, const MoveTable& moves) {
  constexpr int most_unrolled = 7;
  if constexpr (steps > most_unrolled) {
    return round_with<false, fed>(moves.rays + moves.leaps, batch, moves);
  } else {
    return moves.rays + moves.leaps == steps
               ? round_with<false, fed>(constant<steps>(), batch, moves)
               : general_round<fed, steps + 1>(batch, moves);
  }
}

LaneSet fixing_round(const Batch& batch, const MoveTable& moves) {
  return round_with<true, true>(moves.rays + moves.leaps, batch, moves);
}

// One lane of consecutive items. Each load is placed so as to bring its word to the right lane,
// which is quicker than a gather.
HWY_INLINE Vector one_lane(const Word* first) {
  Vector words = hn::LoadU(d, first);
  HWY_UNROLL(16)
  for (int i = 1; i < lanes; ++i) {
    words = hn::IfThenElse(hn::FirstN(d, i), words, hn::LoadU(d, first + i * (lanes - 1)));
  }
  return words;
}

// bases[round], for each lane. If `parts` is a constant, the loop unrolls.
template <class Count>
HWY_INLINE Vector look_up(const Value* bases, Count parts, Vector round) {
  const auto place = hn::IndicesFromVec(d, hn::And(round, hn::Set(d, lanes - 1)));
  Vector base = hn::TableLookupLanes(hn::LoadU(d, bases), place);
  for (int part = 1; part < parts; ++part) {
    const Vector later = hn::TableLookupLanes(hn::LoadU(d, bases + part * lanes), place);
    base = hn::IfThenElse(is_below(round, hn::Set(d, part * lanes)), base, later);
  }
  return base;
}

// `parts` is the number of vectors that the bases fill.
template <class Count>
HWY_INLINE void unload_with(Count parts, const Word* records, const Value* HWY_RESTRICT bases,
                            Value* HWY_RESTRICT values) {
  constexpr Word exponent_bias = 127;
  for (int x = 0; x < square_side; ++x) {
    HWY_UNROLL(2)
    for (int y = 0; y < square_side; y += lanes) {
      const Vector record = one_lane(records + (x * square_side + y) * lanes);
      const Vector exponent = hn::ShiftRight<mantissa_bits + 1>(hn::Add(record, record));
      const Vector base = look_up(bases, parts, hn::And(record, hn::Set(d, most_rounds - 1)));
      const Vector value = hn::Add(base, hn::Sub(exponent, hn::Set(d, exponent_bias)));
      hn::StoreU(value, d, values + x * tile_side + y);
    }
  }
}

void unload(const Batch& batch, int lane, std::span<const Value> bases, Value* values) {
  const Word* const records = batch.records + lane;
  const int parts = static_cast<int>((bases.size() + lanes - 1) / lanes);
  if (parts == 1) return unload_with(constant<1>(), records, bases.data(), values);
  if (parts == 2) return unload_with(constant<2>(), records, bases.data(), values);
  unload_with(parts, records, bases.data(), values);
}

}  // namespace

Kernel kernel() {
  return {.lanes = lanes,
          .load_chunks = load_chunks,
          .store_chunks = store_chunks,
          .load_leaps = load_leaps,
          .wythoff_round = wythoff_round,
          .general_round = general_round<false>,
          .feeding_round = general_round<true>,
          .fixing_round = fixing_round,
          .unload = unload};
}

}  // namespace grundy::lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::lines {

HWY_EXPORT(kernel);

Kernel chosen_kernel() { return GRUNDY_DISPATCH(kernel)(); }

}  // namespace grundy::lines
#endif
