// Lists options from compiled rules. The innermost loop of a family runs as a progression, so a
// stretch of moves on which everything is linear comes as one series. A sieve then picks those
// that meet the rest of the condition. Whatever the code cannot
// answer is left to the plain reading, one move at a time.
#include <fmt/format.h>

#include <cmath>

#include "core/primes.hpp"
#include "core/work.hpp"
#include "grundy/error.hpp"
#include "rules/compiled_rules.hpp"
#include "rules/target_game.hpp"

namespace grundy {
namespace {

class CompiledLister final : public Lister, CompiledRules {
 public:
  explicit CompiledLister(std::shared_ptr<const TargetRules> rules)
      : CompiledRules(std::move(rules)) {}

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

  static constexpr Pile runs_before_a_forecast = 1 << 16;
  static constexpr double work_per_run = 20, work_read_plainly = 300;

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
      const auto add = [&](Pile terms) {
        Progression* next = list.add(terms, 2);
        for (const Register pile : move.targets) *next++ = program_[pile];
        for (Register pile = 0; pile < piles_; ++pile) *next++ = program_[pile];
      };
      return cells.step <= Program::largest_step &&
             run_on_cells(move.routine, cells, line.last, list, most_work, add);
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
    Progression turn = allowed.value_or(Progression{turns.first, 1});
    if (work_per_run / 4 * real((turns.last - turn.first) / turn.step) > most_work) return false;
    for (; turn.first <= turns.last; turn.first += turn.step) {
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
      double spent = 0;
      const auto may_go_on = [&] {
        const double before = std::exchange(spent, work.total());
        list.spend(1 + spent - before);
        return spent < boxes_overcounted * work_of_loops;
      };
      if (for_each_solution({family.moves->condition, Cell{piles[0], piles[1]}}, takeable, add,
                            may_go_on))
        return true;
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

  Piles variables_;
  Piles divisors_;
  bool fits_registers_ = true;  // the variables fit the registers
};

}  // namespace

std::unique_ptr<Lister> compiled_lister(std::shared_ptr<const TargetRules> rules) {
  return std::make_unique<CompiledLister>(std::move(rules));
}

}  // namespace grundy
