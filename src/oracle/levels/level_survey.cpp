#include "oracle/levels/level_survey.hpp"

#include <cmath>

#include "core/integer.hpp"
#include "engine/levels/level_sets.hpp"
#include "games/lister.hpp"

namespace grundy {

LevelSurvey survey_by(const Game& game, const Piles& piles, Value highest,
                      const std::function<Value(PileSpan)>& value_at, const Run& run) {
  LevelSurvey survey{highest};
  if (const Value value = value_at(piles); value <= highest) survey.value = value;
  SeriesList list(game.piles(), [&](double /*foreseen*/) { run.check_interrupt(); });
  lister_of(game)->list(piles, list);
  Piles option = piles;
  for (SeriesList::Place place = 0; place != list.end(); place = list.after(place)) {
    const OptionSeries series = list[place];
    for (Pile i = 0; i < series.count; ++i) {
      for (std::size_t pile = 0; pile < option.size(); ++pile)
        option[pile] = series.piles[pile][series.term(i)];
      if (const Value value = value_at(option); value <= highest)
        survey.options[value].emplace(option.begin(), option.end());
    }
  }
  return survey;
}

double SurveySource::work(const Position& position, const Integer& highest) {
  constexpr Value highest_surveyed = 1 << 20;
  const auto kept = surveys_.find(position.piles);
  if (kept != surveys_.end() && kept->second.highest >= highest) return 0;
  if (highest > highest_surveyed) return INFINITY;
  return survey_work(position, clamped_value(highest));
}

const LevelSurvey* SurveySource::up_to(const Position& position, const Integer& highest,
                                       double most_work) {
  constexpr std::size_t most_kept = 1 << 10;
  const double needed = work(position, highest);
  if (needed == 0) return &surveys_.at(position.piles);
  if (needed > most_work || std::isinf(needed)) return nullptr;
  auto made = survey(position, clamped_value(highest), most_work);
  if (!made) return nullptr;
  if (surveys_.size() >= most_kept) surveys_.clear();
  return &(surveys_[position.piles] = std::move(*made));
}

std::optional<Offer> SurveySource::value(ValueOf& question) {
  const Position& position = question.position;
  const auto learn = [this, &question](const LevelSurvey& found) {
    if (found.value) return question.answer(*found.value, status_);
    if (question.known.least <= found.highest) question.known = {found.highest + 1, {}, status_};
    return question.search.highest.has_value();
  };
  if (const auto kept = surveys_.find(position.piles);
      kept != surveys_.end() && kept->second.value) {
    return Offer{0, status_, [=] { return learn(kept->second); }};
  }
  if (const std::optional<Integer>& highest = question.search.highest) {
    const auto settle = [=, this, &question, &position] {
      const LevelSurvey* const found = up_to(position, *highest, question.most_work);
      return found != nullptr && learn(*found);
    };
    return Offer{work(position, *highest), status_, settle};
  }
  // Only Wythoff's game has a known place to look: the value g has been seen only within about g
  // columns of the P-positions.
  if (!question.search.is_open || !is_plain_wythoff(game_)) return {};
  const auto [a, b] = std::minmax(position.piles[0], position.piles[1]);
  const Integer likely = 2 + abs(b - floor_phi(a));
  const auto answer = [=, this, &question, &position] {
    for (Integer highest = likely;; highest += 2 + highest / 2) {
      const LevelSurvey* const found = up_to(position, highest, question.most_work / search_parts_);
      if (found == nullptr) return false;
      if (learn(*found)) return true;
    }
  };
  return Offer{search_parts_ * work(position, likely), status_, answer};
}

std::optional<Offer> SurveySource::options(OptionsOf& question) {
  const auto answer = [this, &question] {
    const LevelSurvey* const found = up_to(question.position, question.target, question.most_work);
    if (found == nullptr) return false;
    const auto options = found->options.find(clamped_value(question.target));
    return question.answer(
        options == found->options.end() ? std::set<LargePiles>{} : options->second, status_);
  };
  return Offer{work(question.position, question.target), status_, answer};
}

}  // namespace grundy
