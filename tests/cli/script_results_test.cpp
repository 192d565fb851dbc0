// Floats and computed labels as results, and floats and lists as arguments.

#include "support/script_shell.hpp"

namespace dicesim::testing {
namespace {

using FloatResults = ScriptShell;
using ComputedLabels = ScriptShell;
using ScriptArguments = ScriptShell;

// The search for faults and the trial games don't come upon `rare`, but one game in 1,728 does.
std::string rarely(const std::string& ending) {
  return "n = sum([d(12) for _ in range(40)][:3])\nrare = n == 36\n" + ending;
}

TEST_F(FloatResults, HaveTrueMomentsAndRoundedQuantiles) {
  write_game("return d(3) / 3");
  const Json row = in_every_way("script analyze g.py --figure at-most:0.66666667,q50", 30'000)[0];
  EXPECT_EQ(row["min"], 1.0 / 3);
  EXPECT_EQ(row["median"], 0.666667);
  double total = 0;
  for (std::size_t i = 0; i < 3; ++i)
    total += row["histogram"][i][1].get<double>() * static_cast<double>(i + 1) / 3;
  EXPECT_DOUBLE_EQ(row["mean"], total / 30'000);
  EXPECT_DOUBLE_EQ(row["exact"]["variance"], 2.0 / 27);
  EXPECT_DOUBLE_EQ(row["figures"]["at-most:0.66666667"]["exact"], 2.0 / 3);
  expect_edit_is_caught(row["sums"]["squares"], "0x1p13");
  expect_edit_is_caught("0.3333333333333333,\"max\"", "0.3333333,\"max\"");
  EXPECT_THAT(output("dicesim script solve g.py --histogram"), HasSubstr(",0.333333,,,0.33333"));
  output("dicesim script solve g.py -o s.json && dicesim verify s.json && dicesim report s.json");
}

TEST_F(FloatResults, MayBeContinuous) {
  write_game("return random.random() * 10 - 5");
  const Json row = in_every_way("script analyze g.py", 3000)[0];
  EXPECT_NEAR(row["sd"], 2.887, 0.1);
  EXPECT_THAT(output("dicesim report c.json --format table"), HasSubstr("-5 to <-4.5"));
}

TEST_F(FloatResults, MayComeUpInOneShardOnly) {
  write_game(rarely("return Fraction(1, 4) if rare else n"));
  const Json row = in_every_way("script analyze g.py --no-exact", 1500)[0];
  EXPECT_EQ(row["histogram"][0], Json::parse("[0.25, 1]"));
}

TEST_F(FloatResults, AreNotAddedUpInAnotherOrder) {
  write_game(
      "total = 0\nfor _ in range(300): total += d(2)\n"
      "if d(50) == 1: total = total + 0.1 + 0.2\nreturn total");
  const Json row = in_every_way("script analyze g.py", 2000)[0];
  EXPECT_NEAR(row["exact"]["mean"], 450.006, 1e-9);
}

TEST_F(FloatResults, WithoutABoundHaveOnlyTheMomentsThatExist) {
  write_game("pot = 1.0\nwhile d(2) == 1: pot *= factor\nreturn pot", "factor");
  EXPECT_NEAR(solved("--var factor=1.25")["exact"]["mean"], 4.0 / 3, 1e-12);
  const Json heavy = solved("--var factor=1.5")["exact"];
  EXPECT_NEAR(heavy["mean"], 2, 1e-10);
  EXPECT_TRUE(heavy["variance"].is_null());
  EXPECT_TRUE(solved("--var factor=2.0")["exact"]["mean"].is_null());
}

TEST_F(FloatResults, MeetAMarginThoughTheirVarianceIsNoFloat) {
  write_game("return d(2) * scale", "scale");
  for (const std::string scale : {"1e-200", "1e200"}) {
    const Json row =
        first_result("dicesim script analyze g.py --seed 1 --margin 0.5% --var scale=" + scale);
    EXPECT_EQ(row["games"], 20'000);
    EXPECT_TRUE(row["exact"]["sd"].is_null());
  }
}

TEST_F(FloatResults, MustBeFinite) {
  write_game("return 1e308 * d(2)");
  expect_error("dicesim script analyze g.py", "this returns inf, and a result must be finite");
}

TEST_F(FloatResults, KeepTheirDigitsInATableWithoutAnInterval) {
  write_game("return 0.125");
  EXPECT_THAT(output("dicesim script analyze g.py -n 5 --figure mean --no-exact"),
              HasSubstr("0.125"));
}

TEST_F(FloatResults, MayBeAskedOfARowOfWholeNumbers) {
  write_game("return d(4)");
  const Json figures = solved("--figure at-least:2.5,exactly:2.5")["figures"];
  EXPECT_EQ(figures["at-least:2.5"]["exact"], 0.5);
  EXPECT_EQ(figures["exactly:2.5"]["exact"], 0);
}

TEST_F(ComputedLabels, AreStoredInOrderAfterTheListedOnes) {
  write_game("n = d(12)\nreturn 'few' if n < 9 else str(n)");
  const Json row = in_every_way("script analyze g.py --figure exactly:10,exactly:13", 30'000)[0];
  EXPECT_EQ(row["rules"]["labels"], Json::parse(R"(["few", "9", "10", "11", "12"])"));
  EXPECT_DOUBLE_EQ(row["figures"]["exactly:10"]["exact"], 1.0 / 12);
  EXPECT_EQ(row["figures"]["exactly:13"]["value"], 0);
  expect_edit_is_caught("\"12\"", "\"14\"");
}

TEST_F(ComputedLabels, MayComeUpInOneShardOnly) {
  write_game(rarely("return f'all {n}' if rare else 'some'"));
  const Json row =
      in_every_way("script analyze g.py --no-exact --figure 'exactly:all 36'", 1500)[0];
  EXPECT_EQ(row["figures"]["exactly:all 36"]["value"], 1.0 / 1500);
}

TEST_F(ComputedLabels, HaveAColumnThoughOnlyTheLastRowHasThem) {
  write_game("return str(d(n))", "n");
  const std::string csv = output("dicesim script solve g.py --var n=1,2 --format csv");
  EXPECT_THAT(csv, HasSubstr("error,share_1,share_2\n"));
  EXPECT_THAT(csv, HasSubstr(",1.0,0.0\n"));
}

TEST_F(ComputedLabels, StayTextAndMayHoldCommas) {
  write_game("return '=<b>' + str((d(2), 1))");
  EXPECT_EQ(solved("--figure 'exactly:=<b>(2, 1),mode'")["figures"]["exactly:=<b>(2, 1)"]["exact"],
            0.5);
  EXPECT_THAT(output("dicesim script solve g.py --histogram"), HasSubstr("\"'=<b>(1, 1)\""));
  EXPECT_THAT(output("dicesim script solve g.py --format html"), Not(HasSubstr("=<b>")));
}

TEST_F(ComputedLabels, MayBeTheMembersOfAnEnum) {
  write("g.py",
        "import enum, random\nclass Grade(enum.IntEnum):\n  MISS = 5\n  HIT = 7\n"
        "def play():\n  return random.choice([Grade.MISS, Grade(7), Grade.HIT, Grade.HIT])\n");
  const Json row = in_every_way("script analyze g.py --figure exactly:HIT", 1000)[0];
  EXPECT_EQ(row["rules"]["labels"], Json::parse(R"(["MISS", "HIT"])"));
  EXPECT_EQ(row["figures"]["exactly:HIT"]["exact"], 0.75);
}

TEST_F(ComputedLabels, MeetAMarginOnTheirShares) {
  write_game("return str(d(2) * d(1000))");
  EXPECT_EQ(first_result("dicesim script analyze g.py --margin 0.01 --seed 1")["games"], 10'000);
}

TEST_F(ScriptArguments, StepInDecimal) {
  write_game("return random.random() < p", "p=0.5");
  const Json rows = in_every_way("script sweep g.py --var p=0..0.5:0.1", 100);
  ASSERT_EQ(rows.size(), 6);
  EXPECT_EQ(rows[3]["rules"]["arguments"].dump(), R"({"p":0.3})");
  EXPECT_THAT(output("dicesim report c.json"), HasSubstr("p=0.0..0.5:0.1"));
  expect_error("dicesim script solve g.py --var p=0.1..0.9:0", "above 0");
  expect_error("dicesim script solve g.py --var p=0..1:1e-9", "at most");
  expect_error("dicesim script solve g.py --var p=1e999", "more than a float can hold");
}

TEST_F(ScriptArguments, KeepTheirTypesInACommandThatReplaysThem) {
  write_game("return str(x)", "x");
  for (const auto& [typed, seen] : std::vector<std::pair<std::string, std::string>>{
           {"2.0", "2.0"},
           {"1e3", "1000"},
           {"1e-3", "0.001"},
           {"10000000000000000.0", "1e+16"},
           {"[1, 2.5, none]", "[1, 2.5, None]"},
           {"(orc,)", "('orc',)"},
           {R"([("1,\"", []), "7"])", R"([('1,"', []), '7'])"}}) {
    output("dicesim script analyze g.py -n 1 -o r.json --var 'x=" + typed + "'");
    const std::string replay = output("dicesim report r.json --format table | tail -1");
    EXPECT_EQ(output(std::string(trim(replay)) + " --quiet"), seen + "\n");
  }
}

TEST_F(ScriptArguments, MayBeListsInASweepOrAnExperimentFile) {
  write_game("return sum(d(sides) for sides in dice)", "dice=(6,)");
  write("e.ini", "command = script solve\nargument = g.py\n[variables]\ndice = [4, 6], (8,)\n");
  EXPECT_THAT(output("dicesim run e.ini --format csv"), HasSubstr("play,\"[4,6]\","));
  EXPECT_EQ(in_every_way("script sweep g.py --var 'dice=[4,6],(8,)'", 100)[1]["exact"]["mean"],
            4.5);
  expect_error("dicesim script analyze g.py --var dice=4,6", "or brackets if it is one value");
  expect_error("dicesim script analyze g.py --var 'dice=[4,6'", "a comma or a ] is missing");
}

}  // namespace
}  // namespace dicesim::testing
