// Lists options from compiled rules. The innermost loop of a family runs as a progression, so a
// stretch of moves on which everything is linear comes as one series. A sieve then picks those
// that meet the rest of the condition. Whatever the code cannot
// answer is left to the plain reading, one move at a time.
#include <fmt/format.h>

#include <cmath>

#include "core/primes.hpp"
#include "core/work.hpp"
#include "grundy/error.hpp"
#include "notation/program.hpp"
#include "notation/sieve.hpp"
#include "rules/loop_shapes.hpp"
#include "rules/solutions.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

class CompiledLister final : public Lister {
 public:
  explicit CompiledLister(std::shared_ptr<const TargetRules> rules)
      : rules_(std::move(rules)), piles_(rules_->piles), program_(piles_ + most_loops(*rules_)) {
    domain_ = program_.begin();
    require_position({});
    program_.end();
    may_move_ = program_.begin();
    require_freedom_to_move();
    program_.end();
    for (const Targets& moves : rules_->moves) families_.push_back(compiled(moves));
  }

  bool contains(PileSpan piles, Pile& length) override {
    const bool is_loaded = load(piles);
    program_[piles_ - 1].step = 1;
    const Outcome outcome = is_loaded ? program_.run(domain_, length) : Outcome::failed;
    if (outcome != Outcome::failed) return outcome == Outcome::met;
    length = 1;
    return is_in_domain(*rules_, piles);
  }

  void list(PileSpan piles, SeriesList& list) override {
    fits_registers_ = load(piles);
    if (!rules_->terminal.empty() || !rules_->forced_p.empty()) {
      Pile terms = 1;
      const Outcome outcome = run(may_move_, terms);
      if (outcome == Outcome::failed ? has_no_moves(*rules_, piles) : outcome == Outcome::unmet)
        return;
    }
    for (std::uint32_t kind = 0; CompiledFamily & family : families_) {
      ++kind;
      if (!add_known_moves(family, piles, kind, list) && !add_boxes(family, piles, kind, list))
        run_loops(family, 0, kind, list);
    }
  }

  bool list_along(PileSpan piles, Range line, SeriesList& list, double most_work) override {
    fits_registers_ = load(piles);
    if (!fits_registers_ || line.last > Program::largest) return false;
    return std::ranges::all_of(families_, [&](CompiledFamily& family) {
      if (family.moves->parts.size() != 1) return false;
      if (!family.along) family.along = compiled_along(*family.moves);
      return run_along(family, 0, line, list, most_work);
    });
  }

 private:
  using Outcome = Program::Outcome;
  using Register = Program::Register;

  static constexpr Pile runs_before_a_forecast = 1 << 16;
  static constexpr double work_per_run = 20, work_read_plainly = 300, smallest_boxed = 1 << 10;

  struct CompiledLoop {
    Program::Entry routine = 0;
    Register first = 0;
    Register last = 0;
  };
  // One move, from the cells of a line.
  struct CompiledMove {
    Program::Entry routine = 0;
    std::vector<Register> targets{};
    std::optional<CompiledLoop> congruence{};  // of the last pile
  };
  struct CompiledFamily {
    const Targets* moves = nullptr;
    std::vector<CompiledLoop> loops{};
    Program::Entry routine = 0;
    std::vector<Register> targets{};  // the piles of each part in turn
    // Of the innermost loop. It has at most one of these four.
    std::optional<Sieve> sieve{};
    Pile residues = 1;
    std::optional<CompiledLoop> congruence{};  // its registers have the residue and the modulus
    std::optional<CompiledLoop> multiple{};    // its first register has what a turn must divide

    std::optional<CompiledMove> along{};
    std::shared_ptr<KnownMoves> known{};  // If it has them, the loops are seldom run.
    double next_box_trial = INFINITY;     // of the pairs (k,l), how many make it worth trying boxes
  };

  static int most_loops(const TargetRules& rules) {
    std::size_t most = 0;
    for (const Targets& moves : rules.moves) most = std::max(most, moves.loops.size());
    return static_cast<int>(most);
  }

