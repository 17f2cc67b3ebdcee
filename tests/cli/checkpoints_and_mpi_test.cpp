// Checkpoints, GPUs and MPI. The answers that they must give come from the sweep that hands out
// tiles.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <random>
#include <thread>

#include "engine/sweep.hpp"
#include "support/paths.hpp"
#include "support/workspace.hpp"

namespace grundy::testing {
namespace {

using ::testing::HasSubstr;
namespace fs = std::filesystem;

struct Expected {
  std::string diagonal;  // as a b-file
  std::string sum;
};

Expected by_tiles(Pile size) {
  std::vector<Value> diagonal(size);
  Pile sum = 0;
  const auto add = [&](const Tile& tile, int /*worker*/) {
    const Pile copies = tile.region.rows.first == tile.region.columns.first ? 1 : 2;
    for_each_position(tile, [&](Pile x, Pile y, Value value) {
      sum += copies * value;
      if (x == y) diagonal[x] = value;
    });
  };
  sweep(Game("wythoff"), {size, size}, add, {.threads = 1});
  Expected expected{.diagonal = "", .sum = std::to_string(sum)};
  for (Pile n = 0; n < size; ++n) expected.diagonal += fmt::format("{} {}\n", n, diagonal[n]);
  return expected;
}

class Checkpoints : public ::testing::Test {
 protected:
  static constexpr Pile size = 20000;

  static const Expected& expected() {
    static const Expected both = by_tiles(size);
    return both;
  }

  std::set<std::string> saved() const {
    std::set<std::string> names;
    for (const auto& file : fs::directory_iterator(folder.path())) {
      if (file.path().extension() == ".checkpoint") names.insert(file.path().filename());
    }
    return names;
  }

  // Starts the command, and ends it a little after it has saved a new checkpoint.
  template <class End>
  Outcome run_until_saved(const std::string& command, const End& end) {
    const std::set<std::string> before = saved();
    fs::remove(folder.path("out"));
    Process process = folder.start_shell("exec " + command + " --checkpoint-every 0.001 -o out");
    const auto is_new = [&](const std::string& name) { return !before.contains(name); };
    wait_until(
        [&] { return fs::exists(folder.path("out")) || std::ranges::any_of(saved(), is_new); },
        std::chrono::microseconds(500));
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 30'000));
    end(process);
    return process.wait();
  }

  Outcome killed(const std::string& command, int signal = SIGKILL) {
    return run_until_saved(command, [&](const Process& process) { process.signal(signal); });
  }

