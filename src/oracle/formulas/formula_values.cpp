#include "oracle/formulas/formula_values.hpp"

#include <fmt/format.h>

#include <atomic>
#include <utility>

#include "core/integer.hpp"
#include "oracle/oracles.hpp"

namespace grundy {
namespace {

// What `evaluate` gives; or nothing if a call had no answer, so that the reader is marked. An error
// is then ignored too, since it may come from the 0 that the call gave.
template <class Evaluate>
auto marked_value(GameCalls::Reader& reader, const LargePiles& piles, const Evaluate& evaluate)
    -> std::optional<Integer> {
  reader.clear_marks();
  try {
    Integer value = evaluate();
    return reader.is_marked() ? std::nullopt : std::optional(std::move(value));
  } catch (const InputError& error) {
    if (reader.is_marked()) return std::nullopt;
    throw prefixed("at " + piles_text(piles) + ": ", error);
  }
}

std::int64_t value_in_table(const Formula& formula, PileSpan piles, GameCalls::Reader& reader) {
  reader.clear_marks();
  if (const auto quick = evaluate_quickly(formula, piles, &reader))
    return reader.is_marked() ? no_signed_value : *quick;
  CurrentRun::check_interrupt();
  const LargePiles large(piles.begin(), piles.end());
  const auto value = marked_value(reader, large, [&] { return evaluate(formula, piles, &reader); });
  if (!value) return no_signed_value;
  if (Integer(abs(*value)).fits_slong_p()) return value->get_si();
  throw LimitError(
      fmt::format("at {} the formula is past 2^63, which no table holds", describe(piles)));
}

}  // namespace

FormulaValues::FormulaValues(const Proposition& formula, Oracles& oracles)
    : formula_(formula), run_(oracles.run()), calls_(formula, run_.work_budget(), oracles) {}

void FormulaValues::hold(const Box& box) {
  tables_ = likely_positions(formula_, box);
  calls_.hold(tables_, cell_count(box));
  held_ = box;
}

bool FormulaValues::fits(const Box& box) const {
  return bytes_of_tables(likely_positions(formula_, box)) <= bytes_for_tables(run_);
}

void FormulaValues::expect(const Box& box) {
  fits(box) ? hold(box) : calls_.expect(likely_positions(formula_, box), cell_count(box));
}

// The piles of one call may depend on the value of another. So the line is evaluated again until no
// call asks for a cell that is not held.
void FormulaValues::expect(const Box& box, Pile length, const std::function<Piles(Pile)>& line) {
  constexpr double few_cells = 1 << 24, bytes_per_cell = 64;
  if (fits(box) && cell_count(box) <= std::max(few_cells, 4.0 * static_cast<double>(length)))
    return hold(box);
  if (bytes_per_cell * static_cast<double>(length) * static_cast<double>(formula_.calls.size()) >
      run_.memory_budget())
    throw LimitError("the cells under this line of a formula are too many to hold",
                     lowering("count"));
  std::vector<std::vector<Cell>> cells(formula_.calls.size());
  for (std::size_t call = 0; call < cells.size(); ++call) calls_.hold_cells(call, {});
  for (bool is_complete = false; !std::exchange(is_complete, true);) {
    GameCalls::Reader reader(calls_);
    for (Pile i = 0; i < length; ++i) {
      run_.check_interrupt();
      value_in_table(formula_.claim, line(i), reader);
    }
    for (std::size_t call = 0; call < cells.size(); ++call) {
      if (reader.wanted_cells[call].empty()) continue;
      std::ranges::copy(reader.wanted_cells[call], std::back_inserter(cells[call]));
      calls_.hold_cells(call, cells[call]);
      is_complete = false;
    }
  }
  held_ = box;
  tables_.clear();
}

std::vector<std::int64_t> FormulaValues::in(const Box& box) {
  constexpr Pile strip_cells = 1 << 14;
  if (!held_ || bounding(*held_, box) != *held_) {
    if (const auto parts =
            cell_count(box) > strip_cells && !fits(box) ? halves(formula_, box) : std::nullopt) {
      std::vector<std::int64_t> values = in(parts->first);
      std::ranges::copy(in(parts->second), std::back_inserter(values));
      return values;
    }
    hold(box);
  }
  const auto cells = static_cast<Pile>(cell_count(box));
  const int workers = cells > strip_cells ? run_.threads : 1;
  std::vector<std::int64_t> values(cells);
  // Where the piles of a call could not be foreseen, a first try shows the tables that they need.
  for (;;) {
    std::vector readers(workers, GameCalls::Reader(calls_));
    std::atomic<Pile> next = 0;
    const auto work = [&](int worker) {
      GameCalls::Reader reader(calls_);
      Piles piles(box.sides.size());
      for (Pile first = 0; (first = next.fetch_add(strip_cells)) < cells;) {
        run_.check_interrupt();
        std::int64_t* value = &values[first];
        RowOfWords quick;
        for_each_run(box, first, std::min(strip_cells, cells - first), quick.size(), piles,
                     [&](int length) {
                       evaluate_along(formula_.claim, piles, length, reader, quick);
                       for (int i = 0; i < length; ++i, ++piles.back())
                         *value++ = quick[i] != no_signed_value
                                        ? quick[i]
                                        : value_in_table(formula_.claim, piles, reader);
                       return true;
                     });
      }
      readers[worker].wanted = reader.wanted;
    };
    in_parallel(run_, workers, work, [&] { next = cells; });
    bool is_wider = false;
    for (const GameCalls::Reader& reader : readers) is_wider = reader.widen(tables_) || is_wider;
    if (!is_wider) return values;
    calls_.hold(tables_, cell_count(*held_));
  }
}

std::optional<Integer> FormulaValues::at(const LargePiles& piles) {
  constexpr double most_cells = 1 << 24;
  const double side = 2 * std::ranges::max(piles).get_d() + 64;
  const Box cube =
      Box::cube(static_cast<int>(piles.size()), static_cast<Pile>(std::min(side, most_cells)));
  const bool is_small = cell_count(cube) <= most_cells && side <= most_cells;
  if (!held_ || (is_small && std::ranges::max(piles) > held_->sides.front().last))
    hold(is_small ? cube : Box::cube(static_cast<int>(piles.size()), 1));
  GameCalls::Reader reader(calls_);
  reader.asks_beyond_tables = true;
  return marked_value(reader, piles, [&] { return evaluate_at(formula_.claim, piles, &reader); });
}

}  // namespace grundy
