#include "workbench/callback_queue.hpp"

#include <utility>

#include "workbench/state.hpp"

namespace grundy {

Run CallbackQueue::run() {
  if (settings_.threads < 0) throw InputError("the number of threads cannot be negative");
  if (settings_.reach < 0) throw InputError("the reach cannot be negative");
  if (const Ranks& ranks = settings_.ranks; ranks.rank < 0 || ranks.rank >= ranks.count ||
                                            (ranks.count > 1 && !(ranks.send && ranks.receive))) {
    throw InputError("the ranks need a rank below their count, and functions to send and receive");
  }
  Run run{
      .threads = threads_that_fit(settings_.threads > 0 ? settings_.threads : available_cores()),
      .max_memory = static_cast<double>(settings_.max_memory),
      .reach = settings_.reach,
      .stop_requested = [this] { return deliver(); },
      .wording = settings_.wording,
      .checkpoints = settings_.checkpoints,
      .checkpoint_every = settings_.checkpoint_every,
      .ranks = settings_.ranks,
      .gpu = settings_.gpu};
  const auto post = [this](const auto& put) {
    {
      const std::lock_guard lock(posting_);
      put();
      has_post_ = true;
    }
    deliver();
  };
  if (settings_.on_note) {
    run.on_note = [=, this](std::string_view note) { post([&] { notes_.emplace_back(note); }); };
  }
  if (settings_.on_progress) {
    run.on_progress = [=, this](const ProgressReport& report) {
      post([&] { progress_ = report; });
    };
  }
  return run;
}

void CallbackQueue::begin_call() {
  client_ = std::this_thread::get_id();
  is_stopped_ = false;
}

void CallbackQueue::end_call() {
  deliver();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

// Tells whether to stop. It never throws, since SQLite and destructors call it.
bool CallbackQueue::deliver() {
  if (std::this_thread::get_id() == client_ && !failure_) {
    try {
      if (has_post_.load(std::memory_order_relaxed)) {
        std::unique_lock lock(posting_);
        const auto notes = std::exchange(notes_, {});
        const auto progress = std::exchange(progress_, {});
        has_post_ = false;
        lock.unlock();
        for (const std::string& note : notes) settings_.on_note(note);
        if (progress) settings_.on_progress(*progress);
      }
      if (settings_.should_stop && settings_.should_stop()) is_stopped_ = true;
    } catch (...) {
      failure_ = std::current_exception();
      is_stopped_ = true;
    }
  }
  return is_stopped_.load(std::memory_order_relaxed) || settings_.stop.stop_requested();
}

}  // namespace grundy
