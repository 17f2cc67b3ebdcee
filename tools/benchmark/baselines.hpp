// What the sweep is measured against. All run on one thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace grundy {

/// The sum of Wythoff's table, by looking at every option of every cell: cubic time.
std::int64_t wythoff_sum_by_rescan(std::size_t size);

/// The same, with a bit set of values for each line, scanned from its first word that is not full.
std::int64_t wythoff_sum_by_line_scan(std::size_t size);

// Each of these is written for one game, and keeps running summaries in place of looking at every
// move. They give the sum of the values of all piles up to `most`.
std::int64_t chomp_sum(int most);
std::int64_t moore3_sum(int most);
std::int64_t yama_sum(int most);
std::int64_t fibonacci_nim_sum(int most);
std::int64_t halving_sum(int most);
std::int64_t wythoff_remoteness_sum(int most);
std::int64_t euclid_remoteness_sum(int most);
/// The number of its P-positions, in place of the sum.
std::int64_t chomp_p_positions(int most);

// The sums of tables of one size, each by code that is written for its game. These keep a bit set
// for each line and cone, and search it from its first word.
std::int64_t wide_wythoff_sum(int size);  ///< wythoff[a=2]
std::int64_t r_wythoff_sum(int size);
std::int64_t e_wythoff_sum(int size);
std::int64_t f_wythoff_sum(int size);
std::int64_t wythoff3_sum(int size);

// These try every move.
std::int64_t product_moves_sum(int size);  ///< moves((k*l + x*y) % 5 == 0)
std::int64_t product_ray_sum(int size);    ///< nim | ray(1,1) if (k*y + x) % 3 != 0

/// Writes a different number to each cell, and computes nothing.
void write_cells(std::span<std::uint32_t> cells);

}  // namespace grundy
