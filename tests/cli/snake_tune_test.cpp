#include <csignal>
#include <thread>

#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

class SnakeTune : public Shell {
 protected:
  void SetUp() override {
    write("jungle.txt", "# Jungle Run\nsize: 20\n3 -> 11\n14 -> 6\n18 -> 9\n");
  }
  static std::string tuning(const std::string& options) {
    return "dicesim snake tune --board jungle.txt " + options;
  }
};

TEST_F(SnakeTune, MeetsTheWantsOnChutesAndLadders) {
  const Ended ended =
      run("dicesim snake tune --board chutes-and-ladders --players 2 --want median=17..18 "
          "--want q95=..38 --save tuned.txt --progress always");
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.out, HasSubstr("--jumps 36:99\n"));
  EXPECT_THAT(ended.err, HasSubstr("boards solved in"));
  const Json exact = first_result("dicesim snake solve --board tuned.txt")["exact"];
  EXPECT_EQ(exact["median"], 17);
  EXPECT_EQ(exact["quantiles"]["0.95"], 38);
  EXPECT_THAT(read("tuned.txt"), HasSubstr("title: Chutes and Ladders\n"));
}

TEST_F(SnakeTune, GivesTheSameBytesOnAnyThreads) {
  const std::string command = tuning("--want mean=9.0 --want sd=..5.5 --format json -j ");
  const std::string alone = output(command + "1");
  EXPECT_GE(parse_json(alone)["best"]["changes"].size(), 2);
  EXPECT_EQ(output(command + "5"), alone);
}

TEST_F(SnakeTune, GivesJumpsThatMakeEachBoardThatItShows) {
  // A trap lies under the snake on 14.
  const std::string rules = "--trap-every 7 --setback 1 ";
  const Json found = document(tuning(rules + "--jumps 18:18,16:15 --want mean=..11"));
  ASSERT_EQ(found["singles"].size(), 10);
  for (const Json& single : found["singles"]) {
    const std::string jumps = "--jumps " + text_member(single, "jumps");
    EXPECT_NEAR(
        first_result("dicesim snake solve --board jungle.txt " + rules + jumps)["exact"]["mean"],
        single["figures"]["mean"]["exact"], 1e-12)
        << jumps;
  }
}

TEST_F(SnakeTune, ShowsAndSavesTheNearestWithStatus1) {
  const Ended ended = run(tuning("--want mean=..1 --changes 1 --save near.json -o near.csv"));
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.err, HasSubstr("not met"));
  EXPECT_THAT(read("near.csv"),
              HasSubstr("best,1,move the top of ladder 3:11 to 20,9,3:20,false,"));
  EXPECT_EQ(parse_json(read("near.json"))["jumps"], parse_json("[[3,20],[14,6],[18,9]]"));
}

TEST_F(SnakeTune, SaysWhenThereIsNothingToDo) {
  EXPECT_THAT(output(tuning("--want mean=1.. --format markdown")),
              ::testing::AllOf(HasSubstr("# Jungle Run, tuned"), HasSubstr("already meets")));
  const Ended none = run(tuning("--want mean=..1 --changes 0"));
  EXPECT_EQ(none.status, 1);
  EXPECT_THAT(none.out, HasSubstr("no change was allowed"));
  const Ended bare = run("dicesim snake tune --size 30 --want mean=..1");
  EXPECT_EQ(bare.status, 1);
  EXPECT_THAT(bare.out, HasSubstr("no snake or ladder"));
}

TEST_F(SnakeTune, WritesAPageWithItsPictureAndTables) {
  output(tuning("--want mean=..9 --title '<i>' -o page.html"));
  for (const char* part : {"<h1>&lt;i&gt;</h1>", "<svg", "<table>", "<pre>--jumps "})
    EXPECT_THAT(read("page.html"), HasSubstr(part));
}

TEST_F(SnakeTune, RefusesBadInputBeforeAnyWork) {
  const std::string board = read("jungle.txt");
  for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "needs a want"},
           {"--want median", "such as median=15"},
           {"--want median=9,", "such as median=15"},
           {"--want 'q95<=30'", "q95=..30"},
           {"--want median=..", "such as median=15"},
           {"--want median=1...5", "must be a number"},
           {"--want median=9..8", "lower end first"},
           {"--want mean=-3", "from 0 up"},
           {"--want mean=nan", "from 0 up"},
           {"--want mean=30%", "no chance"},
           {"--want at-most:20=60", "from 0% to 100%"},
           {"--want win_rate_1=0.5", "no figure 'win_rate_1'"},
           {"--want median=9 --want median=12..", "can't be both 9 and at least 12"},
           {"--want mean=9 --changes 101", "--changes"},
           {"--want mean=9 --players 2..4", "--players"},
           {"--want mean=9 --dice 2", "could go on for ever"},
           {"--want mean=9 --size 5M", "out of reach"},
           {"--want mean=9 --save ./jungle.txt", "would replace it"},
           {"--want mean=9 --save a.txt -o a.txt", "same file"},
           {"--want mean=9 --save -", "--output"},
           {"--want mean=9 --plot a.png", ".svg"}}) {
    expect_error(tuning(options), cause);
  }
  expect_error(tuning("--want mean=9 --save no/such.txt --progress always"), "no/such.txt", 1);
  EXPECT_EQ(read("jungle.txt"), board);
}

TEST_F(SnakeTune, RunsFromAnExperimentFile) {
  output("mkdir far && mv jungle.txt far");
  write("far/tune.ini",
        "command = snake tune\nboard = jungle.txt\nwant = median=..9\nwant = q95=..40\n"
        "save = tuned.txt\n");
  EXPECT_THAT(output("dicesim run far/tune.ini"), HasSubstr("median at most 9 and q95 at most 40"));
  EXPECT_THAT(read("far/tuned.txt"), HasSubstr("title: Jungle Run"));
}

TEST_F(SnakeTune, KeepsAnOlderBoardWhenItIsStopped) {
  write("tuned.txt", "older");
  write("log", "");
  const pid_t process = start(
      "exec dicesim snake tune --board chutes-and-ladders --want mean=..1 --changes 30 "
      "--save tuned.txt --progress always 2> log");
  while (read("log").empty()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  kill(process, SIGTERM);
  const Ended ended = wait_for(process);
  EXPECT_EQ(ended.status, 128 + SIGTERM);
  EXPECT_THAT(ended.out, HasSubstr("INCOMPLETE"));
  EXPECT_EQ(read("tuned.txt"), "older");
}

}  // namespace
}  // namespace dicesim::testing
