// The automata that all others are built from. arithmetic.cpp proves each.
#pragma once

#include <span>

#include "core/automaton.hpp"
#include "core/meter.hpp"
#include "core/numeration.hpp"

namespace grundy {

/// Accepts greedy digits on each track.
Automaton all_numbers(const Numeration& numeration, int tracks, Meter& meter);

Automaton one_number(const Numeration& numeration, const Integer& n, Meter& meter);

/// Σ cᵢxᵢ = bound, or else ≤ bound. `numbers` is all_numbers() with a track for each coefficient.
/// It takes states in proportion to the bound.
Automaton linear_relation(const Numeration& numeration, const Automaton& numbers,
                          std::span<const std::int32_t> coefficients, bool is_equation,
                          std::int32_t bound, Meter& meter);

/// Each digit of the third number is a function of those of the first two. The base is a power
/// of 2.
Automaton digit_by_digit(const Numeration& base, std::uint32_t (*of)(std::uint32_t, std::uint32_t),
                         Meter& meter);

/// The second number is the weight of the lowest digit of the first that is not 0.
Automaton lowest_powers(const Numeration& numeration, Meter& meter);

// These two also accept digits that are not greedy.

/// The second number is the first with a zero appended.
Automaton shifted_numbers(const Numeration& numeration, Meter& meter);

/// The numbers n that are above nε once a zero is appended, where ε is the growth of the weights.
/// The numeration must have a floor.
Automaton overshooting_numbers(const Numeration& numeration, Meter& meter);

}  // namespace grundy