  const std::string stats = fmt::format("grundy stats wythoff --size {} --format csv", size);
  const std::string diagonal =
      fmt::format("grundy sequence wythoff --diagonal 0 --count {} --format bfile", size);
  Workspace folder;
  std::mt19937 random{19};
};

TEST_F(Checkpoints, LetASweepGoOnAfterSeededKills) {
  for (const std::string& command : {stats, diagonal}) {
    int resumed = 0;
    for (int attempt = 0; attempt == 0 || !fs::exists(folder.path("out")); ++attempt) {
      ASSERT_LT(attempt, 100);
      const Outcome outcome = killed(fmt::format("{} --threads {}", command, 1 + random() % 3),
                                     attempt % 3 == 2 ? SIGTERM : SIGKILL);
      resumed += outcome.err.find("going on from a checkpoint") != std::string::npos ? 1 : 0;
    }
    EXPECT_GT(resumed, 0);
    EXPECT_THAT(folder.read("out"),
                HasSubstr(command == stats ? expected().sum : expected().diagonal));
  }
}

TEST_F(Checkpoints, AreSavedThoughAWrapperRepeatsTheSignal) {
  Process process = folder.start_shell("exec grundy stats wythoff --size 200000 --threads 1");
  wait_until([&] { return process.err().find("will take") != std::string::npos; });
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  process.signal(SIGINT);
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().exit, 130);
  EXPECT_EQ(saved().size(), 1);
}

TEST_F(Checkpoints, AreSavedAndNamedAtAStop) {
  folder.write(".grundy-1-0badf00d.part", "left by a kill");
  const std::string command = "exec grundy stats wythoff --size 200000 --threads 1";
  const Outcome first = folder.start_shell(command).interrupt_after(1.5);
  EXPECT_EQ(first.exit, 130);
  ASSERT_EQ(saved().size(), 1);
  EXPECT_THAT(first.err, HasSubstr(*saved().begin()));
  EXPECT_FALSE(fs::exists(folder.path(".grundy-1-0badf00d.part")));
  Process again = folder.start_shell(command);
  wait_until([&] { return again.err().find("going on from a checkpoint") != std::string::npos; });
}

TEST_F(Checkpoints, NeedAFolderThatCanBeWritten) {
  const Outcome outcome = folder.shell(stats + " --checkpoints /dev/null/folder");
  EXPECT_EQ(outcome.exit, 4);
  EXPECT_THAT(outcome.err, HasSubstr("--checkpoints"));
}

TEST_F(Checkpoints, ThatAreDamagedOrOfOtherWorkAreNotUsed) {
  killed(stats + " --threads 1");
  ASSERT_FALSE(saved().empty());
  const std::string name = *saved().begin(), sound = folder.read(name);
  folder.shell("rm *.checkpoint");
  killed("grundy stats wythoff --size 20001 --threads 1");
  const std::string other = folder.read(*saved().begin());
  std::string flipped = sound;
  flipped[random() % flipped.size()] ^= 4;
  for (const std::string& bytes : {flipped, sound.substr(0, sound.size() - 1), other}) {
    folder.write(name, bytes);
    const Outcome outcome = folder.shell(stats);
    EXPECT_THAT(outcome.err, HasSubstr(name + " is damaged, or of other work or another release"));
    EXPECT_THAT(outcome.out, HasSubstr(expected().sum));
    EXPECT_FALSE(saved().contains(name));
    EXPECT_FALSE(saved().empty()) << "that of the other work stays";
  }
}

// Given a temporary folder, ThreadSanitizer writes there before main(), and dies of the limit.
TEST_F(Checkpoints, OutliveAFullDisk) {
  killed(stats + " --threads 1");
  const std::set<std::string> before = saved();
  ASSERT_FALSE(before.empty());
  const Outcome full = folder.shell(fmt::format(
      "(ulimit -f 0; TMPDIR=none {} --checkpoint-every 0.001 -o out) 2>&1 | cat", stats));
  EXPECT_THAT(full.out, HasSubstr("the sweep goes on with no new checkpoint"));
  EXPECT_EQ(saved(), before);
  const Outcome outcome = folder.shell(stats);
  EXPECT_THAT(outcome.err, HasSubstr("going on from a checkpoint"));
  EXPECT_THAT(outcome.out, HasSubstr(expected().sum));
  EXPECT_TRUE(saved().empty());
}

class Gpu : public Checkpoints {
 protected:
  const fs::path modules = program_path().parent_path() / "../lib/grundy";
  const std::string emulated =
      fmt::format("env GRUNDY_GPU_MODULE='{}' ", (modules / "emulated_gpu.so").string());
};

TEST_F(Gpu, AnswersAsTheCpuDoes) {
  for (const std::string command :
       {"grundy stats wythoff --size 3000", "grundy value 'wythoff(9000,12000) + *170'",
        "grundy plot heatmap wythoff --rows 100..4000 --columns 7..2500 --format svg"}) {
    const Outcome outcome = folder.shell(emulated + command + " --gpu");
    EXPECT_EQ(outcome.exit, 0) << outcome.err;
    EXPECT_EQ(outcome.out, folder.shell(command).out);
    // That also shows that the GPU has done the work.
    const Outcome faulty = folder.shell(emulated + "GRUNDY_GPU_FAULT=1 " + command + " --gpu");
    EXPECT_THAT(faulty.err, HasSubstr("the GPU and the CPU disagree")) << command;
    EXPECT_EQ(faulty.out, "");
  }
  const std::string outcomes = "grundy plot heatmap wythoff --size 3000 --outcome --format svg";
  EXPECT_EQ(folder.shell(emulated + outcomes + " --gpu").out, folder.shell(outcomes).out);
}

TEST_F(Gpu, SavesCheckpointsThatTheCpuGoesOnFrom) {
  killed(emulated + diagonal + " --gpu");
  const Outcome outcome = folder.shell(diagonal);
  EXPECT_THAT(outcome.err, HasSubstr("going on from a checkpoint"));
  EXPECT_THAT(outcome.out, HasSubstr(expected().diagonal));
}

TEST_F(Gpu, IsRefusedWithoutAModuleADeviceOrMemory) {
  const auto expect_refusal = [&](const std::string& command, const char* reason) {
    const Outcome outcome = folder.shell(command + " --gpu");
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_THAT(outcome.err, HasSubstr(reason));
    EXPECT_THAT(outcome.err, HasSubstr("leave out --gpu"));
  };
  expect_refusal("GRUNDY_GPU_MODULE=none.so " + stats, "there is no module for a GPU");
  expect_refusal(emulated + "grundy stats wythoff --size 60000", "of its memory");
  if (fs::exists(modules / "cuda.so"))
    expect_refusal("CUDA_VISIBLE_DEVICES= " + stats, "the GPU cannot be used");
}

class Mpi : public Checkpoints {
 protected:
  void SetUp() override {
    if (!fs::exists(program_path().parent_path() / "../lib/grundy/mpi.so"))
      GTEST_SKIP() << "built without MPI";
    if (folder.shell("mpirun --version").out.find("Open MPI") == std::string::npos)
      GTEST_SKIP() << "the options below are those of Open MPI";
  }

