#include "rules/compiled_rules.hpp"

#include "rules/loop_shapes.hpp"
#include "rules/move_rules.hpp"

namespace grundy {
namespace {

constexpr double smallest_boxed = 1 << 10;

int most_loops(const TargetRules& rules) {
  std::size_t most = 0;
  for (const Targets& moves : rules.moves) most = std::max(most, moves.loops.size());
  return static_cast<int>(most);
}

}  // namespace

CompiledRules::CompiledRules(std::shared_ptr<const TargetRules> rules)
    : rules_(std::move(rules)), piles_(rules_->piles), program_(piles_ + most_loops(*rules_)) {
  domain_ = program_.begin();
  require_position({});
  program_.end();
  may_move_ = program_.begin();
  require_freedom_to_move();
  program_.end();
  for (const Targets& moves : rules_->moves) families_.push_back(compiled(moves));
}

// Requires a condition of the domain at the piles in these registers. The move starts from a
// position, so a condition that names only piles which it leaves alone holds already.
void CompiledRules::require(const Formula& condition, std::span<const Register> piles) {
  if (condition.op == Formula::Op::all) {
    for (const Formula& part : condition.operands) require(part, piles);
    return;
  }
  bool is_known = !piles.empty();
  for (int i = 0; i < piles_; ++i)
    is_known = is_known && (piles[i] == i || !uses_variable(condition, i));
  if (!is_known) program_.add_requirement(condition, piles);
}

// Requires that the piles in these registers are a position. No registers stand for the piles
// moved from.
void CompiledRules::require_position(std::span<const Register> piles) {
  for (int i = 0; i < piles_; ++i) {
    require(formula_of(Formula::Op::at_least,
                       {variable_formula(i), constant_formula(rules_->least_pile)}),
            piles);
  }
  for (const Formula& cells : rules_->domain) require(cells, piles);
}

void CompiledRules::require_freedom_to_move() {
  for (const auto* list : {&rules_->terminal, &rules_->forced_p}) {
    for (const Formula& cells : *list)
      program_.add_requirement(formula_of(Formula::Op::opposite, {cells}));
  }
}

auto CompiledRules::compiled_targets(const Targets& moves) -> std::vector<Register> {
  std::vector<Register> targets;
  for (const std::vector<Formula>& part : moves.parts) {
    for (const Formula& pile : part) targets.push_back(program_.add_value(pile));
    require_position(std::span(targets).last(piles_));
  }
  program_.end();
  return targets;
}

auto CompiledRules::compiled_congruence(const Targets& moves, int variable)
    -> std::optional<CompiledLoop> {
  const std::optional<Congruence> congruence = congruence_of(moves, variable);
  if (!congruence) return std::nullopt;
  const CompiledLoop compiled{program_.begin(), program_.add_value(congruence->residue),
                              program_.add_value(congruence->modulus)};
  program_.end();
  return compiled;
}

auto CompiledRules::compiled_along(const Targets& moves) -> CompiledMove {
  CompiledMove move{.congruence = compiled_congruence(moves, piles_ - 1)};
  move.routine = program_.begin();
  require_freedom_to_move();
  for (int turn = piles_; const Loop& loop : moves.loops) {
    program_.add_requirement(loop.guard);
    program_.add_requirement(
        formula_of(Formula::Op::at_least, {variable_formula(turn), loop.first}));
    program_.add_requirement(
        formula_of(Formula::Op::at_most, {variable_formula(turn++), loop.last}));
  }
  program_.add_requirement(moves.condition);
  move.targets = compiled_targets(moves);
  return move;
}

// Compiles the condition of the moves. The parts that suit a sieve go to the family's sieve.
void CompiledRules::require_condition(const Targets& moves, CompiledFamily& family) {
  const int turn = piles_ + static_cast<int>(moves.loops.size()) - 1;
  const auto is_sifted = [&](const Formula& formula) { return Sieve::suits(formula, turn); };
  const bool has_runs =
      !moves.loops.empty() && std::ranges::none_of(moves.parts, [&](const auto& part) {
        return std::ranges::any_of(part, is_sifted);
      });
  const Formula& whole = moves.condition;
  if (!has_runs || family.residues > 1 || family.congruence || family.multiple ||
      !is_sifted(whole) || !Sieve::takes(whole))
    return program_.add_requirement(whole);
  std::vector<Formula> sifted;
  for (const Formula& part : whole.op == Formula::Op::all ? whole.operands : std::vector{whole}) {
    is_sifted(part) ? sifted.push_back(part) : program_.add_requirement(part);
  }
  family.sieve.emplace(sifted.size() == 1 ? sifted.front() : formula_of(Formula::Op::all, sifted),
                       turn);
}

auto CompiledRules::compiled(const Targets& moves) -> CompiledFamily {
  CompiledFamily family{&moves};
  for (const Loop& loop : moves.loops) {
    const Program::Entry routine = program_.begin();
    program_.add_requirement(loop.guard);
    const Register first = program_.add_value(loop.first);
    family.loops.push_back({routine, first, program_.add_value(loop.last)});
    program_.end();
  }
  const int turn = piles_ + static_cast<int>(moves.loops.size()) - 1;
  if (!moves.loops.empty()) family.congruence = compiled_congruence(moves, turn);
  if (!moves.loops.empty() && !family.congruence) {
    if (const std::optional<Formula> multiple = multiple_of(moves, turn)) {
      family.multiple = {program_.begin(), program_.add_value(*multiple)};
      program_.end();
    } else {
      family.residues = residues_of(moves, turn).value_or(1);
    }
  }
  if (takes_any_amounts(moves, piles_) && rules_->domain.empty()) {
    family.next_box_trial = smallest_boxed;
    if (!speaks_of_piles(moves.condition)) family.known = std::make_shared<KnownMoves>();
  }
  family.routine = program_.begin();
  require_condition(moves, family);
  family.targets = compiled_targets(moves);
  return family;
}

}  // namespace grundy
