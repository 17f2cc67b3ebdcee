// The store's commands, on the real program and real files.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <set>
#include <thread>

#include "support/paths.hpp"
#include "support/plain_sql.hpp"
#include "support/workspace.hpp"

namespace grundy {
namespace {

namespace fs = std::filesystem;
using testing::Outcome;
using testing::PlainSql;
using testing::Process;
using Words = std::vector<std::string>;

::testing::AssertionResult ends(const Outcome& outcome, int exit, const std::string& text) {
  if (outcome.exit == exit && (outcome.out + outcome.err).find(text) != std::string::npos) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << outcome.exit << ": " << outcome.out << outcome.err;
}

class StoreCommands : public ::testing::Test, protected testing::Workspace {
 protected:
  static Words wythoff(int size) { return {"compute", "wythoff", "--size", std::to_string(size)}; }

  // The rows of a query, as CSV with no header.
  std::string sql(const std::string& query, const std::string& store = "grundy.db") {
    const Outcome outcome = grundy({"sql", query, "--format", "csv", "--db", store});
    return outcome.exit == 0 ? outcome.out.substr(outcome.out.find('\n') + 1) : outcome.err;
  }

  int tiles() { return std::atoi(sql("SELECT count(*) FROM tiles").c_str()); }
  std::string checksums() { return sql("SELECT x, y, checksum FROM tiles ORDER BY x, y"); }

  std::string files() const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(path())) names.insert(entry.path().filename());
    std::string list;
    for (const std::string& name : names) list += name + ' ';
    return list;
  }

  // The same command finishes the job, and keeps every tile that was there.
  void expect_finished_by(const Words& command, const std::string& all_checksums) {
    const int kept = tiles();
    if (checksums() != all_checksums) {
      EXPECT_EQ(grundy({"tables"}).out.find("complete"), std::string::npos);
    }
    EXPECT_TRUE(ends(grundy(command), 0, fmt::format(" written, {} kept", kept)));
    EXPECT_EQ(files(), "grundy.db ");
    EXPECT_EQ(read("grundy.db").at(18), 1) << "a rollback journal";
    EXPECT_EQ(PlainSql(path("grundy.db"))("PRAGMA integrity_check"), "ok\n");
    EXPECT_TRUE(checksums() == all_checksums);
  }

  // The smaller table is written under a rollback journal, and the larger through a log.
  void kill_at_random(int kills) {
    std::mt19937 random(kills);
    for (const int size : {1500, 4500}) {
      const auto start = std::chrono::steady_clock::now();
      ASSERT_EQ(grundy(wythoff(size)).exit, 0);
      const auto duration = std::chrono::steady_clock::now() - start;
      const std::string all_checksums = checksums();
      for (int kill = 0; kill < kills / 2; ++kill) {
        SCOPED_TRACE(fmt::format("size {}, kill {}", size, kill));
        fs::remove(path("grundy.db"));
        Process process = start_grundy(wythoff(size));
        std::this_thread::sleep_for(duration * (random() % 1000) / 1000);
        process.signal(SIGKILL);
        process.wait();
        expect_finished_by(wythoff(size), all_checksums);
      }
      fs::remove(path("grundy.db"));
    }
  }

  // A query gives the true rows or fails, and verify then fails too.
  void flip_at_random(int flips) {
    const std::string sound =
        testing::file_contents(testing::source_path() / "tests/store/format-1.db");
    const Words query{"sql",
                      "SELECT game, x, y, g FROM cells UNION ALL "
                      "SELECT game, line, period, status FROM periods ORDER BY 1, 2, 3, 4"};
    write("grundy.db", sound);
    const std::string rows = grundy(query).out;
    std::mt19937 random(flips);
    for (int flip = 0; flip < flips; ++flip) {
      std::string bytes = sound;
      std::size_t place = 0;
      do {
        place = random() % bytes.size();
      } while (bytes[place] == 0);
      bytes[place] = static_cast<char>(bytes[place] ^ 1 << random() % 8);
      write("grundy.db", bytes);
      const Outcome outcome = grundy(query);
      if (outcome.exit == 0 && outcome.out == rows) continue;
      EXPECT_EQ(outcome.exit, 4) << "byte " << place;
      const int verdict = grundy({"verify"}).exit;
      EXPECT_TRUE(verdict == 1 || verdict == 4) << "byte " << place;
    }
  }
};
using LongStoreCommands = StoreCommands;

