#pragma once

// On macOS std::int64_t is `long long`, for which gmpxx has no overloads. It has some for `short`,
// which pass the number on as a `long`, and which promotion to `int` makes needless. Those are
// turned into the missing ones. What gmpxx includes is read first, so that nothing else changes.
#ifdef __APPLE__
#include <gmp.h>

#include <algorithm>
#include <cfloat>
#include <cstring>
#include <iosfwd>
#include <limits>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wkeyword-macro"
#endif
#define short long long
#include <gmpxx.h>
#undef short
#pragma GCC diagnostic pop
#else
#include <gmpxx.h>
#endif

namespace grundy {

/// An exact integer of any size.
using Integer = mpz_class;

/// The piles first..last, of any size.
struct LargeRange {
  Integer first{};
  Integer last{};
};

}  // namespace grundy
