// The shapes in which tables and figures go into a paper.
#include "support/command_test.hpp"

namespace grundy::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class ForPapers : public CommandTest {};

TEST_F(ForPapers, PeopleSeeAGamesOwnPileNamesAndProgramsDoNot) {
  EXPECT_THAT(out("grundy table fibonacci_nim --size 2"), StartsWith("n\\r | 0 1\n"));
  EXPECT_THAT(out("grundy table fibonacci_nim --size 2 --format csv"), StartsWith("x\\y,0,1\n"));
  EXPECT_THAT(out("grundy table chomp --at y=2 --size 4 --format latex"),
              AllOf(HasSubstr("chomp at b=2."), HasSubstr("{$c$}"), HasSubstr("$a$ & 0")));
  EXPECT_THAT(out("grundy positions fibonacci_nim --value 0 --size 3 --format latex"),
              AllOf(HasSubstr("no. & 0"), HasSubstr("$n$ & 0"), HasSubstr("$r$ & 0")));
  EXPECT_THAT(out("grundy plot row fibonacci_nim --row 5 --format latex"),
              HasSubstr("xlabel={$r$}"));
  workspace.write("swapped.rules", "g(y, x) = to(y - 1, x)\n");
  EXPECT_THAT(out("grundy table g --rules swapped.rules --size 2"), StartsWith("y\\x |"));
}

TEST_F(ForPapers, ALineIsWrappedAtMultiplesOfTheLength) {
  const std::string folded = " | +0 +1 +2\n--+---------\n0 |        5\n3 |  6  2  0\n6 |  1\n";
  EXPECT_EQ(out("grundy table wythoff --rows 3 --columns 2..6 --wrap 3"), "y" + folded);
  EXPECT_EQ(out("grundy table wythoff --columns 3 --rows 2..6 --wrap 3"), "x" + folded);
  EXPECT_EQ(out("grundy sequence wythoff --row 3 --from 2 --count 5 --wrap 3"), "n" + folded);
  EXPECT_THAT(out("grundy table wythoff --rows 3 --columns 2..6 --wrap 3 --minus-column --mark 0 "
                  "--format latex"),
              AllOf(HasSubstr("wythoff, row 3, shown as"),
                    HasSubstr("3 & 3 & $-2$ & {\\boldmath$-5$} \\\\")));
  EXPECT_THAT(out("grundy sequence kayles --count 32 --wrap 16 --format latex"),
              HasSubstr("$+7$ & $+8$ & $+9$ & $+10$"));
  expect_refusal("grundy table wythoff --size 4 --wrap 2", 2, "only one row or one column");
  expect_refusal("grundy sequence kayles --count 9 --wrap 2 --format csv", 2, "only text");
}

TEST_F(ForPapers, MinusColumnAgreesWithTheFormula) {
  const std::string fields = " --fields cells,min,max,sum --format csv";
  for (const auto& [game, formula, region] :
       {std::tuple("wythoff", "wythoff(x,y) - y", "--size 70"),
        {"grossman", "grossman(x,y) - y", "--size 9"},
        {"nim", "(x xor y) - y", "--size 9"},
        {"wythoff --remoteness", "wythoff[remoteness](x,y) - y", "--size 9"},
        {"chomp", "chomp(x,y,z) - z", "--at x=7 --size 6"}}) {
    EXPECT_EQ(out(std::string("grundy stats ") + game + " --minus-column " + region + fields),
              out(std::string("grundy stats --formula '") + formula + "' " + region + fields));
  }
  EXPECT_EQ(out("grundy sequence grossman --row 1 --count 2 --minus-column --format bfile"),
            "1 -1\n2 -1\n");
  EXPECT_EQ(
      out("grundy sequence wythoff --row 4 --from 10^18 --count 1 --minus-column --format bfile"),
      "1000000000000000000 3\n");
  expect_refusal("grundy sequence kayles --count 3 --minus-column", 2, "one pile");
}

TEST_F(ForPapers, ABfileStartsAtAnyOffset) {
  EXPECT_EQ(out("grundy sequence kayles --from 3 --count 2 --format bfile --offset -1"),
            "-1 3\n0 1\n");
  EXPECT_EQ(out("grundy period wythoff --rows 3..4 --format bfile --offset 1"), "1 6\n2 12\n");
  EXPECT_EQ(out("grundy positions wythoff --value 0 --nth n --for n=2..3 --fields y --format bfile "
                "--offset 0"),
            "0 5\n1 7\n");
  run("grundy compute nim --size 2");
  EXPECT_EQ(out("grundy sql 'SELECT 5 AS a, 7 AS a' --format bfile --offset 1"), "1 7\n");
  expect_refusal("grundy sequence kayles --count 3 --offset 1", 2, "only a b-file");
}

