#pragma once

#include <type_traits>

#include "export/destination.hpp"
#include "grundy/workbench.hpp"
#include "oracle/oracles.hpp"
#include "rules/catalogue.hpp"
#include "store/query.hpp"
#include "workbench/callback_queue.hpp"

namespace grundy {

class Workbench::State {
 public:
  explicit State(const Settings& settings)
      : callbacks_(settings), oracles_(callbacks_.run(), settings.store) {
    if (settings.max_memory > 0) catalogue.memory_budget = static_cast<double>(settings.max_memory);
    catalogue.on_note = settings.on_note;
    oracles_.store_is_optional = settings.store_is_default;
  }

  /// Runs job(oracles) as one call of the client's. After one that writes the store, nothing that
  /// was read from it is kept.
  template <class Job>
  auto call(const Job& job, bool writes_store = false) {
    if constexpr (std::is_void_v<decltype(job(oracles_))>) {
      run_call([&] { job(oracles_); }, writes_store);
    } else {
      std::optional<decltype(job(oracles_))> result;
      run_call([&] { result.emplace(job(oracles_)); }, writes_store);
      return std::move(*result);
    }
  }

  /// The output may not replace the store, a rule file, standard input or one of these inputs.
  Destination open(const Output& output, const std::vector<Format>& offered = record_formats(),
                   std::vector<std::string> inputs = {});
  /// For a result that is held whole: each place that the output names, which may be none.
  std::vector<Destination> open_all(const Output& output,
                                    const std::vector<Format>& offered = record_formats(),
                                    const std::vector<std::string>& inputs = {});

  const Run& run() { return oracles_.run(); }
  Query query(const std::string& sql, const SqlParameters& values);

  Catalogue catalogue;
  std::vector<std::string> rule_files;  ///< Their paths.

  // If the workbench serves one member of a family.
  SqlParameters parameters;
  std::function<void()> on_gaps;  ///< As in Destination.
  LayoutSink on_layout;           ///< As in Destination.

 private:
  void run_call(const std::function<void()>& job, bool writes_store);

  CallbackQueue callbacks_;
  Oracles oracles_;
  bool is_busy_ = false;
};

/// The box with one side for each pile; a game of one pile may also give the column 0. Throws if it
/// is empty, has another number of sides, or goes below 0 or past max_pile.
Box checked_box(Box box, int piles);

/// Throws unless the game has a table, of one pile or two.
void require_table(const Game& game);
void require_region(const Region& region, const Game& game);
/// labels_of(), with the names that the game's definition gives its piles.
Labels own_labels(const Game& game, const Catalogue& catalogue);
/// In millimetres.
constexpr bool is_figure_width(double width) { return 70 <= width && width <= 1000; }
/// Throws InputError if the workbench has no store.
const std::string& store_path(const Oracles& oracles);
/// A value that positions can be asked for.
Value listable_value(Pile value);
/// Says how values are known, unless it is by mex.
void note_status(const Run& run, Status status);

}  // namespace grundy
