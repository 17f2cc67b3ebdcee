// Wythoff's table by mex, value by value: the *value sweep*. It gives totals and chosen cells, but
// no tiles. docs/algorithms.md explains it.
#pragma once

#include <atomic>
#include <memory>

#include "core/packet.hpp"
#include "core/wide.hpp"
#include "engine/cubes/estimates.hpp"
#include "engine/cubes/machine.hpp"

namespace grundy {
namespace cubes {

/// Totals over the values in some whole rows.
struct Totals {
  Pile cells = 0;
  Pile zeros = 0;
  Pile max = -1;
  Wide sum = 0;

  void add(const Totals& more);
  bool operator==(const Totals&) const = default;
};

}  // namespace cubes

struct ValueSweepTask {
  Extent extent;              ///< With no more rows than columns.
  std::vector<Cell> cells{};  ///< Whose values are wanted; each has x ≤ y.
  Pile awaited = 0;           ///< The sweep goes on until the first so many have them,
  Pile least_values = 0;      ///< and all values below this one are placed.
  Range summed{0, -1};        ///< Whole rows whose totals are wanted. Past the last row: columns.
  cubes::Patches patches{};   ///< Whose sums are wanted. Only a GPU can add them up.
};

struct ValueSweepResult {
  Pile next_value = 0;          ///< All values below it are placed.
  std::vector<Value> values{};  ///< Of the task's cells; no_position where it is not yet known.
  cubes::Totals totals{};
  std::vector<cubes::Count> patch_sums{};  ///< Row by row.
};

/// One process may sweep just a strip of rows. It then gets lines from the strip above it, and
/// gives lines to the one below.
struct StripEdges {
  PacketSource above{};
  PacketSink below{};
};

class ValueSweep {
 public:
  /// The task and the run outlive the sweep. It runs on `gpu`, or if that is null on the CPU.
  ValueSweep(const ValueSweepTask& task, Range rows, const Run& run,
             std::unique_ptr<cubes::Machine> gpu = nullptr);

  /// Places whole slabs of values until it has reached `end`. A sweep with no edges stops sooner
  /// if it has finished, or if `should_pause` says so. The progress counts groups of squares.
  void advance(Pile end, const StripEdges& edges, const std::function<bool()>& should_pause,
               Progress& progress);

  Pile next_value() const { return next_value_; }
  Pile unsolved_groups() const { return unsolved_groups_; }
  bool is_finished() const { return has_finished_at(next_value_); }
  ValueSweepResult result() const;

  /// The state is the same for any machine, threads and vector target. Only a new sweep may load
  /// one.
  void save(const PacketSink& put) const;
  void load(const PacketSource& get);

 private:
  bool has_finished_at(Pile value) const;
  void watch_cells(cubes::Slab& slab);

  const ValueSweepTask& task_;
  const Run& run_;
  std::vector<cubes::Slab> slabs_;  // one for each thread, with one board for all
  std::vector<cubes::Tally> tallies_;
  std::unique_ptr<cubes::Machine> machine_;
  std::atomic<Pile> unsolved_groups_ = 0, still_awaited_ = 0;
  Pile next_value_ = 0;
  cubes::Totals totals_;
};

}  // namespace grundy
