// A survey of a position tells what the cells of the values 0..h say about it: its value if that is
// at most h, and its options of each of those values.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "grundy/status.hpp"
#include "oracle/source.hpp"

namespace grundy {

struct LevelSurvey {
  Value highest = 0;
  std::optional<Value> value{};                     ///< Nothing if it is above `highest`.
  std::map<Value, std::set<LargePiles>> options{};  ///< All those of each value up to `highest`.
};

/// Goes through the options of a position. `value_at` may give any value above `highest` for
/// another.
LevelSurvey survey_by(const Game& game, const Piles& piles, Value highest,
                      const std::function<Value(PileSpan)>& value_at, const Run& run);

/// A source that answers by one kind of survey, and keeps those that it has made.
class SurveySource : public Source {
 public:
  /// An open search may find nothing, so it takes at most 1/`search_parts` of the work that the
  /// question allows.
  SurveySource(const Game& game, Oracles& oracles, Status status, double search_parts)
      : Source(game, oracles), status_(status), search_parts_(search_parts) {}

  std::optional<Offer> value(ValueOf& question) override;
  std::optional<Offer> options(OptionsOf& question) override;
  std::optional<Offer> region(ValuesIn& /*question*/) override { return {}; }

 private:
  virtual double survey_work(const Position& position, Value highest) = 0;
  virtual std::optional<LevelSurvey> survey(const Position& position, Value highest,
                                            double work) = 0;

  double work(const Position& position, const Integer& highest);
  const LevelSurvey* up_to(const Position& position, const Integer& highest, double most_work);

  Status status_;
  double search_parts_;
  std::map<LargePiles, LevelSurvey> surveys_;
};

}  // namespace grundy
