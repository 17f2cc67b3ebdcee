// A family of moves is cut into parts, on each of which its formulas are affine. A part that needs
// a quotient is cut again, by the residue of a variable. What remains of the loops and conditions
// is then a polyhedron, and its bounds on each loop give the counts.
#include "rules/linear_pieces.hpp"

#include "rules/affine_cases.hpp"
#include "rules/anchors.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

// A piece in the making.
struct Part {
  Piece piece;
  std::vector<Affine> variables;  // what each variable of the rules stands for
  Floor value{};                  // of the formula that it was last cut by
  Pile classes = 1;               // It is one of so many residue classes.

  Part with(int variable, const Affine& form) const {
    Part part = *this;
    for (auto* forms :
         {&part.piece.cell, &part.piece.counts, &part.piece.option, &part.variables}) {
      for (Affine& one : *forms) one = one.with(variable, form);
    }
    part.piece.where.clear();
    for (const Affine& bound : piece.where)
      part.piece.where = cut(std::move(part.piece.where), bound.with(variable, form));
    part.value.form = value.form.with(variable, form);
    return part;
  }
};
using Parts = std::vector<Part>;
using Cut = std::function<Parts(Part)>;

// Makes the cut; if need be, in each residue class of the part.
Parts by_residues(const Part& part, const Cut& cut_up) {
  try {
    return cut_up(part);
  } catch (const NeedsResidues& need) {
    if (need.factor > Pile{most_parts} / part.classes) throw NotTractable();
    Parts classes;
    for (Pile residue = 0; residue < need.factor; ++residue) {
      Part one = part.with(need.variable, need.factor * Affine::variable(need.variable) + residue);
      one.classes *= need.factor;
      if (!is_empty(one.piece.where)) classes.push_back(std::move(one));
    }
    return all_from(classes, [&](const Part& one) { return by_residues(one, cut_up); });
  }
}

Parts parts_for(const AffineCases& cases, const Part& whole) {
  Parts parts(cases.size(), whole);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    parts[i].piece.where = cases[i].where;
    parts[i].value = cases[i].value;
  }
  return parts;
}

// Cuts a part by which of its lower or upper bounds on a loop is the tightest, and gives each that
// bound as its value. The bounds of that side are gone from it.
Parts by_tightest(const Part& part, int loop, bool is_lower) {
  Polyhedron others, opposite;
  std::vector<Floor> bounds;
  for (const Affine& bound : part.piece.where) {
    const Pile factor = bound[loop];
    const Affine rest = bound.with(loop, {});
    if (factor != 0 && (factor > 0) == is_lower) {
      bounds.push_back(is_lower ? Floor{-1 * rest + (factor - 1), factor} : Floor{rest, -factor});
    } else {
      (factor == 0 ? others : opposite).push_back(bound);
    }
  }
  if (bounds.empty()) throw NotTractable();
  AffineCases cases = extreme_cases(is_lower ? Op::max : Op::min, others, bounds);
  for (AffineCase& one : cases) one.where.insert(one.where.end(), opposite.begin(), opposite.end());
  return parts_for(cases, part);
}

// Cuts one family.
class Cutter {
 public:
  Cutter(const TargetRules& rules, Part whole) : rules_(rules), parts_{std::move(whole)} {}

  // `loops` are the variables that get counts, the outermost first.
  Parts parts(const Targets& moves, const std::vector<int>& loops) && {
    std::vector<Formula> piles(rules_.piles);
    for (int i = 0; i < rules_.piles; ++i) piles[i] = variable_formula(i);
    require_position(piles);
    for (const auto* list : {&rules_.terminal, &rules_.forced_p}) {
      for (const Formula& cells : *list) require(formula_of(Op::opposite, {cells}));
    }
    for (int i = rules_.piles; const Loop& loop : moves.loops) {
      const Formula turn = variable_formula(i++);
      require(loop.guard);
      require_in_order(loop.first, turn);
      require_in_order(turn, loop.last);
    }
    require(moves.condition);
    require_position(moves.parts.front());
    for (const Formula& pile : moves.parts.front()) {
      cut_by(pile);
      cut_each([](Part part) {
        part.piece.option.push_back(part.value.exact());
        return Parts{std::move(part)};
      });
    }
    for (std::size_t i = loops.size(); i-- > 0;) count(loops[i]);
    return std::move(parts_);
  }

