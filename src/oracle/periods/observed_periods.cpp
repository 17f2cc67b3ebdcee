#include "oracle/periods/observed_periods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/integer.hpp"
#include "core/wording.hpp"
#include "engine/heaps/matching_tails.hpp"
#include "engine/sweep.hpp"
#include "games/slice.hpp"
#include "oracle/formulas/statement.hpp"
#include "oracle/window.hpp"
#include "rules/move_rules.hpp"
#include "rules/target_rules.hpp"

namespace grundy {
namespace {

constexpr Pile fewest_terms = 64;
constexpr Pile most_observed_terms = Pile{1} << 31;

// The first terms of line n, up to term n and some way past it, can show a false period that
// belongs to the edge of the table. So a search of line n takes at least this many times n terms.
constexpr Pile terms_for_each_line = 4;

// For each term, a search holds its value, its difference from the last, and the length of a match.
constexpr double search_bytes_per_term = 2 * sizeof(std::int64_t) + sizeof(Value);

Region region_of(Axis axis, Range lines, Pile count) {
  const Range terms{0, count - 1};
  if (axis == Axis::row) return {lines, terms};
  if (axis == Axis::diagonal) return {terms, {lines.first, lines.last + terms.last}};
  return {terms, lines};
}

const Proposition* formula_of_table(const Game& game) {
  return game->is_formula() ? std::get<FormulaTable>(whole_game(game)->table).statement.get()
                            : nullptr;
}

bool has_fast_kernel(const Game& game) {
  const Proposition* const formula = formula_of_table(game);
  if (formula == nullptr) return !std::holds_alternative<std::monostate>(game->structure);
  return std::ranges::all_of(formula->calls, has_fast_kernel, &GameCall::game);
}

// How far out in a line the rules may first take effect: the last of finitely many fixed cells, or
// the largest number that a step or a formula speaks of. A formula is read where the line begins,
// and where the first two lines do.
Integer furthest_rule(const Game& game, Axis axis, Pile line) {
  Integer furthest = 0;
  const auto include = [&](const Integer& number) { furthest = std::max(furthest, number); };
  const auto include_numbers = [&](const Formula& formula) {
    const int across = axis == Axis::row ? pile_x : pile_y;
    for (const Pile pile : {Pile{0}, std::min<Pile>(1, line), game->is_slice() ? 0 : line})
      include(largest_number(formula, [&](int variable) { return variable == across ? pile : 0; }));
  };
  if (const Proposition* const formula = formula_of_table(game)) {
    include_numbers(formula->claim);
    for (const GameCall& call : formula->calls) include(furthest_rule(call.game, axis, line));
  }
  const Structure& structure = without_pass(game)->structure;
  if (const LineStructure* const lines = plain_lines(structure); lines && lines->fixed_extent) {
    if (axis != Axis::row) include(lines->fixed_extent->rows - 1);
    if (axis != Axis::column) include(lines->fixed_extent->columns - 1);
  }
  if (const auto* const set = std::get_if<SubtractionStructure>(&structure))
    include(set->furthest_number);
  if (game->general && game->general->rules)
    for_each_formula(*game->general->rules, include_numbers);
  if (!game->move_rules) return furthest;
  for (const Moves& moves : game->move_rules->moves) {
    include(std::max(moves.step.p, moves.step.q));
    if (moves.condition) include_numbers(*moves.condition);
  }
  std::ranges::for_each(game->move_rules->terminal, include_numbers);
  std::ranges::for_each(game->move_rules->forced_p, include_numbers);
  return furthest;
}

// Keeps the terms that lie in a tile.
template <class AnyTile>
void collect(const AnyTile& tile, const PeriodRequest& request, std::vector<LineTerms>& terms) {
  const auto [axis, lines] = std::pair(request.axis, request.lines);
  const auto [rows, columns] = tile.region;
  const Range diagonals{columns.first - rows.last, columns.last - rows.first};
  if (axis == Axis::diagonal && intersection(diagonals, lines).empty()) return;
  for_each_position(tile, [&](Pile x, Pile y, std::int64_t value) {
    const Pile line = axis == Axis::row ? x : axis == Axis::diagonal ? y - x : y;
    if (request.of_outcomes) value = value != 0 ? 1 : 0;
    if (lines.contains(line)) terms[line - lines.first][axis == Axis::row ? y : x] = value;
  });
}

std::vector<LineTerms> first_terms(const Game& game, const PeriodRequest& request, Pile count,
                                   Oracles& oracles) {
  std::vector terms(request.lines.size(), LineTerms(count, no_signed_value));
  Area area{region_of(request.axis, request.lines, count)};
  if (request.axis == Axis::diagonal && game->is_formula()) {
    area.length = count * request.lines.size();
    area.path = [lines = request.lines](Pile i) {
      return Cell{i / lines.size(), i / lines.size() + lines.first + i % lines.size()};
    };
  }
  Oracle& oracle = oracles.of(game);
  const Reading reading =
      game->is_formula() ? oracle.read(area)
                         : oracle.read_by_mex(area.region, request.of_outcomes ? 0 : no_position);
  reading.for_each_tile(area,
                        [&](const auto& tile, int /*worker*/) { collect(tile, request, terms); });
  return terms;
}

// The terms have a period with some shift exactly if their differences have that period.
std::optional<Period> period_of_last_half(std::span<const std::int64_t> terms,
                                          Pile fewest_repeats) {
  const Pile count = std::ssize(terms);
  if (count < 2) return std::nullopt;
  LineTerms differences(count - 1);
  for (Pile n = 0; n + 1 < count; ++n) differences[n] = terms[n + 1] - terms[n];
  const std::vector<std::uint32_t> matches = matching_tails<std::int64_t>(differences);
  for (Pile period = 1; period * fewest_repeats <= count; ++period) {
    const Pile periodic_terms = matches[period] + period + 1;
    if (2 * periodic_terms < count || periodic_terms < fewest_repeats * period) continue;
    return Period{PeriodStatus::observed, count - periodic_terms, period,
                  terms.back() - terms[count - 1 - period]};
  }
  return std::nullopt;
}

}  // namespace

// A sequence that changes its law at each power of a base, such as a logarithm, seems to settle
// whenever it is cut off in the right place. So if the terms before the period had seemed to settle
// too, the period must hold for longer than any base up to 16 would let it.
Period observe_period(std::span<const std::int64_t> terms, Pile first, Pile fewest_repeats) {
  constexpr Pile largest_base = 16;
  const Period none{.checked_to = first + std::ssize(terms) - 1};
  const auto is_huge = [](std::int64_t term) { return term > max_pile || term < -max_pile; };
  if (std::ssize(terms) < fewest_terms || std::ranges::any_of(terms, is_huge)) return none;
  std::optional<Period> period = period_of_last_half(terms, fewest_repeats);
  if (!period || (period->preperiod * largest_base >= std::ssize(terms) &&
                  period_of_last_half(terms.first(period->preperiod), fewest_repeats)))
    return none;
  period->preperiod += first;
  period->checked_to = none.checked_to;
  return *period;
}

LinePeriod with_block(Pile line, const Period& period, std::span<const std::int64_t> terms,
                      Pile first) {
  LinePeriod result{.line = line, .period = period};
  if (!is_periodic(period)) return result;
  result.block_start = std::max(first + after_last_gap(terms), period.preperiod - 1);
  result.block.assign(terms.begin() + (result.block_start - first),
                      terms.begin() + (period.preperiod + period.period - first));
  return result;
}

Pile after_last_gap(std::span<const std::int64_t> terms) {
  return terms.rend() - std::find(terms.rbegin(), terms.rend(), no_signed_value);
}

LinePeriod observe_list(const TermList& list, const Run& run) {
  if (std::ssize(list.terms) < fewest_terms)
    run.note(fmt::format("a period is sought only in {} terms or more", fewest_terms));
  return with_block(0, observe_period(list.terms, list.first), list.terms, list.first);
}

Pile terms_to_observe(const Game& game, const PeriodRequest& request) {
  constexpr Pile terms_without_a_xor = 128;
  if (request.count) return *request.count;
  if (game->is_misere_and_splits()) return terms_without_a_xor;
  // Each is a few seconds at most: a diagonal takes a square of the table, and a game without a
  // structure has its options listed.
  const bool fast = has_fast_kernel(game);
  const bool diagonal = request.axis == Axis::diagonal;
  const Pile usual = fast ? (diagonal ? 1 << 13 : 1 << 16) : (diagonal ? 1 << 8 : 1 << 11);
  const Pile line = std::min(request.lines.last, most_observed_terms);
  return std::max<Pile>(usual, std::bit_ceil<std::uint64_t>(terms_for_each_line * line));
}

void for_each_line(const Game& game, const PeriodRequest& request, Pile count, Oracles& oracles,
                   const std::function<void(Pile line, LineTerms terms)>& take) {
  const Run& run = oracles.run();
  const double budget = run.memory_budget() / 2;
  const auto most = std::min<double>(most_observed_terms, budget / search_bytes_per_term);
  if (static_cast<double>(count) > most) {
    throw LimitError(
        fmt::format("a search of {} terms is past the limit; about {:.0f} would fit", count, most));
  }
  if (!game->is_formula() && !request.of_outcomes)
    require_sweepable(game, extent_for(game, region_of(request.axis, request.lines, count)), run);

  constexpr double bytes_at_once = 1e9;
  const auto lines_at_once = std::max<Pile>(
      1, static_cast<Pile>(std::min(budget, bytes_at_once) / (search_bytes_per_term * count)));
  PeriodRequest part = request;
  for (Pile first = request.lines.first; first <= request.lines.last; first += lines_at_once) {
    part.lines = intersection({first, first + lines_at_once - 1}, request.lines);
    for (Pile line = first; LineTerms & terms : first_terms(game, part, count, oracles)) {
      run.check_interrupt();
      take(line++, std::move(terms));
    }
  }
}

void observe_lines(const Game& game, const PeriodRequest& request, Oracles& oracles,
                   const PeriodSink& take) {
  const Run& run = oracles.run();
  const Pile count = terms_to_observe(game, request);
  bool has_told_of_gaps = false, has_told_of_rules = false;
  for_each_line(game, request, count, oracles, [&](Pile line, const LineTerms& terms) {
    const Pile first = after_last_gap(terms);
    if (std::ranges::count(terms, no_signed_value) < first) {
      if (!std::exchange(has_told_of_gaps, true)) {
        run.note(fmt::format(
            "no period is sought in a line that leaves the domain of {}, however long it is",
            game.name()));
      }
      return take({.line = line});  // none of its terms count as searched
    }
    const Integer disturbed = furthest_rule(game, request.axis, line);
    const bool is_past_rules = disturbed < count / 2;
    if (!is_past_rules && !std::exchange(has_told_of_rules, true)) {
      run.note(
          fmt::format("the rules of {} act as far out as {}, and a search must go twice as far",
                      game.name(), abbreviated(disturbed)));
    }
    const bool can_tell = is_past_rules && line <= count / terms_for_each_line;
    const Period period = can_tell ? observe_period(std::span(terms).subspan(first), first)
                                   : Period{.checked_to = count - 1};
    take(with_block(line, period, terms, 0));
  });
}

}  // namespace grundy
