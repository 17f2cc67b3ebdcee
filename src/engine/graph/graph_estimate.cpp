// What the general solver will take.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>
#include <random>

#include "core/limits.hpp"
#include "core/remedies.hpp"
#include "core/work.hpp"
#include "engine/graph/graph_solver.hpp"
#include "engine/graph/piece_kernel.hpp"

namespace grundy {
namespace {

// A search of fewer cells is over before a plan could be made, and more fit no memory.
constexpr double fewest_cells_planned = 1 << 11, most_cells_planned = 1e13;

// Ends the listing of a sampled cell.
struct Enough {
  double work;
};

// Whether a summary is likely to serve the series: a neighbour of the position has one of the same
// kind and step, which starts or ends within a step of it.
bool is_met_again(Lister& lister, const Piles& piles, const OptionSeries& series) {
  const std::size_t size = piles.size();
  std::vector<Piles> neighbours(size + 2, piles);
  for (std::size_t i = 0; i < size; ++i) {
    --neighbours[i][i];
    neighbours[size][i] += series.piles[i].step;
    neighbours[size + 1][i] -= series.piles[i].step;
  }
  for (const Piles& near : neighbours) {
    if (Pile length = 1;
        near == piles || std::ranges::min(near) < 0 || !lister.contains(near, length))
      continue;
    SeriesList list(static_cast<int>(size), [](double /*foreseen*/) { throw Enough{0}; });
    try {
      lister.list(near, list);
    } catch (const Enough&) {
      return false;
    }
    for (SeriesList::Place place = 0; place != list.end(); place = list.after(place)) {
      const OptionSeries other = list[place];
      const auto has_term = [&](Pile own, Pile theirs) {
        return std::ranges::equal(
            std::span(series.piles, size), std::span(other.piles, size),
            [&](Progression a, Progression b) {
              return a.step == b.step &&
                     (a[own] == b[theirs] || a[own] == b[theirs - 1] || a[own] == b[theirs + 1]);
            });
      };
      if (other.parts == 1 && other.kind == series.kind &&
          (has_term(0, 0) || has_term(series.count - 1, other.count - 1)))
        return true;
    }
  }
  return false;
}

// A long listing is cut short, and is taken to cost at least `least_long_listing`. Rules that fail
// at a cell are left for the solver to report.
double work_of_cell(Lister& lister, const Piles& piles, double least_long_listing,
                    bool with_summaries) try {
  constexpr double work_per_cell = 4, work_per_position = 60;
  if (Pile length = 1; !lister.contains(piles, length)) return work_per_cell;
  SeriesList list(static_cast<int>(piles.size()), [&](double foreseen) {
    constexpr double bytes_per_option = 100, most_foreseen = 1e6;
    if (foreseen == 0) throw Enough{std::max(list.work(), least_long_listing)};
    if (foreseen > most_foreseen) throw Enough{3 * foreseen / bytes_per_option};
  });
  double work = work_per_position;
  try {
    lister.list(piles, list);
    work += list.work();
  } catch (const Enough& enough) {
    work += enough.work;
  }
  bool recurs = false;  // as the last series that was tried does
  for (SeriesList::Place place = 0, tried = 0; place != list.end(); place = list.after(place)) {
    constexpr SeriesList::Place most_tried = 8;
    const OptionSeries series = list[place];
    const bool may_recur = with_summaries && series.count >= shortest_summarised &&
                           series.parts == 1 && series.picked == nullptr;
    if (may_recur && tried++ < most_tried) recurs = is_met_again(lister, piles, series);
    work += may_recur && recurs ? work_per_summary + real(series.count) / word_bits
                                : real(series.count) * real(series.parts);
  }
  return work;
} catch (const InputError&) {
  return 0;
} catch (const LimitError&) {
  return 0;
}

// Of one cell, if the options of whole lines are dealt out; but at most `most`.
double dealing_work(const Game& game, const Box& box, double most) try {
  constexpr int samples = 2;
  constexpr double work_per_cell = 15, least_work_worth_a_trial = 5e7, share_of_trials = 0.01,
                   longest_trial = 2e7;
  const double all = most * cell_count(box);
  if (all < least_work_worth_a_trial || game->after_pass) return most;
  const std::unique_ptr<Lister> lister = lister_of(game);
  SeriesList list(game.piles(), [](double /*foreseen*/) {});
  double cells = 0;
  for (Pile sample = 0; sample < samples; ++sample) {
    Piles piles;
    for (const Range side : box.sides)
      piles.push_back(side.first + side.size() / (2 * samples) * (2 * sample + 1));
    const Range side = box.sides.back();
    const Pile first =
        game.symmetric() || side.size() > longest_stretch ? piles.back() : side.first;
    Pile length = std::min(side.last - first + 1, longest_stretch);
    piles.back() = first;
    if (!lister->contains(piles, length)) continue;
    cells += real(length);
    list.cut_at(0);
    if (!lister->list_along(piles, {first, first + length - 1}, list,
                            std::min({most * cells, share_of_trials * all, longest_trial})))
      return most;
    for (SeriesList::Place place = 0; place != list.end(); place = list.after(place))
      list.add_work(work_per_dealt_option * real(list[place].count));
  }
  return cells == 0 ? most : std::min(most, work_per_cell + list.work() / cells);
} catch (const InputError&) {
  return most;
}

bool are_independent(const std::vector<Affine>& directions, int piles) try {
  return std::cmp_equal(shifts_that_keep(directions, piles).size() + directions.size(), piles);
} catch (const NotTractable&) {
  return false;
}

}  // namespace

double listing_work(const Game& game, const Box& box, const Run& run) {
  constexpr int samples = 48;
  constexpr double work_per_lone_option = 20;  // a long listing is taken to try each smaller pile
  const std::unique_ptr<Lister> lister = lister_of(game);
  std::mt19937_64 random(1);
  Piles piles(game.piles());
  double work = 0;
  for (int sample = 0; sample < samples; ++sample) {
    run.check_interrupt();
    for (std::size_t i = 0; i < piles.size(); ++i)
      piles[i] = box.sides[i].first + static_cast<Pile>(random() % box.sides[i].size());
    work += work_of_cell(*lister, piles, work_per_lone_option * real(std::ranges::max(piles)),
                         game->block == 0) /
            samples;
  }
  return work;
}

// The options of one series differ, and each must have its own options listed. At least half of
// them are taken to have a series in a new direction like that of the middle one, and so on.
double least_search_work(const Game& game, const Piles& start,
                         const std::function<bool(const Piles&)>& is_solved) {
  constexpr Pile shortest = 8;
  const std::unique_ptr<Lister> lister = lister_of(game);
  const int piles = std::min(game.piles(), Affine::variables);
  std::vector<Affine> directions;
  Piles middle = start;
  double followers = 1, work = 0;
  for (;;) {
    SeriesList list(game.piles(), [](double /*foreseen*/) { throw Enough{0}; });
    try {
      lister->list(middle, list);
    } catch (const Enough&) {  // NOLINT(bugprone-empty-catch): the series so far will do
    } catch (const InputError&) {
      return 0;
    } catch (const LimitError&) {
      return 0;
    }
    OptionSeries longest{.count = shortest - 1};
    std::vector<Affine> widened;
    for (SeriesList::Place place = 0; place != list.end(); place = list.after(place)) {
      const OptionSeries series = list[place];
      if (series.count <= longest.count || series.parts == 0) continue;
      std::vector<Affine> tried = directions;
      tried.emplace_back();
      for (int i = 0; i < piles; ++i) tried.back().coefficients[i] = series.piles[i].step;
      if (!are_independent(tried, piles)) continue;
      longest = series;
      widened = std::move(tried);
    }
    if (widened.empty()) return work;
    directions = std::move(widened);
    middle = list.option(longest, longest.count / 2).front();
    if (is_solved(middle)) return work;
    followers *= real(longest.count) / 2;
    work = std::max(work, followers * work_of_cell(*lister, middle, 0, game->block == 0));
  }
}

// Small piles stay as they are, and the others are halved again and again.
double extrapolated_search_work(const Game& game, const Piles& start, double trial_work,
                                const Run& run) {
  constexpr Pile small = 64;
  constexpr double least_growth = 1.9;
  const auto halved = [&](int times) {
    Piles piles = start;
    for (Pile& pile : piles) pile = pile < small ? pile : pile >> times;
    return piles;
  };
  int times = std::bit_width(static_cast<std::uint64_t>(std::ranges::max(start) / small));
  const auto plan =
      game->general->pieces ? game->general->pieces(Box::cube(game.piles(), small)) : nullptr;
  if (!plan || plan->is_held_back || game->leaves_itself()) return 0;
  for (const Piece& piece : plan->pieces) {  // a far bound would make the copies another game
    for (const Affine& bound : piece.moves()) {
      if (std::abs(bound.constant) > small) return 0;
    }
  }
  std::vector<double> followers;
  try {
    for (; times > 0 && game->contains(halved(times)); --times) {
      Findings findings(game, run);
      GraphSearch(findings, {.work = trial_work / 2}).solve(halved(times));
      followers.push_back(findings.table(false).puts() + 1);
    }
    return 0;
  } catch (const InputError&) {
    return 0;
  } catch (const LimitError&) {
    if (followers.size() < 3) return 0;
  }
  const auto last = followers.rbegin();
  const double growth = std::min(last[0] / last[1], last[1] / last[2]);
  return growth < least_growth ? 0 : work_per_follower * last[0] * std::pow(growth, times + 1);
}

Estimate search_estimate(const Game& game, const Box& box, const Run& run) {
  const bool sorts = game.symmetric() && game->general->rules &&
                     std::ranges::count(box.sides, box.sides.front()) == game.piles();
  // Where a move may raise a pile, a line may need cells that are not solved yet.
  const bool goes_by_lines = game->general->is_known_to_end;
  double work = listing_work(game, box, run);
  if (goes_by_lines) work = dealing_work(game, box, work);
  const double work_per_copy = goes_by_lines ? 12 : 40;
  if (sorts) work = work_per_copy + work / std::tgamma(game.piles() + 1);
  const double cells = cell_count(box) * game->tables();
  return {seconds_of_work(work * cells), sizeof(Value) * cells};
}

std::shared_ptr<const PiecePlan> quickest_plan(const Game& game, const Box& corner,
                                               const Run& run) {
  const auto has_moves_here = [](const Game& hosted) { return hosted->leaves_itself(); };
  if (!game->general->pieces || !std::ranges::all_of(game->general->hosted, has_moves_here) ||
      cell_count(corner) < fewest_cells_planned || cell_count(corner) > most_cells_planned)
    return nullptr;
  std::shared_ptr<const PiecePlan> plan = game->general->pieces(corner);
  if (!plan || !can_solve_pieces(game, *plan)) return nullptr;
  const Estimate cost = piece_estimate(game, *plan), search = search_estimate(game, corner, run);
  const double followers = cell_count(plan->table) / cell_count(corner);
  const bool fits = cost.bytes <= run.memory_budget() || search.bytes > run.memory_budget();
  return fits && cost.seconds < followers * search.seconds ? plan : nullptr;
}

Estimate graph_estimate(const Game& game, const Box& box, const Run& run) {
  if (game->is_searched_whole()) return {};
  if (game->leaves_itself()) {
    const Game host = host_of(game);
    Box padded = box;
    padded.sides.insert(padded.sides.begin(), host.piles() - game.piles(), Range{0, 0});
    return graph_estimate(host, padded, run);
  }
  const auto plan = box == corner_box(box) ? quickest_plan(game, box, run) : nullptr;
  return plan ? piece_estimate(game, *plan) : search_estimate(game, box, run);
}

void require_solvable(const Game& game, const Box& corner, const Run& run) {
  const double budget = run.memory_budget();
  const Estimate cost = graph_estimate(game, corner, run);
  if (is_within_limits(cost, budget)) return;
  const Pile size =
      largest_size(std::ranges::max(corner.sides, {}, &Range::last).last + 1, [&](Pile tried) {
        Box part = corner;
        for (Range& side : part.sides) side.last = std::min(side.last, tried - 1);
        return sizeof(Value) * cell_count(part) <= budget &&
               is_within_limits(graph_estimate(game, part, run), budget);
      });
  const LimitError error =
      past_limits(fmt::format("solving {} of {}", describe(corner), game.name()), cost, budget);
  throw size == 0 ? error : with_remedy(error, shrinking(real(size)));
}

}  // namespace grundy
