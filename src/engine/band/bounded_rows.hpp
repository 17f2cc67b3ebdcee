// The periods of rows that have no ray along them. Such a row has finitely many moves, so its
// values are bounded, and a cell depends only on the last few columns. bounded_rows.cpp has
// the proof.
#pragma once

#include "engine/band/period_proof.hpp"

namespace grundy {

/// As prove_rows. It gives up where memory runs short.
ProvedPart prove_bounded_rows(const LineStructure& structure, const ProofRequest& request,
                              const Run& run, const std::function<void(RowProof)>& take);

ProofEstimate estimate_bounded_rows(const LineStructure& structure, const ProofRequest& request);

}  // namespace grundy
