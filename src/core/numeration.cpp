#include "core/numeration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "core/run.hpp"
#include "core/wide.hpp"

namespace grundy {
namespace {

constexpr int most_digits = 16;

const Numeration& numeration_named(std::string_view name) {
  const auto found = std::ranges::find(Numeration::all(), name, &Numeration::name);
  if (found != Numeration::all().end()) return *found;
  throw InputError(fmt::format(
      "'{}' is no numeration; there are the bases 2 to 16, fib, trib, m2 to m15, n3 to n16, and "
      "rA_B with 2 <= B <= A <= 15",
      name));
}

// Digits are a polynomial in t, where t stands for a shift by one place. The law of the weights
// says that t³ = at² + bt + c, so any digits are worth as much as some three. That lets a long
// number be taken by halves.
class Halving {
 public:
  explicit Halving(const Numeration& system) : system_(system) {}

  /// Of the digits followed by so many zeros.
  Integer value_of(std::span<const std::uint8_t> digits, std::size_t zeros) {
    return worth(product(reduced(digits), shift(zeros)));
  }

  // Scaling n down gives its first digits, up to a small error in the last of them. So those are
  // dropped, and the others are right for a number just below the scaled one, or just above it.
  // Digits are n's own if they have its value and are greedy.
  Digits digits_of(const Integer& n) {
    constexpr Pile error = 1 << 10;
    const std::vector<Pile>& weights = system_.weights();
    if (n < weights.back()) return system_.digits_of(n);
    CurrentRun::check_interrupt();
    const std::size_t dropped = std::ranges::lower_bound(weights, error * error) - weights.begin();
    const auto length = static_cast<std::size_t>(
        static_cast<double>(mpz_sizeinbase(n.get_mpz_t(), 2)) /
        std::log2(static_cast<double>(weights.back()) / static_cast<double>(weights.end()[-2])));
    const std::size_t scale = (length - dropped) / 2, rest_length = scale + dropped;
    const Integer scaled = n * worth(shift(length - scale)) / worth(shift(length));
    for (const Pile side : {-error, error}) {
      Digits digits = digits_of(scaled + side);
      digits.resize(digits.size() - dropped);
      const Integer rest = n - value_of(digits, rest_length);
      if (rest < 0 || rest >= worth(shift(rest_length))) continue;
      const Digits last = digits_of(rest);
      digits.resize(digits.size() + rest_length - last.size());
      digits.insert(digits.end(), last.begin(), last.end());
      if (are_greedy(digits)) return digits;
    }
    throw std::logic_error("a number has no greedy digits");
  }

 private:
  using Short = std::array<Integer, 3>;  // the factors of 1, t and t²

  [[gnu::flatten]] bool are_greedy(const Digits& digits) const {
    std::optional state = 0;
    for (auto digit = digits.begin(); state && digit != digits.end(); ++digit)
      state = system_.after(*state, *digit);
    return state && system_.may_end(*state);
  }

  Integer worth(const Short& p) const {
    return p[0] + p[1] * system_.weights()[1] + p[2] * system_.weights()[2];
  }

  Short product(const Short& p, const Short& q) const {
    std::array<Integer, 5> all;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) all[i + j] += p[i] * q[j];
    }
    for (int i = 4; i >= 3; --i) {
      all[i - 1] += system_.a() * all[i];
      all[i - 2] += system_.b() * all[i];
      all[i - 3] += system_.c() * all[i];
    }
    return {std::move(all[0]), std::move(all[1]), std::move(all[2])};
  }

  const Short& shift(std::size_t places) {
    if (const auto known = shifts_.find(places); known != shifts_.end()) return known->second;
    return shifts_[places] = product(shift(places / 2), shift(places - places / 2));
  }

  Short reduced(std::span<const std::uint8_t> digits) {
    if (digits.size() + 3 < system_.weights().size()) {
      std::array<Pile, 3> p{};
      for (const int digit : digits)
        p = {digit + system_.c() * p[2], p[0] + system_.b() * p[2], p[1] + system_.a() * p[2]};
      return {p[0], p[1], p[2]};
    }
    const std::size_t half = digits.size() / 2;
    Short whole = product(reduced(digits.first(digits.size() - half)), shift(half));
    std::ranges::transform(whole, reduced(digits.last(half)), whole.begin(), std::plus<Integer>());
    return whole;
  }

  const Numeration& system_;
  std::map<std::size_t, Short> shifts_{{0, {1, 0, 0}}, {1, {0, 1, 0}}};
};

}  // namespace

Numeration::Numeration(std::string_view name) : Numeration(numeration_named(name)) {}

Numeration::Numeration(std::string name, int a, int b, int second_weight, int c)
    : name_(std::move(name)), a_(a), b_(b), c_(c), second_weight_(second_weight), weights_{1} {
  for (Wide before = 1, next = second_weight; next <= max_pile;) {
    const Wide last = weights_.back();
    weights_.push_back(static_cast<Pile>(next));
    next = a * next + b * last + c * std::exchange(before, last);
  }
}

const std::vector<Numeration>& Numeration::all() {
  static const std::vector<Numeration> systems = [] {
    std::vector<Numeration> list{{"fib", 1, 1, 2}, {"trib", 1, 1, 2, 1}};
    for (int a = 2; a <= most_digits; ++a) {
      list.push_back({std::to_string(a), a, 0, a});
      if (a > 2) list.push_back({fmt::format("n{}", a), a, -1, a});
      if (a == most_digits) break;
      list.push_back({fmt::format("m{}", a), a, 1, a});
      for (int b = 2; b <= a; ++b) list.push_back({fmt::format("r{}_{}", a, b), a, b, a + 1});
    }
    return list;
  }();
  return systems;
}

std::optional<Numeration> Numeration::with_root_of(const Integer& radicand) {
  for (const Numeration& system : all()) {
    const Integer product = radicand * system.radicand();
    if (system.has_floor() && mpz_perfect_square_p(product.get_mpz_t()) != 0) return system;
  }
  return std::nullopt;
}

int Numeration::bits_per_digit() const {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(digits() - 1)));
}

int Numeration::radicand() const {
  int rest = discriminant();
  for (int root = 2; root * root <= rest; ++root) {
    while (rest % (root * root) == 0) rest /= root * root;
  }
  return rest;
}

std::optional<int> Numeration::after(int state, int digit) const {
  const int largest = digits() - 1;
  if (digit > largest) return std::nullopt;
  if (b_ == 0) return 0;
  if (c_ != 0) return digit == 0 ? 0 : state < 2 ? std::optional(state + 1) : std::nullopt;
  if (state == 0) return digit == largest ? 1 : 0;
  if (b_ > 0) return digit < b_ ? std::optional(0) : std::nullopt;
  return digit < largest ? std::optional(digit == largest - 1 ? 1 : 0) : std::nullopt;
}

Digits Numeration::digits_of(const Integer& n) const {
  if (n >= weights_.back()) return Halving(*this).digits_of(n);
  Digits digits;
  Pile rest = n.get_si();
  for (auto weight = std::ranges::upper_bound(weights_, rest); weight-- != weights_.begin();) {
    digits.push_back(static_cast<std::uint8_t>(rest / *weight));
    rest %= *weight;
  }
  return digits;
}

Integer Numeration::value_of(std::span<const std::uint8_t> digits) const {
  if (digits.size() + 3 >= weights_.size()) return Halving(*this).value_of(digits, 0);
  return std::inner_product(digits.rbegin(), digits.rend(), weights_.begin(), Pile{0});
}

}  // namespace grundy
