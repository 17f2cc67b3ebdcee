// Questions that go to a source which is seldom chosen, against the same question by plain mex.
#include "support/command_test.hpp"

namespace grundy {
namespace {

using ::testing::HasSubstr;

class OtherRoutes : public testing::CommandTest {
 protected:
  // Without the header.
  std::string rows_of(const std::string& arguments) {
    return out("grundy " + arguments + " --format csv | tail -n +2");
  }
};

TEST_F(OtherRoutes, AFarRegionOfHeapsRepeatsANearOne) {
  // Kayles has the period 12 from heap 71 on (Guy and Smith).
  EXPECT_EQ(rows_of("stats kayles --rows 12*10^9+84..12*10^9+203 --fields cells,max,sum"),
            rows_of("stats kayles --rows 84..203 --fields cells,max,sum"));
}

TEST_F(OtherRoutes, LinesThatSettleGiveTheSumsOfTheGeneralSolver) {
  EXPECT_EQ(rows_of("stats all_but --size 60000 --fields cells,max,sum"),
            rows_of("stats 'to(x - k) for k in 1..x if k != 2 and k != 3 and k != 7' --size 60000 "
                    "--fields cells,max,sum"));
}

TEST_F(OtherRoutes, WholeRowsHoldWhatAWideRegionDoes) {
  EXPECT_EQ(rows_of("positions wythoff --value 5 --rows 20..40 --fields x,y"),
            out("grundy table wythoff --rows 20..40 --columns 0..200 --format csv | tail -n +2 | "
                "awk -F, '{for (i = 2; i <= NF; ++i) if ($i == 5) print $1 \",\" i - 2}'"));
}

TEST_F(OtherRoutes, AnAutomatonGoesOnCountingOrEndsTheCount) {
  // Levine's Minimum Nim has the value ⌊log₂ n⌋ + 1, and his Maximum Nim 0 at the powers of 2.
  const std::string least = " 'to(x - k) for k in (x - 1) // 2 + 1..x if k >= 1' --value 3";
  EXPECT_EQ(rows_of("positions" + least + " --count 8 --fields x"), "4\n5\n6\n7\n");
  EXPECT_THAT(run("grundy positions" + least + " --nth 4", 2).err,
              HasSubstr("has just 4 positions"));
  EXPECT_EQ(rows_of("positions 'to(x - k) for k in 1..(x - 1) // 2' --value 0 --nth 71 --fields x"),
            "1180591620717411303424\n");
}

TEST_F(OtherRoutes, CountingOffLeavesOutMirrorImages) {
  const std::string band =
      "positions 'nim[piles=3] | domain(max(x,y,z) <= min(x,y,z) + 3)' --value 1";
  EXPECT_EQ(rows_of(band + " --count 20"),
            out("grundy " + band + " --size 60 --format csv | sed -n 2,21p"));
}

TEST_F(OtherRoutes, ACountThatEndsShortHasWhatARegionHas) {
  for (const std::string question : {"'nim | domain(x <= 6 and y <= 6)' --value 7",
                                     "'nim[piles=3] | domain(x + y + z <= 6)' --value 0"}) {
    const std::string asked = "positions " + question + " --where 'x > y' --fields n,x,y";
    EXPECT_EQ(rows_of(asked + " --count 100"), rows_of(asked + " --size 8"));
    EXPECT_NE(rows_of(asked + " --size 8"), "");
  }
  EXPECT_EQ(
      rows_of(
          "positions 'to(i,j) for i in 0..x for j in 0..y if i + j < x + y' --value 5 --count 9 "
          "--with offset --fields x,y,y_offset"),
      "0,5,5\n1,4,\n2,3,\n");
}

TEST_F(OtherRoutes, FibonacciNimHasWhinihansPPositions) {
  const std::string claim = " '(fibonacci_nim(x,y) == 0) == (x == 0 or y < least_fib(x))'";
  EXPECT_THAT(out("grundy check" + claim + " --size 300"), HasSubstr("Holds"));
  EXPECT_THAT(out("grundy prove" + claim), HasSubstr("Proved"));
  EXPECT_THAT(run("grundy prove 'least_fib(x - 3) != 13'", 1).out, HasSubstr("x = 16"));
}

TEST_F(OtherRoutes, TheNthMiserePositionIsTheLastOfTheFirst) {
  EXPECT_EQ(rows_of("positions 'kayles[misere]' --value 0 --nth 3"),
            out("grundy positions 'kayles[misere]' --value 0 --count 4 --format csv | tail -1"));
}

TEST_F(OtherRoutes, AStoredTableOfListedMovesIsExtended) {
  const std::string game = " 'nim | moves((k*l + x) % 7 == 0)' ";
  const std::string whole = rows_of("stats" + game + "--size 80");
  run("grundy compute" + game + "--size 64");
  EXPECT_THAT(out("grundy compute" + game + "--size 80"), HasSubstr("1 kept"));
  EXPECT_EQ(rows_of("stats" + game + "--size 80"), whole);
  run("grundy verify" + game + "--size 80");
}

TEST_F(OtherRoutes, OffsetsAreFromThePPositionsOfTheSameNumber) {
  const std::string list = " --count 12 --format csv --fields x,y | tail -n +2";
  run("grundy positions maharaja --value 0" + list + " > p; grundy positions maharaja --value 1" +
      list + " > g");
  EXPECT_EQ(out("grundy positions maharaja --value 1 --count 12 --with offset --format csv | "
                "tail -n +2 | cut -d, -f5,6"),
            out("paste -d, g p | awk -F, '{print $1 - $3 \",\" $2 - $4}'"));
}

TEST_F(OtherRoutes, LoopsOverLongNumbersAreExact) {
  run("grundy check 'sum(k * 10^30 for k in 1..x) == x * (x + 1) // 2 * 10^30' --size 20");
  run("grundy check 'any(k == 10^30 + 7 for k in 10^30..10^30 + x) == (x >= 7)' --size 20");
}

TEST_F(OtherRoutes, AChoiceWithinASievedConditionIsTheSame) {
  EXPECT_EQ(
      rows_of("stats 'to(x - k) for k in 1..x if (if k*k % 5 < 2 then k*k else k) % 3 == 1' "
              "--size 600 --fields max,sum"),
      rows_of("stats 'subtraction[k for k in 1..600 if (if k*k % 5 < 2 then k*k else k) % 3 == 1]' "
              "--size 600 --fields max,sum"));
}

// The second condition names a pile, and so is evaluated anew at each cell.
TEST_F(OtherRoutes, AConditionOnTheAmountAloneIsRemembered) {
  const auto sum_if = [&](const std::string& condition) {
    return rows_of("stats 'to(x, y, z - i) for i in 1..z if " + condition +
                   "' --at x=0 --at y=0 --size 600 --fields max,sum");
  };
  for (const std::string condition : {"is_prime(i)", "i^5 % 7 == 1", "gcd(i, 30) > 2"})
    EXPECT_EQ(sum_if(condition), sum_if(condition + " or i*i > z*z"));
}

TEST_F(OtherRoutes, TheWorkingOfAMisereSumNamesItsMethod) {
  EXPECT_THAT(out("grundy value 'wythoff[misere](300,400) + wythoff[misere](100,250)'"),
              HasSubstr("Value: 764, from the normal values, since every part is tame"));
}

TEST_F(OtherRoutes, ATreeWithSharedPositionsIsDrawn) {
  run("grundy plot tree 'wythoff(2,3)' --once -o tree.svg");
  EXPECT_THAT(out("cat tree.svg"), HasSubstr("</svg>"));
}

}  // namespace
}  // namespace grundy
