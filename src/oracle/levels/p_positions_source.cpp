// Who wins a game with linear moves, in less memory than its table.
#include <cmath>

#include "core/limits.hpp"
#include "engine/graph/graph_solver.hpp"
#include "engine/graph/p_positions.hpp"
#include "oracle/levels/level_survey.hpp"
#include "oracle/levels/tiles_of_runs.hpp"
#include "oracle/oracles.hpp"

namespace grundy {
namespace {

class PPositionsSource final : public SurveySource {
 public:
  PPositionsSource(const Game& game, Oracles& oracles)
      : SurveySource(game, oracles, Status::computed, 1) {}

  // The other sources of boxes name no price, and none is much quicker.
  std::optional<Offer> box(ValuesInBox& question) override {
    const Box corner = corner_box(question.box);
    if (question.highest != 0 || !question.may_skip || std::isinf(price_of(question.box)))
      return {};
    const auto answer = [=, this, &question] {
      question.reading = [this, list = listed(corner), box = question.box](const LineSink& sink) {
        list->for_each_in(box, [&](const Piles& piles) {
          run_.check_interrupt();
          sink(piles, std::array{Value{0}});
        });
      };
      return true;
    };
    return Offer{unpriced, Status::computed, answer};
  }

  std::optional<Offer> region(ValuesIn& question) override {
    if (question.area.highest != 0 || game_.piles() != 2 || game_->is_slice()) return {};
    const Extent extent = extent_for(game_, question.area.region);
    const Box corner(extent.region());
    const double work = price_of(corner);
    if (std::isinf(work) || work >= sweep_work(game_, extent)) return {};
    const auto answer = [=, this, &question] {
      const std::shared_ptr<const PPositionList> list = listed(corner);
      question.reading = {
          .game = game_, .run = &run_, .sweep = tiles_of_runs(game_, list), .bytes = list->bytes()};
      return true;
    };
    return Offer{work, Status::computed, answer};
  }

  std::optional<Offer> cells(CellsOfValue& question) override {
    if (question.value != 0 || question.region() == nullptr || game_.piles() != 2) return {};
    const Box box(*question.region());
    const double work = price_of(box);
    if (std::isinf(work)) return {};
    const auto answer = [=, this, &question] {
      listed(corner_box(box))->for_each_in(box, [&](const Piles& piles) {
        run_.check_interrupt();
        if (!game_.symmetric() || piles[0] <= piles[1])
          question.give(cell_of(piles), Status::computed);
      });
      return true;
    };
    return Offer{work, Status::computed, answer};
  }

 private:
  // It is infinite where listing is not worthwhile. A small table is quick to solve whole, or may
  // be stored. For a small box far out, a search may need little of the corner.
  double price_of(const Box& box) {
    constexpr double fewest_cells = 1 << 18, least_share = 1.0 / 64;
    const Box corner = corner_box(box);
    const double work = cell_count(corner) < fewest_cells ? INFINITY : work_for(corner);
    const bool is_worthwhile =
        work <= run_.work_budget() || cell_count(box) >= least_share * cell_count(corner);
    return is_worthwhile ? work : INFINITY;
  }

  double work_for(const Box& corner) {
    constexpr double most_cells = 1e15;
    const auto plan = cell_count(corner) <= most_cells ? game_->general->pieces(corner) : nullptr;
    const std::optional<Estimate> cost = plan ? p_positions_estimate(game_, *plan) : std::nullopt;
    return cost && is_within_limits(*cost, run_.memory_budget())
               ? work_of_seconds(cost->seconds) / general_leeway
               : INFINITY;
  }

  std::shared_ptr<const PPositionList> listed(const Box& corner) {
    run_.announce("finding the P-positions of " + game_.name(),
                  seconds_of_work(general_leeway * work_for(corner)));
    return std::make_shared<const PPositionList>(game_, *game_->general->pieces(corner), run_);
  }

  double survey_work(const Position& position, Value highest) override {
    const std::optional<Piles> piles = small_piles(position);
    return highest == 0 && piles ? price_of(corner_box(box_at(*piles))) : INFINITY;
  }

  std::optional<LevelSurvey> survey(const Position& position, Value /*highest*/,
                                    double /*work*/) override {
    const Piles piles = *small_piles(position);
    const auto value_at = [list = listed(corner_box(box_at(piles)))](PileSpan there) -> Value {
      return list->contains(there) ? 0 : 1;
    };
    return survey_by(game_, piles, 0, value_at, run_);
  }
};

}  // namespace

std::unique_ptr<Source> p_positions_source(const Game& game, Oracles& oracles) {
  if (!game->general || !game->general->pieces || game->leaves_itself()) return nullptr;
  return std::make_unique<PPositionsSource>(game, oracles);
}

}  // namespace grundy