TEST_F(ForPapers, APivotPutsEachFieldInItsCell) {
  const std::string family = "grundy value 'wythoff(a,b)' --for a=3,1 --for b=a..4 --pivot a,b";
  EXPECT_EQ(out(family + " --fields value --format csv"), "a\\b,1,2,3,4\n1,2,0,4,5\n3,,,6,2\n");
  EXPECT_THAT(out(family + " --fields value --format latex"),
              AllOf(HasSubstr("value & \\multicolumn{4}{@{}c@{}}{$b$}"),
                    HasSubstr("3 &  &  & 6 & 2 \\\\")));
  expect_refusal(family, 2, "one field beside a and b");
  expect_refusal("grundy table wythoff --size a --for a=2..3 --fields value --pivot a,x", 2,
                 "several records");
  expect_refusal("grundy period wythoff --rows 3 --pivot line,period", 2, "--for");
  EXPECT_THAT(said("grundy period lasker --count 200+a --for a=1 --fields period --pivot a,line"),
              HasSubstr("observed"));
}

TEST_F(ForPapers, AFamilyKeepsTheCaptionAndLayoutOfItsList) {
  EXPECT_THAT(out("grundy positions 'wythoff[a=a]' --value g --count 2 --for a=1..2 --for g=0..1 "
                  "--format latex"),
              AllOf(HasSubstr("\\caption{Positions of value g in wythoff[a=a]}"),
                    HasSubstr("$b_n$ & 0 & 2"), Not(HasSubstr("computed"))));
  EXPECT_THAT(out("grundy sequence wythoff --row r --count 2 --for r=3..4 --format latex"),
              AllOf(HasSubstr("wythoff, row r."), Not(HasSubstr("G(3,n)"))));
  EXPECT_THAT(out("grundy stats wythoff --size n --for n=2..3 --format latex"),
              Not(HasSubstr("computed")));
  EXPECT_THAT(out("grundy prove 'wythoff(x,y) == 0 implies x != y + a' --where 'x > 0 and a == 0' "
                  "--for a=0 --format latex"),
              HasSubstr("proved"));
  EXPECT_THAT(out("grundy period lasker --count 200+a --for a=1..2 --format latex"),
              HasSubstr("observed"));
}

TEST_F(ForPapers, BareOutputHasNoFloat) {
  EXPECT_THAT(
      out("grundy table wythoff --size 3 --bare --format latex"),
      AllOf(HasSubstr("\\begin{tabular}"), Not(HasSubstr("{table}")), Not(HasSubstr("\\caption"))));
  EXPECT_THAT(out("grundy describe wythoff --bare --format latex"),
              AllOf(HasSubstr("\\varphi"), Not(HasSubstr("theorem}"))));
  EXPECT_THAT(out("grundy plot ratio wythoff --bare --format latex"),
              EndsWith("\\end{tikzpicture}%\n"));
  expect_refusal("grundy table wythoff --size 3 --bare --label t --format latex", 2, "--bare");
  expect_refusal("grundy table wythoff --size 90 --bare --format latex", 3, "too long");
}

TEST_F(ForPapers, ChartsCompileAndKeepTheUsersTextAsText) {
  std::string paper =
      "\\documentclass{amsart}\\usepackage{pgfplots}\\pgfplotsset{compat=1.16}\\begin{document}\n";
  for (const std::string chart :
       {"positions maharaja --value 0,1 --count 40 --fit",
        "ratio wythoff --count 9 --y-range 1.5..1.7", "row wythoff --row 7",
        "row euclid --rows 3,5", "periods wythoff --rows 0..12",
        R"(distance wythoff --count 9 --title '5% \x_' --x-label '$a_b}' --y-label '#,]')"}) {
    paper += out("grundy plot " + chart + " --format latex");
  }
  workspace.write("paper.tex", paper + "\\end{document}\n");
  EXPECT_THAT(out("pdflatex -halt-on-error -no-shell-escape paper.tex"),
              Not(HasSubstr("Overfull")));
  EXPECT_THAT(paper, AllOf(HasSubstr("xlabel={\\$a\\_b\\}}"), HasSubstr("ylabel={$G(7, y) -  y$}"),
                           HasSubstr("{$G(5, y) -  y/5,$ period $5$ (proved)}")));
  EXPECT_THAT(out("grundy plot positions wythoff --count 3 --format latex"),
              HasSubstr(" 3 5 \\\\\n      5 3 \\\\\n"));
  expect_refusal("grundy plot ratio wythoff --count 6000 --format latex", 3, "5000 points");
  expect_refusal("grundy plot heatmap wythoff --size 9 -o map.tex", 2, "no format that is offered");
  expect_refusal("grundy plot row wythoff --rows 0..8 -o rows.png", 2, "at most 8 lines");
}

TEST_F(ForPapers, ATransposedHeatMapIsThatOfTheMirroredFormula) {
  const std::string plot =
      "grundy plot heatmap --no-title --dpi 50 --x-label a --y-label b --formula ";
  run(plot + "'(x // 30 + y * y) % 3' --rows 3..500 --columns 0..40 --transpose -o one.png");
  run(plot + "'(y // 30 + x * x) % 3' --rows 0..40 --columns 3..500 -o other.png");
  EXPECT_TRUE(workspace.read("one.png") == workspace.read("other.png"));
}

}  // namespace
}  // namespace grundy::testing
