#pragma once

#include <vector>

#include "grundy/region.hpp"

namespace grundy {

bool is_prime(Pile n);

/// In increasing order.
std::vector<Pile> primes_up_to(Pile bound);

/// Of a positive number, in no order. They replace what the list holds.
void list_divisors(Pile n, std::vector<Pile>& divisors);

}  // namespace grundy