TEST_F(StoreCommands, StoreListQueryVerifyAndRemove) {
  EXPECT_TRUE(ends(grundy(wythoff(256)), 0, "10 tiles written, 0 kept"));
  EXPECT_EQ(grundy({"compute", "kayles", "--size", "100"}).exit, 0);
  const std::string totals = "SELECT count(*), sum(g) FROM cells WHERE game = 'wythoff'";
  EXPECT_EQ(sql(totals), "65536,10435149\n");
  EXPECT_EQ(shell("sqlite3 grundy.db \"" + totals + '"').out, "65536|10435149\n");
  EXPECT_EQ(sql("SELECT * FROM cells WHERE y IS NULL AND x = 27"), "kayles,27,,8\n");
  EXPECT_TRUE(ends(grundy({"tables", "--format", "csv"}), 0, "wythoff,0..255,0..255,complete"));
  // On a slow machine the definition is checked on a sample of the larger table.
  const Outcome verified = grundy({"verify"});
  EXPECT_TRUE(ends(verified, 0, "ok    the definition: 100 cells"));
  EXPECT_TRUE(ends(verified, 0, "for x ≤ y: 65536 cells"));

  const auto size = fs::file_size(path("grundy.db"));
  EXPECT_TRUE(ends(grundy({"tables", "--remove", "wytoff"}), 2, "did you mean 'wythoff'"));
  EXPECT_EQ(grundy({"tables", "--remove", "Wythoff"}).exit, 0);
  EXPECT_LT(fs::file_size(path("grundy.db")), size - 60'000);
  EXPECT_EQ(sql("SELECT game, count(*) FROM cells GROUP BY game"), "kayles,100\n");
  EXPECT_EQ(files(), "grundy.db ");
}

TEST_F(StoreCommands, AQueryMakesABFileOnlyOfConsecutiveTerms) {
  grundy(wythoff(3));
  const auto bfile = [&](const char* query) { return grundy({"sql", query, "--format", "bfile"}); };
  EXPECT_EQ(bfile("SELECT y, g FROM cells WHERE x = 1 ORDER BY y").out, "0 1\n1 2\n2 0\n");
  for (const char* query : {"SELECT * FROM cells", "SELECT x, g FROM cells", "SELECT 0, NULL"}) {
    EXPECT_TRUE(ends(bfile(query), 2, "a b-file")) << query;
  }
}

TEST_F(StoreCommands, OnlyARequestThatCanBeMetCreatesAStore) {
  EXPECT_TRUE(ends(grundy({"tables"}), 0, "there is no store"));
  EXPECT_TRUE(ends(grundy({"sql", "SELECT 1"}), 4, "there is no store"));
  EXPECT_TRUE(ends(grundy({"verify"}), 4, "there is no store"));
  EXPECT_TRUE(ends(grundy({"verify", "grossman", "--size", "41"}), 0, "Nivasch"));
  EXPECT_TRUE(ends(grundy({"tables", "--remove", "wythoff"}), 4, "there is no store"));
  EXPECT_TRUE(ends(grundy({"merge", "none.db"}), 4, "there is no store none.db"));
  EXPECT_TRUE(ends(grundy({"compute", "wythoff", "--size", "1e18"}), 3, "would fit"));
  EXPECT_TRUE(ends(grundy({"compute", "kayles", "--size", "1e15"}), 3, "would fit"));
  EXPECT_TRUE(ends(grundy({"compute", "wythoff", "--size", "20000", "--max-memory", "1M"}), 3,
                   "would fit"));
  EXPECT_TRUE(ends(grundy({"compute", "nim", "--size", "9", "--db", "no/a.db"}), 4, "no/a.db"));
  EXPECT_EQ(files(), "");
}

TEST_F(StoreCommands, ADamagedTileIsNamedNeverGivenAndRepaired) {
  grundy(wythoff(256));
  PlainSql{path("grundy.db")}(testing::damage_tiles("x = 64 AND y = 128"));
  const std::string name = "rows 64..127, columns 128..191 of wythoff";
  EXPECT_TRUE(ends(grundy({"verify"}), 1, name));
  EXPECT_TRUE(ends(grundy({"sql", "SELECT sum(g) FROM cells"}), 4, name));
  const Outcome stats = grundy({"stats", "wythoff", "--size", "256"});
  EXPECT_TRUE(ends(stats, 0, name));
  EXPECT_TRUE(ends(stats, 0, "10435149"));
  EXPECT_TRUE(ends(grundy(wythoff(256)), 0, "1 tile written (1 repaired), 9 kept"));
  EXPECT_EQ(sql("SELECT sum(g) FROM cells"), "10435149\n");
}

TEST_F(StoreCommands, AnEditedGameNeverGetsTheOldValues) {
  const Words stats{"stats", "mine", "--size", "20", "--rules", "my.rules"};
  write("my.rules", "mine = wythoff | leap(1,3)\n");
  const std::string expected = grundy(stats).out;
  write("my.rules", "mine = wythoff | leap(1,2)\n");
  EXPECT_EQ(grundy({"compute", "mine", "--size", "20", "--rules", "my.rules"}).exit, 0);
  write("my.rules", "mine = wythoff | leap(1,3)\n");
  const Outcome edited = grundy(stats);
  EXPECT_EQ(edited.out, expected);
  EXPECT_TRUE(ends(edited, 0, "with other rules"));
  EXPECT_TRUE(ends(grundy({"compute", "mine", "--size", "30", "--rules", "my.rules"}), 2,
                   "with other rules"));
  EXPECT_TRUE(ends(grundy({"verify"}), 0, "the definition: 400 cells"));
  EXPECT_EQ(grundy({"tables", "--remove", "mine"}).exit, 0);
}

TEST_F(StoreCommands, SurvivesKills) { kill_at_random(4); }
TEST_F(LongStoreCommands, Survives200Kills) { kill_at_random(200); }

TEST_F(StoreCommands, AFlippedBitGivesNoWrongRow) { flip_at_random(10); }
TEST_F(LongStoreCommands, AFlippedBitGivesNoWrongRow) { flip_at_random(500); }

TEST_F(StoreCommands, UndoesTheTransactionOfAHotJournal) {
  grundy(wythoff(256));
  {
    // These copies are what a kill leaves: a file half changed, and the journal to undo it.
    PlainSql writer(path("grundy.db"));
    writer("PRAGMA cache_size = 1; BEGIN; UPDATE tiles SET data = zeroblob(9000)");
    shell("cp grundy.db cut.db; cp grundy.db-journal cut.db-journal");
  }
  ASSERT_TRUE(read("cut.db") != read("grundy.db"));
  EXPECT_EQ(sql("SELECT sum(g) FROM cells", "cut.db"), "10435149\n");
  EXPECT_EQ(files(), "cut.db grundy.db ");
}

TEST_F(StoreCommands, ReadersWorkASecondWriterWaitsAndCtrlCKeepsWhatIsDone) {
  Process first = start_grundy(wythoff(20'000));
  testing::wait_until([&] { return tiles() > 0; });
  EXPECT_EQ(sql("SELECT g FROM cells WHERE x = 3 AND y = 4"), "2\n");
  EXPECT_EQ(shell("sqlite3 -cmd '.timeout 9000' grundy.db "
                  "'SELECT g FROM cells WHERE x = 4 AND y = 3'")
                .out,
            "2\n");
  Process second = start_grundy({"compute", "kayles", "--size", "10"});
  first.signal(SIGINT);
  EXPECT_TRUE(ends(first.wait(), 130, "interrupted"));
  EXPECT_EQ(second.wait().exit, 0);

  EXPECT_EQ(files(), "grundy.db ");
  EXPECT_TRUE(ends(grundy({"tables"}), 0, "unfinished"));
  EXPECT_TRUE(ends(grundy({"sql", "SELECT g FROM cells WHERE x = 19999"}), 0, "unfinished"));
  EXPECT_TRUE(ends(grundy(wythoff(64)), 0, "0 tiles written, 1 kept"));
}

TEST_F(StoreCommands, AWriterThatWaitsSaysSoAndCanBeStopped) {
  grundy(wythoff(10));
  Process writer = start_shell("exec 9> grundy.db-lock; flock 9; exec grundy compute nim --size 5");
  testing::wait_until(
      [&] { return writer.err().find("waiting for another program") != std::string::npos; });
  writer.signal(SIGINT);
  EXPECT_TRUE(ends(writer.wait(), 130, "interrupted"));
}

TEST_F(StoreCommands, CtrlCEndsAnEndlessQuery) {
  grundy(wythoff(10));
  Process query = start_grundy(
      {"sql",
       "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"});
  EXPECT_TRUE(ends(query.interrupt_after(0.5), 130, "interrupted"));
}

TEST_F(StoreCommands, AFullDiskLeavesOneSoundFile) {
  for (const auto& [size, kilobytes] : {std::pair(1500, 30), {1500, 1000}, {4500, 13'000}}) {
    grundy(wythoff(size));
    const std::string all_checksums = checksums();
    fs::remove(path("grundy.db"));
    const Outcome full =
        shell(fmt::format("ulimit -f {}; grundy compute wythoff --size {}", kilobytes, size));
    EXPECT_TRUE(ends(full, 4, "the disk is full"));
    EXPECT_EQ(files(), "grundy.db ");
    EXPECT_TRUE(size == 1500 || tiles() > 0);
    expect_finished_by(wythoff(size), all_checksums);
    fs::remove(path("grundy.db"));
  }
}

TEST_F(StoreCommands, AnUnfinishedTableThatIsIntactPassesVerify) {
  grundy(wythoff(130));
  PlainSql{path("grundy.db")}("DELETE FROM tiles WHERE x = 64");
  EXPECT_TRUE(ends(grundy({"tables"}), 0, "damaged"));
  EXPECT_TRUE(ends(grundy({"verify"}), 1, "has lost tiles"));
  EXPECT_TRUE(ends(grundy({"sql", "SELECT sum(g) FROM cells"}), 4, "has lost tiles"));
  PlainSql{path("grundy.db")}("UPDATE regions SET finished = 0");
  EXPECT_TRUE(ends(grundy({"verify"}), 0, "No fault found"));
}

TEST_F(StoreCommands, OpensFromReadOnlyMedia) {
  // Permissions bind root only once it gives up the right to override them.
  const std::string bound = geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
  if (shell("mkdir -m 555 probe; " + bound + "true && ! " + bound + "touch probe/a").exit != 0) {
    GTEST_SKIP() << "this user can write anywhere";
  }
  grundy(wythoff(256));
  shell(
      "mkdir 'a ?#%'; cd a*; cp ../grundy.db .; cp grundy.db log.db;"
      "sqlite3 log.db 'PRAGMA journal_mode = WAL'; chmod a-w . *");
  const auto there = [&](const std::string& line) { return shell("cd a*; " + bound + line); };
  EXPECT_TRUE(ends(there("sqlite3 grundy.db 'SELECT sum(g) FROM cells'"), 0, "10435149"));
  for (const std::string store : {" --db grundy.db", " --db log.db"}) {
    EXPECT_TRUE(ends(there("grundy sql 'SELECT sum(g) FROM cells'" + store), 0, "10435149"));
    EXPECT_TRUE(ends(there("grundy verify" + store), 0, "No fault found"));
    EXPECT_TRUE(ends(there("grundy compute nim --size 5" + store), 4, "cannot write"));
  }
  shell("chmod u+w a*");
}

TEST_F(StoreCommands, OtherFilesAreRefusedAndLeftUntouched) {
  grundy(wythoff(256));
  const std::string store = read("grundy.db");
  PlainSql{path("other.db")}("PRAGMA journal_mode = WAL; CREATE TABLE cells(a)");
  PlainSql{path("grundy.db")}("PRAGMA user_version = 2");
  const std::vector<std::pair<std::string, std::string>> cases{
      {store.substr(0, store.size() - 1), "truncated"},
      {store.substr(0, store.size() - 4096), "truncated"},
      {store.substr(0, 5000), "truncated"},
      {store.substr(0, 1), "truncated"},
      {"x,y,g\n0,0,0\n", "no store"},
      {read("other.db"), "another program's"},
      {read("grundy.db"), "newer grundy"}};
  fs::remove(path("other.db"));
  for (const auto& [bytes, reason] : cases) {
    write("grundy.db", bytes);
    for (const Words& command :
         {wythoff(300), Words{"verify"}, Words{"sql", "SELECT 1"},
          Words{"tables", "--remove", "wythoff"}, Words{"merge", "grundy.db", "--db", "all.db"}}) {
      EXPECT_TRUE(ends(grundy(command), 4, reason)) << command.front();
    }
    EXPECT_TRUE(read("grundy.db") == bytes) << reason;
    EXPECT_EQ(files(), "grundy.db ");
  }
}

TEST_F(StoreCommands, TheRecipeForGnuParallelWorks) {
  write("games.txt", "wythoff\nmaharaja\ngdwn[p=1,q=2]\nwythoff | leap(1,3)\n");
  const Outcome outcome = shell(
      "export HOME=$PWD\n"
      "parallel grundy compute {} --size 256 --threads 1 --db part-{#}.db :::: games.txt &&"
      "grundy merge part-*.db --db all.db");
  EXPECT_TRUE(ends(outcome, 0, "part-4.db"));
  EXPECT_EQ(sql("SELECT count(DISTINCT game), count(*) FROM cells", "all.db"), "4,262144\n");
  EXPECT_EQ(sql("SELECT sum(g) FROM cells WHERE game = 'wythoff'", "all.db"), "10435149\n");
}

// The fixture is never made again: every version must read this very file.
TEST_F(StoreCommands, OpensAndExtendsAStoreOfFormat1) {
  fs::copy(testing::source_path() / "tests/store/format-1.db", path("grundy.db"));
  EXPECT_TRUE(ends(grundy({"verify"}), 0, "No fault found."));
  EXPECT_EQ(sql("SELECT DISTINCT width FROM tiles ORDER BY 1"), "1\n2\n3\n");
  EXPECT_EQ(sql("SELECT g FROM cells WHERE game = 'wythoff' AND x = 70000 AND y = 0"), "70000\n");
  EXPECT_EQ(sql("SELECT count(*) FROM cells WHERE game = 'grossman'"), "81\n");
  EXPECT_EQ(sql("SELECT preperiod, period FROM periods WHERE line = 4 OR axis = 'heap' ORDER BY 1"),
            "9,12\n71,12\n");
  for (const char* game : {"grossman", "kayles", "wythoff | leap(1,2)", "euclid[misere]"}) {
    const Outcome outcome = grundy({"compute", game, "--size", "5"});
    EXPECT_TRUE(ends(outcome, 0, "0 tiles written, 1 kept")) << game;
  }
  EXPECT_TRUE(ends(grundy(wythoff(256)), 0, "9 tiles written, 1 kept"));
  EXPECT_EQ(sql("SELECT sum(g) FROM cells WHERE game = 'wythoff' AND x < 256 AND y < 256"),
            "10435149\n");
}

}  // namespace
}  // namespace grundy
