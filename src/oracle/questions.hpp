// What an oracle can be asked about its game. Each question also has a place for its answer.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/period.hpp"
#include "games/ruleset.hpp"
#include "grundy/positions.hpp"
#include "grundy/sequences.hpp"
#include "oracle/reading.hpp"
#include "oracle/work.hpp"

namespace grundy {

class PeriodSaver;

/// What is known of a value: least ≤ G ≤ most.
struct Knowledge {
  Integer least{};
  std::optional<Integer> most{};
  Status status = Status::computed;  ///< What the value, or else the bounds, rest on.
  std::string_view basis{};          ///< The method, if Solution::basis is to name it.

  static Knowledge exactly(const Integer& value, Status status) { return {value, value, status}; }
  bool is_exact() const { return most && *most == least; }
};

/// A number that is not negative, as a value of a table; no_position if it is too large for one.
inline Value clamped_value(const Integer& n) {
  return n < no_position ? static_cast<Value>(n.get_ui()) : no_position;
}

/// Options of one value, in order and each once. Each is a sum, since a move may split a heap.
struct OptionList {
  std::vector<std::vector<Position>> options{};
  Status status = Status::computed;
  bool complete = true;
};

/// What an answer may rest on.
enum class Trust { proofs, conjectures };

/// What an answer may cost.
struct Budget {
  double work = work_of_reach(default_reach);
  Trust trust = Trust::proofs;
  /// Mex is the strongest kind of knowledge, so up to this much work no other is considered.
  double mex_work = slight_work;
  bool may_overrun = false;  ///< Whether to take the cheapest offer even if it costs more.
};

/// More positions than this are a table or a list, and share their work.
constexpr std::size_t few_positions = 16;

/// The budget of a table or a list of this many cells. It may be overrun, so the only limits are
/// the machine's. Mex is preferred for up to a second; but a few cells are priced as single values
/// are, so that both come from the same source.
inline Budget budget_for_cells(double cells, Pile reach = default_reach) {
  return {.work = work_of_reach(reach),
          .mex_work = cells > few_positions ? work_of_seconds(1) : slight_work,
          .may_overrun = true};
}

/// What every question carries from one source to the next.
struct Question {
  Budget budget{};
  /// Work limit for this source: what the next-best source would cost, or the budget if there is
  /// none.
  double most_work = budget.work;
  bool is_begun = false;  ///< Part of the answer has gone out, so no other source may start.
  std::optional<LimitError> refusal{};  ///< The first LimitError that a source threw.
};

/// Whether to try the sources that test the values 0, 1, 2, … in turn, such as level sets. Such a
/// search may not reach the value, but it then shows that the value is larger than all that it
/// tried.
struct Search {
  std::optional<Integer> highest{};  ///< It is enough to learn that the value is above this.
  bool is_open = false;              ///< Try as many values as are likely and cheap.
};

struct ValueOf : Question {
  const Position& position;
  Search search{};
  Knowledge known{};

  bool answer(const Integer& value, Status status) {
    known = Knowledge::exactly(value, status);
    return true;
  }
};

struct OptionsOf : Question {
  const Position& position;
  const Integer& target;
  OptionList list{};

  /// Answers with all the options, where none of them splits the position.
  template <class AllPiles>
  bool answer(const AllPiles& options, Status status) {
    list = {.status = status};
    for (const LargePiles& piles : options) list.options.push_back({{position.game, piles}});
    return true;
  }
};

struct ValuesIn : Question {
  const Area& area;
  bool by_mex = false;  ///< Only a stream of 32-bit tiles will do.
  std::optional<Reading> reading{};
};

/// `count` cells, each a step nearer the corner than the one before.
struct CellRun {
  Cell first;
  Step step{};
  Pile count = 1;

  Cell operator[](Pile i) const { return {first.x - i * step.p, first.y - i * step.q}; }
};

/// The values of scattered cells by mex, one run after another. A source may stop early, once it
/// has the first `awaited` cells and has placed every value below `least_values`. The cells that it
/// has not reached then have no_position.
struct ValuesOfRuns : Question {
  std::span<const CellRun> runs;
  Pile awaited = 0;
  Pile least_values = 0;
  std::vector<Value> values{};
};

/// The statistics of a region. A source answers only if it can do so without handing out the cells.
struct TotalsOf : Question {
  const Region& region;
  Statistics found{};
};

/// Takes the values of cells that follow one another along the last pile. `first` has the piles of
/// the first of them. A cell that is no position has no_position.
using LineSink = std::function<void(const Piles& first, std::span<const Value> values)>;

/// Hands over all the cells of a box, in the order of their piles and on the caller's thread.
using BoxReading = std::function<void(const LineSink&)>;

/// The values of a box, of a game with any number of piles. They come from mex.
struct ValuesInBox : Question {
  const Box& box;
  Value highest = no_position;  ///< As Area::highest.
  bool may_skip = false;        ///< Cells with larger values, or with none, may be left out.
  BoxReading reading{};
};

/// Takes positions by x and then y, on the caller's thread. Of a symmetric game, only those with
/// x ≤ y. None of them rests on a conjecture.
using CellSink = std::function<void(Cell cell, Status status)>;

using LargeCellSink = std::function<void(const LargePiles& piles, Status status)>;

/// So many cells of a value, from the first on.
struct FirstCells {
  Pile count = 0;
};

/// One cell of a value, counting from 0 in the order of a CellSink.
struct NthCell {
  Integer n;
};

struct NthPosition {
  LargePiles piles{};
  Status status = Status::computed;
};

/// Some of the cells of a value. LargeRows that name no columns stand for whole rows, even of a
/// symmetric game.
struct CellsOfValue : Question {
  Value value = 0;
  std::variant<Region, FirstCells, LargeRows, NthCell> wanted{};
  CellSink sink{};             ///< For a Region and for FirstCells.
  LargeCellSink large_sink{};  ///< For LargeRows and for an NthCell, whose piles have any size.

  /// Each of these is null unless the cells are wanted in that form.
  const Region* region() const { return std::get_if<Region>(&wanted); }
  const FirstCells* first() const { return std::get_if<FirstCells>(&wanted); }
  const LargeRows* rows() const { return std::get_if<LargeRows>(&wanted); }
  const NthCell* nth() const { return std::get_if<NthCell>(&wanted); }

  /// Whether a list that has `found` cells so far must go on to row x.
  bool goes_on(Pile x, Pile found) const {
    return region() != nullptr ? x <= region()->rows.last : found < first()->count;
  }

  void give(Cell cell, Status status) {
    is_begun = true;
    sink(cell, status);
  }
  void give_large(const LargePiles& piles, Status status) {
    is_begun = true;
    sink ? sink({piles[0].get_si(), piles[1].get_si()}, status) : large_sink(piles, status);
  }
};

/// The first positions of a value in the order of their piles, however far out they lie and
/// whatever their number of piles. Fewer than `count` are found only if there are no more.
struct FewPositions : Question {
  Value value = 0;
  Pile count = 0;
  std::vector<LargePiles> found{};
};

/// The periods of some lines, each of which must hold a position. To ask for periods that are only
/// observed, trust conjectures.
struct PeriodsOf : Question {
  const PeriodRequest& request;
  PeriodSink sink{};
  PeriodSaver* saver = nullptr;  ///< Takes the checkpoints of a long proof.

  void give(const LinePeriod& line) {
    is_begun = true;
    sink(line);
  }
};

}  // namespace grundy
