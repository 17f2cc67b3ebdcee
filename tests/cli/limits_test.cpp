// Every command keeps its memory budget, runs out of memory gracefully, says when its work will be
// long, and stops when it is told to. A command that has no line in the table fails the first test.
#include <gmock/gmock.h>

#include <regex>

#include "support/workspace.hpp"

namespace grundy {
namespace {

struct Task {
  std::string line;
  /// Work that would go on for many minutes, if the command has any.
  std::string endless{};
  /// What the first note or refusal of the endless work must hold, if that is tested.
  std::string warning{};

  friend std::ostream& operator<<(std::ostream& out, const Task& task) {
    return out << task.line.substr(0, task.line.find(' '));
  }
};

// Each would take well over the budget of these tests, if it could.
const std::vector<Task> tasks{
    {"check 'wythoff(x,y) >= 0' --size 3000",
     "check 'gcd(fib(400000 + x), 3^200000) > 0' --size 10^6"},
    {"compute wythoff --size 5000 --db more.db", "compute 'moves((k*l + x) % 5 == 0)' --size 1500"},
    {"games 'subtraction[1..10^6]'"},
    {"merge big.db --db all.db"},
    {"period wythoff --rows 0..1000", "period wythoff --rows 0..3000"},
    {"period wythoff --rows 0..2000 --no-preperiod",
     "period wythoff --rows 0..3000 --no-preperiod"},
    {"plot heatmap wythoff --size 1000 --dpi 1200 -o f.png",
     "plot heatmap 'moves((k*l + x) % 5 == 0)' --size 1500 -o f.png"},
    {"plot positions wythoff --count 10^6 -o f.svg"},
    {"positions euclid --value 0 --size 3000", "positions wythoff --value 100 --nth 10^100"},
    {"quotient 'octal[0.07]'", "quotient grundy --reach 10^7"},
    {"options 'wythoff(9000,9000)'",
     "options 'subtraction[squares](10^6) + halving(10^6)' --reach 10^7"},
    {"value 'selective(kayles(20), kayles(21))'",
     "value 'selective(kayles(60), kayles(61))' --reach 10^7"},
    {"value 'kayles[misere](70)'", "value 'kayles[misere](99)' --reach 10^7"},
    {"sequence wythoff --diagonal 0 --count 50000", "sequence grundy --count 10^8"},
    {"sql 'SELECT sum(g) FROM cells WHERE x < 1500' --db big.db",
     "sql 'SELECT count(*) FROM cells a, cells b' --db big.db"},
    {"stats wythoff --size 50000", "stats 'ryuo[p=40]' --size 10000"},
    {"table wythoff --size 3000", "table 'moves((k*l + x) % 5 == 0)' --size 1500"},
    {"tables --db big.db"},
    {"value --file pairs.txt --game wythoff", "value --file /dev/zero"},
    {"value 'subtraction[1..10^6](10^30)'",
     "value --game 'm_euclid[misere]' --format json --file <(yes 'fib(470000),fib(470001)' | head "
     "-999)"},
    {"positions 'wythoff[block=1]' --value 0 --size 1500",
     "positions wythoff3 --value 0 --size 1500"},
    {"stats r_wythoff --size 2000", "stats e_wythoff --size 20000"},
    {"stats chomp --size 400", "stats wythoff3 --size 900"},
    {"value 'leap(-1,0)(0,0)'", "value 'halving(10^7)' --reach 10^7"},
    {"value 'kayles(60)' --remoteness",
     "value 'wythoff(90,99) + wythoff(80,70)' --remoteness --reach 10^7"},
    {"describe wythoff --value 2", "describe wythoff --value 3 --reach 10^7"},
    {"prove 'wythoff(x,y) != 2 or wythoff(x + 1, y) != 1' --where 'x > 10^9'",
     "prove 'wythoff(x,y) != 3' --where 'x > 10^9' --reach 10^7"},
    {"stats --formula 'wythoff(x,y) % 3' --size 3000", "stats --formula 'gcd(x,y)' --size 10^6"},
    {"stats 'wythoff[end=a]' --size 9000 --for a=0..1",
     "stats e_wythoff --size 20000+a --for a=1..9"},
    {"sequence 'subtraction[1,a]' --count 100000 --for a=2..11"},
    {"value --file games.txt"},
    {"value --file general.txt"},
    {"value 'kayles(2^21)' --format json"},
    {"value 'kayles[misere](2^21)'"},
    {"plot tree 'wythoff(200,200)' -o a.dot"},
    {"check 'wythoff(x,y) == 7' --size 1000 --count 30000",
     "check 'wythoff(x,y) >= 0' --size 10^6 --max-memory 100M", "will take about"},
    {"value 'kayles(10^4)' --remoteness", "", "too many ways"},
    {"value 'chomp(10^6,10^6,10^6)'", "", "out of reach"},
    {"period euclid --rows 1..10^18", "", "the limit is 30 days"},
    {"prove 'wythoff(-1-x,y) == 7'", "prove 'wythoff(-1-x,y) == 7' --reach 10^6",
     "will take about"},
    {"period 'wythoff | ray(-1,1)' --rows 0..2 --count 300",
     "period 'wythoff | ray(-1,1) if x * y != 7' --rows 0..2 --count 9000", "leave the region"},
    {"value 'climb(48)' --rules climb.rules --reach 9000", "value 'climb(48)' --rules climb.rules",
     "will take about"},
    {"verify wythoff --size 3500", "verify 'moves((k*l + x) % 5 == 0)' --size 1500"},
};

// The sanitizers take more memory than any budget, and reserve more than any limit.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool measures_memory = false;
#else
constexpr bool measures_memory = true;
#endif

class Limits : public ::testing::TestWithParam<Task> {
 protected:
  void SetUp() override {
    const auto needs = [&](const char* name) {
      return GetParam().line.find(name) != std::string::npos;
    };
    if (needs("big.db")) workspace.shell("grundy compute wythoff --size 4000 --db big.db");
    if (needs("pairs.txt"))
      workspace.shell("seq 200000 | awk '{print $1 % 997, $1 % 991}' > pairs.txt");
    if (needs("games.txt")) workspace.shell("seq -f 'wythoff[a=%g](900,1000)' 2 13 > games.txt");
    if (needs("general.txt")) workspace.shell("seq -f '(to(x - %g))(10^6)' 12 > general.txt");
    if (needs("climb.rules")) {
      workspace.shell(
          "echo 'climb(n) = to(n + 1) if n > 1 | to(n // p) for p in 2..n "
          "if n % p < 1 and is_prime(p)' > climb.rules");
    }
  }

