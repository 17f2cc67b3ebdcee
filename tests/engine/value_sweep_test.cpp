#include "engine/cubes/value_sweep.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <random>

#include "engine/cubes/gpu.hpp"
#include "engine/vector_target.hpp"
#include "support/sweeps.hpp"

namespace grundy {
namespace {

using cubes::slab_values;
using testing::swept;

Pile pick(std::mt19937& random, Pile first, Pile last) {
  return std::uniform_int_distribution<Pile>(first, last)(random);
}

// Some whole rows or, past the last of them, whole columns; and cells all over the extent.
ValueSweepTask random_task(Extent extent, Pile cells, std::mt19937& random) {
  ValueSweepTask task{.extent = extent, .awaited = cells};
  task.summed.first = pick(random, 0, extent.columns - 1);
  task.summed.last = pick(random, task.summed.first,
                          (task.summed.first < extent.rows ? extent.rows : extent.columns) - 1);
  for (Pile i = 0; i < cells; ++i) {
    const Pile x = pick(random, 0, extent.rows - 1);
    task.cells.push_back({x, pick(random, x, extent.columns - 1)});
  }
  return task;
}

// A region that reaches the extent's corner, or the mirror image of one.
cubes::Patches random_patches(Extent extent, std::mt19937& random) {
  Region region{{pick(random, 0, extent.rows - 1), extent.rows - 1},
                {pick(random, 0, extent.columns - 1) / pick(random, 1, 9), extent.columns - 1}};
  if (pick(random, 0, 1) == 0) region = mirrored(region);
  const Extent size{pick(random, 1, 70), pick(random, 1, 70)};
  return {
      region,
      size,
      {divide_up(region.rows.size(), size.rows), divide_up(region.columns.size(), size.columns)}};
}

void advance(ValueSweep& sweep, Pile end, const Run& run, const StripEdges& edges = {}) {
  Progress progress(run, "", 1);
  sweep.advance(end, edges, [] { return false; }, progress);
}

Pile end_for(Extent extent) {
  return divide_up(extent.rows + extent.columns, slab_values) * slab_values;
}

std::unique_ptr<cubes::Machine> emulated_gpu(cubes::GpuLimits limits = {}) {
  return cubes::gpu_machine(cubes::grundy_device, limits);
}

ValueSweepResult result_of(const ValueSweepTask& task, const Run& run,
                           std::unique_ptr<cubes::Machine> gpu = nullptr) {
  ValueSweep sweep(task, strip_rows(task.extent, 0, 1), run, std::move(gpu));
  advance(sweep, end_for(task.extent), run);
  EXPECT_TRUE(sweep.is_finished());
  return sweep.result();
}

void expect_agreement(const ValueSweepTask& task, const ValueSweepResult& found,
                      const ReferenceTable& table) {
  SCOPED_TRACE(std::to_string(task.extent.rows) + " by " + std::to_string(task.extent.columns));
  for (std::size_t i = 0; i < task.cells.size(); ++i)
    ASSERT_EQ(found.values[i], table.at(task.cells[i].x, task.cells[i].y)) << "cell " << i;
  Pile cells = 0, zeros = 0, max = -1, sum = 0;
  for (Pile line = task.summed.first; line <= task.summed.last; ++line) {
    const bool is_row = line < task.extent.rows;
    for (Pile i = 0; i < (is_row ? task.extent.columns : task.extent.rows); ++i, ++cells) {
      const Pile value = is_row ? table.at(line, i) : table.at(i, line);
      zeros += value == 0 ? 1 : 0;
      max = std::max(max, value);
      sum += value;
    }
  }
  const cubes::Totals& totals = found.totals;
  EXPECT_EQ(std::tuple(totals.cells, totals.zeros, totals.max, static_cast<Pile>(totals.sum)),
            std::tuple(cells, zeros, max, sum));

  const auto& [region, size, count] = task.patches;
  std::vector<cubes::Count> sums(count.rows * count.columns);
  for (Pile x = region.rows.first; x <= region.rows.last; ++x) {
    for (Pile y = region.columns.first; y <= region.columns.last; ++y) {
      sums[(x - region.rows.first) / size.rows * count.columns +
           (y - region.columns.first) / size.columns] += table.at(std::min(x, y), std::max(x, y));
    }
  }
  EXPECT_EQ(found.patch_sums, sums);
}

TEST(ValueSweep, GivesEveryCellOfTheReferenceSolverOnEveryTarget) {
  const Game game("wythoff");
  for (const Extent extent : {Extent{1, 1}, {1, 40}, {32, 32}, {33, 33}, {31, 65}, {100, 130}}) {
    const ReferenceTable table = reference_table(game, extent);
    ValueSweepTask task{.extent = extent, .summed = {0, extent.rows - 1}};
    for (Pile x = 0; x < extent.rows; ++x) {
      for (Pile y = x; y < extent.columns; ++y) task.cells.push_back({x, y});
    }
    for_each_vector_target([&](const std::string& target) {
      SCOPED_TRACE(target);
      expect_agreement(task, result_of(task, {.threads = 1}), table);
    });
    expect_agreement(task, result_of(task, {}, emulated_gpu()), table);
  }
}

TEST(ValueSweep, AgreesWithTheLineSweepOnEveryTarget) {
  std::mt19937 random(19);
  for_each_vector_target([&](const std::string& target) {
    SCOPED_TRACE(target);
    for (int round = 0; round < 4; ++round) {
      const Pile rows = pick(random, 1, 1300);
      const ValueSweepTask task = random_task({rows, rows + pick(random, 0, 900)}, 300, random);
      expect_agreement(task, result_of(task, {.threads = 1}), swept(Game("wythoff"), task.extent));
    }
  });
}

// A sweep of a wide table spends most of its steps far from the main diagonal.
TEST(ValueSweep, AgreesWithTheLineSweepOnLongRows) {
  std::mt19937 random(20);
  const ValueSweepTask task = random_task({90, 70000}, 500, random);
  expect_agreement(task, result_of(task, {.threads = 1}), swept(Game("wythoff"), task.extent));
}

// In a small table the survey leaves out little, so a fault in the schedule may stay hidden. Here
// the values of all cells count, each for its own patch.
TEST(ValueSweep, AgreesWithTheLineSweepOnALargeTable) {
  std::mt19937 random(23);
  ValueSweepTask task = random_task({8200, 9000}, 3000, random);
  task.summed = {0, 8199};
  const ReferenceTable table = swept(Game("wythoff"), task.extent);
  for_each_vector_target([&](const std::string& target) {
    SCOPED_TRACE(target);
    expect_agreement(task, result_of(task, {.threads = 3}), table);
  });
  task.patches = {task.extent.region(), {41, 45}, {200, 200}};
  expect_agreement(task, result_of(task, {}, emulated_gpu()), table);
}

TEST(ValueSweep, OnAGpuAgreesWithTheLineSweepForAnyDepth) {
  std::mt19937 random(24);
  for (const Pile depth : {Pile{1}, Pile{2}, Pile{3}, Pile{5}, max_pile, max_pile}) {
    const Pile rows = pick(random, 1, 2200);
    ValueSweepTask task = random_task({rows, rows + pick(random, 0, 900)}, 300, random);
    task.patches = random_patches(task.extent, random);
    expect_agreement(task, result_of(task, {}, emulated_gpu({.depth = depth})),
                     swept(Game("wythoff"), task.extent));
  }
}

// The table has over 2000 pages, and more than 1000 of them are in use at once.
TEST(ValueSweep, OnAGpuUsesPagesAgainAndRefusesWhenTheyRunOut) {
  const ValueSweepTask task{.extent = {4096, 4096}, .summed = {0, 4095}};
  expect_agreement(task, result_of(task, {}, emulated_gpu({.depth = 1, .pages = 1700})),
                   swept(Game("wythoff"), task.extent));
  EXPECT_THROW(result_of(task, {}, emulated_gpu({.depth = 1, .pages = 900})), InputError);
}

TEST(ValueSweep, StopsAsSoonAsItHasWhatIsAwaited) {
  const ReferenceTable table = swept(Game("wythoff"), {3001, 4856});
  ValueSweepTask task{.extent = {3001, 4856}, .cells = {{3000, 4855}, {3000, 3001}}, .awaited = 1};
  ASSERT_LT(table.at(3000, 4855), slab_values);
  ASSERT_GE(table.at(3000, 3001), 2 * slab_values);
  ValueSweepResult found = result_of(task, {.threads = 1});
  EXPECT_EQ(found.next_value, slab_values);
  EXPECT_EQ(found.values, (std::vector{table.at(3000, 4855), no_position}));
  task.least_values = table.at(3000, 3001) + 1;
  found = result_of(task, {.threads = 1});
  EXPECT_LT(found.next_value, task.least_values + slab_values);
  EXPECT_EQ(found.values.back(), table.at(3000, 3001));
}

TEST(ValueSweep, GoesOnFromASavedStateAfterEachSlabOnEitherMachine) {
  std::mt19937 random(21);
  const ValueSweepTask task = random_task({2500, 3333}, 300, random);
  const grundy::Run run{.threads = 1};
  std::deque<std::string> packets;
  for (int turn = 0;; ++turn) {
    ValueSweep sweep(task, strip_rows(task.extent, 0, 1), run,
                     turn % 2 == 0 ? emulated_gpu({.depth = 2}) : nullptr);
    if (!packets.empty())
      sweep.load([&] {
        std::string packet = std::move(packets.front());
        packets.pop_front();
        return packet;
      });
    ASSERT_TRUE(packets.empty());
    advance(sweep, sweep.next_value() + 1, run);
    if (sweep.is_finished())
      return expect_agreement(task, sweep.result(), swept(Game("wythoff"), task.extent));
    sweep.save([&](const std::string& packet) { packets.push_back(packet); });
  }
}

TEST(ValueSweep, StripsOfRowsMakeUpTheTable) {
  std::mt19937 random(22);
  const grundy::Run run{.threads = 1};
  for (const int strips : {2, 3, 7, 12}) {
    const Pile rows = strips == 12 ? 12 * cubes::side : pick(random, 300, 2500);
    const ValueSweepTask task = random_task({rows, rows + pick(random, 0, 1200)}, 300, random);
    ValueSweepResult all{.values = std::vector(task.cells.size(), no_position)};
    std::vector<std::string> above, below;
    for (int strip = 0; strip < strips; ++strip, above = std::exchange(below, {})) {
      StripEdges edges;
      if (strip > 0) edges.above = [&, next = 0]() mutable { return above.at(next++); };
      if (strip + 1 < strips) edges.below = [&](const std::string& one) { below.push_back(one); };
      ValueSweep sweep(task, strip_rows(task.extent, strip, strips), run);
      advance(sweep, end_for(task.extent), run, edges);
      const ValueSweepResult part = sweep.result();
      std::ranges::transform(all.values, part.values, all.values.begin(), std::ranges::min);
      all.totals.add(part.totals);
    }
    expect_agreement(task, all, swept(Game("wythoff"), task.extent));
  }
}

}  // namespace
}  // namespace grundy