 private:
  void cut_each(const Cut& cut_up) {
    parts_ = all_from(parts_, [&](const Part& part) { return by_residues(part, cut_up); });
  }

  void cut_by(const Formula& formula) {
    cut_each([&](const Part& part) {
      return parts_for(cases_of(formula, part.piece.where, part.variables), part);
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
    cut_by(condition);
    std::erase_if(parts_, [](const Part& part) { return part.value.form.constant == 0; });
  }

  // It takes a min or a max apart where it can, which saves cases.
  void require_in_order(const Formula& a, const Formula& b) {
    if (b.op != Op::min && a.op != Op::max) return keep_where(formula_of(Op::at_most, {a, b}));
    for (const Formula& part : (b.op == Op::min ? b : a).operands)
      b.op == Op::min ? require_in_order(a, part) : require_in_order(part, b);
  }

  void require_position(const std::vector<Formula>& piles) {
    for (const Formula& pile : piles) require_in_order(constant_formula(rules_.least_pile), pile);
    require(position_formula(rules_, piles));
  }

  // Turns the bounds on the innermost loop that is left into a count. Its variable then starts at
  // 0.
  void count(int loop) {
    for (Part& part : parts_) part.piece.where = simplified(std::move(part.piece.where));
    cut_each([&](const Part& part) { return by_tightest(part, loop, true); });
    cut_each([&](const Part& part) {
      return Parts{part.with(loop, part.value.exact() + Affine::variable(loop))};
    });
    cut_each([&](const Part& part) { return by_tightest(part, loop, false); });
    cut_each([&](Part part) {
      Piece& piece = part.piece;
      piece.where = cut(std::move(piece.where), part.value.form);
      if (is_empty(piece.where)) return Parts{};
      const bool is_single = implies(piece.where, -1 * part.value.form + (part.value.divisor - 1));
      piece.counts.insert(piece.counts.begin(), (is_single ? Affine{} : part.value.exact()) + 1);
      return Parts{is_single ? part.with(loop, {}) : part};
    });
  }

  const TargetRules& rules_;
  Parts parts_;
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

// A short loop between two numbers is taken turn by turn.
std::vector<Piece> pieces_in_order(const TargetRules& rules, const Targets& moves,
                                   const std::vector<Affine>& piles, Slicing slicing) {
  constexpr Pile longest_unrolled = 16;
  if (moves.parts.size() != 1) throw NotTractable();
  Part whole{.piece = {}, .variables = piles};
  for (int i = 0; i < rules.piles; ++i) {
    whole.piece.cell.push_back(Affine::variable(i));
    whole.piece.where = cut(std::move(whole.piece.where), piles[i]);
  }
  Parts starts{whole};
  std::vector<int> loops;
  for (int i = rules.piles; const Loop& loop : moves.loops) {
    const auto first = loop.first.small_constant, last = loop.last.small_constant;
    const bool is_short = first && last && *first <= *last &&
                          loop.last.constant - loop.first.constant < longest_unrolled;
    starts = all_from(starts, [&](const Part& start) {
      Parts turns(is_short ? *last - *first + 1 : 1, start);
      for (Pile n = 0; Part & turn : turns)
        turn.variables.push_back(is_short ? Affine::number(*first + n++) : Affine::variable(i));
      return turns;
    });
    if (!is_short) loops.push_back(i);
    ++i;
  }
  if (slicing && loops.size() != 2) throw NotTractable();
  if (slicing) std::ranges::reverse(loops);
  const Parts parts = all_from(starts, [&](Part start) {
    if (slicing)
      start.variables[loops[0]] = start.variables[loops[0]] + *slicing * start.variables[loops[1]];
    return Cutter(rules, std::move(start)).parts(moves, loops);
  });
  std::vector<Piece> pieces;
  for (const Part& part : parts)
    std::ranges::move(anchored(with_turns_in_order(part.piece, loops)), std::back_inserter(pieces));
  return pieces;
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
