// Figures of the games that `given` keeps.

#include "support/script_shell.hpp"

namespace dicesim::testing {
namespace {

using Given = ScriptShell;

constexpr const char* kOnlyEven =
    "rolls = 0\nwhile True:\n  face = d(6)\n  given(face % 2 == 0)\n  rolls += 1\n  if face == 6: "
    "return rolls";

TEST_F(Given, ConditionsEveryFigure) {
  write_game(kOnlyEven);
  const Json row = in_every_way("script analyze g.py --figure at-least:3", 30'000)[0];
  EXPECT_EQ(row["games"], 30'000);
  EXPECT_NEAR(row["kept"], 7500, 300);
  EXPECT_DOUBLE_EQ(row["se"], row["sd"].get<double>() / std::sqrt(row["kept"].get<double>()));
  EXPECT_NEAR(row["figures"]["at-least:3"]["value"], 1.0 / 9, 0.02);
  EXPECT_NEAR(row["figures"]["at-least:3"]["exact"], 1.0 / 9, 1e-14);
  EXPECT_NEAR(row["exact"]["variance"], 0.75, 1e-14);
  EXPECT_NEAR(row["exact"]["kept"], 0.25, 1e-14);
  expect_edit_is_caught("\"kept\":" + row["kept"].dump(), "\"kept\":7");
  EXPECT_THAT(output("dicesim report c.json --format csv"), HasSubstr(",kept,exact_kept\n"));
  EXPECT_EQ(output("dicesim script play g.py --rolls 2,3 --quiet"), "set aside\n");
}

TEST_F(Given, WorksInAHelperAndOnFloatsAndLabels) {
  write("g.py",
        "import dicesim\ndef high():\n  n = dicesim.d(6)\n  dicesim.given(n > 4)\n  return n\n"
        "def play():\n  n = high() + high()\n  return {'half': n / 2, 'word': str(n)}\n");
  const Json rows = in_every_way("script analyze g.py --figure exactly:11", 30'000);
  EXPECT_DOUBLE_EQ(rows[0]["exact"]["mean"], 5.5);
  EXPECT_EQ(rows[0]["exact"]["min"], 5);
  EXPECT_DOUBLE_EQ(rows[1]["figures"]["exactly:11"]["exact"], 0.5);
  EXPECT_DOUBLE_EQ(rows[1]["exact"]["kept"], 1.0 / 9);
}

TEST_F(Given, LeavesOutTheBoundsOfGamesThatAreDoomed) {
  write_game("first = d(3)\ntotal = first - 2 + d(2) - d(2)\ngiven(first == 2)\nreturn total");
  const Json exact = solved()["exact"];
  EXPECT_EQ(exact["mean"], 0);
  EXPECT_EQ(exact["min"], -1);
  EXPECT_EQ(exact["max"], 1);
}

TEST_F(Given, SolvesAConditionThatNoSimulationMeets) {
  write_game("for _ in range(40): given(d(6) == 6)\nreturn {'a': d(2), 'b': 1}");
  const Json row = in_every_way("script analyze g.py", 100)[0];
  EXPECT_EQ(row["kept"], 0);
  EXPECT_TRUE(row["mean"].is_null());
  EXPECT_DOUBLE_EQ(row["exact"]["mean"], 1.5);
  EXPECT_NEAR(row["exact"]["kept"].get<double>() * std::pow(6, 40), 1, 1e-12);
  EXPECT_THAT(output("dicesim report c.json --format table"), HasSubstr("no game was kept"));
}

TEST_F(Given, FollowsAnEndlessGameUntilItsRareConditionIsSettled) {
  write_game("n = 0\nwhile d(2) == 1: n += 1\ngiven(n >= 100)\nreturn n");
  EXPECT_NEAR(solved()["exact"]["mean"], 101, 1e-9);
}

TEST_F(Given, RefusesAConditionThatNoGameMeets) {
  write_game("given(d(6) > least)\nreturn 1", "least=6");
  expect_error("dicesim script solve g.py", "no game can be kept");
  expect_error("dicesim script analyze g.py --no-exact", "no game can be kept");
  EXPECT_THAT(run("dicesim script sweep g.py --var least=5,6 -n 10").out,
              HasSubstr("no game can be kept"));
}

TEST_F(Given, HoldsAMarginAgainstTheGamesThatAreKept) {
  write_game("given(d(50) == 1)\nreturn d(6)");
  output("dicesim script analyze g.py --margin 0.1 --seed 1 -o r.json && dicesim verify r.json");
  const Json row = parse_json(read("r.json"))["results"][0];
  EXPECT_EQ(row["games"], 60'000);
  EXPECT_LE(1.96 * row["se"].get<double>(), 0.1);
}

TEST_F(Given, IsRefusedAtTheTopLevel) {
  write("g.py",
        "from dicesim import d, given\nX = given(False)\ndef play():\n  return X or d(6)\n");
  expect_error("dicesim script solve g.py", "given() belongs inside a game");
}

}  // namespace
}  // namespace dicesim::testing
