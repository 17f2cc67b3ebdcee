// A comparison, min, max or abs cuts a polyhedron in two, and is affine on each side. A quotient by
// a number is affine once its variables are taken one residue class at a time. What remains of the
// loops and conditions is then a polyhedron, and its bounds on each loop give the counts.
#include "rules/linear_pieces.hpp"

#include <numeric>

#include "rules/anchors.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

constexpr std::size_t most_parts = 256;

// The value of a formula on some points. A truth is 1 or 0.
struct Case {
  Polyhedron where;
  Affine value;
};
using Cases = std::vector<Case>;

template <class Item, class Next>
std::vector<Item> all_from(const std::vector<Item>& items, const Next& next) {
  std::vector<Item> all;
  for (const Item& item : items) std::ranges::move(next(item), std::back_inserter(all));
  if (all.size() > most_parts) throw NotTractable();
  return all;
}

// `yes` where the test is not negative, and else `no`.
Cases by_sign(const Polyhedron& where, const Affine& test, const Affine& yes, const Affine& no) {
  if (test.is_constant()) return {{where, test.constant >= 0 ? yes : no}};
  if (implies(where, test)) return {{where, yes}};
  if (implies(where, -1 * test - 1)) return {{where, no}};
  return {{cut(where, test), yes}, {cut(where, -1 * test - 1), no}};
}

// Thrown where a quotient is not affine until a variable's modulus is multiplied by the factor.
struct NeedsResidues : NotTractable {
  NeedsResidues(int its_variable, Pile its_factor) : variable(its_variable), factor(its_factor) {}
  int variable;
  Pile factor;
};

Affine quotient_of(Affine form, Pile divisor) {
  for (int i = 0; Pile & coefficient : form.coefficients) {
    if (coefficient % divisor != 0)
      throw NeedsResidues(i, divisor / std::gcd(coefficient, divisor));
    coefficient /= divisor;
    ++i;
  }
  form.constant = floor_quotient(form.constant, divisor);
  return form;
}

Cases cases_of_two(Op op, const Polyhedron& where, const Affine& a, const Affine& b) {
  const Affine yes = Affine::number(1), no{};
  const bool divides = b.is_constant() && b.constant > 0;
  if (op == Op::add) return {{where, a + b}};
  if (op == Op::multiply && a.is_constant()) return {{where, a.constant * b}};
  if (op == Op::multiply && b.is_constant()) return {{where, b.constant * a}};
  if (op == Op::divide && divides) return {{where, quotient_of(a, b.constant)}};
  if (op == Op::modulo && divides) return {{where, a - b.constant * quotient_of(a, b.constant)}};
  if (op == Op::min) return by_sign(where, b - a, a, b);
  if (op == Op::max) return by_sign(where, a - b, a, b);
  if (op == Op::at_least || op == Op::less)
    return op == Op::less ? by_sign(where, a - b, no, yes) : by_sign(where, a - b, yes, no);
  if (op == Op::at_most || op == Op::greater)
    return cases_of_two(op == Op::greater ? Op::less : Op::at_least, where, b, a);
  if (op == Op::equal || op == Op::unequal) {
    const auto [same, other] = op == Op::equal ? std::pair(yes, no) : std::pair(no, yes);
    return all_from(by_sign(where, a - b, yes, no), [&, same = same, other = other](const Case& c) {
      return c.value == yes ? by_sign(c.where, b - a, same, other) : Cases{{c.where, other}};
    });
  }
  const auto value =
      a.is_constant() && b.is_constant() ? apply_quickly(op, a.constant, b.constant) : std::nullopt;
  if (!value) throw NotTractable();
  return {{where, no + *value}};
}

Cases cases_of_one(Op op, const Case& operand) {
  const auto& [where, a] = operand;
  if (op == Op::negate) return {{where, -1 * a}};
  if (op == Op::opposite) return {{where, -1 * a + 1}};
  if (op == Op::abs) return by_sign(where, a, a, -1 * a);
  const auto value = a.is_constant() ? apply_quickly(op, a.constant, std::nullopt) : std::nullopt;
  if (!value) throw NotTractable();
  return {{where, Affine{} + *value}};
}

