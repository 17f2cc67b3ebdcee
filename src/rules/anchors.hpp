// Finds the earlier cell whose options in a piece are also a cell's own.
#pragma once

#include "games/pieces.hpp"

namespace grundy {

/// The piece with its best shift, if it has any. A sheet comes after the series that it gains.
std::vector<Piece> anchored(const Piece& piece);

}  // namespace grundy
