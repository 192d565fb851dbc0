// Two results together.

#include "support/script_shell.hpp"

namespace dicesim::testing {
namespace {

using JointResults = ScriptShell;

TEST_F(JointResults, HaveTheirPairsAndTheirCorrelation) {
  write_game("a = d(2)\nreturn {'a': a, 'unused': 0, 'sum': a + d(n)}", "n=2");
  const Json rows = in_every_way("script analyze g.py --joint a,sum", 30'000);
  ASSERT_EQ(rows.size(), 2);
  const Json& joint = rows[0]["joint"];
  EXPECT_EQ(joint["pmf"], Json::parse("[[1,2,0.25],[1,3,0.25],[2,3,0.25],[2,4,0.25]]"));
  EXPECT_DOUBLE_EQ(joint["exact_covariance"], 0.25);
  EXPECT_DOUBLE_EQ(joint["exact_correlation"], std::sqrt(0.5));
  EXPECT_NEAR(joint["correlation"], std::sqrt(0.5), 0.02);
  EXPECT_EQ(joint["histogram"][0][2], rows[1]["histogram"][0][1]);
  expect_edit_is_caught("[2,4," + joint["histogram"][3][2].dump(),
                        "[2,5," + joint["histogram"][3][2].dump());
  EXPECT_THAT(output("dicesim report c.json"), HasSubstr("--joint a,sum"));
  EXPECT_THAT(output("dicesim script solve g.py --joint a,sum --histogram"),
              HasSubstr(",2,4,,,0.25\n"));
  EXPECT_THAT(output("dicesim script solve g.py --joint a,sum --var n=1,2"), HasSubstr("0.707107"));
  output("dicesim script solve g.py --joint a,sum -o s.json && dicesim verify s.json");
}

TEST_F(JointResults, MayBeFloatsOrLabelsOfTheGamesThatAreKept) {
  write_game("n = d(4)\ngiven(n > 1)\nreturn n / 3, 'odd' if n % 2 else f'<{n}>'");
  const Json joint = in_every_way("script analyze g.py --joint 2,1", 30'000)[0]["joint"];
  EXPECT_EQ(joint["pmf"][0][0], "<2>");
  EXPECT_EQ(joint["pmf"][0][1], 0.666667);
  EXPECT_DOUBLE_EQ(joint["pmf"][2][2], 1.0 / 3);
  EXPECT_TRUE(joint["correlation"].is_null());
  EXPECT_THAT(output("dicesim report c.json"), Not(HasSubstr("<2>")));
}

TEST_F(JointResults, FollowAGameWithoutAnEnd) {
  write_game(
      "rolls = ones = 0\nwhile True:\n  rolls += 1\n  face = d(3)\n  if face == 3: return rolls, "
      "ones\n  ones += face == 1");
  EXPECT_NEAR(solved("--joint 1,2")["joint"]["exact_covariance"], 3, 1e-9);
}

TEST_F(JointResults, NeedTwoResultsAndTheSameInEveryPart) {
  write_game("return {'a': d(2), 'b': d(2)}");
  expect_error("dicesim script solve g.py --joint a", "two different results");
  expect_error("dicesim script solve g.py --joint a,c", "not 'c'");
  expect_error("dicesim script solve g.py --joint a,b --result b", "leaves out");
  output("dicesim script analyze g.py -n 10 --checkpoint c.json");
  expect_error("dicesim script analyze g.py -n 20 --joint a,b --checkpoint c.json",
               "another experiment");
}

}  // namespace
}  // namespace dicesim::testing
