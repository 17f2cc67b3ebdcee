#include "engine/graph/graph_solver.hpp"

#include <map>

#include "core/work.hpp"
#include "engine/graph/faults.hpp"
#include "engine/graph/piece_kernel.hpp"
#include "engine/grid.hpp"
#include "games/slice.hpp"

namespace grundy {

GraphSolver::GraphSolver(const Game& game, const Run& run, GuestValues guest_values)
    : game_(game), findings_(host_of(game), run) {
  require_xor(game);
  if (!game->leaves_itself() || std::ranges::all_of(host()->general->hosted, [](const Game& one) {
        return one->leaves_itself();
      }))
    return;
  if (!guest_values) {
    guest_values = [&run, solvers = std::map<std::string, std::shared_ptr<GraphSolver>>()](
                       const Position& guest) mutable {
      std::shared_ptr<GraphSolver>& solver = solvers[guest.game->identity];
      if (!solver) solver = std::make_shared<GraphSolver>(make_game(as_general(*guest.game)), run);
      return solver->value(small_piles(guest).value(), false, general_leeway * run.work_budget());
    };
  }
  findings_.guest_values = std::move(guest_values);
  if (!game->remoteness_of) return;
  findings_.guest_values = [values = findings_.guest_values,
                            measured =
                                std::map<std::string, Game>()](const Position& guest) mutable {
    if (!measured.contains(guest.game->identity))
      measured.emplace(guest.game->identity, guest.game.remoteness());
    return values({measured.at(guest.game->identity), guest.piles});
  };
}

Piles GraphSolver::padded(Piles piles) const {
  piles.insert(piles.begin(), host().piles() - piles.size(), 0);
  return piles;
}

Box GraphSolver::padded(Box box) const {
  box.sides.insert(box.sides.begin(), host().piles() - box.sides.size(), Range{0, 0});
  return box;
}

bool GraphSolver::has_solved(const Box& corner) const {
  return std::ranges::any_of(solved_corners_,
                             [&](const Box& solved) { return bounding(solved, corner) == solved; });
}

bool GraphSolver::reserve(const Box& corner) {
  return findings_.table(false).reserve(padded(corner), findings_.run.threads) &&
         (!host()->after_pass ||
          findings_.table(true).reserve(padded(corner), findings_.run.threads));
}

void GraphSolver::read(const Box& box,
                       const std::function<void(const Piles&, std::span<const Value>)>& sink) {
  constexpr Pile longest_run = 1 << 12;
  if (!is_padded(box.sides.size())) {
    return read(padded(box), [&](const Piles& first, std::span<const Value> values) {
      sink({first.end() - game_.piles(), first.end()}, values);
    });
  }
  Box lines = box;
  const Range line = std::exchange(lines.sides.back(), {0, 0});
  Piles piles = first_piles(lines);
  std::vector<Value> values;
  do {
    findings_.run.check_interrupt();
    for (Pile first = line.first; first <= line.last; first += longest_run) {
      values.resize(std::min(longest_run, line.last - first + 1));
      piles.back() = first + std::ssize(values) - 1;
      if (const Value* const last = findings_.table(false).array_place(piles)) {
        std::replace_copy(last + 1 - values.size(), last + 1, values.begin(), unsolved,
                          no_position);
      } else {
        for (auto value = values.rbegin(); value != values.rend(); --piles.back())
          *value++ = at(piles);
      }
      piles.back() = first;
      sink(piles, values);
    }
    piles.back() = 0;
  } while (next_cell(piles, lines));
}

void GraphSolver::search(const Box& box, double work) { walk_box(findings_, padded(box), work); }

void GraphSolver::forget() {
  ++restarts_;
  findings_.tables = Findings(host(), findings_.run).tables;
  std::ranges::fill(findings_.summaries, Findings::TableSummaries{});
  solved_corners_.clear();
}

// The kernel keeps no summaries once it returns, so it cannot extend a corner. A corner that has
// grown a little is likely to grow again, so it then goes further than it is asked to.
bool GraphSolver::solves_by_pieces(const Box& corner, Progress& progress) {
  Box ample = corner;
  for (const Box& solved : solved_corners_) ample = bounding(ample, solved);
  for (std::size_t i = 0; i < ample.sides.size() && !solved_corners_.empty(); ++i) {
    const Pile before = solved_corners_.back().sides[i].last;
    Pile& last = ample.sides[i].last;
    if (last > before) last = std::max(last, before + before / std::ssize(ample.sides) / 2);
  }
  constexpr double most_growth = 4;
  if (cell_count(ample) > most_growth * cell_count(corner)) ample = corner;
  for (const Box& tried : {ample, corner}) {
    const std::shared_ptr<const PiecePlan> plan = quickest_plan(host(), tried, findings_.run);
    if (!plan) continue;
    forget();
    const int threads = threads_for_pieces(host(), *plan, findings_.run);
    if (!reserve(plan->table)) return false;
    solve_pieces(findings_, *plan, threads, progress, corner_weight(corner));
    solved_corners_ = {tried};
    return true;
  }
  return false;
}

void GraphSolver::solve_corner(const Box& corner, Progress& progress) {
  if (!is_padded(corner.sides.size())) return solve_corner(padded(corner), progress);
  if (has_solved(corner)) return;
  if (solves_by_pieces(corner, progress)) return;
  if (!reserve(corner)) {  // it does not fit beside what the table holds
    forget();
    reserve(corner);
  }
  walk_corner(findings_, corner, solved_corners_, progress);
  std::erase_if(solved_corners_,
                [&](const Box& solved) { return bounding(solved, corner) == corner; });
  solved_corners_.push_back(corner);
}

void GraphSolver::prepare(const Box& corner, Progress& progress) {
  if (!has_solved(padded(corner)) && !solves_by_pieces(padded(corner), progress)) reserve(corner);
}

// Whether a search from these piles would surely take more than the work.
bool GraphSolver::is_hopeless(const Piles& piles, double work) {
  constexpr double margin_of_error = 2;
  if (!host()->contains(piles) || knows(piles)) return false;
  const auto is_solved = [&](const Piles& option) { return knows(option); };
  return least_search_work(host(), piles, is_solved) > margin_of_error * work;
}

// As is_hopeless(), but it also spends a little of the work on trials, and it throws.
void GraphSolver::require_hope(const Piles& piles, double work) {
  constexpr double margin = 16, trials_in_the_work = 32;
  if (is_hopeless(piles, work) ||
      (solved_corners_.empty() && !knows(piles) &&
       extrapolated_search_work(host(), piles, work / trials_in_the_work, findings_.run) >
           margin * work))
    throw search_error(host(), piles, piles, 0);
}

// A short search comes first, since a small box far out may need little of its corner. A search
// also comes last, since the corner may be too large, or may hold a loop that the box does not lead
// to. The corner is no help either if the box alone leads to more positions than the corner has.
void GraphSolver::solve(const Box& box, double work, double most_seconds_of_a_corner,
                        const std::function<void(const Box&)>& recall) {
  if (!is_padded(box.sides.size())) {
    return solve(padded(box), work, most_seconds_of_a_corner, [&](const Box& corner) {
      if (recall) recall(Box({corner.sides.end() - game_.piles(), corner.sides.end()}));
    });
  }
  const Run& run = findings_.run;
  const Box corner = corner_box(box);
  if (has_solved(corner)) return;
  const auto gets_through = [](const auto& step) {
    try {
      return step(), true;
    } catch (const LimitError&) {
      return false;
    }
  };
  // Where a move may raise a pile, the rest of a corner may lead much further than the box does.
  const std::shared_ptr<const PiecePlan> plan = quickest_plan(host(), corner, run);
  const double first_try =
      plan || host()->general->is_known_to_end ? std::min(work, slight_work / 4) : work / 4;
  const auto is_quick = [&] {
    constexpr Pile small = 1 << 10;  // Trying is then quicker than foreseeing.
    return (std::ranges::max(first_piles(box)) < small ||
            !is_hopeless(first_piles(box), first_try)) &&
           gets_through([&] { search(box, first_try); });
  };
  const double puts_before = findings_.table(false).puts();
  if (box != corner && is_quick()) return;
  const bool outgrows_corner = findings_.table(false).puts() - puts_before > cell_count(corner);
  const Estimate cost = graph_estimate(host(), corner, run);
  if (recall && work_of_seconds(cost.seconds) > std::min(slight_work, work)) {
    recall(corner);
    if (box != corner && is_quick()) return;
  }
  // Where a move may raise a pile, the corner is solved by a search too.
  const bool must_search = box != corner && !plan && !host()->general->is_known_to_end;
  if (must_search) require_hope(first_piles(box), work);
  if (outgrows_corner) return search(box, work);
  const auto solve_whole_corner = [&] {
    const int threads = plan ? threads_for_pieces(host(), *plan, run) : run.threads;
    run.announce("solving " + game_.name(), cost.seconds / threads);
    Progress progress(run, host().name(), corner_weight(corner));
    solve_corner(corner, progress);
  };
  if (cost.seconds <= most_seconds_of_a_corner && cost.bytes <= findings_.most_bytes) {
    if (box == corner) return solve_whole_corner();
    try {
      if (gets_through(solve_whole_corner)) return;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // The search meets it again if it matters.
    }
  } else {
    if (work_of_seconds(search_estimate(host(), box, run).seconds) > work)
      require_solvable(host(), corner, run);
    const bool has_most_ahead =
        solved_corners_.empty() && findings_.table(false).puts() < cell_count(corner) / 4;
    if (host()->general->has_nim_moves && has_most_ahead &&
        work_of_seconds(cost.seconds) > general_leeway * work)
      throw search_error(host(), first_piles(box), first_piles(box), 0);
  }
  if (!must_search) require_hope(first_piles(box), work);
  search(box, work);
}

Value GraphSolver::value(const Piles& piles, bool passed, double work) {
  if (!is_padded(piles.size())) return value(padded(piles), passed, work);
  if (findings_.table(passed).at(piles) >= unsolved)
    GraphSearch(findings_, {.work = work}).solve(piles, passed);
  return findings_.table(passed).at(piles);
}

std::set<Successor> GraphSolver::successors_of_value(const Piles& piles, Value target,
                                                     double work) {
  std::set<Successor> found =
      GraphSearch(findings_, {.work = work}).successors_of_value(padded(piles), target);
  if (!game_->leaves_itself()) return found;
  std::set<Successor> own;
  for (const Successor& successor : found)
    own.insert(successor.passed ? Successor{{piles}, true}
                                : successor_of(positions_of(host(), successor)));
  return own;
}

void sweep_graph(GraphSolver& solver, const Game& game, Extent extent, const TileSink& sink,
                 Progress& progress) {
  solver.prepare(corner_box(whole_box(game, extent.region())), progress);
  std::vector<Value> values;
  for (Pile x = 0; x < extent.rows; x += tile_side) {
    const Region band = intersection(extent.region(), {{x, x + tile_side - 1}, {0, max_pile}});
    solver.solve_corner(corner_box(whole_box(game, band)), progress);
    for (Pile y = game.symmetric() ? x : 0; y < extent.columns; y += tile_side) {
      const Region square = tile_region(extent, x, y);
      values.clear();
      solver.read(whole_box(game, square), [&](const Piles& /*first*/, std::span<const Value> run) {
        values.insert(values.end(), run.begin(), run.end());
      });
      sink({square, values.data(), square.columns.size(), 1}, 0);
      progress.advance(0);
    }
  }
}

}  // namespace grundy
