// Commands agree with one another, and go by a game's rules and not its spelling.
#include <gmock/gmock.h>

#include "support/command_test.hpp"

namespace grundy {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

using Agreement = testing::CommandTest;

TEST_F(Agreement, FarCellsAreAnsweredByEveryCommand) {
  EXPECT_THAT(out("grundy value 'euclid[misere](10^18, 10^18+5)' --format csv"),
              HasSubstr(",0,second,"));
  EXPECT_THAT(out("grundy table 'euclid[misere]' --rows 10^18 --columns 10^18+5 --format csv"),
              EndsWith(",0\n"));
  EXPECT_THAT(out("grundy positions wythoff --value 0 --rows 1618033988749894848 --columns "
                  "2618033988749894848 --format csv"),
              EndsWith("0,1618033988749894848,2618033988749894848,theorem\n"));
  EXPECT_EQ(said("grundy positions 'wythoff | leap(1,2)' --value 0 --rows 10^9..10^9+2 --columns "
                 "0..1 --format csv"),
            "n,x,y,status\n");
  EXPECT_THAT(out("grundy positions wythoff --value 10^9 --nth 0 --format csv"),
              HasSubstr("0,0,1000000000,"));
  EXPECT_THAT(
      out("grundy check 'euclid(x,y) >= 0' --rows 10^15..10^15+1000 --columns 10^15..10^15+1000"),
      HasSubstr("Holds"));
  EXPECT_THAT(out("grundy stats nim --rows 10^15..10^15+99 --columns 0..99 --format csv"),
              EndsWith(",theorem\n"));
  EXPECT_THAT(out("grundy stats nim --size 9 --format json"), HasSubstr(R"("status": "computed")"));
}

TEST_F(Agreement, CheckTakesTheReachThatItAdvises) {
  const std::string line =
      "grundy check 'wythoff(3000 * x, 3001 * x) > 0' --rows 1..2 --max-memory 30M --reach ";
  EXPECT_THAT(run(line + "100", 3).err, HasSubstr("--reach "));
  run(line + "7000");
}

TEST_F(Agreement, AHeapOfNimIsNeverSolvedByMex) {
  EXPECT_THAT(run("grundy value 'wythoff(10^5,10^5+1) + *(10^5)'", 3).err,
              Not(HasSubstr("solving")));
}

TEST_F(Agreement, TheoremsGoByRules) {
  for (const std::string rules :
       {"wythoff | leap(1,1)", "ray(1,1) | ray(2,2) | nim", "wythoff | terminal(0,0)",
        "wythoff | moves(k == 2 and l == 0)"}) {
    EXPECT_THAT(
        out("grundy value '(" + rules + ")(1618033988749894848,2618033988749894848)' --format csv"),
        EndsWith(",0,second,theorem\n"))
        << rules;
  }
  EXPECT_THAT(
      out("grundy value '(mirror(ray(0,1) if 0 < x and 0 == l % x))(10^30, 7)' --format csv"),
      EndsWith("theorem\n"));
  EXPECT_THAT(out("grundy value 'maharaja(10^20,10^21) + (maharaja | leap(3,3))(10^21,10^20)' "
                  "--format csv"),
              EndsWith("second,theorem\n"));
  EXPECT_THAT(out("grundy games 'wythoff | leap(1,1)'"),
              HasSubstr("leap(1,1) | ray(0,1) | ray(1,0) | ray(1,1)"));
  const std::string listed = out("grundy positions r_wythoff --value 2 --count 9 --format csv");
  for (const std::string condition : {"not x < y", "x + 1 > y", "2*x - y >= y"}) {
    EXPECT_EQ(out("grundy positions 'ray(1,1) | mirror(ray(1,0) if " + condition +
                  ")' --value 2 --count 9 --format csv"),
              listed);
  }
  const std::string unlike =
      "grundy positions 'ray(1,1) | mirror(ray(1,0) if x > y)' --value 2 --fields x,y --format csv";
  EXPECT_EQ(out(unlike + " --count 30"), out(unlike + " --size 200 | head -31"));
}

// This game of Khovanova and Niu has just seven P-positions.
TEST_F(Agreement, ACountThatIsNotReachedSaysWhereTheSearchStands) {
  const testing::Outcome listed =
      run("grundy positions 'wythoff | moves(k > 0 and l > 0 and (k - l) % 5 == 0)' --value 0 "
          "--count 8 --reach 2000 --format csv",
          3);
  EXPECT_THAT(listed.out, EndsWith("5,5,3,computed\n"));
  EXPECT_THAT(listed.err, AllOf(HasSubstr("the row 6 "), HasSubstr("may have none")));
}

TEST_F(Agreement, ATerminalCellHasNoMoves) {
  EXPECT_THAT(out("grundy value '(wythoff | leap(1,1025) | terminal(1,2))(1,2) + *1' --reach 10"),
              EndsWith("Winning moves:\n  nim(1)  →  nim(0)  (lowers 1 to 0)\n"));
}

TEST_F(Agreement, NotesOnPeriodsComeOnlyWhereOneIsSought) {
  EXPECT_THAT(run("grundy positions 'subtraction[squares]' --value 0 --count 2000").err,
              Not(HasSubstr("period")));
  const testing::Outcome sought = run("grundy period 'octal[.376]' --count 5000");
  EXPECT_THAT(sought.out, HasSubstr("undetermined"));
  EXPECT_THAT(sought.err, HasSubstr("a larger --count"));
}

}  // namespace
}  // namespace grundy
