#include "core/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <future>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include "core/memory.hpp"
#include "core/wording.hpp"

namespace grundy {

namespace {

// A batch system or a container grants fewer cores than the machine has.
int count_cores() {
  double cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t granted;
  if (sched_getaffinity(0, sizeof granted, &granted) == 0) cores = CPU_COUNT(&granted);
#endif
  const char* const of_slurm = std::getenv("SLURM_CPUS_PER_TASK");
  if (const double allowed = of_slurm != nullptr ? std::strtod(of_slurm, nullptr) : 0; allowed >= 1)
    cores = std::min(cores, allowed);
  return static_cast<int>(std::max(1.0, std::min(cores, cores_allowed_under(""))));
}

}  // namespace

int available_cores() {
  static const int cores = count_cores();
  return cores;
}

int threads_that_fit(int wanted) {
  // A thread reserves a stack and, at its first allocation, a heap. They get half of what there is.
  constexpr double bytes_per_thread = 2 * 140e6;
  return static_cast<int>(
      std::clamp(address_space_left() / bytes_per_thread, 1.0, static_cast<double>(wanted)));
}

double Run::memory_budget() const { return max_memory > 0 ? max_memory : available_memory(); }

void Run::announce(std::string_view task, double seconds, std::string_view proviso) const {
  if (seconds <= seconds_worth_a_note) return;
  note(fmt::format("{} will take about {}{}", task, describe_seconds(seconds), proviso));
}

Progress::Progress(const Run& run, std::string task, double total)
    : run_(run), task_(std::move(task)), total_(total) {}

Progress::~Progress() {
  if (reported_at_ > 0) run_.on_progress({.task = task_, .fraction = 1, .finished = true});
}

void Progress::advance(double work) {
  constexpr double seconds_between_reports = 0.2;
  run_.check_interrupt();
  if (!run_.on_progress) return;
  const double done = done_ += work;
  const std::unique_lock lock(reporting_, std::try_to_lock);
  if (!lock) return;
  const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  if (seconds < reported_at_ + seconds_between_reports || done <= 0) return;
  reported_at_ = seconds;
  const double fraction = std::min(1.0, done / total_);
  run_.on_progress({task_, fraction, seconds * (1 - fraction) / fraction});
}

void at_once(const Run& run, int wanted, const std::function<void(int, int)>& work,
             const std::function<void()>& on_failure) {
  std::exception_ptr failure;
  std::mutex failing;
  const auto guarded = [&](const auto& step) {
    try {
      const CurrentRun current(run);
      step();
    } catch (...) {
      const std::lock_guard lock(failing);
      if (failure) return;
      failure = std::current_exception();
      if (on_failure) on_failure();
    }
  };
  std::atomic<int> workers = 0;
  std::vector<std::future<void>> team;
  std::vector<std::jthread> threads;  // libc++'s std::async hangs if it cannot start a thread.
  const auto take_part = [&](int worker) {
    workers.wait(0);
    guarded([&] { work(worker, workers); });
  };
  team.reserve(std::max(wanted, 0));
  try {
    for (int worker = 1; worker < wanted; ++worker) {
      std::packaged_task<void()> task([&, worker] { take_part(worker); });
      std::future<void> done = task.get_future();
      threads.emplace_back(std::move(task));
      team.push_back(std::move(done));
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the others do without it
  }
  workers = static_cast<int>(team.size()) + 1;
  workers.notify_all();
  take_part(0);
  for (const std::future<void>& member : team) {
    // Only this thread may ask the client whether to stop, so it goes on asking.
    while (member.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) {
      guarded([&] { run.check_interrupt(); });
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void in_parallel(const Run& run, int workers, const std::function<void(int)>& work,
                 const std::function<void()>& on_failure) {
  const auto share = [&](int first, int threads) {
    for (int worker = first; worker < std::max(workers, 1); worker += threads) work(worker);
  };
  at_once(run, workers, share, on_failure);
}

}  // namespace grundy
