#include <gmock/gmock.h>

#include "support/command_test.hpp"
#include "support/paths.hpp"

namespace grundy {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using ProofCommands = testing::CommandTest;

TEST_F(ProofCommands, DescribeAnswersInAMathematiciansTerms) {
  EXPECT_THAT(
      said("grundy describe r_wythoff --value 1 --format json"),
      AllOf(HasSubstr(R"("status": "proved")"), HasSubstr(R"("numeration": "fib")"),
            HasSubstr(R"("states": 9,)"),
            HasSubstr("(⌊nφ⌋ − 1, ⌊nφ⌋ + n − 1) for n ≥ 1; and (2,2), (4,6); except for (2,4)")));
  EXPECT_THAT(said("grundy describe maharaja"),
              HasSubstr("y − ⌊xφ⌋ takes exactly the values −3 to 4."));
  EXPECT_THAT(said("grundy describe nim --numeration fib --format json"),
              HasSubstr(R"("numeration": "fib")"));
  EXPECT_THAT(said("grundy describe nim --numeration phi", 2), HasSubstr("no numeration"));
}

TEST_F(ProofCommands, DescribeSaysOnlyWhatItHasShown) {
  EXPECT_THAT(said("grundy describe 'gdwn[p=1,q=2]' --reach 5000", 3),
              AllOf(HasSubstr("undetermined"), HasSubstr("states in Fibonacci digits"),
                    HasSubstr("--reach"), Not(HasSubstr("not automatic"))));
  EXPECT_THAT(said("grundy describe euclid --format json", 3),
              AllOf(HasSubstr(R"("status": "undetermined")"), HasSubstr("not linear")));
  run("grundy describe euclid -o theorem.tex", 3);
  run("test ! -e theorem.tex");
}

TEST_F(ProofCommands, TheoremsCompileAndAutomataAreDrawn) {
  workspace.write("my.rules", "my_game = wythoff[a=3] | terminal(x % 9 == 100)\n");
  run("grundy describe my_game --rules my.rules --standalone --caption '50% [sic]' --label t -o "
      "t.tex");
  run("grundy describe 'wythoff[end=3]' --standalone -o u.tex");
  run("pdflatex -halt-on-error t.tex && pdflatex -halt-on-error u.tex");
  run("grundy describe wythoff -o a.svg && grep -q '<svg' a.svg");
  EXPECT_THAT(said("grundy describe wythoff --format dot"), HasSubstr("0 -> 1 [label=\"01\"]"));
  EXPECT_THAT(said("grundy describe maharaja -o m.png", 3), HasSubstr("dot"));
}

TEST_F(ProofCommands, ProveHasThreeAnswers) {
  const std::string conjecture =
      "'((wythoff | mirror(leap(1,3)))(x,y) == 0) == (wythoff(x,y) == 0)'";
  EXPECT_THAT(said("grundy check --size 50 " + conjecture), HasSubstr("'prove'"));
  EXPECT_THAT(said("grundy check --size 50 'wythoff(x,y) <= x + y'"), Not(HasSubstr("'prove'")));
  EXPECT_EQ(out("grundy prove " + conjecture), "Proved for all piles.\n");
  EXPECT_THAT(said("grundy prove 'wythoff(x,y) != 2' --format json", 1),
              HasSubstr(R"("counterexample": {"x": 1, "y": 1})"));
  EXPECT_THAT(said("grundy prove 'wythoff(x,y) != 1' --where 'x == 10^30'", 1),
              HasSubstr("y = 1618033988749894848204586834363."));
  EXPECT_THAT(said("grundy prove 'wythoff(x,y) <= x + y'", 3), HasSubstr("all values of wythoff"));
  EXPECT_THAT(said("grundy prove 'leap(-1,0)(x,y) == 0' --where 'x % 2 == 0'", 3),
              HasSubstr("may not end"));
  EXPECT_THAT(said("grundy describe 'subtraction[squares]'", 3), HasSubstr("linear"));
}

TEST_F(ProofCommands, DescribeGivesFormulasThatAPersonCanRead) {
  EXPECT_THAT(out("grundy describe 'subtraction[1,4]'"), HasSubstr("x ≡ 0, 2 (mod 5)"));
  EXPECT_THAT(out("grundy describe yama --value all"),
              HasSubstr("min(x, y) + 1  if |x − y| ≥ 2\n  0  otherwise"));
  EXPECT_THAT(out("grundy describe chomp --at z=2 --format latex"), HasSubstr("$x = y + 2$"));
  EXPECT_THAT(out("grundy describe 'wythoff[block=3]' --format latex"),
              HasSubstr("a digit of $x$ and $y$, in that order"));
  EXPECT_THAT(out("grundy describe chocolate --value all --format json"),
              AllOf(HasSubstr(R"("value": "all")"), HasSubstr(R"("expression": "x xor y")")));
  EXPECT_THAT(said("grundy describe chomp --at z=2 --store", 2), HasSubstr("cannot be stored"));
}

TEST_F(ProofCommands, AStoredFunctionIsProvedAgainAndGivesFarValues) {
  out("grundy describe lasker --value all --store");
  out("grundy verify");
  EXPECT_THAT(out("grundy value 'lasker(10^18 + 3) + yama(10^30, 10^20)'"),
              AllOf(HasSubstr("= 99594828253106536453"),
                    HasSubstr("yama(1000000000000000003,100000000000000000001)")));
}

TEST_F(ProofCommands, FarPositionsRestOnAutomata) {
  EXPECT_THAT(said("grundy value 'wythoff(10^30, 618033988749894848204586834365)' --format json"),
              AllOf(HasSubstr(R"("value": 2,)"), HasSubstr(R"("basis": "automaton")"),
                    Not(HasSubstr("conjecture"))));
  EXPECT_THAT(said("grundy value 'maharaja(10^30, 10^31)'"),
              HasSubstr(",1618033988749894848204586834364)\n"));
  EXPECT_THAT(said("grundy positions wythoff --value 1 --nth 10^12 --format csv"),
              HasSubstr("1618033988750,2618033988750,theorem"));
  EXPECT_THAT(said("grundy positions maharaja --value 0 --rows 10^30 --format csv"),
              HasSubstr(",1618033988749894848204586834364,theorem"));
  EXPECT_THAT(
      said("grundy value 'wythoff[a=2](10^10000, floor(10^10000 * (1 + sqrt(2))) + 9)' --format "
           "json"),
      AllOf(HasSubstr(R"("winner": "first")"), HasSubstr(R"("winning_moves_complete": true)")));
  EXPECT_THAT(said("grundy value '(wythoff | domain(x <= y))(10^30, 2 * 10^30)'"),
              HasSubstr("the second player"));
  EXPECT_THAT(said("grundy value '(wythoff | domain(x <= y))(10^30, 5)'", 2),
              HasSubstr("outside its domain"));
  EXPECT_THAT(said("grundy positions euclid --value 0 --rows 10^30", 3), HasSubstr("automaton"));
}

TEST_F(ProofCommands, AStoreKeepsAutomataAndProvesThemAgain) {
  const std::string far = "grundy value 'r_wythoff(10^30, 10^31)' --reach 20000";
  run(far, 3);
  run("grundy describe r_wythoff --value 1 --store");
  EXPECT_THAT(said(far), HasSubstr("by a proved automaton"));
  EXPECT_THAT(said("grundy tables"), HasSubstr("automaton of the value 1"));
  EXPECT_THAT(said("grundy verify"), HasSubstr("the automata follow from the rules: 3 proofs"));
  run("grundy merge grundy.db --db all.db && " + far + " --db all.db");

  run("sqlite3 grundy.db \"UPDATE certificates SET data = replace(data, '2 1', '2 0')\"");
  EXPECT_THAT(said(far), HasSubstr("is damaged, and is not used"));
  run("grundy verify", 1);
  run("grundy merge grundy.db --db other.db", 4);
  run("grundy describe r_wythoff --value 1 --store && grundy verify");
  run("grundy tables --remove r_wythoff");
  run(far, 3);
}

TEST_F(ProofCommands, ACertificateHoldsTheShippedAutomata) {
  EXPECT_THAT(said("grundy describe maharaja --walnut w"),
              HasSubstr("'load maharaja_value0.txt;' must print TRUE"));
  for (const std::string name : {"maharaja_value0_half.txt", "maharaja_value0_half_count.txt"}) {
    EXPECT_EQ(workspace.read("w/Automata Library/" + name),
              testing::file_contents(testing::source_path() / "data/automata" / name));
  }
  EXPECT_THAT(workspace.read("w/Command Files/maharaja_value0.txt"),
              AllOf(HasSubstr("A x,y $maharaja_value0_half(x,y) <=> ("), Not(HasSubstr("#"))));
  run("grundy describe wythoff --walnut /dev/null/w", 4);
}

}  // namespace
}  // namespace grundy
