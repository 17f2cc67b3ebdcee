// The claim about a set V is not decided in one step, which would need automata with millions of
// states. The moves are cut into pieces: those along one kind of line, those along the next that
// are still left, and the rest. Whatever lines are chosen, each move lies in just one piece. On a
// slanting line, a cell is named by the line's number d and its pile x, so that a step relates
// three numbers and not four. The options in V are counted piece by piece.
//
// For the whole function, a formula F, whether it is yours or a guess of ours, only serves to make
// the automaton of the relation R of docs/proof-method.md. The statement G = F is then decided like
// any other. If the claim fails, take a p at which it fails, but at no position of a lower measure.
// R is right at the options of p, so it is wrong at p. That is a true counterexample. The same
// holds for a guess of the P-positions.
#include "oracle/automata/induction.hpp"

#include <fmt/format.h>

#include <map>

#include "engine/automata/members.hpp"
#include "oracle/automata/hints.hpp"

namespace grundy {
namespace {

// A place is a term in the piles. This is the same term in the targets, with the offset.
Term place_of_target(const MoveLine& line) {
  const std::vector<Term> target = as_terms(variables_for(Role::target, 2));
  return line.place[0] * target[0] + line.place[1] * target[1] + line.place.constant + line.offset;
}

Predicate comes_before(const Variables& a, const Variables& b) {
  Predicate earlier = Predicate::always(false);
  for (std::size_t i = a.size(); i-- > 0;) {
    const Term first = Term::variable(a[i]), second = Term::variable(b[i]);
    earlier = first < second || (first == second && earlier);
  }
  return earlier;
}

Formula at_piles(const Formula& formula, const Variables& piles) {
  return substituted(formula, [&](int pile) { return variable_formula(piles.at(pile)); });
}

// The variables of one of the parts.
Variables part_of(const Variables& parts, std::ptrdiff_t part, int piles) {
  return {parts.begin() + part * piles, parts.begin() + (part + 1) * piles};
}

}  // namespace

Induction::Induction(Game game, Logic& logic, std::string prefix, Measure measure)
    : game_(std::move(game)),
      logic_(logic),
      prefix_(std::move(prefix)),
      measure_(std::move(measure)) {
  if (game_->splits && !logic.numeration().is_binary())
    throw Unprovable(game_.name() + " splits positions, and a xor needs the base 2, 4, 8 or 16");
  define_moves();
  prove_that_play_ends();
  if (is_halved(game_)) prove_symmetry();
  if (!game_->splits) cut_into_pieces();
}

// Gives a call of the new set, with the same variables.
Predicate Induction::define(std::string_view name, const Variables& variables,
                            const Predicate& meaning, std::string words) {
  logic_.define(set(name), variables, meaning, std::move(words));
  return call(set(name), as_terms(variables));
}

void Induction::define_moves() {
  Translator translator(logic_.numeration());
  std::map<int, Predicate> leads{{1, Predicate::always(false)}};  // by the number of parts
  const auto parts_of = [&](int count) {
    return variables_for(Role::target, count * game_.piles());
  };
  for (const Targets& moves : rules_->moves) {
    const auto count = static_cast<int>(moves.parts.size());
    Predicate& any = leads.try_emplace(count, Predicate::always(false)).first->second;
    any = std::move(any) || translator.leads(*rules_, moves, parts_of(count));
  }
  is_forced_ = translator.any_of(rules_->forced_p);
  const Predicate has_ended = translator.any_of(rules_->terminal) || is_forced_;
  const Predicate meaning = translator.is_position(*rules_, piles_);
  const Predicate named = define("position", piles_, meaning, "The positions of " + game_.name());
  is_listed_ = is_position_ = meaning.is_always(true) ? meaning : named;
  for (auto& [count, moves] : leads) {
    const Variables parts = parts_of(count), all = side_by_side(piles_, parts);
    moves = std::move(moves) && is_position_;
    for (int part = 0; part < count; ++part)
      moves =
          std::move(moves) && translator.is_position(*rules_, part_of(parts, part, game_.piles()));
    moves = std::move(moves) && !has_ended;
    if (count == 1) {
      leaves_ = moves_ =
          define("move", all, moves, "Its moves, from the piles x, y, ... to u, v, ...");
      continue;
    }
    splits_.insert(count);
    const std::string name = define(fmt::format("split{}", count), all, moves,
                                    fmt::format("Its moves that leave {} parts", count))
                                 .name;
    const Variables others(parts.begin() + game_.piles(), parts.end());
    Variables turned = parts;
    for (int part = 0; part < count; ++part) {
      leaves_ = leaves_ || exists(others, call(name, as_terms(side_by_side(piles_, turned))));
      std::ranges::rotate(turned, turned.begin() + game_.piles());
    }
  }
  if (game_->misere || game_->after_pass)
    can_move_ = define("can_move", piles_, exists(targets_, moves_), "A move is left");
}

// That the measure is natural at the targets, and comes before that of the piles.
Predicate Induction::is_lower(const Measure& measure) const {
  using Op = Formula::Op;
  Formula lower = truth_formula(false), natural = truth_formula(true);
  for (std::size_t i = measure.size(); i-- > 0;) {
    const Formula &before = measure[i], after = at_piles(before, targets_);
    const Formula ties = formula_of(Op::all, {formula_of(Op::equal, {after, before}), lower});
    const Formula falls = formula_of(Op::less, {after, before});
    lower = i + 1 == measure.size() ? falls : formula_of(Op::any, {falls, ties});
    natural =
        formula_of(Op::all, {natural, formula_of(Op::at_least, {after, constant_formula(0)})});
  }
  return Translator(logic_.numeration()).condition(formula_of(Op::all, {lower, natural}));
}

// Each move that a measure fails on helps to choose the next one.
void Induction::prove_that_play_ends() {
  const bool is_given = !measure_.empty();
  std::vector<LargePiles> awkward_moves;
  if (!is_given) measure_ = falling_measure(game_.piles(), awkward_moves);
  for (; !measure_.empty(); measure_ = falling_measure(game_.piles(), awkward_moves)) {
    const Predicate falls = !(leaves_ && !is_lower(measure_));
    const SharedAutomaton others = logic_.automaton_of(side_by_side(piles_, targets_), !falls);
    if (const auto move = first_member(*others, logic_.numeration())) {
      awkward_moves.push_back(*move);
    } else if (logic_.claim(falls, "Play ends, since every move lowers a measure")) {
      return;
    }
  }
  const LargePiles& move = awkward_moves.front();
  const auto middle = move.begin() + game_.piles();
  if (is_given) {
    throw Unprovable(fmt::format(
        "the move of {} from {} to {} does not lower the measure, or "
        "makes it negative",
        game_.name(), piles_text({move.begin(), middle}), piles_text({middle, move.end()})));
  }
  throw Unprovable(
      fmt::format("no measure was found that every move of {} lowers, so play may not end",
                  game_.name()),
      {Remedy::Kind::choose, "measure", 0, "a formula in the piles that every move lowers"});
}

bool Induction::stays_within(const Formula& condition) {
  Translator translator(logic_.numeration());
  return logic_.claim(!(leaves_ && translator.condition(condition) &&
                        !translator.condition(at_piles(condition, targets_))),
                      "No move leaves the part of the game that is looked at");
}

void Induction::prove_symmetry() {
  const std::vector<Term> p = as_terms(piles_), q = as_terms(targets_);
  Predicate mirrors = iff(moves_, call(set("move"), {p[1], p[0], q[1], q[0]}));
  if (!is_position_.is_always(true))
    mirrors = mirrors && iff(is_position_, call(set("position"), {p[1], p[0]}));
  if (game_->misere && !is_forced_.is_always(false)) {
    is_forced_ = define("forced", piles_, is_forced_ && is_position_, "The forced P-positions");
    mirrors = mirrors && iff(is_forced_, call(set("forced"), {p[1], p[0]}));
  }
  if (!logic_.claim(mirrors, "The rules are symmetric, so the positions with x <= y are enough"))
    throw Unprovable("the symmetry of " + game_.name() + " could not be proved");
  is_listed_ = p[0] <= p[1] && is_position_;
}

// Each line takes its moves from those that are left, so every move lies in just one piece.
void Induction::cut_into_pieces() {
  const Variables both = side_by_side(piles_, targets_);
  const auto is_empty = [&](const Predicate& moves) {
    return logic_.automaton_of(both, moves)->states() == 0;
  };
  Predicate left = moves_ && is_listed_;
  for (const MoveLine& line : lines_of_moves(game_, logic_.numeration())) {
    const Predicate is_on_line = line.place == place_of_target(line) && 0 <= line.place;
    if (is_empty(left && is_on_line)) continue;
    Piece& piece = pieces_.emplace_back(Piece{fmt::format("line{}", pieces_.size() + 1)});
    if (line.place[0] != 0 && line.place[1] != 0) {
      const int place = variables_for(Role::helper, 1).front();
      piece.slant = line;
      define(piece.name, {place, piles_[0], targets_[0]},
             exists({piles_[1], targets_[1]},
                    left && is_on_line && Term::variable(place) == line.place),
             "The moves along one kind of line, from x to u on the line number d");
    } else {
      define(piece.name, both, left && is_on_line, "The moves along one kind of line");
    }
    left = define("left", both, left && !is_on_line, "The other moves");
  }
  if (is_empty(left) && logic_.claim(!left, "No other move is left")) return;
  define(pieces_.emplace_back(Piece{"rest"}).name, both, left, "The moves on no such line");
}

std::string Induction::value_set(Value value, bool passed) const {
  return set(fmt::format("{}{}", passed ? "passed" : "value", value));
}

// Predicate number j says that more than j of the moves of this piece lead into the set.
std::vector<Predicate> Induction::options_in(const Piece& piece, const std::string& value_set) {
  Variables from = piles_, to = targets_, bound;
  Predicate is_in_set = call(value_set, as_terms(targets_)), names_it = Predicate::always(true);
  if (piece.slant) {
    const int place = variables_for(Role::helper, 1).front();
    from = {place, piles_[0]};
    to = {targets_[0]};
    bound = {place};
    names_it = Term::variable(place) == piece.slant->place;
    is_in_set = define(
        "placed", {place, to[0]},
        exists({targets_[1]}, is_in_set && Term::variable(place) == place_of_target(*piece.slant)),
        "The line number d holds the value at u");
  }
  const Variables both = side_by_side(from, to);
  const Variables other = variables_for(Role::other_target, static_cast<int>(to.size()));
  const Predicate is_hit = is_in_set && call(set(piece.name), as_terms(both));
  std::vector<Predicate> more_than;
  Predicate is_last = is_hit;
  for (Pile j = 0; j <= game_->block; ++j) {
    const std::string name = fmt::format("{}_over{}", piece.name, j);
    if (j > 0) {
      define("last", both, is_last, "Such an option, with enough others before it");
      is_last = is_hit && exists(other, call(set("last"), as_terms(side_by_side(from, other))) &&
                                            comes_before(other, to));
    }
    const std::string words = j == 0
                                  ? "One of the moves of " + set(piece.name) + " leads to the value"
                                  : fmt::format("More than {} of them do", j);
    more_than.push_back(define(name, from, exists(to, is_last), words));
    if (piece.slant)
      more_than.back() = define(name, piles_, exists(bound, more_than.back() && names_it),
                                "The same, by the piles");
  }
  return more_than;
}

// The predicate that at most `block` options have the value: none, in a game without blocking.
// few[j] says that at most j have, among the pieces so far. Each piece narrows that down, which
// keeps the automata small. A wrong guess would make them huge, so with `stops_early` it gives
// nothing as soon as one piece refutes the guess.
std::optional<Predicate> Induction::few_options_in(Value value, bool passed, bool stops_early) {
  const auto most = static_cast<std::size_t>(game_->block);
  std::vector<Predicate> few(most + 1, is_listed_);
  const auto count_in = [&](std::vector<Predicate> more_than) {
    more_than.resize(most + 1, Predicate::always(false));
    for (std::size_t j = most + 1; j-- > 0;) {
      Predicate any = Predicate::always(false);
      for (std::size_t here = 0; here <= j; ++here)
        any = any || (few[j - here] && !more_than[here]);
      few[j] = most == 0 ? any
                         : define(fmt::format("few{}", j), piles_, any,
                                  fmt::format("At most {} of the moves so far lead to it", j));
    }
  };
  const Predicate is_guessed = call(listed_set(value, passed), as_terms(piles_));
  for (const Piece& piece : pieces_) {
    const std::vector<Predicate> more_than = options_in(piece, value_set(value, passed));
    if (stops_early && logic_.automaton_of(piles_, is_guessed && more_than.back())->states() > 0)
      return {};
    count_in(more_than);
  }
  if (game_->after_pass && !passed)
    count_in({call(value_set(value, true), as_terms(piles_)) && can_move_});
  return few.back();
}

SharedAutomaton Induction::give_next(const Automaton& guess, bool passed) {
  const std::string name = value_set(values_known(passed), passed);
  const std::string words = fmt::format("The positions of the value {}{}", values_known(passed),
                                        passed ? ", after the pass" : "");
  if (!is_halved(game_)) return logic_.give(name, guess, words);
  const SharedAutomaton half = logic_.give(name + "_half", guess, words + ", with x <= y");
  const std::vector<Term> p = as_terms(piles_);
  logic_.define(name, piles_, call(name + "_half", p) || call(name + "_half", {p[1], p[0]}),
                "The same with their mirror images");
  return half;
}

// The positions at which the guess for a value disagrees with what it says of their options.
std::optional<Predicate> Induction::misjudged(Value value, bool passed, bool stops_early) {
  if (has_function_)
    return !iff(call(value_set(value), as_terms(piles_)), has_value(piles_, Integer(value)));
  if (game_->splits) throw std::logic_error("the function of a game that splits comes first");
  std::optional<Predicate> is_due = few_options_in(value, passed, stops_early);
  if (!is_due) return std::nullopt;
  for (Value smaller = 0; smaller < value; ++smaller)
    is_due = std::move(*is_due) && !call(value_set(smaller, passed), as_terms(piles_));
  if (game_->misere && value == 0) is_due = *is_due && (can_move_ || is_forced_);
  return !iff(call(listed_set(value, passed), as_terms(piles_)), *is_due);
}

SharedAutomaton Induction::prove_next(const Automaton& guess, bool passed) {
  const Value value = values_known(passed);
  if (guess.tracks != game_.piles()) return nullptr;
  if (game_->after_pass && !passed && values_known(true) <= value)
    throw std::logic_error("the game after the pass is not yet proved");
  SharedAutomaton given = give_next(guess, passed);
  const std::optional<Predicate> is_wrong = misjudged(value, passed, true);
  if (!is_wrong ||
      !logic_.claim(!*is_wrong,
                    fmt::format("So by induction these are the positions of the value {}", value)))
    return nullptr;
  ++known_[passed ? 1 : 0];
  return given;
}

SharedAutomaton Induction::assume_next(const Automaton& automaton) {
  SharedAutomaton given = give_next(automaton, false);
  ++known_[0];
  return given;
}

Predicate Induction::has_value(const Variables& piles, const Term& value) const {
  std::vector<Term> pair = as_terms(piles);
  pair.push_back(value);
  return call(set("function"), pair);
}

Predicate Induction::splits_to_value(const Variables& parts, const Term& value) const {
  const auto count = std::ssize(parts) / game_.piles();
  Predicate all = call(set(fmt::format("split{}", count)), as_terms(side_by_side(piles_, parts)));
  Variables values;
  std::vector<Formula> terms;
  for (std::ptrdiff_t part = 0; part < count; ++part) {
    terms.push_back(variable_formula(values.emplace_back(fresh_variable())));
    all = std::move(all) &&
          has_value(part_of(parts, part, game_.piles()), Term::variable(values.back()));
  }
  Translator translator(logic_.numeration());
  return exists(values, all && translator.equals(formula_of(Formula::Op::nim_add, terms), value));
}

// The positions at which the guess is not the mex of what it says of their options. In misère play
// a position without a move has the value 1, as if it had an option of the value 0.
Predicate Induction::misjudged_by_function() {
  const Variables helpers = variables_for(Role::helper, 2);
  const Term g = Term::variable(helpers[0]), h = Term::variable(helpers[1]);
  Predicate is_option = exists(targets_, moves_ && has_value(targets_, h));
  for (const int count : splits_) {
    const Variables parts = variables_for(Role::target, count * game_.piles());
    is_option = std::move(is_option) || exists(parts, splits_to_value(parts, h));
  }
  if (game_->misere) is_option = is_option || (h == 0 && !can_move_ && !is_forced_);
  const Predicate is_option_value = define("option_value", side_by_side(piles_, {helpers[1]}),
                                           is_option, "An option of the piles has the value e");
  const Predicate is_mex = is_position_ && !with_term(is_option_value, helpers[1], g) &&
                           !exists({helpers[1]}, h < g && !is_option_value);
  return exists({helpers[0]}, !iff(has_value(piles_, g), is_mex));
}

SharedAutomaton Induction::prove_function(const Automaton& guess) {
  require_plain_mex(game_);
  if (has_function_) throw std::logic_error("the function is proved already");
  if (guess.tracks != game_.piles() + 1) return nullptr;
  SharedAutomaton given = logic_.give(set("function"), guess, "Each position with its value");
  has_function_ = logic_.claim(!misjudged_by_function(),
                               "Each value is the mex of those of the options, so by induction "
                               "these are the Grundy values");
  return has_function_ ? given : nullptr;
}

void Induction::assume_function(const Automaton& automaton) {
  logic_.give(set("function"), automaton);
  has_function_ = true;
}

// If the guess misjudges no position of a lower measure, it is right about all the options. So at
// such a position it is truly wrong.
std::optional<LargePiles> Induction::counterexample_to(const Automaton& guess) {
  const bool is_function = guess.tracks > game_.piles();
  if (has_function_) throw std::logic_error("the function is proved already");
  is_function ? logic_.give(set("function"), guess) : give_next(guess, false);
  Predicate is_wrong = define(
      "wrong", piles_,
      is_function ? misjudged_by_function() : misjudged(values_known(), false, false).value(), "");
  const bool is_half = is_halved(game_) && !is_function;
  if (is_half) {
    const Predicate is_mirrored = call(set("wrong"), as_terms({piles_[1], piles_[0]}));
    is_wrong = define("wrong", piles_, is_wrong || is_mirrored, "");
  }
  const Predicate is_later =
      exists(targets_, call(set("wrong"), as_terms(targets_)) && is_lower(measure_));
  std::optional<LargePiles> first = smallest_solution(piles_, is_wrong && !is_later, logic_);
  if (first && is_half) std::ranges::sort(*first);
  return first;
}

}  // namespace grundy
