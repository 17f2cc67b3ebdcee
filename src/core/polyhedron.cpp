#include "core/polyhedron.hpp"

#include <algorithm>
#include <numeric>

#include "core/wide.hpp"

namespace grundy {
namespace {

// Numbers stay so small that a sum of a few cannot overflow.
Pile checked(Wide n) {
  constexpr Pile largest = Pile{1} << 56;
  if (n < -largest || n > largest) throw NotTractable();
  return static_cast<Pile>(n);
}

// Adds a bound in lowest terms. Of two parallel bounds it keeps the tighter.
void add_bound(Polyhedron& points, Affine form) {
  Pile divisor = 0;
  for (const Pile coefficient : form.coefficients) divisor = std::gcd(divisor, coefficient);
  if (divisor == 0 && form.constant >= 0) return;
  if (divisor > 1) {
    for (Pile& coefficient : form.coefficients) coefficient /= divisor;
    form.constant = floor_quotient(form.constant, divisor);
  }
  const auto parallel = std::ranges::find(points, form.coefficients, &Affine::coefficients);
  if (parallel == points.end()) return points.push_back(form);
  parallel->constant = std::min(parallel->constant, form.constant);
}

// The variable that occurs with the fewest pairs of a lower and an upper bound.
int easiest_variable(const Polyhedron& points) {
  int easiest = 0;
  for (Pile i = 0, fewest = max_pile; i < Affine::variables; ++i) {
    Pile lower = 0, upper = 0;
    for (const Affine& form : points) {
      lower += form.coefficients[i] > 0 ? 1 : 0;
      upper += form.coefficients[i] < 0 ? 1 : 0;
    }
    if (lower + upper == 0 || lower * upper >= fewest) continue;
    fewest = lower * upper;
    easiest = static_cast<int>(i);
  }
  return easiest;
}

}  // namespace

Affine Affine::variable(int i) {
  if (i >= variables) throw NotTractable();
  Affine form;
  form.coefficients[i] = 1;
  return form;
}

Affine Affine::with(int i, const Affine& value) const {
  return coefficients[i] == 0 ? *this : *this + coefficients[i] * (value - variable(i));
}

Affine operator*(Pile factor, const Affine& a) {
  Affine product = Affine::number(checked(Wide{factor} * a.constant));
  for (int i = 0; i < Affine::variables; ++i)
    product.coefficients[i] = checked(Wide{factor} * a[i]);
  return product;
}

Affine operator+(const Affine& a, const Affine& b) {
  Affine sum = Affine::number(checked(Wide{a.constant} + b.constant));
  for (int i = 0; i < Affine::variables; ++i) sum.coefficients[i] = checked(a[i] + b[i]);
  return sum;
}

Affine composed(const Affine& form, const std::vector<Affine>& values) {
  Affine result = form;
  std::fill_n(result.coefficients.begin(), values.size(), 0);
  for (int i = 0; i < std::ssize(values); ++i) {
    if (form[i] != 0) result = result + form[i] * values[i];
  }
  return result;
}

Pile change(const Affine& form, const Affine& shift) {
  Affine sum;
  for (int i = 0; i < Affine::variables; ++i) {
    if (shift[i] != 0) sum = sum + form[i] * Affine::number(shift[i]);
  }
  return sum.constant;
}

// This is Gauss's elimination.
std::vector<Affine> shifts_that_keep(const std::vector<Affine>& forms, int variables) {
  std::vector<Affine> shifts;
  std::vector<std::pair<const Affine*, Affine>> pivots;
  for (int i = variables; i-- > 0;) {
    Affine shift = Affine::variable(i);
    for (const auto& [form, pivot] : pivots) {
      const Pile own = change(*form, shift), its = change(*form, pivot);
      shift = std::abs(its) * shift - (its > 0 ? own : -own) * pivot;
    }
    Pile divisor = 0;
    for (const Pile amount : shift.coefficients) divisor = std::gcd(divisor, amount);
    for (Pile& amount : shift.coefficients) amount /= divisor;
    const auto changed =
        std::ranges::find_if(forms, [&](const Affine& form) { return change(form, shift) != 0; });
    changed == forms.end() ? shifts.push_back(shift) : void(pivots.emplace_back(&*changed, shift));
  }
  return shifts;
}

Polyhedron cut(Polyhedron points, const Affine& form) {
  add_bound(points, form);
  return points;
}

// Fourier and Motzkin: a variable has a value if none of its lower bounds is above an upper one.
bool is_empty(Polyhedron points) {
  constexpr std::size_t most_bounds = 200;
  while (!points.empty() && points.size() <= most_bounds) {
    const auto fails = [](const Affine& form) { return form.constant < 0 && form.is_constant(); };
    if (std::ranges::any_of(points, fails)) return true;
    const int i = easiest_variable(points);
    Polyhedron shadow;
    for (const Affine& lower : points) {
      if (lower[i] == 0) add_bound(shadow, lower);
      if (lower[i] <= 0) continue;
      for (const Affine& upper : points) {
        if (upper[i] < 0) add_bound(shadow, -upper[i] * lower + lower[i] * upper);
      }
    }
    points = std::move(shadow);
  }
  return false;
}

Polyhedron simplified(Polyhedron points) {
  for (auto i = std::ssize(points); i-- > 0;) {
    Polyhedron others = points;
    others.erase(others.begin() + i);
    if (implies(others, points[i])) points = std::move(others);
  }
  return points;
}

}  // namespace grundy
