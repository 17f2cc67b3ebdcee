// Any question of a game with GeneralMoves, from the general solver.
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "core/limits.hpp"
#include "core/wording.hpp"
#include "games/slice.hpp"
#include "oracle/graph/stored_graph.hpp"
#include "oracle/oracles.hpp"

namespace grundy {
namespace {

// A low count of the positions that a search from this one meets; with `only_options`, after one
// move.
double followers_at_least(const Position& start, bool only_options) {
  constexpr std::size_t most_moves = 50'000;
  const std::optional<Piles> first = small_piles(start);
  if (!first || std::ranges::max(*first) > Pile{most_moves}) return 1;
  std::set<Piles> seen{*first};
  std::vector<Piles> waiting{*first};
  for (std::size_t next = 0, moves = 0;
       next < (only_options ? 1 : waiting.size()) && moves < most_moves; ++next) {
    for (const Successor& move : successors_of(start.game, waiting[next])) {
      if (seen.insert(move.parts.front()).second) waiting.push_back(move.parts.front());
      ++moves;
    }
  }
  return real(seen.size());
}

class GraphSource final : public Source {
 public:
  using Source::Source;

  std::optional<Offer> value(ValueOf& question) override {
    const auto answer = [this, &question] {
      return question.answer(solver().at(solved(question.position, question.budget.work)),
                             Status::computed);
    };
    return Offer{unpriced, Status::computed, answer};
  }

  std::optional<Offer> options(OptionsOf& question) override {
    const auto answer = [this, &question] {
      const double work = question.budget.work;
      const Piles piles = solved(question.position, work);
      OptionList list;
      if (question.target < unsolved) {
        for (const Successor& successor :
             solver().successors_of_value(piles, clamped_value(question.target), work)) {
          list.options.push_back(positions_of(game_, successor));
        }
      }
      question.list = std::move(list);
      return true;
    };
    return Offer{unpriced, Status::computed, answer};
  }

  std::optional<Offer> box(ValuesInBox& question) override {
    const auto answer = [this, &question] {
      question.reading = [box = question.box, read = reader_of(question.box, question.budget)](
                             const LineSink& sink) { read(box, sink); };
      return true;
    };
    return Offer{unpriced, Status::computed, answer};
  }

  std::optional<Offer> region(ValuesIn& question) override {
    const Region& region = question.area.region;
    const Box box = whole_box(game_, region);
    const Estimate cost = graph_estimate(whole_game(game_), corner_box(box), run_);
    const bool is_swept = question.by_mex || std::max(region.rows.first, region.columns.first) == 0;
    const auto answer = [=, this, &question] {
      if (is_swept)
        require_sweepable(game_, extent_for(game_, region), run_, question.area.held_bytes);
      question.reading = is_swept ? swept(cost) : listed(box);
      return true;
    };
    return Offer{work_of_seconds(cost.seconds) / general_leeway, Status::computed, answer};
  }

 private:
  GraphSolver& solver() { return oracles_.solver_of(game_); }

  void recall(const Box& corner) {
    if (Store* const store = oracles_.store()) learn_stored(solver(), corner, *store);
  }

  void solve(const Box& box, const Budget& budget) {
    const double work =
        budget.may_overrun ? std::max(budget.work, run_.work_budget()) : budget.work;
    solver().solve(box, work,
                   budget.may_overrun ? most_seconds : seconds_of_work(general_leeway * work),
                   [this](const Box& corner) { recall(corner); });
  }

  // Solves the box, and gives a way to read parts of it. By the time of a reading, the solver may
  // have dropped the box for another.
  std::function<void(const Box&, const LineSink&)> reader_of(const Box& box, const Budget& budget) {
    solve(box, budget);
    return
        [=, this, restarts = solver().restarts()](const Box& part, const LineSink& sink) mutable {
          if (solver().restarts() != restarts) solve(box, budget);
          restarts = solver().restarts();
          solver().read(part, sink);
        };
  }

  Piles solved(const Position& position, double work) {
    const std::optional<Piles> piles = small_piles(position);
    if (!piles)
      throw LimitError(fmt::format("the piles of {} go up to {}", game_.name(), max_pile));
    if (solver().knows(*piles)) return *piles;
    if (const auto failure = failures_.find({*piles, work}); failure != failures_.end())
      throw LimitError(failure->second);
    try {
      if (game_->compound) require_in_reach(*piles, work);
      solve(box_at(*piles), {work});
    } catch (const LimitError& error) {
      throw LimitError(
          failures_.emplace(std::pair(*piles, work), with_estimate(error, *piles, work))
              .first->second);
    }
    return *piles;
  }

  // The search of a compound meets nearly every combination of what its parts lead to.
  void require_in_reach(const Piles& piles, double work) const {
    const Compound& compound = *game_->compound;
    const Box corner = corner_box(box_at(piles));
    const double all = work_of_seconds(graph_estimate(game_, corner, run_).seconds);
    if (all <= general_leeway * work || compound.kind == Compound::Kind::sequential) return;
    double share = 1 / cell_count(corner);
    for (const Position& part : compound.split({piles.begin(), piles.end()})) {
      const bool is_cheap =
          graph_estimate(make_game(as_general(*part.game)), box_at(*small_piles(part)), run_)
              .seconds < 1e-3;
      share *=
          is_cheap ? followers_at_least(part, compound.kind == Compound::Kind::conjunctive) : 1;
    }
    if (share * all > work) throw past_reach("the search of " + game_.name());
  }

  // If solving the whole corner would work with a larger reach, the error says so instead.
  LimitError with_estimate(const LimitError& error, const Piles& piles, double work) {
    const Estimate cost = graph_estimate(game_, corner_box(box_at(piles)), run_);
    const double needed = work_of_seconds(cost.seconds) / general_leeway;
    if (needed <= work || !is_within_limits(cost, run_.memory_budget())) return error;
    return {fmt::format("solving all positions up to it takes about {} and {}",
                        describe_seconds(cost.seconds), describe_bytes(cost.bytes)),
            raising("reach", std::ceil(std::sqrt(needed))), cost};
  }

  Reading swept(const Estimate& cost) {
    const auto tiles = [this](const Region& part, const TileSink& sink) {
      const Extent extent = extent_for(game_, part);
      const Box corner = corner_box(whole_box(game_, extent.region()));
      solve(corner, {.may_overrun = true});
      Progress progress(run_, game_.name(), corner_weight(corner));
      sweep_graph(solver(), game_, extent, sink, progress);
    };
    return {.game = game_, .run = &run_, .sweep = tiles, .bytes = cost.bytes};
  }

  // For a region far from the origin. Its moves may lead to only a small part of the corner below
  // it, so only that part is solved.
  Reading listed(const Box& box) {
    const auto list = [this, read = reader_of(box, {.may_overrun = true})](const Region& part) {
      std::vector<std::int64_t> all;
      read(whole_box(game_, part), [&](const Piles& /*first*/, std::span<const Value> values) {
        for (const Value value : values) all.push_back(widened(value));
      });
      return all;
    };
    return {.game = game_, .run = &run_, .list = list};
  }

  std::map<std::pair<Piles, double>, LimitError> failures_;  // by position and work
};

}  // namespace

std::unique_ptr<Source> graph_source(const Game& game, Oracles& oracles) {
  if (!game->general || game->is_searched_whole()) return nullptr;
  return std::make_unique<GraphSource>(game, oracles);
}

}  // namespace grundy
