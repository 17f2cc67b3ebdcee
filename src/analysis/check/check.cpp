// The region is cut into panels whose tables fit in memory, and a panel into strips for the
// threads.
#include "analysis/check/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <tuple>

#include "core/wording.hpp"
#include "games/ruleset.hpp"
#include "oracle/formulas/game_calls.hpp"

namespace grundy {
namespace {

constexpr double max_checked_cells = 1e12;

using Counterexample = CheckResult::Failure;

void add_calls(const Formula& formula, std::vector<const Formula*>& details) {
  const auto is_same = [&](const Formula* other) {
    return other->span.text() == formula.span.text();
  };
  if (formula.op == Formula::Op::external && std::ranges::none_of(details, is_same))
    details.push_back(&formula);
  for (const Formula& operand : formula.operands) add_calls(operand, details);
}

// The two sides, if the claim is a comparison, and then its other game calls.
std::vector<const Formula*> details_of(const Proposition& statement) {
  const Formula& claim = statement.claim;
  std::vector<const Formula*> details;
  if (claim.is_comparison()) details = {&claim.operands.front(), &claim.operands.back()};
  add_calls(claim, details);
  return details;
}

bool is_smaller(const Piles& a, const Piles& b) {
  const Pile largest_of_a = std::ranges::max(a), largest_of_b = std::ranges::max(b);
  return largest_of_a != largest_of_b ? largest_of_a < largest_of_b : a < b;
}

void keep_if_last(CheckResult& result, const Piles& failure) {
  if (!result.last_failure || is_smaller(*result.last_failure, failure))
    result.last_failure = failure;
}

// Keeps the last failure, and the `kept` smallest. Those form a heap, with the largest in front.
void add_failure(CheckResult& result, const Counterexample& failure, std::size_t kept) {
  keep_if_last(result, failure.piles);
  auto& smallest = result.counterexamples;
  if (smallest.size() < kept) {
    smallest.push_back(failure);
  } else if (kept > 0 && is_smaller(failure.piles, smallest.front().piles)) {
    std::ranges::pop_heap(smallest, is_smaller, &Counterexample::piles);
    smallest.back() = failure;
  } else {
    return;
  }
  std::ranges::push_heap(smallest, is_smaller, &Counterexample::piles);
}

void add_result(CheckResult& total, const CheckResult& part, std::size_t kept) {
  total.checked += part.checked;
  total.skipped += part.skipped;
  total.failures += part.failures;
  for (const Counterexample& failure : part.counterexamples) add_failure(total, failure, kept);
  if (part.last_failure) keep_if_last(total, *part.last_failure);
}

// One thread's share of a panel.
class alignas(128) Checker {
 public:
  Checker(const Proposition& statement, GameCalls& calls, std::size_t kept)
      : reader(calls), statement_(statement), kept_(kept) {}

  // As check(), for so many cells from `cell` on. Only those that do not plainly hold go there.
  bool check_run(int count) {
    RowOfWords applies, is_true;
    applies.fill(1);
    if (statement_.where) evaluate_along(*statement_.where, cell.piles, count, reader, applies);
    if (std::count(applies.begin(), applies.begin() + count, 0) == count) return true;
    evaluate_along(statement_.claim, cell.piles, count, reader, is_true);
    const Pile first = cell.piles.back();
    for (int i = 0; i < count; ++i) {
      cell.piles.back() = first + i;
      if (applies[i] == 1 && is_true[i] == 1) {
        ++result.checked;
      } else if (applies[i] != 0 && !check()) {
        return false;
      }
    }
    return true;
  }

  // Checks `cell`. False if the statement fails to evaluate there.
  bool check() {
    const PileSpan variables = cell.piles;
    reader.clear_marks();
    bool applies = true, is_true = true;
    try {
      applies = !statement_.where || holds_at(*statement_.where, variables);
      is_true = !applies || holds_at(statement_.claim, variables);
    } catch (const InputError& cause) {
      if (!excuses_error(variables)) return fail(cause);
    } catch (const LimitError& cause) {
      if (!excuses_error(variables)) return fail(cause);
    }
    if (reader.met_no_position) {
      ++result.skipped;
    } else if (applies && !reader.missed) {
      ++result.checked;
      if (!is_true) {
        ++result.failures;
        add_failure(result, cell, kept_);
      }
    }
    return true;
  }

  void explain(Counterexample& failure) {
    reader.shows_values = true;
    for (const Formula* detail : details_of(statement_)) {
      reader.clear_marks();
      const auto value = value_if_any(*detail, failure.piles);
      failure.values.push_back(reader.is_marked() ? std::nullopt : value);
    }
  }

  GameCalls::Reader reader;
  CheckResult result;
  Counterexample cell;
  std::exception_ptr error;  // at that cell

 private:
  // Large numbers can make one cell slow, so it looks for a request to stop before it uses them.
  bool holds_at(const Formula& condition, std::span<const Pile> variables) {
    if (const auto truth = evaluate_quickly(condition, variables, &reader)) return *truth != 0;
    CurrentRun::check_interrupt();
    return evaluate(condition, variables, &reader) != 0;
  }

  std::optional<Integer> value_if_any(const Formula& formula, std::span<const Pile> variables) {
    try {
      return evaluate(formula, variables, &reader);
    } catch (const InputError&) {
      return std::nullopt;
    } catch (const LimitError&) {
      return std::nullopt;
    }
  }

  // Whether an error in this cell may be ignored, because the cell is skipped or will be tried
  // again. In 1 // x == grossman(x,y), a cell with x = 0 is skipped although the division comes
  // first.
  bool excuses_error(std::span<const Pile> variables) {
    for (const GameCall& call : statement_.calls) {
      for (const Formula& pile : call.formula.operands) {
        if (pile.op == Formula::Op::variable && variables[pile.index] < call.game->least_pile) {
          reader.met_no_position = true;
        }
      }
    }
    return reader.is_marked();
  }

