// How far a proof of periods has come, so that a later run can go on from there.
#pragma once

#include <optional>
#include <string>

#include "engine/band/band_state.hpp"

namespace grundy {

/// What the rows that are proved so far have in common.
struct ProvedSoFar {
  Pile rows = 0;
  Pile joint_period = 1;  ///< Their offsets repeat with this period,
  Pile joint_from = 0;    ///< from this value on.
  Pile state_column = 0;  ///< Their columns do so from this one on.
};

struct ProofCheckpoint {
  ProvedSoFar proved{};
  Pile proved_at = 0;  ///< The band's next value when those rows were proved.
  /// The band as it was some periods before that, so that the histories of the next rows can fill
  /// again.
  BandState band{};
};

/// proof_checkpoint.cpp describes the text.
std::string checkpoint_text(const ProofCheckpoint& checkpoint);
std::optional<ProofCheckpoint> parse_checkpoint(const std::string& text);

}  // namespace grundy
