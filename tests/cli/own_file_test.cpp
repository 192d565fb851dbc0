#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

constexpr const char* kOwnLoop = R"(import random
SIDES = 6
dice = int(input("How many dice? "))
sixes = points = 0
for trial in range(1000):
    roll = [random.randint(1, SIDES) for _ in range(dice)]
    points += sum(roll)
    sixes += 6 in roll
print(sixes / 1000)
)";

using OwnFileCommand = Shell;

TEST_F(OwnFileCommand, SaysWhichLoopItTookAndWhatItNeeds) {
  write("g.py", kOwnLoop);
  expect_error("dicesim script solve g.py", "give it a value with --var dice=VALUE");
  EXPECT_THAT(run("dicesim script solve g.py --var dice=2").err,
              HasSubstr("loop on line 5 is a game"));
  const Json row = first_result("dicesim script solve g.py --loop 5 --var dice=4 --result points");
  EXPECT_NEAR(row["exact"]["mean"].get<double>(), 14, 1e-12);
  EXPECT_EQ(row["rules"]["loop"], 5);
  EXPECT_EQ(row["rules"]["arguments"], Json({{"dice", 4}}));
  EXPECT_EQ(output("dicesim script play g.py --loop 5 --var dice=2 --rolls 6,1 --quiet"), "7, 1\n");
  EXPECT_FALSE(first_result("dicesim script solve craps")["rules"].contains("loop"));
}

TEST_F(OwnFileCommand, EachRowOfASweepHasItsOwnConstants) {
  write("g.py", kOwnLoop);
  const Json swept = document(
      "dicesim script sweep g.py --var dice=1,2 --var SIDES=2..7 --seed 1 -n 300")["results"];
  ASSERT_EQ(swept.size(), 24);
  for (const Json& row : swept) {
    const auto dice = row["rules"]["arguments"]["dice"].get<int>();
    const auto sides = row["rules"]["arguments"]["SIDES"].get<int>();
    if (row["rules"]["result"] != "points") continue;
    EXPECT_NEAR(row["exact"]["mean"].get<double>(), dice * (sides + 1) / 2.0, 1e-12);
    EXPECT_EQ(row["max"], dice * sides);
  }
}

TEST_F(OwnFileCommand, IsStoredAndResumesAfterTheLoopHasMoved) {
  write("g.py", kOwnLoop);
  const std::string sweep = "dicesim script sweep g.py --var dice=1,2 --seed 1 -n 500";
  const Json whole = document(sweep + " --checkpoint c.json");
  output(sweep + " --shard 0/2 -o a.json && sed -i '1i # a comment' g.py");
  output(sweep + " --shard 1/2 -o b.json");
  EXPECT_THAT(run(sweep + " --checkpoint c.json").err, HasSubstr("resuming"));
  EXPECT_EQ(run("sed -i 's/SIDES = 6/SIDES = 8/' g.py; " + sweep + " --checkpoint c.json").status,
            2);
  output("rm g.py && dicesim merge a.json b.json -o m.json && dicesim verify m.json");
  output("dicesim verify b.json && dicesim report m.json -o m.html");
  EXPECT_EQ(Json::parse(read("m.json"))["results"][3]["histogram"],
            whole["results"][3]["histogram"]);
}

TEST_F(OwnFileCommand, GivesCommandsThatReplayItsGames) {
  write("g.py", kOwnLoop);
  const std::string table =
      output("dicesim script analyze g.py --var dice=2 --var SIDES=3 --result points -n 500");
  const std::string replay = table.substr(table.find("dicesim script play"));
  EXPECT_THAT(replay, HasSubstr("--loop 5"));
  EXPECT_THAT(output(replay), HasSubstr("Result: points = 2\n"));
}

}  // namespace
}  // namespace dicesim::testing