  template <class Cause>
  bool fail(const Cause& cause) {
    std::vector<std::string> place = pile_names(static_cast<int>(cell.piles.size()));
    place.resize(statement_.piles);
    for (std::size_t i = 0; i < place.size(); ++i) place[i] += fmt::format(" = {}", cell.piles[i]);
    error =
        std::make_exception_ptr(prefixed(fmt::format("at {}: ", fmt::join(place, ", ")), cause));
    return false;
  }

  const Proposition& statement_;
  std::size_t kept_;
};

class Check {
 public:
  Check(const Proposition& statement, const CheckRequest& request, double work, Oracles& oracles)
      : statement_(statement),
        run_(oracles.run()),
        calls_(statement, work, oracles),
        progress_(run_, "check", cell_count(request.region)) {
    // Each thread keeps counterexamples of its own. One more than would fit shows that they do not.
    const double budget = run_.memory_budget(), bytes_per_failure = 500 + 150.0 * run_.threads;
    const auto fitting = static_cast<std::size_t>(budget / bytes_per_failure);
    kept_ = std::min<std::size_t>(request.count, fitting + 1);
    check_in_panels(request.region, true);
    if (total_.counterexamples.size() <= fitting) return;
    throw with_remedy(past_memory("the list of counterexamples", budget),
                      lowering("count", static_cast<double>(fitting)));
  }

  CheckResult result() && {
    std::ranges::sort(total_.counterexamples, is_smaller, &Counterexample::piles);
    total_.status = calls_.status();
    return std::move(total_);
  }

 private:
  // A region is halved only where that saves much memory.
  void check_in_panels(const Box& region, bool is_whole) {
    constexpr double fewest_cells_halved = 1 << 20;
    const std::vector<Box> tables = likely_positions(statement_, region);
    const bool is_large = bytes_of_tables(tables) > bytes_for_tables(run_) &&
                          cell_count(region) > fewest_cells_halved;
    if (const auto parts = is_large ? halves(statement_, region) : std::nullopt) {
      if (is_whole) calls_.expect(tables, cell_count(region));
      check_in_panels(parts->first, false);
      return check_in_panels(parts->second, false);
    }
    check_panel(region, tables);
  }

  // Where the piles could not be foreseen, a first try shows the tables that they need.
  void check_panel(const Box& panel, std::vector<Box> tables) {
    std::vector<Checker> checkers;
    for (bool is_complete = false; !is_complete;) {
      calls_.hold(tables, cell_count(panel));
      checkers = check_cells(panel);
      is_complete = true;
      for (const Checker& checker : checkers)
        is_complete = !checker.reader.widen(tables) && is_complete;
    }
    const auto first = std::ranges::min_element(checkers, {}, [](const Checker& checker) {
      return std::tuple(!checker.error, checker.cell.piles);
    });
    if (first->error) std::rethrow_exception(first->error);
    for (Checker& checker : checkers) {
      for (Counterexample& failure : checker.result.counterexamples) checker.explain(failure);
      add_result(total_, checker.result, kept_);
    }
  }

  // Strips are taken in order, so after an error all earlier cells are still checked.
  std::vector<Checker> check_cells(const Box& panel) {
    constexpr Pile strip_cells = 4096;
    const auto cells = static_cast<Pile>(cell_count(panel));
    std::vector<Checker> checkers(run_.threads, Checker(statement_, calls_, kept_));
    std::atomic<Pile> next = 0;
    const auto stop = [&] { next = cells; };
    const auto work = [&](int worker) {
      constexpr std::size_t own_cache_lines = 32;
      Piles& piles = checkers[worker].cell.piles;
      piles.reserve(panel.sides.size() + own_cache_lines);
      piles.resize(panel.sides.size());
      for (Pile first = 0; (first = next.fetch_add(strip_cells)) < cells;) {
        const Pile count = std::min(strip_cells, cells - first);
        const auto check = [&](int length) { return checkers[worker].check_run(length); };
        if (!for_each_run(panel, first, count, RowOfWords().size(), piles, check)) return stop();
        progress_.advance(static_cast<double>(count));
      }
    };
    in_parallel(run_, run_.threads, work, stop);
    return checkers;
  }

  const Proposition& statement_;
  std::size_t kept_ = 0;
  const Run& run_;
  GameCalls calls_;
  Progress progress_;
  CheckResult total_;
};

}  // namespace

CheckResult check(const Proposition& statement, const CheckRequest& request, double work,
                  Oracles& oracles) {
  const auto piles = static_cast<int>(request.region.sides.size());
  if (statement.piles > piles) {
    throw InputError(fmt::format("the statement speaks of {}, so its region needs {}",
                                 pile_names(statement.piles).back(),
                                 counted(statement.piles, "range")));
  }
  if (const double cells = cell_count(request.region); cells > max_checked_cells) {
    throw LimitError(fmt::format("the region has {:.2g} cells, and a check takes at most {:.0e}",
                                 cells, max_checked_cells),
                     shrinking(std::floor(std::pow(max_checked_cells + 0.5, 1.0 / piles))));
  }
  constexpr double least_work_per_cell = 20;
  oracles.run().announce(
      "checking these cells",
      seconds_of_work(least_work_per_cell * cell_count(request.region)) / oracles.run().threads,
      ", or longer");
  CheckResult result = Check(statement, request, work, oracles).result();
  result.is_comparison = statement.claim.is_comparison();
  for (const Formula* detail : details_of(statement)) {
    result.details.push_back({std::string(detail->span.text()), detail->is_truth});
  }
  return result;
}

}  // namespace grundy
