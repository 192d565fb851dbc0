// A line for each game.

#include <fmt/format.h>

#include "support/script_shell.hpp"

namespace dicesim::testing {
namespace {

using Records = ScriptShell;

TEST_F(Records, HaveEachGameInOrderOnAnyThreadsAndKernel) {
  write_game("n = d(6)\ngiven(n > least)\nreturn {'game': n, 'third': n / 3, 'word': f'={n},'}",
             "least=0");
  const std::string command =
      "dicesim script sweep g.py --var least=0,3 --seed 5 --first-game 7 -n 20000 ";
  output(command + "--records a.csv -j 1 -o r.json");
  const std::string text = read("a.csv");
  const std::vector<std::string_view> lines = split(text, '\n');
  ASSERT_EQ(lines.size(), 40'002);
  EXPECT_EQ(lines[0], "game_index,least,game,third,word");
  for (const std::size_t at : {0U, 1U, 2U, 8191U, 8192U, 19'999U}) {
    const int n = std::stoi(
        output(fmt::format("dicesim script play g.py --quiet --seed 5 --replay {}", at + 7)));
    const std::string results = fmt::format("{},{},\"'={},\"", n, Json(n / 3.0).dump(), n);
    EXPECT_EQ(lines[1 + at], fmt::format("{},0,{}", at + 7, results));
    EXPECT_EQ(lines[20'001 + at], fmt::format("{},3,{}", at + 7, n > 3 ? results : ",,"));
  }
  EXPECT_EQ(output(command + "--records - -j 3 --kernel reference -o /dev/null"), text);
  EXPECT_EQ(output("dicesim report r.json --records -"), text);
}

TEST_F(Records, AddUpToTheRowsOfEveryGame) {
  for (const std::string experiment :
       {"dice analyze 3d6", "snake analyze --players 2", "card analyze"}) {
    const Json row = first_result("dicesim " + experiment + " -n 9000 --seed 1 --records a.csv");
    EXPECT_NEAR(std::stod(output("awk -F, 'NR > 1 { s += $2 } END { print s }' a.csv")),
                9000 * row["mean"].get<double>(), 0.1);
  }
  const Json row = first_result("dicesim snake analyze --players 2 -n 100 --records a.csv");
  EXPECT_THAT(read("a.csv"), ::testing::StartsWith("game,rounds,win_counts_1,win_counts_2\n"));
  EXPECT_EQ(output("grep -c ',1$' a.csv"), row["win_counts"][1].dump() + "\n");
}

TEST_F(Records, CoverTheGamesOfACheckpointToo) {
  output("dicesim dice analyze 1d6 -n 10 --checkpoint c.json");
  output("dicesim dice analyze 1d6 -n 30 --checkpoint c.json --records a.csv");
  EXPECT_EQ(split(read("a.csv"), '\n').size(), 32);
}

TEST_F(Records, ReplaceNothingElseAndNeedGames) {
  write_game("return d(6)");
  expect_error("dicesim script analyze g.py --records g.py", "would replace it");
  expect_error("dicesim script analyze g.py --records a.csv -o a.csv", "would replace it");
  expect_error("dicesim script analyze g.py --records -", "-o");
  output("dicesim script solve g.py -o s.json");
  expect_error("dicesim report s.json --records a.csv", "plays no games");
  expect_error("dicesim script analyze g.py -n 1M -o r.json --records /dev/full", "No space", 1);
}

}  // namespace
}  // namespace dicesim::testing
