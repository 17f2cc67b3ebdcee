// Workbench, and tables as arrays. Each method releases the GIL, and takes it back only to call
// Python.
#include <chrono>

#include "bindings.hpp"

namespace grundy::python {
namespace {

using std::string, std::vector;

// Python acts on Ctrl-C only while it has the GIL, which is too dear to take at every asking.
std::function<bool()> asking_now_and_then(const Shared& listener) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds pause(40);
  return [=, due = Clock::now()]() mutable {
    require_reserve();
    if (Clock::now() < due) return false;
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    due = Clock::now() + pause;
    return nb::cast<bool>(listener->attr("should_stop")());
  };
}

Workbench workbench_of(nb::object python_listener, const commands::Arguments& arguments) {
  const Shared listener = shared(std::move(python_listener));
  const auto on_progress = [listener](const ProgressReport& report) {
    const nb::gil_scoped_acquire gil;
    listener->attr("progress")(python_text(report.task), report.fraction, report.seconds_left,
                               report.finished);
  };
  const auto on_note = [listener](std::string_view note) {
    const nb::gil_scoped_acquire gil;
    listener->attr("note")(python_text(std::string(note)));
  };
  return Workbench(commands::settings_of(arguments, {.should_stop = asking_now_and_then(listener),
                                                     .on_progress = on_progress,
                                                     .on_note = on_note,
                                                     .wording = with_keyword}));
}

// `allocate` gives the address of an array that Python owns.
std::string_view fill_table(Workbench& bench, const TableRequest& request,
                            const nb::callable& allocate) {
  return to_string(bench.fill_table(request.game, request.region, [&] {
    const nb::gil_scoped_acquire gil;
    return static_cast<std::int64_t*>(PyLong_AsVoidPtr(allocate().ptr()));
  }));
}

// `take` gets the bytes of whole rows, enough at a time to make up for the GIL.
std::string_view stream_table(Workbench& bench, const TableRequest& request,
                              const nb::callable& take) {
  constexpr std::size_t cells_per_batch = 1 << 17;
  vector<std::int64_t> batch;
  const auto hand_over = [&] {
    const nb::gil_scoped_acquire gil;
    take(nb::bytearray(batch.data(), batch.size() * sizeof(std::int64_t)));
    batch.clear();
  };
  const Status status = bench.table(request, [&](Pile /*row*/, std::span<const std::int64_t> row) {
    batch.insert(batch.end(), row.begin(), row.end());
    if (batch.size() >= cells_per_batch) hand_over();
  });
  if (!batch.empty()) hand_over();
  return to_string(status);
}

// `allocate` gives the address of an array of so many values, which Python owns and which is filled
// from its start. Each run of terms without a gap is given back as its first n and its length.
std::pair<vector<std::pair<Pile, Pile>>, std::string_view> fill_sequence(
    Workbench& bench, const commands::Arguments& arguments, const nb::callable& allocate) {
  const SequenceRequest request = commands::sequence_request(bench, arguments);
  auto* next = [&] {
    const nb::gil_scoped_acquire gil;
    return static_cast<std::int64_t*>(PyLong_AsVoidPtr(allocate(request.count).ptr()));
  }();
  vector<std::pair<Pile, Pile>> runs;
  const Status status = bench.sequence(request, [&](Pile n, std::int64_t value) {
    if (runs.empty() || n != runs.back().first + runs.back().second) runs.emplace_back(n, 0);
    ++runs.back().second;
    *next++ = value;
  });
  return {std::move(runs), to_string(status)};
}

std::pair<Pile, Pile> start_and_stop(Range range) { return {range.first, range.last + 1}; }

}  // namespace

void bind_workbench(nb::module_& module) {
  nb::class_<Workbench> type(module, "Workbench");
  type.def(nb::new_(&workbench_of), "listener"_a, "settings"_a);
  const auto add = [&](const char* name, const auto& method) {
    type.def(name, method, WithoutGil());
  };

  add("add_rules", &Workbench::add_rules);
  add("add_game", &Workbench::add_game);
  add("game", &Workbench::game);
  type.def("sum", &Workbench::sum, "text"_a, "game"_a.none(), WithoutGil());
  add("game_names", [](Workbench& bench) {
    vector<string> names;
    for (const GameEntry& entry : bench.games()) names.push_back(entry.name);
    return names;
  });
  add("options", &Workbench::options);
  // The addresses are those of arrays that Python owns.
  type.def("values", [](Workbench& bench, const Game& game, const nb::int_& piles,
                        const nb::int_& values, std::size_t count) {
    const std::span given(static_cast<const Pile*>(PyLong_AsVoidPtr(piles.ptr())),
                          count * game.piles());
    const std::span found(static_cast<std::int64_t*>(PyLong_AsVoidPtr(values.ptr())), count);
    const nb::gil_scoped_release without_gil;
    bench.values(game, given, found);
  });
  add("table_request", &commands::table_request);
  add("fill_table", &fill_table);
  add("fill_sequence", &fill_sequence);
  add("stream_table", &stream_table);

  nb::class_<TableRequest>(module, "TableRequest")
      .def_ro("game", &TableRequest::game)
      .def_ro("mark", &TableRequest::mark)
      .def_ro("bottom_up", &TableRequest::bottom_up)
      .def_prop_ro("rows",
                   [](const TableRequest& table) { return start_and_stop(table.region.rows); })
      .def_prop_ro("columns",
                   [](const TableRequest& table) { return start_and_stop(table.region.columns); });
}

}  // namespace grundy::python
