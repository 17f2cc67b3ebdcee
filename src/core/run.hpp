// What a computation may use, how it reports, and how it is stopped.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "core/remedies.hpp"
#include "core/work.hpp"
#include "grundy/error.hpp"
#include "grundy/settings.hpp"

namespace grundy {

/// A task that is estimated to take longer says so before it starts.
constexpr double seconds_worth_a_note = 2;

/// The cores that this process may run on.
int available_cores();
/// As many of these as `ulimit -v` has room for.
int threads_that_fit(int wanted);

struct Run {
  int threads = available_cores();
  double max_memory = 0;  ///< In bytes; 0 for what the machine or container has free.
  Pile reach = default_reach;
  std::function<bool()> stop_requested{};
  std::function<void(const ProgressReport&)> on_progress{};
  std::function<void(std::string_view)> on_note{};
  Wording wording{};
  std::string checkpoints{};  ///< These four are as in Settings.
  double checkpoint_every = 0;
  Ranks ranks{};
  bool gpu = false;

  bool is_asked_to_stop() const { return stop_requested && stop_requested(); }
  /// Throws Interrupted if the caller asked to stop.
  void check_interrupt() const {
    if (is_asked_to_stop()) throw Interrupted();
  }

  /// Tells the user something that is not part of the result.
  void note(std::string_view text) const {
    if (on_note) on_note(text);
  }

  void note(const Error& error) const { note(error.message(wording)); }
  /// Says that a long task is about to start.
  void announce(std::string_view task, double seconds, std::string_view proviso = {}) const;
  /// For the last steps of an interrupted task, whose results so far are to be kept.
  Run unstoppable() const {
    Run run = *this;
    run.stop_requested = nullptr;
    return run;
  }

  /// In bytes.
  double memory_budget() const;
  /// The work that one step may take.
  double work_budget() const { return work_of_reach(reach); }
};

/// Makes a run the current one of this thread, for as long as it lasts. That serves arithmetic on
/// huge piles, which can take seconds but lies too deep to be handed a run.
class CurrentRun {
 public:
  explicit CurrentRun(const Run& run) : before_(std::exchange(current_, &run)) {}
  CurrentRun(const CurrentRun&) = delete;
  CurrentRun& operator=(const CurrentRun&) = delete;
  ~CurrentRun() { current_ = before_; }

  static bool exists() { return current_ != nullptr; }
  static void check_interrupt() {
    if (current_ != nullptr) current_->check_interrupt();
  }
  static Pile reach() { return current_ != nullptr ? current_->reach : default_reach; }

 private:
  static inline thread_local const Run* current_ = nullptr;
  const Run* before_;
};

/// For work whose end cannot be foreseen: the advice to try twice the reach.
inline Remedy more_reach() {
  return {Remedy::Kind::raise, "reach", 0, std::to_string(2 * CurrentRun::reach())};
}

/// One long task of a run, measured in any unit.
class Progress {
 public:
  Progress(const Run& run, std::string task, double total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Records work done, and throws Interrupted if the caller asked to stop. Any thread may call
  /// it; it reads a clock, so not for each cell.
  void advance(double work);

 private:
  using Clock = std::chrono::steady_clock;

  const Run& run_;
  std::string task_;
  double total_;
  std::atomic<double> done_ = 0;
  Clock::time_point start_ = Clock::now();
  std::mutex reporting_;
  double reported_at_ = 0;  // seconds after the start
};

/// Runs work(0, n), …, work(n − 1, n) at once, on as many of the wanted threads as can be had, and
/// waits for all. Throws again the first exception that one of them threw; `on_failure` is called
/// when that happens, to make the others return.
void at_once(const Run& run, int wanted, const std::function<void(int worker, int workers)>& work,
             const std::function<void()>& on_failure = {});

/// The same for work(0), …, work(workers − 1). If threads are lacking, some run one after another.
void in_parallel(const Run& run, int workers, const std::function<void(int worker)>& work,
                 const std::function<void()>& on_failure = {});

}  // namespace grundy
