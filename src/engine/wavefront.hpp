// Threads that sweep strips of a table from left to right, each some way behind the strip above.
#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "core/run.hpp"
#include "core/tile.hpp"

namespace grundy {

class Wavefront {
 public:
  explicit Wavefront(Pile strips) : fronts_(strips) {}

  /// Runs job(0), job(1), … on `workers` threads, starting them in this order. So a job may wait
  /// for any earlier one. Throws again the first exception of a job.
  void run(const Run& run, Pile jobs, int workers,
           const std::function<void(Pile job, int worker)>& job);

  /// Makes every wait_for() leave its job. run() calls it when a job throws.
  void fail() { failed_ = true; }

  /// Announces that a strip has finished everything left of `column`.
  void announce(Pile strip, Pile column) {
    fronts_[strip].column.store(column, std::memory_order_release);
  }

  /// Returns once the strip has reached `column`, with the column that it has reached.
  /// Leaves the job, by an exception, if another job has failed.
  Pile wait_for(Pile strip, Pile column) const;

 private:
  static constexpr int cache_line = 64;
  struct alignas(cache_line) Front {
    std::atomic<Pile> column = 0;
  };

  std::vector<Front> fronts_;
  std::atomic<bool> failed_ = false;
};

}  // namespace grundy
