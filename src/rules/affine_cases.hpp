// A formula that is linear but for cases, as the polyhedra on each of which it is affine.
#pragma once

#include <algorithm>
#include <iterator>

#include "core/polyhedron.hpp"
#include "notation/formula.hpp"

namespace grundy {

constexpr std::size_t most_parts = 256;

/// Thrown where a quotient is not affine until a variable is taken by its residues modulo `factor`.
struct NeedsResidues : NotTractable {
  NeedsResidues(int its_variable, Pile its_factor) : variable(its_variable), factor(its_factor) {}
  int variable;
  Pile factor;
};

/// A form divided by a positive number, and rounded down. It can be compared with no residues.
struct Floor {
  Affine form{};
  Pile divisor = 1;

  Affine exact() const;  ///< Throws NeedsResidues.
};

/// The value of a formula on some points. A truth is 1 or 0.
struct AffineCase {
  Polyhedron where;
  Floor value;
};
using AffineCases = std::vector<AffineCase>;

/// As evaluate(), it reads only the operands of `and`, `or` and a choice that it needs.
AffineCases cases_of(const Formula& formula, const Polyhedron& where,
                     const std::vector<Affine>& variables);

/// The cases of the min or max of some values.
AffineCases extreme_cases(Formula::Op op, const Polyhedron& where,
                          const std::vector<Floor>& values);

/// Joins what `next` gives for each item. Throws NotTractable if that is too many.
template <class Item, class Next>
std::vector<Item> all_from(const std::vector<Item>& items, const Next& next) {
  std::vector<Item> all;
  for (const Item& item : items) {
    std::ranges::move(next(item), std::back_inserter(all));
    if (all.size() > most_parts) throw NotTractable();
  }
  return all;
}

}  // namespace grundy
