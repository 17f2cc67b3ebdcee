// The vector code of the line sweep. Each lane solves a square of its own, and all lanes are at
// the same cell, so no step has a branch or looks at another lane.
//
// A *round* offers the 32 values of one word to every cell, in an order that puts options first.
// An unsolved cell takes the least that is free in all its lines. If the rounds rise, and skip only
// words in which no cell can find a free value, then that value is the mex.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "engine/lines/square.hpp"

namespace grundy::lines {

/// A cell's *record* tells which bit of a word it took, and in which round. It is that bit
/// converted to a float: one instruction does this, and the exponent is then the place of the bit.
/// The mantissa would be 0, so it holds the number of the round instead. The sign bit is flipped,
/// so that the records of unsolved cells are the least when read as signed integers.
constexpr int mantissa_bits = 23;
constexpr Word most_rounds = Word{1} << mantissa_bits;
constexpr Word sign_bit = Word{1} << 31;
constexpr Word record_of(Word bit, Word round) {
  return std::bit_cast<Word>(static_cast<float>(static_cast<std::int32_t>(bit))) ^ sign_bit ^ round;
}

constexpr bool is_solved(Word record) { return (record ^ sign_bit) >= most_rounds; }

/// The squares in the lanes. In each array, item i of lane k is at i·lanes + k.
struct Batch {
  Word* records;  ///< For each cell, row by row.
  Word* free;     ///< For each line through the square: the values of this round that it allows.
  Word* round;    ///< One item: the number of this round. In round 0, all cells count as unsolved.
  Word* base;     ///< One item: the first value of this round.
};

/// The moves within a square, for any rays and leaps. For each cell, options first, `offsets` holds
/// where in a Batch its record is, then its line in each ray, then its line in each leap.
struct MoveTable {
  const std::uint32_t* offsets;
  int rays;
  int leaps;
  const std::uint64_t* feeders;  ///< For each ray, the places of the leaps that feed it, as bits.
};

constexpr int most_lanes = 16;

struct Kernel {
  int lanes;

  /// Copies chunks[b·lanes + k] to lines 16b to 16b + 15 of lane k, for each of the blocks b.
  void (*load_chunks)(Chunk* const* chunks, int blocks, Word* free);

  /// Copies them back, and tells for each block in which lanes its chunk is now spent.
  void (*store_chunks)(const Word* free, int blocks, Chunk* const* chunks, LaneSet* spent);

  /// Makes each line allow all the values of this round but the one in `barred`.
  void (*load_leaps)(const Value* barred, int lines, const Word* base, Word* free);

  /// A round with Wythoff's moves; the lines are 16 rows, 16 columns and 32 diagonals, with the
  /// main one 17th. Returns the lanes that still have an unsolved cell.
  LaneSet (*wythoff_round)(const Batch& batch);

  /// A round with any moves.
  LaneSet (*general_round)(const Batch& batch, const MoveTable& moves);

  /// The same, where leaps feed rays.
  LaneSet (*feeding_round)(const Batch& batch, const MoveTable& moves);

  /// A round in which a square may have fixed cells. Its records show them as solved in round 0,
  /// and it begins with round 1 at base 0, which puts their values in their lines, free or not.
  LaneSet (*fixing_round)(const Batch& batch, const MoveTable& moves);

  /// Writes the values of one lane to Square::values, given the base of each of its rounds.
  /// It may read most_lanes words past the records and past the bases.
  void (*unload)(const Batch& batch, int lane, std::span<const Value> bases, Value* values);
};

/// The kernel of the vector target in use.
Kernel chosen_kernel();

}  // namespace grundy::lines