// As evaluate(), it reads only the operands of `and`, `or` and a choice that it needs.
Cases cases_of(const Formula& formula, const Polyhedron& where,
               const std::vector<Affine>& variables) {
  const Op op = formula.op;
  if (op == Op::variable) return {{where, variables.at(formula.index)}};
  if (op == Op::constant && formula.small_constant)
    return {{where, Affine{} + *formula.small_constant}};
  if (formula.operands.empty() || formula.body || op == Op::external) throw NotTractable();
  Cases cases = cases_of(formula.operands.front(), where, variables);
  if (op == Op::choice) {
    return all_from(cases, [&](const Case& test) {
      return cases_of(formula.operands[test.value.constant != 0 ? 1 : 2], test.where, variables);
    });
  }
  const bool is_logic = op == Op::all || op == Op::any;
  if (formula.operands.size() == 1 && !is_logic)
    return all_from(cases, [&](const Case& a) { return cases_of_one(op, a); });
  for (const Formula& next : std::span(formula.operands).subspan(1)) {
    cases = all_from(cases, [&](const Case& a) {
      if (is_logic && (a.value.constant != 0) == (op == Op::any)) return Cases{a};
      const Cases nexts = cases_of(next, a.where, variables);
      return is_logic ? nexts : all_from(nexts, [&](const Case& b) {
        return cases_of_two(op, b.where, a.value, b.value);
      });
    });
  }
  return cases;
}

// Cuts one family, with each of its variables in one residue class.
class Cutter {
 public:
  Cutter(const TargetRules& rules, const Targets& moves, std::vector<Affine> variables, Piece whole)
      : rules_(rules), moves_(moves), variables_(std::move(variables)), pieces_{std::move(whole)} {}

  // `loops` are the variables that get counts, the outermost first.
  std::vector<Piece> pieces(const std::vector<int>& loops) && {
    std::vector<Formula> piles(rules_.piles);
    for (int i = 0; i < rules_.piles; ++i) piles[i] = variable_formula(i);
    require_position(piles);
    for (const auto* list : {&rules_.terminal, &rules_.forced_p}) {
      for (const Formula& cells : *list) require(formula_of(Op::opposite, {cells}));
    }
    for (int i = rules_.piles; const Loop& loop : moves_.loops) {
      const Formula turn = variable_formula(i++);
      require(loop.guard);
      require_in_order(loop.first, turn);
      require_in_order(turn, loop.last);
    }
    require(moves_.condition);
    require_position(moves_.parts.front());
    for (const Formula& pile : moves_.parts.front())
      refine(pile,
             [](Piece& piece, const Affine& left) { return piece.option.push_back(left), true; });
    for (std::size_t i = loops.size(); i-- > 0;)
      pieces_ = all_from(pieces_, [&](const Piece& piece) { return counted(piece, loops[i]); });
    return std::move(pieces_);
  }

 private:
  // Cuts each piece by the cases of a formula. keeps(part, value) may change a part, or drop it.
  template <class Keeps>
  void refine(const Formula& formula, const Keeps& keeps) {
    pieces_ = all_from(pieces_, [&](const Piece& piece) {
      std::vector<Piece> parts;
      for (Case& one : cases_of(formula, piece.where, variables_)) {
        parts.emplace_back(piece).where = std::move(one.where);
        if (!keeps(parts.back(), one.value)) parts.pop_back();
      }
      return parts;
    });
  }

  void require(const Formula& condition) {
    const std::vector<Formula>& operands = condition.operands;
    if (condition.op == Op::at_most) return require_in_order(operands[0], operands[1]);
    if (condition.op == Op::at_least) return require_in_order(operands[1], operands[0]);
    if (condition.op != Op::all) return keep_where(condition);
    for (const Formula& part : operands) require(part);
  }

  void keep_where(const Formula& condition) {
    refine(condition, [](Piece& /*piece*/, const Affine& truth) { return truth.constant != 0; });
  }

