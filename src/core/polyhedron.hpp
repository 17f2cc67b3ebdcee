// Affine forms with small integer coefficients, and the sets of integer points that they bound.
#pragma once

#include <array>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

#include "grundy/region.hpp"

namespace grundy {

/// Thrown where a number leaves 64 bits, or a formula is not linear, or cases grow too many.
struct NotTractable : std::exception {};

struct Affine {
  static constexpr int variables = 16;

  std::array<Pile, variables> coefficients{};
  Pile constant = 0;

  static Affine number(Pile n) { return {.constant = n}; }
  static Affine variable(int i);

  Pile operator[](int i) const { return coefficients[i]; }
  bool operator==(const Affine&) const = default;
  bool is_constant() const { return *this == number(constant); }

  /// The form with `value` in place of variable i.
  Affine with(int i, const Affine& value) const;
};

Affine operator*(Pile factor, const Affine& a);
Affine operator+(const Affine& a, const Affine& b);
inline Affine operator-(const Affine& a, const Affine& b) { return a + -1 * b; }
inline Affine operator+(const Affine& a, Pile n) { return a + Affine::number(n); }
inline Affine operator-(const Affine& a, Pile n) { return a + -n; }

/// The form, with these in place of its first variables.
Affine composed(const Affine& form, const std::vector<Affine>& values);

/// The other variables are 0.
inline Pile value_at(const Affine& form, std::span<const Pile> variables) {
  return std::inner_product(variables.begin(), variables.end(), form.coefficients.begin(),
                            form.constant);
}

/// What a form gains when each variable grows by its coefficient in `shift`.
Pile change(const Affine& form, const Affine& shift);

/// A basis of the shifts of the first variables that change none of the forms. The first change in
/// each is a rise, and those that leave more of the leading variables alone come first.
std::vector<Affine> shifts_that_keep(const std::vector<Affine>& forms, int variables);

/// a / b rounded down, for a positive b.
constexpr Pile floor_quotient(Pile a, Pile b) { return a / b - (a % b < 0 ? 1 : 0); }

/// The integer points at which none of the forms is negative.
using Polyhedron = std::vector<Affine>;

/// The points at which the form is not negative either.
Polyhedron cut(Polyhedron points, const Affine& form);

inline Polyhedron with_equal(Polyhedron points, const Affine& a, const Affine& b) {
  return cut(cut(std::move(points), a - b), b - a);
}

/// True only if it has no point. It may miss a reason that lies in divisibility.
bool is_empty(Polyhedron points);

/// True only if the form is negative at none of the points.
inline bool implies(const Polyhedron& points, const Affine& form) {
  return is_empty(cut(points, -1 * form - 1));
}

/// The same points, without the bounds that follow from the others.
Polyhedron simplified(Polyhedron points);

}  // namespace grundy