  // It keeps to shared memory and the loopback interface. It has a temporary folder of its own,
  // since two that start at once may clash over a shared one. Open MPI leaks, and takes its own
  // locks in both orders, which is harmless as only one thread at a time calls it.
  const std::string mpirun =
      "env ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=\"$TSAN_OPTIONS:detect_deadlocks=0\" "
      "TMPDIR=\"${PWD%/*}\" mpirun --allow-run-as-root "
      "--oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader "
      "--mca oob_tcp_if_include lo -n 3 ";
};

TEST_F(Mpi, ThreeRanksShareOneTable) {
  const Outcome summed = folder.shell(mpirun + stats + " --threads 2");
  EXPECT_EQ(summed.out, folder.shell(stats).out);
  EXPECT_THAT(summed.out, HasSubstr(expected().sum));
  EXPECT_THAT(summed.err, ::testing::ContainsRegex("rank 1 solved rows .* of memory, and sent"));
  EXPECT_THAT(folder.shell(mpirun + diagonal + " --threads 1").out, HasSubstr(expected().diagonal));
  const std::string sum = "grundy value 'wythoff(9000,12000) + *17000'";
  EXPECT_EQ(folder.shell(mpirun + sum).out, folder.shell(sum).out);
}

TEST_F(Mpi, RanksBehindAWrapperShareATableOnlyIfAsked) {
  const std::string wrapped = mpirun + "bash -c '\"$@\"; exit $?' - " + stats + " --threads 1";
  EXPECT_THAT(folder.shell(wrapped + " --for a=1").err, HasSubstr("each rank works alone"));
  const Outcome shared = folder.shell(wrapped + " --mpi");
  EXPECT_THAT(shared.err, HasSubstr("rank 2 solved rows"));
  EXPECT_EQ(shared.out, folder.shell(stats).out);
}

TEST_F(Mpi, ARankThatDiesYieldsNoAnswerAndTheOthersCheckpointsServe) {
  const std::string command = mpirun + "grundy stats wythoff --size 50000 --threads 1";
  const Outcome outcome = run_until_saved(command, [&](const Process& launcher) {
    wait_until([&] { return saved().size() >= 3; });
    folder.shell(fmt::format("kill -KILL $(cut -d' ' -f{} /proc/{}/task/{}/children)",
                             1 + random() % 3, launcher.id(), launcher.id()));
  });
  EXPECT_NE(outcome.exit, 0);
  EXPECT_FALSE(fs::exists(folder.path("out")));
  const Outcome again = folder.shell(command);
  EXPECT_THAT(again.err, HasSubstr("going on from a checkpoint"));
  EXPECT_EQ(again.out, folder.shell("grundy stats wythoff --size 50000").out);
  EXPECT_TRUE(saved().empty());
}

TEST_F(Mpi, AnErrorEndsAllRanksAndScriptsAreLeftToThemselves) {
  const Outcome refused = folder.shell(mpirun + "grundy stats wythoff --size 10^6 --max-memory 1G");
  EXPECT_EQ(refused.exit, 3);
  EXPECT_EQ(refused.out, "");
  folder.shell(mpirun +
               "bash -c 'for n in 1 2; do grundy stats nim --size $n -o "
               "out$OMPI_COMM_WORLD_RANK$n.csv; done'");
  EXPECT_TRUE(fs::exists(folder.path("out22.csv")));
}

}  // namespace
}  // namespace grundy::testing
