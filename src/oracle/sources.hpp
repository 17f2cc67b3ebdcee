// The list of sources. Each is defined in a file NAME_source.cpp, beside what it uses.
#pragma once

#include "oracle/source.hpp"

// The oracle takes an offer of no work, or of a little mex, without hearing the others. So the
// order of this list decides which source answers an easy question.
#define GRUNDY_SOURCES(SOURCE) \
  SOURCE(store)                \
  SOURCE(compounds)            \
  SOURCE(whole_compounds)      \
  SOURCE(p_positions)          \
  SOURCE(low_values)           \
  SOURCE(value_sweep)          \
  SOURCE(sweep)                \
  SOURCE(settled_lines)        \
  SOURCE(graph)                \
  SOURCE(chains)               \
  SOURCE(theorem)              \
  SOURCE(held_tables)          \
  SOURCE(heaps)                \
  SOURCE(row_periods)          \
  SOURCE(limit_cycles)         \
  SOURCE(level_sets)           \
  SOURCE(automata)             \
  SOURCE(far_levels)           \
  SOURCE(quotients)            \
  SOURCE(scan)                 \
  SOURCE(observation)

namespace grundy {

#define GRUNDY_DECLARE(name) std::unique_ptr<Source> name##_source(const Game&, Oracles&);
GRUNDY_SOURCES(GRUNDY_DECLARE)
GRUNDY_DECLARE(formula)  // alone, for the table of a formula

#define GRUNDY_LIST(name) name##_source,
inline std::vector<SourceMaker> all_sources() { return {GRUNDY_SOURCES(GRUNDY_LIST)}; }

}  // namespace grundy
