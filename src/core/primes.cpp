#include "core/primes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/wide.hpp"

namespace grundy {
namespace {

// Miller and Rabin's test, for an odd n above the base.
bool is_strong_probable_prime(Pile n, Pile base) {
  const auto product = [n](Pile a, Pile b) { return static_cast<Pile>(Wide{a} * b % n); };
  const int twos = std::countr_zero(static_cast<std::uint64_t>(n - 1));
  Pile power = 1;
  for (Pile exponent = (n - 1) >> twos; exponent > 0; exponent /= 2, base = product(base, base)) {
    if (exponent % 2 == 1) power = product(power, base);
  }
  if (power == 1) return true;
  for (int i = 0; i < twos; ++i, power = product(power, power)) {
    if (power == n - 1) return true;
  }
  return false;
}

}  // namespace

// No composite number below 3·10²³ passes the test for all these bases (Sorenson and Webster).
bool is_prime(Pile n) {
  constexpr Pile largest_sieved = 1 << 20;
  constexpr std::array<Pile, 12> bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  static const std::vector<bool> sieved = [] {
    std::vector<bool> marks(largest_sieved + 1);
    for (const Pile prime : primes_up_to(largest_sieved)) marks[prime] = true;
    return marks;
  }();
  if (n <= largest_sieved) return n >= 0 && sieved[n];
  return n % 2 == 1 &&
         std::ranges::all_of(bases, [&](Pile base) { return is_strong_probable_prime(n, base); });
}

std::vector<Pile> primes_up_to(Pile bound) {
  std::vector<Pile> primes;
  std::vector<bool> is_composite(std::max<Pile>(bound, 0) + 1);
  for (Pile n = 2; n <= bound; ++n) {
    if (is_composite[n]) continue;
    primes.push_back(n);
    for (Pile factor = n; factor <= bound / n; ++factor) is_composite[factor * n] = true;
  }
  return primes;
}

void list_divisors(Pile n, std::vector<Pile>& divisors) {
  divisors.assign(1, 1);
  for (Pile prime = 2; n > 1; prime += prime == 2 ? 1 : 2) {
    if (prime > n / prime) prime = n;
    for (const std::size_t before = divisors.size(); n % prime == 0; n /= prime) {
      for (std::size_t i = 0; i < before; ++i)
        divisors.push_back(prime * divisors[divisors.size() - before]);
    }
  }
}

}  // namespace grundy
