// Who wins, and the other small values, without finding the large ones.
#include <cmath>

#include "core/limits.hpp"
#include "engine/graph/graph_solver.hpp"
#include "engine/levels/level_sets.hpp"
#include "engine/levels/marking.hpp"
#include "engine/lines/line_sweep.hpp"
#include "engine/scan/scan_sweep.hpp"
#include "engine/sweep.hpp"
#include "games/slice.hpp"
#include "oracle/levels/level_survey.hpp"
#include "oracle/levels/tiles_of_runs.hpp"
#include "oracle/oracles.hpp"

namespace grundy {
namespace {

constexpr Value highest_marked = 255;

// What it takes to mark the values 0..highest in a corner.
struct MarkingPlan {
  Box corner;
  Value highest = 0;
  Estimate cost{};
  double work = INFINITY;  // stays so if the corner cannot be marked
};

class LowValuesSource final : public SurveySource {
 public:
  LowValuesSource(const Game& game, Oracles& oracles)
      : SurveySource(game, oracles, Status::computed, 1) {}

  std::optional<Offer> region(ValuesIn& question) override {
    const Value highest = question.area.highest;
    if (highest == no_position || rays_and_leaps(game_) != nullptr) return {};
    const Extent extent = extent_for(game_, question.area.region);
    if (is_scanned(game_)) return capped_scan(question, extent);
    const MarkingPlan plan = plan_for(whole_box(game_, extent.region()), highest);
    if (!is_worthwhile(plan, question.area.cells()) || plan.work >= sweep_work(game_, extent))
      return {};
    const auto answer = [=, this, &question] {
      const std::shared_ptr<const MarkedCorner> table = marked(plan, INFINITY);
      if (!table) return false;
      question.reading = {.game = game_,
                          .run = &run_,
                          .sweep = tiles_of_runs(game_, table),
                          .bytes = plan.cost.bytes};
      return true;
    };
    return Offer{plan.work, Status::computed, answer};
  }

  // The general solver names no price for a box, so the two cannot be ranked. This source comes
  // first, and makes an offer only where it expects to be quicker.
  std::optional<Offer> box(ValuesInBox& question) override {
    const MarkingPlan plan = plan_for(question.box, question.highest);
    if (!is_worthwhile(plan, cell_count(question.box)) ||
        general_leeway * plan.work >=
            work_of_seconds(graph_estimate(game_, plan.corner, run_).seconds))
      return {};
    const auto answer = [=, this, &question] {
      const std::shared_ptr<const MarkedCorner> table = marked(plan, INFINITY);
      question.reading = [table, box = question.box](const LineSink& sink) {
        table->read(box, sink);
      };
      return table != nullptr;
    };
    return Offer{unpriced, Status::computed, answer};
  }

 private:
  // A scan is quicker if it need not tell the large values apart.
  std::optional<Offer> capped_scan(ValuesIn& question, Extent extent) {
    const Value cap = question.area.highest + 1;
    if (!is_sweepable(game_, extent, run_, question.area.held_bytes, cap)) return {};
    const auto answer = [=, this, &question] {
      const auto tiles = [=, this](const Region& part, const TileSink& sink) {
        sweep(game_, extent_for(game_, part), sink, run_, {.cap = cap});
      };
      question.reading = {.game = game_,
                          .run = &run_,
                          .sweep = tiles,
                          .bytes = sweep_estimate(game_, extent, run_, cap).bytes,
                          .sweeps_anew = true};
      return true;
    };
    return Offer{sweep_work(game_, extent, cap), Status::computed, answer};
  }

  // Marking takes the whole corner. If that is large and few of its cells are wanted, the general
  // solver may do better, since it visits only the positions that they lead to.
  static bool is_worthwhile(const MarkingPlan& plan, double cells) {
    constexpr double least_share = 1.0 / 64;
    return std::isfinite(plan.work) && (plan.work <= work_of_reach(default_reach) ||
                                        cells >= least_share * cell_count(plan.corner));
  }

  const Game& general() {
    if (!general_) general_ = game_->general ? whole_game(game_) : make_game(as_general(*game_));
    return *general_;
  }

  MarkingPlan plan_for(const Box& box, Value highest) {
    MarkingPlan plan{corner_box(box), highest};
    if (highest > highest_marked || !can_be_marked(general())) return plan;
    if (cell_count(plan.corner) / 8 > run_.memory_budget()) return plan;
    plan.cost = marking_estimate(general(), plan.corner, highest, run_);
    if (is_within_limits(plan.cost, run_.memory_budget()))
      plan.work = work_of_seconds(plan.cost.seconds) / general_leeway;
    return plan;
  }

  // Null if the rules fail at some position, as by a division by zero. Marking reads the moves
  // backwards, so it leaves the message to a solver that reads them as they were written.
  std::shared_ptr<const MarkedCorner> marked(const MarkingPlan& plan, double most_work) try {
    run_.announce("marking " + game_.name(), plan.cost.seconds);
    return std::make_shared<const MarkedCorner>(general(), plan.corner, plan.highest,
                                                general_leeway * most_work, run_);
  } catch (const InputError&) {
    return nullptr;
  }

  // A game with a pass is left out, since a survey cannot list the pass as an option. So is a game
  // that has level sets, which go much further than marking.
  double survey_work(const Position& position, Value highest) override {
    const std::optional<Piles> piles = small_piles(position);
    if (!piles || game_->is_slice() || game_->after_pass || has_level_sets(game_)) return INFINITY;
    return plan_for(box_at(*piles), highest).work;
  }

  std::optional<LevelSurvey> survey(const Position& position, Value highest, double work) override {
    const Piles piles = *small_piles(position);
    const std::shared_ptr<const MarkedCorner> table =
        marked(plan_for(box_at(piles), highest), work);
    if (!table) return {};
    return survey_by(general(), piles, highest, std::bind_front(&MarkedCorner::at, table), run_);
  }

  std::optional<Game> general_;
};

}  // namespace

std::unique_ptr<Source> low_values_source(const Game& game, Oracles& oracles) {
  const bool has_rules = game->general || game->moves_by_targets;
  if (!has_rules || whole_game(game)->leaves_itself() ||
      game->structure_as<ChainStructure>() != nullptr || whole_game(game).piles() == 1)
    return nullptr;
  return std::make_unique<LowValuesSource>(game, oracles);
}

}  // namespace grundy