  // Requires a condition of the domain at the piles in these registers. The move starts from a
  // position, so a condition that names only piles which it leaves alone holds already.
  void require(const Formula& condition, std::span<const Register> piles) {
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
  void require_position(std::span<const Register> piles) {
    for (int i = 0; i < piles_; ++i) {
      require(formula_of(Formula::Op::at_least,
                         {variable_formula(i), constant_formula(rules_->least_pile)}),
              piles);
    }
    for (const Formula& cells : rules_->domain) require(cells, piles);
  }

  void require_freedom_to_move() {
    for (const auto* list : {&rules_->terminal, &rules_->forced_p}) {
      for (const Formula& cells : *list)
        program_.add_requirement(formula_of(Formula::Op::opposite, {cells}));
    }
  }

  std::vector<Register> compiled_targets(const Targets& moves) {
    std::vector<Register> targets;
    for (const std::vector<Formula>& part : moves.parts) {
      for (const Formula& pile : part) targets.push_back(program_.add_value(pile));
      require_position(std::span(targets).last(piles_));
    }
    program_.end();
    return targets;
  }

  std::optional<CompiledLoop> compiled_congruence(const Targets& moves, int variable) {
    const std::optional<Congruence> congruence = congruence_of(moves, variable);
    if (!congruence) return std::nullopt;
    const CompiledLoop compiled{program_.begin(), program_.add_value(congruence->residue),
                                program_.add_value(congruence->modulus)};
    program_.end();
    return compiled;
  }

  CompiledMove compiled_along(const Targets& moves) {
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
  void require_condition(const Targets& moves, CompiledFamily& family) {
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

  CompiledFamily compiled(const Targets& moves) {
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

  // False if a pile is too large for the code.
  bool load(PileSpan piles) {
    Pile largest = 0;
    for (int i = 0; i < piles_; ++i) {
      program_[i] = {piles[i], 0};
      largest = std::max(largest, piles[i]);
    }
    return largest <= Program::largest;
  }

  Outcome run(Program::Entry routine, Pile& terms) {
    if (fits_registers_) return program_.run(routine, terms);
    terms = 1;
    return Outcome::failed;
  }

  Piles& variables(std::size_t loops) {
    variables_.resize(piles_ + loops);
    for (int i = 0; Pile & value : variables_) value = program_[i++].first;
    return variables_;
  }

  Range range_at(const CompiledFamily& family, std::size_t depth) {
    const CompiledLoop& loop = family.loops[depth];
    Pile terms = 1;
    const Outcome outcome = run(loop.routine, terms);
    if (outcome == Outcome::met) return {program_[loop.first].first, program_[loop.last].first};
    if (outcome == Outcome::unmet) return {1, 0};
    const Range range = range_of(*rules_, family.moves->loops[depth], variables(depth));
    fits_registers_ =
        fits_registers_ && -Program::largest <= range.first && range.last <= Program::largest;
    return range;
  }

  // Refuses a loop that would take seconds for one position, at its pace so far.
  static void require_end(const Loop& loop, Range turns, Pile reached) {
    constexpr double most_runs = 1e8;
    const double share = real(reached - turns.first) / (real(turns.last) - real(turns.first));
    if (runs_before_a_forecast <= share * most_runs) return;
    throw LimitError(pointing_at(
        loop.last.span,
        fmt::format("a loop up to {} is too long to run; end it where its moves end, as in 1..x",
                    turns.last)));
  }

  // The numbers from `first` on that meet a congruence, if it is the same for so many terms.
  std::optional<Progression> congruent_from(Pile first,
                                            const std::optional<CompiledLoop>& congruence,
                                            Pile all) {
    Pile terms = all;
    if (!congruence || run(congruence->routine, terms) != Outcome::met || terms < all) return {};
    const Progression residue = program_[congruence->first], modulus = program_[congruence->last];
    if (modulus.first <= 0 || (all > 1 && (residue.step != 0 || modulus.step != 0))) return {};
    const Pile step = modulus.first;
    return Progression{first + ((residue.first - first) % step + step) % step, step};
  }

  // Runs a routine as the last pile goes through some cells, and visits each run that meets it.
  template <class Visit>
  bool run_on_cells(Program::Entry routine, Progression cells, Pile last, SeriesList& list,
                    double most_work, const Visit& visit) {
    for (Pile terms = 0; cells.first <= last; cells.first = cells[terms]) {
      program_[piles_ - 1] = cells;
      terms = cells.step == 1 ? last - cells.first + 1 : (last - cells.first) / cells.step + 1;
      const Outcome outcome = program_.run(routine, terms);
      list.spend(work_per_run);
      if (outcome == Outcome::failed || list.work() > most_work) return false;
      if (outcome == Outcome::met) visit(terms);
    }
    return true;
  }

  // Each loop takes all the turns that it has at any cell of the line.
  bool run_along(const CompiledFamily& family, std::size_t depth, Range line, SeriesList& list,
                 double most_work) {
    const Progression all{line.first, 1};
    if (depth == family.loops.size()) {
      const CompiledMove& move = *family.along;
      const Progression cells = congruent_from(line.first, move.congruence, 1).value_or(all);
      list.spend(work_per_run / 4);
      return cells.step <= Program::largest_step &&
             run_on_cells(move.routine, cells, line.last, list, most_work, [&](Pile terms) {
               Progression* next = list.add(terms, 2);
               for (const Register pile : move.targets) *next++ = program_[pile];
               for (Register pile = 0; pile < piles_; ++pile) *next++ = program_[pile];
             });
    }
    const CompiledLoop& loop = family.loops[depth];
    Range turns{Program::largest, -Program::largest};
    const auto widen = [&](Pile terms) {
      const Progression first = program_[loop.first], last = program_[loop.last];
      turns = {std::min({turns.first, first[0], first[terms - 1]}),
               std::max({turns.last, last[0], last[terms - 1]})};
    };
    if (!run_on_cells(loop.routine, all, line.last, list, most_work, widen) ||
        turns.first < -Program::largest || turns.last > Program::largest)
      return false;
    program_[piles_ - 1] = all;
    const auto allowed = depth + 1 == family.loops.size()
                             ? congruent_from(turns.first, family.congruence, line.size())
                             : std::nullopt;
    for (Progression turn = allowed.value_or(Progression{turns.first, 1}); turn.first <= turns.last;
         turn.first += turn.step) {
      program_[piles_ + static_cast<int>(depth)] = {turn.first, 0};
      if (list.work() > most_work || !run_along(family, depth + 1, line, list, most_work))
        return false;
    }
    return true;
  }

  // The kind of a series tells its family, and the turns of the outer loops.
  void run_loops(CompiledFamily& family, std::size_t depth, std::uint32_t kind, SeriesList& list) {
    if (family.loops.empty()) return void(add_series(family, 1, kind, list));
    constexpr std::uint32_t spread = 1021;
    const Range turns = range_at(family, depth);
    const bool is_innermost = depth + 1 == family.loops.size();
    Progression& variable = program_[piles_ + static_cast<int>(depth)];
    const auto run_from = [&](Pile first, Pile step) {
      for (Pile next = first, runs = 1; next <= turns.last; ++runs) {
        if (runs == runs_before_a_forecast) require_end(family.moves->loops[depth], turns, next);
        // A step that is too large for a register makes a run of each turn.
        const bool is_run = is_innermost && step <= Program::largest_step;
        variable = {next, is_run ? step : 0};
        if (is_innermost) {
          const Pile left = !is_run     ? 1
                            : step == 1 ? turns.last - next + 1
                                        : (turns.last - next) / step + 1;
          next += step * add_series(family, left, kind, list);
        } else {
          list.spend(work_per_run);
          run_loops(family, depth + 1, kind * spread + runs, list);
          ++next;
        }
      }
    };
    if (!is_innermost || turns.empty()) return run_from(turns.first, 1);
    if (const auto allowed = congruent_from(turns.first, family.congruence, 1))
      return run_from(allowed->first, allowed->step);
    if (add_divisors(family, turns, variable, list)) return;
    for (Pile i = 0; i < family.residues; ++i, kind *= spread)
      run_from(turns.first + i, family.residues);
  }

  // False unless the turns must divide a number, and factoring it is quicker than trying them.
  bool add_divisors(CompiledFamily& family, Range turns, Progression& variable, SeriesList& list) {
    constexpr Pile largest_factored = Pile{1} << 50;
    if (Pile terms = 1;
        !family.multiple || turns.first < 1 || run(family.multiple->routine, terms) != Outcome::met)
      return false;
    const Pile multiple = std::abs(program_[family.multiple->first].first);
    const double work = std::sqrt(real(multiple));
    if (multiple == 0 || multiple > largest_factored || work > work_per_run * real(turns.size()))
      return false;
    list.spend(work);
    list_divisors(multiple, divisors_);
    for (const Pile divisor : divisors_) {
      variable = {divisor, 0};
      if (turns.contains(divisor)) add_series(family, 1, 0, list);
    }
    return true;
  }

  // False if the family has none, or they are not worth finding for piles so large, or its
  // condition fails somewhere.
  bool add_known_moves(CompiledFamily& family, PileSpan piles, std::uint32_t kind,
                       SeriesList& list) {
    constexpr Pile largest_pile = 1 << 14;
    if (!family.known || std::max(piles[0], piles[1]) > largest_pile) return false;
    const Region takeable{{0, piles[0] - rules_->least_pile}, {0, piles[1] - rules_->least_pile}};
    std::shared_ptr<const KnownMoves::Boxes> boxes;
    try {
      boxes = family.known->up_to(family.moves->condition, {piles[0], piles[1]});
    } catch (const InputError&) {
      family.known = nullptr;
      return false;
    }
    for (const Region& box : *boxes) {
      if (box.rows.first > takeable.rows.last) break;
      add_amounts(intersection(box, takeable), piles, kind, list);
    }
    return true;
  }

  // Interval arithmetic passes over whole boxes of amounts, which pays if few are allowed. Where it
  // turns out dearer than the loops, it is not tried again until the piles have doubled.
  bool add_boxes(CompiledFamily& family, PileSpan piles, std::uint32_t kind, SeriesList& list) {
    constexpr double boxes_overcounted = 1.5;
    if (std::isinf(family.next_box_trial)) return false;
    const Region takeable{{0, piles[0] - rules_->least_pile}, {0, piles[1] - rules_->least_pile}};
    const double pairs = cell_count(takeable);
    if (pairs < family.next_box_trial) return false;
    const double work_per_pair = family.sieve ? (1 + family.sieve->length()) / 3 : 0;
    const double work_of_loops =
        4 * work_per_run * real(takeable.rows.size()) + work_per_pair * pairs;
    const SeriesList::Place start = list.end();
    try {
      const ConditionWork work;
      const auto add = [&](const Region& box) { add_amounts(box, piles, kind, list); };
      const bool is_whole = for_each_solution(
          {family.moves->condition, Cell{piles[0], piles[1]}}, takeable, add,
          [&] { return list.spend(1), work.total() < boxes_overcounted * work_of_loops; });
      list.spend(work.total());
      if (is_whole) return true;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the loops word it
    }
    list.cut_at(start);
    family.next_box_trial = 4 * pairs;
    return false;
  }

  static void add_amounts(const Region& box, PileSpan piles, std::uint32_t kind, SeriesList& list) {
    const auto [ks, ls] = box;
    const bool is_tall = ks.size() > ls.size();
    for (Pile i = 0; i < std::min(ks.size(), ls.size()) && !ks.empty() && !ls.empty(); ++i) {
      Progression* const left = list.add(std::max(ks.size(), ls.size()), 1, kind);
      left[0] = {piles[0] - ks.first - (is_tall ? 0 : i), is_tall ? -1 : 0};
      left[1] = {piles[1] - ls.first - (is_tall ? i : 0), is_tall ? 0 : -1};
      list.spend(work_per_run / 2);
    }
  }

  void add_plainly(const CompiledFamily& family, Pile later_turn, SeriesList& list) {
    Piles& values = variables(family.loops.size());
    values.back() += later_turn;
    if (const auto option = option_of(*rules_, *family.moves, values)) {
      Progression* next = list.add(1, std::ssize(*option));
      for (const Piles& part : *option) {
        for (const Pile pile : part) *next++ = {pile};
      }
    }
    list.spend(work_read_plainly);
  }

  // Tells how many turns of the innermost loop it has dealt with.
  Pile add_series(CompiledFamily& family, Pile terms, std::uint32_t kind, SeriesList& list) {
    const Outcome outcome = run(family.routine, terms);
    const Pile parts = std::ssize(family.moves->parts);
    const auto put_targets = [&](Progression* next) {
      for (const Register pile : family.targets) *next++ = program_[pile];
    };
    if (outcome == Outcome::failed) {
      add_plainly(family, 0, list);
    } else if (outcome == Outcome::met && family.sieve) {
      terms = std::min<Pile>(terms, Sieve::most_terms);
      const auto [met, in_doubt] =
          family.sieve->run(variables(family.loops.size()), static_cast<int>(terms));
      if (!met.empty()) put_targets(list.add(met, parts));
      for (const Pile turn : in_doubt) add_plainly(family, turn, list);
      list.spend((4 + real(terms) / 3) * (1 + family.sieve->length()));
    } else if (outcome == Outcome::met) {
      put_targets(list.add(terms, parts, kind));
    }
    list.spend(work_per_run);
    return terms;
  }

  std::shared_ptr<const TargetRules> rules_;
  int piles_;
  Program program_;
  Program::Entry domain_ = 0;
  Program::Entry may_move_ = 0;
  std::vector<CompiledFamily> families_;
  Piles variables_;
  Piles divisors_;
  bool fits_registers_ = true;  // the variables fit the registers
};

}  // namespace

std::unique_ptr<Lister> compiled_lister(std::shared_ptr<const TargetRules> rules) {
  return std::make_unique<CompiledLister>(std::move(rules));
}

}  // namespace grundy
