#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

#include "grundy/error.hpp"
#include "grundy/region.hpp"

namespace grundy {

/// See Settings::reach.
constexpr Pile default_reach = 65536;

struct ProgressReport {
  std::string task{};
  double fraction = 0;
  double seconds_left = 0;
  bool finished = false;
};

/// The processes that share a long sweep, as under MPI. Rank 0 asks the questions, and the others
/// call Workbench::serve. After an error in any of them, end them all.
struct Ranks {
  int rank = 0;
  int count = 1;
  /// Messages between two ranks keep their order. One thread may send while another receives.
  std::function<void(int to, const std::string& message)> send{};
  std::function<std::string(int from)> receive{};
};

/// What a computation may use. None of it changes a value.
struct Settings {
  int threads = 0;               ///< 0 for all cores.
  std::uint64_t max_memory = 0;  ///< In bytes; 0 for what the machine or container has free.
  std::string store{};           ///< The path of a store to read from, if that file exists.
  std::stop_token stop{};        ///< A request to stop ends the call with Interrupted.

  // These are called only on the thread that called the library. What one of them throws ends the
  // call, and comes out of it.
  std::function<bool()> should_stop{};                       ///< Asked often, so it must be quick.
  std::function<void(const ProgressReport&)> on_progress{};  ///< A few times a second, at most.
  std::function<void(std::string_view)> on_note{};  ///< Takes what is no part of the result.

  /// One step, such as a value or a proof, may take as much work as Wythoff's table of this size.
  Pile reach = default_reach;
  Wording wording{};  ///< For the remedies within notes and written results.

  /// A folder in which a long sweep saves its state, so that the same call can go on from there.
  std::string checkpoints{};
  double checkpoint_every = 120;  ///< In seconds, or longer if saving is slow. 0 for never.
  Ranks ranks{};
  /// The user has not chosen the store. If its file is no usable store, a task that can do without
  /// one then says so and goes on.
  bool store_is_default = false;
  bool gpu = false;  ///< Run the value sweep of Wythoff's table on an NVIDIA GPU.
};

}  // namespace grundy
