// The values that a statement asks of its games, while it is checked on one part of its region,
// called a panel. They come from tables by mex, so that a theorem is not checked against itself.
// Only a position too far out for a table is left to theorems and periods.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "oracle/formulas/statement.hpp"
#include "oracle/window.hpp"

namespace grundy {

/// For each call, a box that holds the positions that it is likely to ask for; it may be empty.
std::vector<Box> likely_positions(const Proposition& statement, const Box& panel);

double bytes_of_tables(const std::vector<Box>& tables);
/// The memory that the tables of one panel may take.
double bytes_for_tables(const Run& run);

/// The earlier and the later cells of a panel, if the tables of each are much smaller.
std::optional<std::pair<Box, Box>> halves(const Proposition& statement, const Box& panel);

class GameCalls {
 public:
  GameCalls(const Proposition& statement, double work, Oracles& oracles)
      : statement_(statement), oracles_(oracles), budget_{work} {}

  /// Says that these boxes will be asked for part by part, so that one sweep can serve all parts.
  void expect(const std::vector<Box>& boxes, double cells);

  /// Holds a table of each box that is within reach, and drops the others.
  void hold(const std::vector<Box>& boxes, double panel_cells);

  /// For a thin line through a large table: a call holds just these cells.
  void hold_cells(std::size_t call, std::vector<Cell> cells);

  /// The weakest kind of knowledge that a value has rested on.
  Status status() const { return status_; }

  /// Answers the calls for one thread. A call that has no answer gives 0 and sets a mark, `missed`
  /// or `met_no_position`. The caller must then discard what it has evaluated.
  class Reader final : public Externals {
   public:
    explicit Reader(GameCalls& calls);

    std::optional<std::int64_t> quick(int index, PileSpan piles) override;
    void at_hand(int index, std::span<const RowOfWords> piles, int count,
                 RowOfWords& values) const override;
    Integer exact(const Formula& call, const std::vector<Integer>& piles) override;

    void clear_marks() { missed = met_no_position = false; }
    bool is_marked() const { return missed || met_no_position; }
    /// Widens the box of each call to hold the positions that it missed. False if it missed none.
    bool widen(std::vector<Box>& boxes) const;

    /// The values will be shown, so even those above GameCall::highest must be exact.
    bool shows_values = false;
    /// A position outside its table is asked of the oracle, and is no miss.
    bool asks_beyond_tables = false;
    bool met_no_position = false;
    bool missed = false;      ///< A table was too small.
    std::vector<Box> wanted;  ///< For each call, the box that it would have needed.
    std::vector<std::vector<Cell>>
        wanted_cells;  ///< For a call that holds single cells, those that it missed.

   private:
    GameCalls& calls_;
  };

 private:
  struct Table {
    Box box;
    Value highest;
    std::vector<Value> values{};               // the last pile runs fastest
    std::optional<std::vector<Cell>> cells{};  // in order; if they are set, only these have values
  };

  // Calls of one game share a table, unless they lie far apart.
  struct CallGroup {
    Game game;
    Box box;
    Value highest;
    std::vector<std::size_t> calls;
  };

  std::vector<CallGroup> groups_of(const std::vector<Box>& boxes) const;
  Reading reading_of(const CallGroup& group, double panel_cells);
  std::shared_ptr<const Table> table_of(const CallGroup& group, double panel_cells,
                                        double free_bytes);
  Integer far_value(const Position& position);

  const Proposition& statement_;
  Oracles& oracles_;
  std::vector<std::shared_ptr<const Table>> tables_;  // for each call; null if out of reach
  std::vector<std::pair<CallGroup, Reading>> spools_;
  std::timed_mutex far_lock_;
  Budget budget_;
  Status status_ = Status::computed;
};

}  // namespace grundy
