#include "terminal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <gmp.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <grundy/detail/text.hpp>

#include "command_line.hpp"

namespace grundy::cli {
namespace {

std::atomic<bool> stop_signalled = false;
std::atomic<bool> bar_showing = false;

// A second Ctrl-C ends the process. But `timeout` and other wrappers deliver one signal twice.
void on_signal(int signal) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds echo(100);
  static constinit std::atomic<Clock::time_point> first_at = Clock::time_point::max();
  const Clock::time_point now = Clock::now();
  if (!stop_signalled.exchange(true)) first_at = now;
  if (signal != SIGINT || now - echo < first_at.load()) return;
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

// GMP cannot recover from a failed allocation, and would abort. No file is the worse for an exit.
void* allocated(void* memory) {
  if (memory != nullptr) return memory;
  std::fputs("grundy: out of memory; ask for less\n", stderr);
  std::_Exit(static_cast<int>(Exit::past_limit));
}

void show_progress(const ProgressReport& report) {
  if (report.finished) return clear_progress();
  constexpr std::size_t width = 24;
  const auto filled = static_cast<std::size_t>(report.fraction * width);
  const std::string line =
      fmt::format("\r{:.30} [{}{}] {:3.0f}%  {} left\x1b[K", report.task, std::string(filled, '#'),
                  std::string(width - filled, '-'), 100 * report.fraction,
                  describe_seconds(report.seconds_left));
  std::fputs(line.c_str(), stderr);
  bar_showing = true;
}

std::string with_flag(Remedy remedy) {
  remedy.setting = as_flag(option_for(remedy.setting), "");
  return to_string(remedy);
}

}  // namespace

void prepare_process() {
  // A closed stream's number would go to the next file that is opened. So /dev/null takes it,
  // opened the wrong way round, so that using the stream still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  mp_set_memory_functions([](std::size_t bytes) { return allocated(std::malloc(bytes)); },
                          [](void* old, std::size_t /*old_bytes*/, std::size_t bytes) {
                            return allocated(std::realloc(old, bytes));
                          },
                          nullptr);

  struct sigaction action{};
  action.sa_handler = on_signal;  // without SA_RESTART, so that a wait for input ends too
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // A dropped connection stops it in the same way, unless `nohup` has said otherwise.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_DFL);  // if the caller left it ignored, `| head` would be a write error
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then an error like a full disk
}

Settings terminal_settings(bool quiet) {
  Settings settings{.should_stop = [] { return stop_signalled.load(std::memory_order_relaxed); },
                    .wording = with_flag};
  if (quiet) return settings;
  settings.on_note = tell;
  if (isatty(STDERR_FILENO) != 0) settings.on_progress = show_progress;
  return settings;
}

void tell(std::string_view text) {
  clear_progress();
  std::fputs(fmt::format("grundy: {}\n", text).c_str(), stderr);
}

std::string worded(const Error& error) { return error.message(with_flag); }

void clear_progress() {
  if (bar_showing.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace grundy::cli
