// Proves the period of a hexadecimal game, in which a move may leave three heaps.
#pragma once

#include <span>

#include "core/line_law.hpp"
#include "core/meter.hpp"

namespace grundy {

/// Whether a law that holds for all its terms, which are the values of the first heaps, must hold
/// for ever. three_heaps.cpp has the argument.
bool holds_for_ever(std::span<const std::uint8_t> digits, const LineLaw& law, Meter& meter);

}  // namespace grundy
