// The one place that chooses where a game's values come from. It asks each source for an offer, and
// takes the cheapest that it may trust. If that fails, as a search may, it takes the next.
#pragma once

#include <cmath>
#include <map>

#include "oracle/source.hpp"

namespace grundy {

/// The source that would be tried first, and its price.
struct Choice {
  Source* source = nullptr;               ///< Null if none makes an offer.
  std::optional<double> work = INFINITY;  ///< As in Offer.
};

/// For one thread at a time. Every position must be one of its game.
class Oracle {
 public:
  Oracle(const Game& game, Oracles& oracles, std::span<const SourceMaker> makers);

  /// Says what will be asked next, so that the positions can share a sweep or a proof.
  void expect(std::vector<const Position*> positions, bool with_options, const Budget& budget = {});
  /// The value, or its bounds if it is out of reach.
  Knowledge value(const Position& position, const Budget& budget = {}, const Search& search = {});
  /// The value. If it is out of reach, throws its obstacle with the position in front.
  Integer exact_value(const Position& position, const Budget& budget);
  /// For a value that is out of reach: why, and what would help.
  LimitError obstacle(const Position& position, const Budget& budget = {});
  OptionList options_of_value(const Position& position, const Integer& target,
                              const Budget& budget = {});
  /// No option has a larger value than this.
  std::optional<Integer> option_ceiling(const Position& position, const Budget& budget = {});

  /// Throws LimitError if there is no way to the values.
  Reading read(const Area& area) { return read(area, budget_for_cells(area.cells())); }
  Reading read(const Area& area, const Budget& budget);
  /// Reads only by mex, as from the store or a sweep. `highest` is as Area::highest.
  Reading read_by_mex(const Region& region, Value highest = no_position);
  /// What read_by_mex() will cost, if that can be priced.
  std::optional<double> work_by_mex(const Region& region, Value highest);
  /// For a task that shows nothing until it has seen every cell. A large region is read only by
  /// mex, since a sweep that would never end is refused and a list of single values is not.
  Reading read_whole(const Region& region, Value highest = no_position);
  /// What read_whole() will cost, if that can be priced.
  std::optional<double> work_of_whole(const Region& region, Value highest);

  /// Throws LimitError if the sweep is past the limits.
  std::vector<Value> read_runs(ValuesOfRuns question);

  /// Nothing if the cells must be read and added up.
  std::optional<Statistics> totals(const Region& region);

  /// For a game with GeneralMoves. Throws LimitError if the box is past the limits or, unless the
  /// budget may be overrun, past that.
  BoxReading read_box(const Box& box, const Budget& budget = {.may_overrun = true},
                      Value highest = no_position, bool may_skip = false);

  /// False if no source has a method. Throws LimitError if the question is refused.
  bool cells_of_value(CellsOfValue& question);
  Choice choice_for(CellsOfValue& question);

  /// The first `count` from an automaton, or all if they are fewer. Nothing if no automaton is
  /// found, a row has no end of them, or they are over a thousand.
  std::optional<std::vector<LargePiles>> few_first_positions(Value value, const Integer& count);
  /// A search for that many would then be in vain.
  bool is_proved_to_have_fewer(Value value, const Integer& count);

  /// Hands over the lines in order. It computes only those that it has not proved before and that
  /// the store lacks. A long proof gives its checkpoints to the saver, if there is one.
  void periods(PeriodRequest request, const PeriodSink& take, PeriodSaver* saver = nullptr);

  /// The memory of what its sources keep.
  double bytes() const;

 private:
  // The method by which a source takes one kind of question.
  template <class Kind>
  using Way = std::optional<Offer> (Source::*)(Kind&);

  template <class Kind, class Take>
  bool choose(Way<Kind> way, Kind& question, const Take& take);
  template <class Kind>
  bool ask(Way<Kind> way, Kind& question);
  template <class Kind>
  bool ask_or_throw(Way<Kind> way, Kind& question);
  template <class Kind>
  Choice first_choice(Way<Kind> way, Kind& question);

  std::optional<Reading> read_one_by_one(const Area& area, Budget budget);
  std::optional<LinePeriod> known_period(const PeriodRequest& request, Pile line);

  Game game_;
  Oracles& oracles_;
  std::vector<std::unique_ptr<Source>> sources_;
};

}  // namespace grundy
