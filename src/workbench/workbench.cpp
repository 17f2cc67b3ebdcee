// The workbench itself, and its games.
#include <fmt/format.h>

#include "analysis/sums/sums.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/wording.hpp"
#include "engine/graph/graph_solver.hpp"
#include "export/results.hpp"
#include "input/loose_sum.hpp"
#include "oracle/by_value/checkpoints.hpp"
#include "oracle/by_value/gpu_module.hpp"
#include "oracle/by_value/shared_sweep.hpp"
#include "store/file.hpp"
#include "store/own_locks.hpp"
#include "workbench/state.hpp"

namespace grundy {

void Workbench::State::run_call(const std::function<void()>& job, bool writes_store) {
  if (std::exchange(is_busy_, true))
    throw InputError("a workbench cannot be used from within one of its own calls");
  callbacks_.begin_call();
  const auto finish = [&] {
    if (writes_store) oracles_.forget();
    is_busy_ = false;
    callbacks_.end_call();
  };
  try {
    const CallInProgress in_progress;
    const CurrentRun current(oracles_.run());
    oracles_.refresh();
    job();
    oracles_.remove_spent_checkpoints();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

Destination Workbench::State::open(const Output& output, const std::vector<Format>& offered,
                                   std::vector<std::string> inputs) {
  if (!output.also.empty())
    throw InputError("this result can be written to only one place", omitting("also"));
  inputs.insert(inputs.end(), rule_files.begin(), rule_files.end());
  inputs.emplace_back("/dev/stdin");
  for (const char* const ending : {"", "-wal", "-shm", "-journal", "-lock"}) {
    if (!oracles_.store_path().empty()) inputs.push_back(oracles_.store_path() + ending);
  }
  Destination to(output, oracles_.run(), inputs, offered);
  to.on_gaps = on_gaps;
  to.on_layout = on_layout;
  return to;
}

std::vector<Destination> Workbench::State::open_all(const Output& output,
                                                    const std::vector<Format>& offered,
                                                    const std::vector<std::string>& inputs) {
  std::vector<Destination> places;
  const auto add = [&](const Output& one) {
    if (Destination to = open(one, offered, inputs); to) places.push_back(std::move(to));
  };
  Output first = output;
  first.also.clear();
  add(first);
  std::ranges::for_each(output.also, add);
  return places;
}

Box checked_box(Box box, int piles) {
  if (is_empty(box)) throw InputError("the region has no cell");
  for (const Range side : box.sides) {
    if (side.first < 0)
      throw InputError(fmt::format("piles are not negative, but the region is {}", describe(box)));
    if (side.last > max_pile)
      throw LimitError(fmt::format("the piles of a table go up to {}", max_pile));
  }
  if (piles == 1 && box.sides.size() == 2) {
    if (box.sides.back() != Range{0, 0})
      throw InputError("the table of a game with one pile is the column 0");
    box.sides.pop_back();
  }
  if (std::ssize(box.sides) == piles && piles > 0) return box;
  throw InputError(fmt::format("the game has {}, and the region has {}", piles_in_words(piles),
                               counted(std::ssize(box.sides), "range")));
}

void require_table(const Game& game) {
  if (game.piles() <= 2) return;
  throw InputError(
      fmt::format("{} has {}, so this takes a slice, in which all but one or two are fixed",
                  game.name(), piles_in_words(game.piles())));
}

void require_region(const Region& region, const Game& game) {
  require_table(game);
  checked_box(region, game.piles());
}

Value listable_value(Pile value) {
  if (value < 0) throw InputError("a value cannot be negative");
  if (value >= no_position)
    throw LimitError(fmt::format("the values of listed positions go up to {}", no_position - 1));
  return static_cast<Value>(value);
}

void note_status(const Run& run, Status status) {
  if (status == Status::computed) return;
  run.note(fmt::format("these values come from {}",
                       status == Status::period ? "proved periods" : "a theorem"));
}

Workbench::Workbench(const Settings& settings) : state_(std::make_shared<State>(settings)) {
  require_checkpoint_folder(
      {.checkpoints = settings.checkpoints, .checkpoint_every = settings.checkpoint_every});
  if (settings.gpu) require_gpu();
  close_write_ahead_log(settings.store);
}
Workbench::Workbench(Workbench&& other) noexcept = default;
Workbench& Workbench::operator=(Workbench&& other) noexcept = default;
Workbench::~Workbench() = default;

double Workbench::memory_budget() const { return state_->run().memory_budget(); }

void Workbench::add_rules(std::string_view text, std::string_view origin) {
  state_->catalogue.add_rules(text, origin);
  state_->rule_files.emplace_back(origin);
}

void Workbench::add_game(GameDefinition definition) {
  state_->catalogue.add_game(std::move(definition));
}

Game Workbench::game(std::string_view spelling) const { return state_->catalogue.game(spelling); }

std::vector<Position> Workbench::sum(std::string_view text, const std::optional<Game>& game) const {
  const Catalogue& catalogue = state_->catalogue;
  return game ? loose_position(catalogue, *game, split_numbers(text)) : loose_sum(catalogue, text);
}

std::vector<GameEntry> Workbench::games(std::string_view spelling, const Output& output) {
  return state_->call([&](Oracles& /*oracles*/) {
    std::vector<GameEntry> entries = state_->catalogue.entries();
    if (!spelling.empty()) {
      const std::string name = lower_case(std::string(spelling));
      std::erase_if(entries, [&](const GameEntry& entry) { return entry.name != name; });
    }
    if (entries.empty()) {
      const Game spelled = game(spelling);
      const std::string words =
          spelled.name() + (spelled->words.empty() ? "" : ": " + spelled->words);
      entries = {{spelled.name(), spelled.name(), spelled.piles(), words,
                  "my_game = " + spelled->definition}};
    }
    for (Destination& to : state_->open_all(output, {Format::text, Format::csv, Format::json}))
      write_games(to, entries, !spelling.empty());
    return entries;
  });
}

void Workbench::serve() { state_->call(serve_sweeps); }

std::vector<Position> parse_sum(std::string_view text, std::string_view rules) {
  Catalogue catalogue;
  catalogue.add_rules(rules, "rules");
  return catalogue.sum(text);
}

Solution solve(const std::vector<Position>& sum, const Settings& settings, Pile reach) {
  Settings own = settings;
  if (reach != default_reach) own.reach = reach;
  return Workbench(own).value(sum);
}

Period find_period(const Game& game, Axis axis, Pile line, const Settings& settings) {
  Period period;
  Workbench(settings).period(game, {.axis = axis, .lines = {line, line}},
                             [&](const LinePeriod& found) { period = found.period; });
  return period;
}

}  // namespace grundy
