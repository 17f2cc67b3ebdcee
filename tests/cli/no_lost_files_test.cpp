// No work and no file is lost, whatever stops a command or runs beside it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>

#include "support/command_test.hpp"

namespace grundy {
namespace {

using ::testing::HasSubstr;

using Losses = testing::CommandTest;

TEST_F(Losses, AnOutputNeverReplacesAnInputOrTheStore) {
  workspace.write("in.csv", "3,4\n");
  workspace.write("r.txt", "mine = nim\n");
  workspace.write("p.svg", "line,preperiod,period,status\n3,8,6,proved\n");
  run("grundy compute nim --size 3 --db part.db && ln -s in.csv link.csv && ln in.csv "
      "twin.csv && ln -s run1 soon");
  for (const std::string line :
       {"compute nim --size 10 --db run1 -o run1", "compute nim --size 10 --db run1 -o ./soon",
        "merge part.db --db run1 -o run1", "period kayles --store --db run1 -o run1",
        "value --file in.csv --game nim -o in.csv", "value --file in.csv --game nim -o link.csv",
        "value --file twin.csv --game nim -o in.csv",
        "value --file - --game nim -o in.csv < in.csv",
        "table mine --size 3 --rules r.txt -o r.txt", "plot periods --file p.svg -o p.svg"}) {
    expect_refusal("grundy " + line, 2, "would replace");
  }
  EXPECT_EQ(workspace.read("in.csv"), "3,4\n");
  EXPECT_EQ(workspace.read("r.txt"), "mine = nim\n");
  EXPECT_FALSE(std::filesystem::exists(workspace.path("run1")));
}

TEST_F(Losses, AResultWithGapsSparesAnOlderFile) {
  workspace.write("in.csv", "3,4\nbad,1\n");
  const std::string line = "grundy value --file in.csv --game wythoff -o out.csv";
  run(line + " 2>&-", 2);
  const std::string answers = workspace.read("out.csv");
  EXPECT_EQ(answers, "position,value,winner,status\n\"wythoff(3,4)\",2,first,computed\n");
  workspace.write("out.csv", "older");
  EXPECT_THAT(run(line, 2).err, HasSubstr("out.csv.partial"));
  EXPECT_EQ(workspace.read("out.csv.partial"), answers);
  run("grundy value 'wythoff(10^9,10^9) + *(10^9)' -o out.csv", 3);
  EXPECT_EQ(workspace.read("out.csv"), "older");
}

TEST_F(Losses, NoCommandThatFailsChangesAnOlderFile) {
  workspace.write("bad.csv", "3,4\nbad,1\n");
  run("grundy period wythoff --rows 0..20 --store");
  std::set<std::string> tried;
  for (const std::string line :
       {"value 'wythoff(10^9,10^9) + *(10^9)'",
        "value --file bad.csv --game wythoff",
        "value --file bad.csv --game 'wythoff[a=a]' --for a=1..2",
        "value 'wythof(a,3)' --for a=1..2",
        "stats 'wythoff[a=a]' --size 5 --for a=0..1",
        "describe euclid",
        "describe 'wythoff[a=a,end=a]' --value 9^a --for a=9 --reach 900",
        "prove 'wythoff(x,y) <= x + y'",
        "prove 'x*y >= -a' --for a=1..2",
        "positions 'wythoff | terminal(x == 3)' --value 0 --count 9",
        "positions wythoff --value 0 --count 9 --where 'x < 3' --reach 900",
        "period euclid --rows 10^17",
        "quotient grundy --reach 900",
        "verify --reach 9",
        "verify --seed a --reach 9 --for a=1..2",
        "check '1 // (x - 5) < 9' --size 9",
        "table --formula '1 // (x - 5)' --size 9",
        "sequence --formula '1 // (x - 5)' --count 9",
        "options 'leap(1,-1)(1,10^12) + halving(10^18)'",
        "games wythof",
        "compute wythoff --size 10^9",
        "merge none.db",
        "tables --db bad.csv",
        "sql 'SELECT abs(-9223372036854775807 - line) FROM periods'",
        "plot heatmap wythoff --size 10^9 --format svg"}) {
    tried.insert(line.substr(0, line.find(' ')));
    workspace.write("out", "older");
    EXPECT_GT(workspace.shell("grundy " + line + " -o out").exit, 1) << line;
    EXPECT_EQ(workspace.read("out"), "older") << line;
  }
  EXPECT_EQ(tried, testing::command_names());
}

TEST_F(Losses, NoCommandThatIsStoppedChangesAnOlderFile) {
  for (const std::string line : {"period wythoff --rows 0..3000", "quotient grundy --reach 10^7",
                                 "period wythoff --rows a --for a=1,3000"}) {
    workspace.write("out", "older");
    EXPECT_EQ(workspace.start_shell("exec grundy " + line + " -o out").interrupt_after(0.6).exit,
              130);
    EXPECT_EQ(workspace.read("out"), "older") << line;
  }
  EXPECT_THAT(workspace.read("out.partial"), HasSubstr("proved"));
}

TEST_F(Losses, AnOutputSparesAPaperAndThePartialFileThatIsRead) {
  workspace.write("paper.tex", "% mine\n\\documentclass{amsart}\n% Made by: grundy table nim\n");
  expect_refusal("grundy table nim --size 3 -o paper.tex", 2, "LaTeX document");
  EXPECT_THAT(workspace.read("paper.tex"), HasSubstr("amsart"));
  run("for n in 2 3; do grundy table nim --size $n --standalone -o own.tex; done");
  workspace.write("out.csv.partial", "*1\nbad(\n");
  expect_refusal("touch out.csv; grundy value --file out.csv.partial -o out.csv", 2,
                 "would replace");
}

TEST_F(Losses, AWholeDocumentIsReplacedOnlyWhileItIsAsItWasWritten) {
  const std::string line = "grundy table wythoff --size 2 -o paper.tex";
  run(line + " --standalone && " + line + " --standalone && " + line + " && " + line +
      " --standalone");
  run(R"(sed -i 's/begin{document}/&My paper/' paper.tex)");
  expect_refusal(line + " --standalone", 2, "would replace");
  run("sed -i '$d' paper.tex");
  expect_refusal(line, 2, "would replace");
  EXPECT_THAT(workspace.read("paper.tex"), HasSubstr("My paper"));
}

TEST_F(Losses, CertificatesShareAFolder) {
  const std::string sets = "cat w/Automata*/* w/Command*/* | wc -c";
  for (const auto& [first, second] : std::vector<std::pair<std::string, std::string>>{
           {"prove 'nim(x,x) == 0'", "prove 'wythoff(x + 1,x + 1) != 0'"},
           {"describe 'nim | leap(2,1)'", "describe 'nim | leap(2,-1)'"}}) {
    const auto bytes_after = [&](const std::string& line) {
      return std::stol(out(fmt::format("{} --walnut w > /dev/null; {}", line, sets)));
    };
    const long one = bytes_after("rm -rf w; grundy " + first);
    const long other = bytes_after("rm -rf w; grundy " + second);
    EXPECT_EQ(bytes_after("grundy " + first), one + other) << first;
  }
}

TEST_F(Losses, LatexNamesNoFolder) {
  workspace.write("m.rules", "mine = nim\n");
  run(R"(grundy compute mine --size 2 --rules "$PWD/m.rules" --db="$PWD/a.db" -o"$PWD/t.tex")");
  EXPECT_THAT(workspace.read("t.tex"), HasSubstr("--rules m.rules --db=a.db -ot.tex\n"));
  EXPECT_THAT(out(R"(grundy merge "$PWD/a.db" --format latex)"),
              HasSubstr("grundy merge a.db --format"));
}

TEST_F(Losses, AStoreThatNobodyNamedIsNoObstacle) {
  run("sqlite3 grundy.db 'CREATE TABLE mine(a)'; cp grundy.db before");
  EXPECT_THAT(said("grundy value 'wythoff(3,4)'"), HasSubstr("no store is used"));
  run("grundy stats 'wythoff[a=a]' --size 9 --for a=1..2");
  for (const char* const line : {"grundy value 'wythoff(3,4)' --db grundy.db", "grundy tables",
                                 "GRUNDY_DB=grundy.db grundy value 'wythoff(3,4)'",
                                 "grundy compute nim --size 2", "grundy sql 'SELECT 1'"})
    expect_refusal(line, 4, "another program's database");
  run("cmp grundy.db before");
}

TEST_F(Losses, OldRulesDoNotOutliveAnEdit) {
  workspace.write("m.rules", "camel = wythoff | leap(1,3)\nrook = nim\n");
  run("for game in camel rook; do grundy compute $game --size 9 --rules m.rules; done");
  run("grundy period camel --rows 1 --store --rules m.rules");
  workspace.write("m.rules", "camel = wythoff | leap(1,2)\nrook = mirror(ray(1,0))\n");
  for (const std::string query : {"cells WHERE game = 'camel'", "cells", "periods"})
    expect_refusal("grundy sql \"SELECT count(*) FROM " + query + "\" --rules m.rules", 2,
                   "other rules");
  run("grundy sql \"SELECT * FROM cells WHERE game = 'rook'\" --rules m.rules");
  EXPECT_EQ(out("grundy tables --rules m.rules --fields game,state --format csv"),
            "game,state\ncamel,other rules\nrook,complete\n");
}

TEST_F(Losses, AFailedTaskLeavesNoNewStore) {
  run("echo 'g = nim' > a; echo 'g = wythoff' > b; for n in a b; do grundy compute g "
      "--size 3 --rules $n --db $n.db; done");
  run("grundy merge a.db b.db --db new.db", 2);
  run("grundy period wythoff --rows 0..10^5 --store --db new.db", 3);
  EXPECT_EQ(out("ls"), "a\na.db\nb\nb.db\n");
}

TEST_F(Losses, ASlowGameKeepsItsTilesAndGoesOnFromThem) {
  auto process = workspace.start_grundy({"compute", "r_wythoff", "--size", "20000"});
  const std::string has_a_tile =
      "grundy sql -q 'SELECT g FROM cells WHERE x = 1 AND y = 1' --format csv | grep -qx 2";
  testing::wait_until([&] { return workspace.shell(has_a_tile).exit == 0; });
  process.signal(SIGHUP);
  EXPECT_EQ(process.wait().exit, 130);
  EXPECT_THAT(out("grundy compute r_wythoff --rows 0..63 --columns 0..63"),
              HasSubstr("0 tiles written, 1 kept"));

  // Each later cell rests on those that are taken from the store.
  for (const std::string game :
       {"r_wythoff", "'r_wythoff[pass]'", "'ray(0,1) | ray(1,0) | leap(1,2) if x > 9'"}) {
    run("grundy compute " + game + " --rows 0..99 --columns 0..139 --db own.db");
    EXPECT_THAT(out("grundy compute " + game + " --size 200 --db own.db"),
                HasSubstr("written, 2 kept"))
        << game;
    EXPECT_THAT(out("grundy verify " + game + " --db own.db"),
                HasSubstr("the definition: 40000 cells\nNo fault found"))
        << game;
  }
}

TEST_F(Losses, AReaderIsAnsweredWhileAWriterWaitsForAnother) {
  run("grundy compute wythoff --size 300");
  const testing::Outcome outcome =
      run("mkfifo pipe; grundy sql 'SELECT * FROM cells' > pipe & exec 3< pipe; read -r <&3; "
          "grundy compute wythoff --size 400 2> notes 3<&- & until grep -q waiting notes; do sleep "
          "0.02; done; "
          "grundy value wythoff 3 4 --format csv; grundy tables --format csv; exec 3<&-; wait $!");
  EXPECT_THAT(outcome.out, HasSubstr("2,first,computed"));
  EXPECT_THAT(outcome.out, HasSubstr("0..299,complete"));
  EXPECT_THAT(outcome.out, HasSubstr("tiles written"));
}

TEST_F(Losses, TwoMergesIntoEachOtherBothEnd) {
  run("grundy compute wythoff --size 2000 --db a.db && grundy compute nim --size 2000 "
      "--db b.db");
  run("grundy merge a.db --db b.db --max-memory 8M & grundy merge b.db --db a.db "
      "--max-memory 8M && wait $!");
  EXPECT_EQ(out("grundy tables --db a.db --format csv"),
            out("grundy tables --db b.db --format csv"));
  EXPECT_EQ(out("ls"), "a.db\nb.db\n");
}

TEST_F(Losses, VerifyNoticesAChangedRegion) {
  run("grundy compute wythoff --size 100 --db good.db");
  for (const std::string change :
       {"last_row = 98, last_column = 98", "last_column = 98", "last_column = 103",
        "first_row = 64, first_column = 64", "finished = 3", "game_id = 3"}) {
    run("cp good.db grundy.db; sqlite3 grundy.db 'UPDATE regions SET " + change +
            "'; grundy verify",
        1);
  }
}

TEST_F(Losses, AnyCommandTakesAStoreOutOfWalMode) {
  ASSERT_THAT(
      out("grundy compute wythoff --size 99 && sqlite3 grundy.db 'PRAGMA journal_mode = WAL'"),
      ::testing::EndsWith("wal\n"));
  run("grundy value '*3'");
  EXPECT_EQ(out("sqlite3 grundy.db 'PRAGMA journal_mode'"), "delete\n");
}

TEST_F(Losses, SqlAgreesWithTheShellInOrderAndInLists) {
  run("grundy compute wythoff --size 150; grundy compute grossman --rows 0..69 --columns 60..139; "
      "grundy compute 'nim | leap(1,2)' --size 70; grundy compute kayles --size 70");
  for (const std::string query :
       {"SELECT x, y FROM cells ORDER BY x, y", "SELECT x FROM cells WHERE y > 62 ORDER BY x",
        "SELECT x, y, g FROM cells WHERE game = 'wythoff' AND x > 60 AND y < 130 ORDER BY x, y",
        "SELECT x, y, count(*), sum(g) FROM cells GROUP BY x, y ORDER BY 1, 2",
        "SELECT DISTINCT x FROM cells ORDER BY x DESC",
        "SELECT x, y FROM cells WHERE x IN (70, 3, 140) ORDER BY x, y",
        "SELECT count(*) FROM cells WHERE game IN ('wythoff', 'WYTHOFF', 'kayles')",
        "SELECT count(*) FROM cells WHERE game COLLATE NOCASE IN ('WYTHOFF')",
        "SELECT sum(g) FROM cells WHERE (x, y) IN (VALUES (3, 4), (140, 7))"}) {
    EXPECT_EQ(out("grundy sql \"" + query + "\" --format csv | tail -n +2 | cksum"),
              out("sqlite3 -csv grundy.db \"" + query + "\" | tr -d '\\r' | cksum"))
        << query;
  }
  EXPECT_EQ(out("grundy sql \"SELECT count(*) AS n FROM cells WHERE game IN (SELECT 'WYTHOFF' "
                "COLLATE NOCASE)\" --format csv"),
            "n\n22500\n");
  // A query that read more than it needs would meet the damage.
  run("sqlite3 grundy.db 'UPDATE tiles SET checksum = 0 WHERE x = 64 AND y = 128'");
  run("grundy sql \"SELECT * FROM cells ORDER BY x, y LIMIT 2\"");
  run("grundy sql \"SELECT * FROM cells WHERE (x, y) IN (SELECT * FROM (VALUES (3, 4), "
      "(5, 7)))\"");
}

}  // namespace
}  // namespace grundy