  // A check that lists counterexamples exits with 1.
  static auto is_answer_or_refusal() {
    return ::testing::AnyOf(GetParam().line.find("== 7' --size") != std::string::npos ? 1 : 0, 3);
  }

  testing::Workspace workspace;
};

TEST(LimitsTable, HasEveryCommand) {
  std::set<std::string> named;
  for (const Task& task : tasks) named.insert(task.line.substr(0, task.line.find(' ')));
  EXPECT_EQ(named, testing::command_names());
}

TEST_P(Limits, TheBudgetIsKeptOrTheTaskRefusedWithASizeThatFits) {
  if (!measures_memory) GTEST_SKIP();
  constexpr double budget = 12e6;
  const auto run = [&](const std::string& line) {
    return workspace.shell("exec grundy " + line + " --threads 2 --max-memory 12M > /dev/null");
  };
  const double allowed = run("value '*1'").peak_bytes + 1.5 * budget;
  const testing::Outcome outcome = run(GetParam().line);
  EXPECT_THAT(outcome.exit, is_answer_or_refusal()) << outcome.err;
  EXPECT_LT(outcome.peak_bytes, allowed);
  std::smatch size;
  if (!std::regex_search(outcome.err, size, std::regex(R"(would fit is about (\d+)\n)"))) return;
  const testing::Outcome smaller = run(std::regex_replace(
      GetParam().line, std::regex(R"((--size|--count) \d+)"), "$1 " + size.str(1)));
  EXPECT_EQ(smaller.exit, 0) << smaller.err;
  EXPECT_LT(smaller.peak_bytes, allowed);
}

TEST_P(Limits, RunningOutOfMemoryIsExitThree) {
  if (!measures_memory) GTEST_SKIP();
  const testing::Outcome outcome =
      workspace.shell("ulimit -d 8000; exec grundy " + GetParam().line +
                      " --threads 512 --max-memory 100G > /dev/null");
  EXPECT_THAT(outcome.exit, is_answer_or_refusal()) << outcome.err;
}

// The work would outlast the test's time limit, so an exit shows that the signal was heeded.
TEST_P(Limits, CtrlCStopsIt) {
  const auto& [line, endless, warning] = GetParam();
  const testing::Outcome outcome =
      workspace.start_shell("exec grundy " + (endless.empty() ? line : endless) + " > /dev/null")
          .interrupt_after(endless.empty() ? 0.1 : 0.5);
  if (endless.empty() && outcome.exit == (warning.empty() ? 0 : 3)) return;
  EXPECT_EQ(outcome.exit, 130) << outcome.err;
}

// It waits for the first line of standard error, however long that takes.
TEST_P(Limits, LongWorkIsAnnouncedOrRefused) {
  const auto& [line, endless, warning] = GetParam();
  if (warning.empty()) return;
  const testing::Outcome outcome =
      workspace.shell("mkfifo notes; grundy " + (endless.empty() ? line : endless) +
                      " 2> notes > /dev/null & head -1 notes; kill -9 $!; wait");
  EXPECT_THAT(outcome.out, ::testing::HasSubstr(warning));
}

INSTANTIATE_TEST_SUITE_P(All, Limits, ::testing::ValuesIn(tasks), [](const auto& test) {
  return test.param.line.substr(0, test.param.line.find(' ')) + std::to_string(test.index);
});

TEST(LimitsOfProofs, TheRowsThatAreSaidToFitDo) {
  testing::Workspace workspace;
  const std::string refusal =
      workspace.shell("grundy period wythoff --rows 0..500 --max-memory 4M").err;
  std::smatch rows;
  ASSERT_TRUE(std::regex_search(refusal, rows, std::regex(R"(the first (\d+) lines)"))) << refusal;
  EXPECT_EQ(
      workspace.shell("grundy period wythoff --max-memory 4M --rows 0.." + rows.str(1) + "-1").exit,
      0);
}

TEST(LimitsOfTables, ATemporaryFolderInMemoryCountsAgainstTheBudget) {
  testing::Workspace workspace;
  if (workspace.shell("stat -f -c %T /dev/shm").out != "tmpfs\n") GTEST_SKIP();
  const testing::Outcome outcome = workspace.shell(
      "TMPDIR=/dev/shm grundy table wythoff --size 4000 --max-memory 20M --format npy > /dev/null");
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("/dev/shm lies in memory"));
}

TEST(LimitsOfNumbers, RunningOutWithinGmpIsExitThree) {
  if (!measures_memory) GTEST_SKIP();
  testing::Workspace workspace;
  const testing::Outcome outcome = workspace.shell(
      "ulimit -d 40000; grundy value \"$(printf '*(10^99999) + %.0s' {1..3000})*1\"");
  EXPECT_EQ(outcome.exit, 3);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("out of memory"));
}

}  // namespace
}  // namespace grundy
