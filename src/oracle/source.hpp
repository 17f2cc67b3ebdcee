// One way of knowing a game's values.
#pragma once

#include <memory>
#include <span>

#include "oracle/offer.hpp"
#include "oracle/questions.hpp"

namespace grundy {

class Oracles;

/// A source overrides the questions that it can answer. It keeps what it has found.
class Source {
 public:
  Source(Game game, Oracles& oracles);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  virtual std::optional<Offer> value(ValueOf& /*question*/) { return {}; }
  virtual std::optional<Offer> options(OptionsOf& /*question*/) { return {}; }
  /// By default cell by cell, if value() names a price at each corner.
  virtual std::optional<Offer> region(ValuesIn& question);
  virtual std::optional<Offer> runs(ValuesOfRuns& /*question*/) { return {}; }
  virtual std::optional<Offer> totals(TotalsOf& /*question*/) { return {}; }
  virtual std::optional<Offer> box(ValuesInBox& /*question*/) { return {}; }
  virtual std::optional<Offer> cells(CellsOfValue& /*question*/) { return {}; }
  virtual std::optional<Offer> few(FewPositions& /*question*/) { return {}; }
  virtual std::optional<Offer> periods(PeriodsOf& /*question*/) { return {}; }

  /// Tells the source that these positions will be asked of it, so that it can find them together.
  /// True if that has changed the offers that it will make.
  virtual bool expect(std::span<const Position* const> /*positions*/, bool /*with_options*/) {
    return false;
  }
  /// No option has a larger value than this, as far as it can tell at little cost.
  virtual std::optional<Integer> option_ceiling(const Position& /*position*/,
                                                const Budget& /*budget*/) {
    return {};
  }
  /// The period of a line, if it has proved that and kept it.
  virtual std::optional<Period> proved_period(const PeriodRequest& /*request*/, Pile /*line*/) {
    return {};
  }
  /// Why the source gave no value, after an offer of this much work. `remedy` names the reach that
  /// would pay for the offer.
  virtual LimitError obstacle(const Position& position, double work, const Remedy& remedy);

  /// The memory of what it keeps.
  virtual double bytes() const { return 0; }

 protected:
  Game game_;
  Oracles& oracles_;
  const Run& run_;
};

/// Makes a source for a game, or nothing if it has nothing to say of that game.
using SourceMaker = std::unique_ptr<Source> (*)(const Game&, Oracles&);

}  // namespace grundy