  // It takes a min, a max or a quotient apart where it can, which saves cases and residues.
  void require_in_order(const Formula& a, const Formula& b) {
    if (b.op == Op::min || a.op == Op::max) {
      for (const Formula& part : (b.op == Op::min ? b : a).operands)
        b.op == Op::min ? require_in_order(a, part) : require_in_order(part, b);
    } else if (b.op == Op::divide && b.operands.size() == 2 && b.operands[1].constant > 0) {
      require_in_order(formula_of(Op::multiply, {b.operands[1], a}), b.operands[0]);
    } else {
      keep_where(formula_of(Op::at_most, {a, b}));
    }
  }

  void require_position(const std::vector<Formula>& piles) {
    for (const Formula& pile : piles) require_in_order(constant_formula(rules_.least_pile), pile);
    require(position_formula(rules_, piles));
  }

  // Turns the bounds on the innermost loop that is left into a count. Its variable then starts at
  // 0.
  static std::vector<Piece> counted(const Piece& piece, int loop) {
    Polyhedron others;
    std::vector<Affine> lower, upper;
    for (const Affine& bound : simplified(piece.where)) {
      const Affine rest = bound.with(loop, {});
      if (bound[loop] == 0) others.push_back(bound);
      if (bound[loop] > 0) lower.push_back(-1 * quotient_of(rest, bound[loop]));
      if (bound[loop] < 0) upper.push_back(quotient_of(rest, -bound[loop]));
    }
    const auto tightest = [](Op op, const Polyhedron& where, const std::vector<Affine>& bounds) {
      if (bounds.empty()) throw NotTractable();
      Cases cases{{where, bounds.front()}};
      for (const Affine& next : std::span(bounds).subspan(1))
        cases = all_from(cases,
                         [&](const Case& c) { return cases_of_two(op, c.where, c.value, next); });
      return cases;
    };
    std::vector<Piece> parts;
    for (const auto& [some, first] : tightest(Op::max, others, lower)) {
      for (const auto& [where, last] : tightest(Op::min, some, upper)) {
        Piece part{piece.cell, cut(where, last - first), piece.counts, piece.option};
        if (is_empty(part.where)) continue;
        const bool is_single = implies(part.where, first - last);
        for (auto* forms : {&part.counts, &part.option}) {
          for (Affine& form : *forms)
            form = form.with(loop, is_single ? first : first + Affine::variable(loop));
        }
        part.counts.insert(part.counts.begin(), is_single ? Affine::number(1) : last - first + 1);
        parts.push_back(std::move(part));
      }
    }
    return parts;
  }

  const TargetRules& rules_;
  const Targets& moves_;
  std::vector<Affine> variables_;
  std::vector<Piece> pieces_;
};

// Drops the turns that change nothing, and numbers the others as a Piece does.
Piece with_turns_in_order(Piece piece, const std::vector<int>& loops) {
  const std::vector<Affine> counts = std::exchange(piece.counts, {});
  std::vector<Affine> renamed(Affine::variables);
  for (int i = 0; i < Affine::variables; ++i) renamed[i] = Affine::variable(i);
  for (std::size_t i = 0; i < loops.size(); ++i) {
    const auto uses = [&](const Affine& form) { return form[loops[i]] != 0; };
    if (std::ranges::none_of(piece.option, uses) && std::ranges::none_of(counts, uses)) continue;
    renamed[loops[i]] = Affine::variable(piece.turn(static_cast<int>(piece.counts.size())));
    piece.counts.push_back(composed(counts[i], renamed));
  }
  if (piece.counts.size() > 2) throw NotTractable();
  for (Affine& pile : piece.option) pile = composed(pile, renamed);
  piece.where = simplified(std::move(piece.where));
  // A solver multiplies these by piles, with no check.
  const auto is_large = [](Pile coefficient) { return std::abs(coefficient) > 1 << 16; };
  for (const auto* forms : {&piece.where, &piece.counts, &piece.option}) {
    for (const Affine& form : *forms) {
      if (std::ranges::any_of(form.coefficients, is_large)) throw NotTractable();
    }
  }
  return piece;
}

