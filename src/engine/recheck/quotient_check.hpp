// Proves a misère quotient from the game's own moves, by code that shares nothing with
// engine/quotients. quotient_check.cpp has the argument.
#pragma once

#include <optional>
#include <string>

#include "core/run.hpp"
#include "games/misere_quotient.hpp"
#include "games/ruleset.hpp"

namespace grundy {

/// What is wrong with the claim, if anything. It may be any data at all. Throws LimitError if the
/// check is past the memory budget.
std::optional<std::string> quotient_fault(const Game& game, const MisereQuotient& claim,
                                          const Run& run);

}  // namespace grundy
