// How rules become statements. All variables are natural numbers. A family of moves becomes: "there
// are values of its loops, within their bounds, that meet its condition and give these targets". A
// loop may start below 0, so its variable is its first value plus a natural number. `abs`, `min`,
// `max` and `if` are split into cases. The quotient q of t by c > 0 is the number with cq ≤ t < cq
// + c, and is written either as a variable or as −1 less a variable. `any` is "there is", and a
// value is a variable g with R(p,g). In base 2, `xor`, `bit_and` and `bit_or` are automata of one
// state; a negative n has the bits that −1 − n lacks. Valuations compare as the powers of the base
// do, and an automaton of two states relates n to the largest power that divides it. R is the
// Grundy function as a relation, as in docs/proof-method.md.
#include "rules/first_order.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/integer.hpp"

namespace grundy {
namespace {

using Op = Formula::Op;

constexpr std::size_t most_cases = 20'000;
constexpr Pile highest_compared = 4096;
constexpr int most_unrolled = 64;

[[noreturn]] void refuse_translation(const Formula& formula, std::string_view reason) {
  throw Unprovable(pointing_at(formula.span, std::string(reason)));
}

Predicate chosen(const Predicate& condition, const Predicate& if_so, const Predicate& if_not) {
  return (condition && if_so) || (!condition && if_not);
}

Predicate compared(Op op, const Term& a, const Term& b) {
  switch (op) {
    case Op::equal:
      return a == b;
    case Op::unequal:
      return !(a == b);
    case Op::less:
      return a < b;
    case Op::at_most:
      return a <= b;
    case Op::greater:
      return b < a;
    default:
      return b <= a;
  }
}

// Variables are natural, so a quotient is either q or −1 − q.
Predicate with_quotient(const Term& a, const Integer& divisor,
                        const std::function<Predicate(const Term&)>& then) {
  if (divisor < 0) return with_quotient(0 - a, -divisor, then);
  if (divisor == 1) return then(a);
  if (a.is_constant()) return then(floor_divide(a.constant, divisor));
  const int size = fresh_variable();
  Predicate either = Predicate::always(false);
  for (const Term& quotient : {Term::variable(size), -1 - Term::variable(size)}) {
    const Predicate is_it = divisor * quotient <= a && a < divisor * (quotient + 1);
    if (!is_it.is_always(false)) either = either || exists({size}, is_it && then(quotient));
  }
  return either;
}

// Where an equation gives a variable, its solution takes its place, and must be natural.
Predicate exists_with_few_variables(Variables variables, Predicate body) {
  for (const int variable : Variables(variables)) {
    const auto gives_it = [&](const Predicate& part) {
      return part.kind == Predicate::Kind::zero && abs(part.term[variable]) == 1;
    };
    const std::vector<Predicate> parts =
        body.kind == Predicate::Kind::all ? body.operands : std::vector{body};
    const auto equation = std::ranges::find_if(parts, gives_it);
    if (equation == parts.end()) continue;
    const Term solution = Term::variable(variable) - equation->term[variable] * equation->term;
    body = 0 <= solution && with_term(body, variable, solution);
  }
  return exists(std::move(variables), std::move(body));
}

// The number under the root, if this is a floor.
std::optional<Integer> radicand_of(const Formula& floor) {
  if (floor.op == Op::floor_phi) return 5;
  if (floor.op != Op::floor_root || floor.operands.back().op != Op::constant) return std::nullopt;
  return floor.operands.back().constant;
}

bool is_bitwise(const Formula& number) {
  return number.op == Op::bit_and || number.op == Op::bit_or ||
         (number.op == Op::nim_add && !number.is_truth);
}

bool is_valuation_in(const Numeration& base, const Formula& number) {
  return number.op == Op::valuation && base.is_base() && number.operands[1].is_constant(base.a());
}

// The turns of a loop, if they are few constants.
std::optional<std::vector<Formula>> few_turns(const Formula& first, const Formula& last) {
  if (first.op != Op::constant || last.op != Op::constant ||
      last.constant - first.constant >= most_unrolled)
    return std::nullopt;
  std::vector<Formula> turns;
  for (Integer turn = first.constant; turn <= last.constant; ++turn)
    turns.push_back(constant_formula(turn));
  return turns;
}

// An `exists` or a `sum` as an `or` or an addition, if it has few turns.
std::optional<Formula> unrolled(const Formula& loop) {
  auto terms = loop.body ? few_turns(loop.operands[0], loop.operands[1]) : std::nullopt;
  if (!terms) return std::nullopt;
  for (Formula& term : *terms) term = body_at(loop, term);
  terms->push_back(loop.is_truth ? truth_formula(false) : constant_formula(0));
  return terms->size() == 1 ? terms->front()
                            : formula_of(loop.is_truth ? Op::any : Op::add, *terms);
}

}  // namespace

Predicate Translator::condition(const Formula& formula) {
  const auto operand = [&](std::size_t i) { return condition(formula.operands[i]); };
  if (formula.op == Op::constant) return Predicate::always(formula.constant != 0);
  if (formula.op == Op::opposite) return !operand(0);
  if (formula.op == Op::choice) return chosen(operand(0), operand(1), operand(2));
  if (const std::optional<Formula> plain = unrolled(formula)) return condition(*plain);
  if (formula.op == Op::exists) {
    return at_some_turn(formula, formula.operands[1],
                        [&](const Formula& turn) { return condition(body_at(formula, turn)); });
  }
  if (formula.op == Op::is_prime) refuse_translation(formula, "is_prime is not linear");
  if (!formula.operands.front().is_truth) return comparison(formula);
  Predicate whole = operand(0);
  for (std::size_t i = 1; i < formula.operands.size(); ++i) {
    whole = formula.op == Op::all     ? std::move(whole) && operand(i)
            : formula.op == Op::any   ? std::move(whole) || operand(i)
            : formula.op == Op::equal ? iff(std::move(whole), operand(i))
                                      : !iff(std::move(whole), operand(i));
  }
  return whole;
}

// A loop may start below 0, so its turn is its first value plus a natural number.
Predicate Translator::at_some_turn(const Formula& loop, const Formula& last,
                                   const std::function<Predicate(const Formula&)>& holds) {
  const int steps = fresh_variable();
  const Formula turn = formula_of(Op::add, {loop.operands[0], variable_formula(steps)});
  return exists({steps}, holds(turn) && condition(formula_of(Op::at_most, {turn, last})));
}

Predicate Translator::comparison(const Formula& formula) {
  const std::vector<Formula>& operands = formula.operands;
  for (const std::size_t side : {0, 1}) {
    const Formula& other = operands[1 - side];
    if (operands[side].op == Op::external && other.op == Op::constant &&
        other.constant <= highest_compared)
      return value_comparison(formula, side);
  }
  if (operands[0].op == Op::valuation || operands[1].op == Op::valuation) {
    return with_power(operands[0], [&](const Term& a) {
      return with_power(operands[1], [&](const Term& b) { return compared(formula.op, a, b); });
    });
  }
  return with_numbers(formula.operands, [&](const std::vector<Term>& sides) {
    return compared(formula.op, sides[0], sides[1]);
  });
}

// In `G(x,y) < 3`, all values above the constant give one answer. So the predicate needs only the
// sets of the finitely many values that give the other answer.
Predicate Translator::value_comparison(const Formula& formula, std::size_t side_of_call) {
  const Formula& asked = formula.operands[side_of_call];
  const Integer& constant = formula.operands[1 - side_of_call].constant;
  const auto is_met_by = [&](const Integer& value) {
    return (side_of_call == 0 ? compared(formula.op, value, constant)
                              : compared(formula.op, constant, value))
        .is_always(true);
  };
  const bool beyond = is_met_by(constant + 1);
  return with_numbers(asked.operands, [&](const std::vector<Term>& piles) {
    Predicate differs = Predicate::always(false);
    for (Pile value = 0; value <= constant; ++value) {
      if (is_met_by(value) != beyond)
        differs = std::move(differs) || games_(asked, piles, Term(Integer(value)));
    }
    return beyond ? !differs : differs;
  });
}

// Exponents compare as their powers do. For every negative one, 0 stands in.
Predicate Translator::with_power(const Formula& exponent, const Then& then) {
  if (exponent.op == Op::constant && exponent.constant <= highest_compared) {
    Integer power = exponent.constant < 0 ? 0 : 1;
    for (Pile i = 0; i < exponent.constant; ++i) power *= numeration_.a();
    return then(power);
  }
  if (!games_)
    refuse_translation(exponent, "a valuation can stand in a statement, but not in rules");
  if (exponent.op == Op::external)
    refuse_translation(
        exponent,
        "a value cannot be compared with a valuation; prove one value at a time, or use check");
  if (!is_valuation_in(numeration_, exponent)) {
    refuse_translation(exponent,
                       "a valuation can be compared with a constant or with another valuation, all "
                       "in one base up to 16");
  }
  return with_number(formula_of(Op::abs, {exponent.operands[0]}),
                     [&](const Term& n) { return with_lowest_power(n, then); });
}

Predicate Translator::with_lowest_power(const Term& n, const Then& then) {
  const int power = fresh_variable();
  return exists({power},
                call("lowest_power", {n, Term::variable(power)}) && then(Term::variable(power)));
}

Predicate Translator::equals(const Formula& number, const Term& term) {
  return with_number(number, [&](const Term& value) { return value == term; });
}

Predicate Translator::asks_only_positions(const Formula& formula) {
  const std::vector<Formula>& operands = formula.operands;
  if (formula.op == Op::choice) {
    const Predicate if_so = asks_only_positions(operands[1]);
    const Predicate if_not = asks_only_positions(operands[2]);
    const Predicate test = condition(operands[0]);
    return asks_only_positions(operands[0]) && (!test || if_so) && (test || if_not);
  }
  if (const std::optional<Formula> plain = unrolled(formula)) return asks_only_positions(*plain);
  Predicate rest = Predicate::always(true);
  if (formula.op == Op::exists) {  // it stops at the first turn that is true
    rest = !at_some_turn(formula, operands[1], [&](const Formula& turn) {
      const Predicate fails = !asks_only_positions(body_at(formula, turn));
      if (fails.is_always(false)) return Predicate::always(false);
      const auto holds = [&](const Formula& earlier) {
        return condition(body_at(formula, earlier));
      };
      return fails &&
             !at_some_turn(formula, formula_of(Op::add, {turn, constant_formula(-1)}), holds);
    });
  }
  if (formula.op == Op::valuation) rest = !equals(operands[0], 0);
  if (formula.op == Op::external) {
    rest = with_numbers(operands, [&](const std::vector<Term>& piles) {
      return games_(formula, piles, std::nullopt);
    });
  }
  for (std::size_t i = operands.size(); i-- > 0;) {
    if (formula.op == Op::all) rest = !condition(operands[i]) || rest;
    if (formula.op == Op::any) rest = condition(operands[i]) || rest;
    rest = asks_only_positions(operands[i]) && rest;
  }
  return rest;
}

Predicate Translator::with_number(const Formula& number, const Then& then) {
  if (++cases_ > most_cases) refuse_translation(number, "this has too many cases");
  const std::vector<Formula>& operands = number.operands;
  if (number.op == Op::constant) return then(number.constant);
  if (number.op == Op::variable) return then(Term::variable(number.index));
  if (number.op == Op::external) {
    return with_numbers(operands, [&](const std::vector<Term>& piles) {
      const int value = fresh_variable();
      return exists({value},
                    games_(number, piles, Term::variable(value)) && then(Term::variable(value)));
    });
  }
  if (const std::optional<Formula> plain = unrolled(number)) return with_number(*plain, then);
  if (number.body) refuse_translation(number, "a count or a sum is not linear");
  if (number.op == Op::choice) {
    return chosen(condition(operands[0]), with_number(operands[1], then),
                  with_number(operands[2], then));
  }
  return with_number(operands[0], [&](const Term& a) {
    if (number.op == Op::negate) return then(0 - a);
    if (number.op == Op::abs)
      return a.is_never_negative() ? then(a) : chosen(0 <= a, then(a), then(0 - a));
    if (number.op == Op::floor_phi || number.op == Op::floor_root)
      return with_floor(number, a, then);
    if (number.op == Op::least_fib && games_ && numeration_.name() == "fib") {
      const auto of = [&](const Term& n) { return with_lowest_power(n, then); };
      return chosen(a == 0, then(a), chosen(0 <= a, of(a), of(0 - a)));
    }
    if (operands.size() == 1)
      refuse_translation(number, fmt::format("{} is not linear", spelling(number.op)));
    return with_result(number, a, 1, then);
  });
}

Predicate Translator::with_numbers(std::span<const Formula> numbers, const ThenAll& then,
                                   const std::vector<Term>& earlier) {
  if (numbers.empty()) return then(earlier);
  return with_number(numbers.front(), [&](const Term& value) {
    std::vector<Term> more = earlier;
    more.push_back(value);
    return with_numbers(numbers.subspan(1), then, more);
  });
}

// An operation on many numbers goes from left to right.
Predicate Translator::with_result(const Formula& number, const Term& first, std::size_t next,
                                  const Then& then) {
  if (next == number.operands.size()) return then(first);
  return with_number(number.operands[next], [&](const Term& second) {
    return with_operation(number, first, second, [&](const Term& result) {
      return with_result(number, result, next + 1, then);
    });
  });
}

Predicate Translator::with_operation(const Formula& number, const Term& a, const Term& b,
                                     const Then& then) {
  const Op op = number.op;
  if (op == Op::add) return then(a + b);
  if (op == Op::min) return chosen(a <= b, then(a), then(b));
  if (op == Op::max) return chosen(a <= b, then(b), then(a));
  if (is_bitwise(number)) {
    if (numeration_.is_binary()) return with_bits(op, a, b, then);
    refuse_translation(number, "this cannot be stated in the numeration " + numeration_.name());
  }
  if (op == Op::multiply && a.is_constant()) return then(a.constant * b);
  if (op == Op::multiply && b.is_constant()) return then(b.constant * a);
  if ((op == Op::divide || op == Op::modulo) && b.is_constant()) {
    if (b.constant == 0) refuse_translation(number, "this may divide by zero");
    return with_quotient(a, b.constant, [&](const Term& quotient) {
      return then(op == Op::divide ? quotient : a - b.constant * quotient);
    });
  }
  refuse_translation(number, fmt::format("this use of '{}' is not linear", spelling(op)));
}

// A negative number a has the bits that the natural number −1 − a lacks.
Predicate Translator::with_bits(Op op, const Term& a, const Term& b, const Then& then) {
  const auto by_sign = [](Op how, const Term& one, const Term& other, const auto& for_natural,
                          const Then& next) {
    if (one.is_never_negative()) return for_natural(how, one, other, next);
    const auto restored = [&](const Term& r) {
      return next(how == Op::nim_add ? -1 - r : how == Op::bit_and ? other - r : one + r);
    };
    return chosen(0 <= one, for_natural(how, one, other, next),
                  for_natural(how == Op::nim_add ? how : Op::bit_and, -1 - one, other, restored));
  };
  const auto for_naturals = [&](Op how, const Term& one, const Term& other, const Then& next) {
    const int result = fresh_variable();
    return exists({result},
                  call(std::string(spelling(how)), {one, other, Term::variable(result)}) &&
                      next(Term::variable(result)));
  };
  const auto for_natural = [&](Op how, const Term& natural, const Term& other, const Then& next) {
    return by_sign(how, other, natural, for_naturals, next);
  };
  return by_sign(op, a, b, for_natural, then);
}

// The irrational factor is (pε + q)/r with p > 0, and for n ≥ 0 the floor of its n-th multiple is
// ⌊(⌊pnε⌋ + qn)/r⌋. For n < 0 it is one less than the negative of that for −n.
Predicate Translator::with_floor(const Formula& number, const Term& n, const Then& then) {
  const bool is_phi = number.op == Op::floor_phi;
  const Integer square = radicand_of(number).value_or(0) * numeration_.discriminant();
  if (square <= 0 || !numeration_.has_floor() || mpz_perfect_square_p(square.get_mpz_t()) == 0) {
    refuse_translation(number,
                       square > 0 && Numeration::with_root_of(*radicand_of(number))
                           ? "this floor cannot be stated in the numeration " + numeration_.name()
                           : "no numeration can state this floor");
  }
  // √radicand = √square · (2ε − a)/discriminant, and φ = (1 + √5)/2.
  Integer p = 2 * sqrt(square), q = -numeration_.a() * sqrt(square), r = numeration_.discriminant();
  if (is_phi) {
    q += r;
    r *= 2;
  }
  const Integer common = gcd(gcd(p, q), r);
  const auto for_natural = [&](const Term& m, const Then& next) {
    const int variable = fresh_variable();
    const Term floor = Term::variable(variable);
    return exists({variable}, call("floor", {Integer(p / common) * m, floor}) &&
                                  with_quotient(floor + Integer(q / common) * m, r / common, next));
  };
  if (n.is_never_negative()) return for_natural(n, then);
  return for_natural(n, then) ||
         (n < 0 && for_natural(0 - n, [&](const Term& floor) { return then(-1 - floor); }));
}

Predicate Translator::any_of(const std::vector<Formula>& conditions) {
  Predicate any = Predicate::always(false);
  for (const Formula& one : conditions) any = std::move(any) || condition(one);
  return any;
}

Predicate Translator::is_position(const TargetRules& rules, const Variables& piles) {
  Predicate all = Predicate::always(true);
  for (const Term& pile : as_terms(piles))
    all = std::move(all) && Integer(rules.least_pile) <= pile;
  for (const Formula& cells : rules.domain) {
    all = std::move(all) &&
          condition(substituted(cells, [&](int pile) { return variable_formula(piles[pile]); }));
  }
  return all;
}

// A loop of a few turns is written out if that is needed, as in to(n // d) for d in 2..3.
Predicate Translator::leads(const TargetRules& rules, const Targets& moves,
                            const Variables& targets) try {
  return leads_linearly(rules, moves, targets);
} catch (const Unprovable&) {
  for (std::size_t i = 0; i < moves.loops.size(); ++i) {
    const auto turns = few_turns(moves.loops[i].first, moves.loops[i].last);
    if (!turns || turns->size() == 1) continue;
    Predicate any = Predicate::always(false);
    for (Targets one = moves; const Formula& turn : *turns) {
      one.loops[i].first = one.loops[i].last = turn;
      any = std::move(any) || leads(rules, one, targets);
    }
    return any;
  }
  throw;
}

Predicate Translator::leads_linearly(const TargetRules& rules, const Targets& moves,
                                     const Variables& targets) {
  std::vector<Formula> meanings;
  for (const int pile : variables_for(Role::pile, rules.piles))
    meanings.push_back(variable_formula(pile));
  const auto meant = [&](const Formula& formula) {
    return substituted(formula, [&](int variable) { return meanings.at(variable); });
  };
  Variables turns;
  Predicate allowed = Predicate::always(true), arrives = allowed;
  for (const Loop& loop : moves.loops) {
    const Formula turn = variable_formula(turns.emplace_back(fresh_variable()));
    const bool is_single =
        few_turns(loop.first, loop.last).value_or(std::vector<Formula>()).size() == 1;
    const Formula value = is_single ? loop.first : formula_of(Op::add, {meant(loop.first), turn});
    allowed = allowed && condition(meant(loop.guard));
    for (const Formula& bound :
         loop.last.op == Op::min ? loop.last.operands : std::vector{loop.last})
      allowed = allowed && condition(formula_of(Op::at_most, {value, meant(bound)}));
    meanings.push_back(value);
  }
  for (std::size_t next = 0; const std::vector<Formula>& part : moves.parts) {
    for (const Formula& pile : part)
      arrives = arrives && equals(meant(pile), Term::variable(targets.at(next++)));
  }
  return exists_with_few_variables(turns, arrives && allowed && condition(meant(moves.condition)));
}

std::optional<Numeration> numeration_for(const Formula& formula) {
  if (const std::optional<Integer> radicand = radicand_of(formula))
    return Numeration::with_root_of(*radicand);
  if (is_bitwise(formula)) return Numeration("2");
  if (formula.op == Op::least_fib) return Numeration("fib");
  for (const Numeration& base : Numeration::all()) {
    if (is_valuation_in(base, formula)) return base;
  }
  for (const Formula& operand : formula.operands) {
    if (std::optional<Numeration> found = numeration_for(operand)) return found;
  }
  return formula.body ? numeration_for(*formula.body) : std::nullopt;
}

}  // namespace grundy