// How `for i … for j …` is cut into series: as written, with one i to a series; or else with one
// value of j − s·i to a series, for this s.
using Slicing = std::optional<Pile>;

// Each variable is taken in every residue class of its modulus. A short loop between two numbers
// has the modulus 0, and is taken turn by turn.
std::vector<Piece> pieces_by_residues(const TargetRules& rules, const Targets& moves,
                                      const std::vector<Affine>& piles, const Piles& moduli,
                                      Slicing slicing) {
  Box classes;
  std::vector<int> loops;
  for (int i = 0; i < std::ssize(moduli); ++i) {
    const Loop* const loop = i < rules.piles ? nullptr : &moves.loops[i - rules.piles];
    classes.sides.push_back(moduli[i] > 0
                                ? Range{0, moduli[i] - 1}
                                : Range{*loop->first.small_constant, *loop->last.small_constant});
    if (loop != nullptr && moduli[i] > 0) loops.push_back(i);
  }
  if (slicing && loops.size() != 2) throw NotTractable();
  if (slicing) std::ranges::reverse(loops);
  if (cell_count(classes) > most_parts) throw NotTractable();
  std::vector<Piece> all;
  Piles residues = first_piles(classes);
  do {
    std::vector<Affine> variables(moduli.size());
    for (int i = 0; i < std::ssize(moduli); ++i)
      variables[i] = moduli[i] * Affine::variable(i) + residues[i];
    if (slicing) variables[loops[0]] = variables[loops[0]] + *slicing * variables[loops[1]];
    Piece whole{.cell = {variables.begin(), variables.begin() + rules.piles}};
    for (int i = 0; i < rules.piles; ++i) {
      variables[i] = composed(piles[i], whole.cell);
      whole.where = cut(std::move(whole.where), variables[i]);
    }
    for (Piece& piece : Cutter(rules, moves, std::move(variables), std::move(whole)).pieces(loops))
      std::ranges::move(anchored(with_turns_in_order(std::move(piece), loops)),
                        std::back_inserter(all));
    if (all.size() > most_parts) throw NotTractable();
  } while (next_cell(residues, classes));
  return all;
}

std::vector<Piece> pieces_in_order(const TargetRules& rules, const Targets& moves,
                                   const std::vector<Affine>& piles, Slicing slicing) {
  constexpr Pile longest_unrolled = 16;
  if (moves.parts.size() != 1) throw NotTractable();
  Piles moduli(rules.piles, 1);
  for (const auto& [guard, first, last] : moves.loops) {
    const bool is_short = first.small_constant && last.small_constant &&
                          first.constant <= last.constant &&
                          last.constant - first.constant < longest_unrolled;
    moduli.push_back(is_short ? 0 : 1);
  }
  for (;;) {
    try {
      return pieces_by_residues(rules, moves, piles, moduli, slicing);
    } catch (const NeedsResidues& need) {
      if (need.factor > Pile{most_parts}) throw NotTractable();
      moduli[need.variable] *= need.factor;
    }
  }
}

}  // namespace

// A sheet that has no shift may have one if it is cut into series another way.
std::vector<Piece> pieces_of(const TargetRules& rules, const Targets& moves,
                             const std::vector<Affine>& piles) {
  const auto loose_sheets = [](const std::vector<Piece>& all) {
    return std::ranges::count_if(all,
                                 [](const Piece& one) { return one.is_sheet() && one.gain == 0; });
  };
  std::vector<Piece> best = pieces_in_order(rules, moves, piles, {});
  for (const Pile slicing : {0, 1, -1}) {
    if (loose_sheets(best) == 0) break;
    try {
      std::vector<Piece> others = pieces_in_order(rules, moves, piles, slicing);
      if (loose_sheets(others) < loose_sheets(best)) best = std::move(others);
    } catch (const NotTractable&) {  // NOLINT(bugprone-empty-catch): another way may do
    }
  }
  return best;
}

}  // namespace grundy
