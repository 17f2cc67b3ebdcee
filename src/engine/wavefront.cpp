#include "engine/wavefront.hpp"

#include <chrono>
#include <thread>

namespace grundy {

void Wavefront::run(const Run& run, Pile jobs, int workers,
                    const std::function<void(Pile, int)>& job) {
  std::atomic<Pile> next = 0;
  const auto work = [&](int worker) {
    for (Pile taken = next++; taken < jobs && !failed_; taken = next++) job(taken, worker);
  };
  in_parallel(run, workers, work, [&] { fail(); });
}

Pile Wavefront::wait_for(Pile strip, Pile column) const {
  // Most waits last microseconds, less than it takes to wake a thread. A long one, behind a slow
  // sink, should leave the core to others.
  constexpr int looks_before_sleeping = 500;
  constexpr std::chrono::microseconds nap{100};
  for (Pile looks = 0;; ++looks) {
    if (failed_) throw Interrupted();  // The failure came first, and is the one that run() throws.
    const Pile reached = fronts_[strip].column.load(std::memory_order_acquire);
    if (reached >= column) return reached;
    if (looks < looks_before_sleeping) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(nap);
    }
  }
}

}  // namespace grundy
