// The general solver: the values of any game that has GeneralMoves.
#pragma once

#include "engine/graph/walk.hpp"
#include "engine/sweep.hpp"

namespace grundy {

/// A game that has no faster method than this solver may take so many times the work that the reach
/// allows.
constexpr double general_leeway = 4;

/// It keeps what it has found, whatever is thrown. For one thread at a time. Rules that loop are an
/// InputError, and those that grow without end a LimitError.
class GraphSolver {
 public:
  /// The game must not be a slice. By default the values of a guest come from a solver of its own.
  GraphSolver(const Game& game, const Run& run, GuestValues guest_values = {});

  bool knows(const Piles& piles) { return at(piles) != no_position; }

  /// The value of a cell in a box that has been solved, or no_position.
  Value at(const Piles& piles) {
    const Value value = is_padded(piles.size()) ? findings_.table(false).at(piles)
                                                : findings_.table(false).at(padded(piles));
    return value == unsolved ? no_position : value;
  }

  /// Gives all the values of a box that has been solved, in order, as runs along the last pile.
  void read(const Box& box,
            const std::function<void(const Piles& first, std::span<const Value> values)>& sink);

  /// Takes a value that was found before.
  void learn(const Piles& piles, Value value) { findings_.table(false).put(padded(piles), value); }

  /// Makes room for a corner at once, if it can.
  bool reserve(const Box& corner);

  /// Call this before a corner is solved band by band. It solves it at once, if that is quicker.
  void prepare(const Box& corner, Progress& progress);

  /// Solves the box and only what its moves lead to, on one thread. Throws LimitError past `work`.
  void search(const Box& box, double work);

  /// Solves a whole corner, on all threads. What lies outside it is limited by the run's reach. The
  /// progress is advanced to corner_weight(corner).
  void solve_corner(const Box& corner, Progress& progress);

  /// Solves the box by search() or by solve_corner(), whichever suits it. A corner may take
  /// `most_seconds_of_a_corner`, and a search may take `work`. Before any long work it calls
  /// `recall`, which may pass values of the corner to learn().
  void solve(const Box& box, double work, double most_seconds_of_a_corner,
             const std::function<void(const Box& corner)>& recall = {});

  /// Finds the value of a position by a search. With `passed`, it is a position of the game that a
  /// pass leads into.
  Value value(const Piles& piles, bool passed, double work);

  std::set<Successor> successors_of_value(const Piles& piles, Value target, double work);

  /// How often it has dropped what it knew, to make room for another corner.
  int restarts() const { return restarts_; }

  const Game& game() const { return game_; }
  double bytes() const { return findings_.bytes(); }

 private:
  // The piles of the game, with leading zeros, are those of its host.
  bool is_padded(std::size_t piles) const { return std::cmp_equal(piles, host().piles()); }
  Piles padded(Piles piles) const;
  Box padded(Box box) const;
  const Game& host() const { return findings_.game; }

  bool has_solved(const Box& corner) const;
  bool is_hopeless(const Piles& piles, double work);
  void require_hope(const Piles& piles, double work);
  void forget();
  bool solves_by_pieces(const Box& corner, Progress& progress);

  Game game_;
  Findings findings_;
  std::vector<Box> solved_corners_;
  int restarts_ = 0;
};

/// The mean work of listing and reading the options of a cell of the box, from a few of them.
double listing_work(const Game& game, const Box& box, const Run& run);

/// A low estimate of what a search from the position takes, from a few of its options.
double least_search_work(const Game& game, const Piles& start,
                         const std::function<bool(const Piles&)>& is_solved);

/// What a search from the position takes, if its rules are linear and searches from smaller copies
/// of it grow steadily; else 0. Those take about `trial_work`.
double extrapolated_search_work(const Game& game, const Piles& start, double trial_work,
                                const Run& run);

/// As graph_estimate(), if no pieces are used. The game must not leave itself.
Estimate search_estimate(const Game& game, const Box& box, const Run& run);

/// The plan for solving a corner by pieces, if it has one that fits and is quicker than a search.
std::shared_ptr<const PiecePlan> quickest_plan(const Game& game, const Box& corner, const Run& run);

/// What solving the box takes on one thread, if no move leads out of it.
Estimate graph_estimate(const Game& game, const Box& box, const Run& run);

/// Throws LimitError, with the largest size that would fit, if the corner is past the engine's
/// limits.
void require_solvable(const Game& game, const Box& corner, const Run& run);

/// As sweep(), for the solver's game or a slice of it. It checks no limits.
void sweep_graph(GraphSolver& solver, const Game& game, Extent extent, const TileSink& sink,
                 Progress& progress);

}  // namespace grundy
