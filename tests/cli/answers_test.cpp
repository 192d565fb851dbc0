// Figures, exact sweeps, conversions and experiment files, through the program.

#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

using Answers = Shell;

TEST_F(Answers, AnExactSweepIsStoredAndVerified) {
  output(
      "dicesim dice solve '{n}d6' --var n=1..3 --figure exactly:6 -o s.json; dicesim verify "
      "s.json");
  const Json row = parse_json(read("s.json"))["results"][1];
  EXPECT_EQ(row["variables"], Json({{"n", 2}}));
  EXPECT_TRUE(row["figures"]["exactly:6"]["value"].is_null());
  EXPECT_NEAR(row["figures"]["exactly:6"]["exact"].get<double>(), 5.0 / 36, 1e-15);
  const Ended partly = run("dicesim snake solve --size 10 --dice 1,2");
  EXPECT_EQ(partly.status, 1);
  EXPECT_THAT(partly.out, HasSubstr("can't be solved"));
}

TEST_F(Answers, AStoredResultGivesWhatTheRunWould) {
  for (const std::string command : {"dicesim snake sweep --size 12..14 --sides 4,6 -n 1k --seed 1",
                                    "dicesim snake solve --size 12..14"}) {
    output(command + " -o r.json");
    for (const char* format : {"csv", "json", "markdown"}) {
      const std::string options = std::string(" --figure at-least:300 --format ") + format;
      EXPECT_EQ(output("dicesim report r.json" + options), output(command + options));
    }
  }
  EXPECT_EQ(output("dicesim report r.json --plot r.svg"), "");
  EXPECT_THAT(read("r.svg"), HasSubstr("<svg"));
}

TEST_F(Answers, ShardsMergeWithTheirFigures) {
  const std::string command = "dicesim dice analyze 3d6 -n 1k --seed 1 --figure q90,at-most:5";
  output(command + " --shard 0/2 -o a.json;" + command + " --shard 1/2 -o b.json");
  EXPECT_EQ(document("dicesim merge a.json b.json"), document(command));
  EXPECT_THAT(output("dicesim report a.json b.json"), HasSubstr("<html"));
  expect_error("dicesim report a.json b.json --format csv", "one by one");
  output(command + " -o page.html");
  EXPECT_THAT(read("page.html"), HasSubstr("<html"));
}

TEST_F(Answers, ABadFigureOrChartIsRefusedBeforeAnyWork) {
  const std::string endless = "dicesim snake sweep --size 20,30 -n 1e15 ";
  expect_error(endless + "--figure average", "no figure 'average'");
  expect_error(endless + "--figure win_rate_1", "no figure 'win_rate_1'");
  expect_error(endless + "--figure q101", "from 0 to 100");
  expect_error(endless + "--figure at-most:2.5", "whole number");
  expect_error(endless + "--figure at-most", "needs an outcome");
  expect_error(endless + "--figure mean,", "empty");
  expect_error(endless + "--chart pie --plot p.svg", "--chart");
  expect_error(endless + "--chart heatmap --plot p.svg", "two lists");
}

TEST_F(Answers, JumpsOnTheClassroomGameGetANote) {
  EXPECT_THAT(run("dicesim snake solve --jumps 3:20").err, HasSubstr("--preset plain"));
  EXPECT_EQ(run("dicesim snake solve --jumps 3:20 --preset plain").err, "");
}

TEST_F(Answers, ALabelStandsForAnOutcome) {
  write("g.py",
        "from dicesim import d\ndef play(need=3):\n    return 'weak hit' if d(6) >= need else "
        "'miss'\n");
  EXPECT_THAT(
      output("dicesim script solve g.py --var need=4,7 --figure 'exactly:weak hit' --format csv"),
      ::testing::ContainsRegex(",exactly_weak_hit,exact_exactly_weak_hit\n.*,0\\.5\n.*,0\\.0\n$"));
  expect_error("dicesim script solve g.py --figure exactly:mis", "did you mean 'exactly:miss'");
}

using ExperimentFiles = Shell;

TEST_F(ExperimentFiles, DoWhatTheirCommandLinesWould) {
  write(
      "my work/a.ini",
      "\xEF\xBB\xBF; sizes\r\n[Experiment]\r\nSides = 4, 6  # two dice\r\ncommand = snake sweep\r\n"
      "size = '12..13'\r\nMax_Turns=1e6\r\nno-exact\r\nhistogram = no\r\nseed = 42\r\ngames = "
      "1k\r\n"
      "title = “Ann's #1” ; quoted\r\noutput = \"out\\a #1.md\"\r\n");
  const std::string typed =
      "dicesim snake sweep --size 12..13 --max-turns 1e6 --no-exact --seed 42 -n 1k --title "
      "\"Ann's #1\" --format markdown";
  const auto with_sides = [&](const std::string& sides) {
    return output(std::string(typed).insert(typed.find("--size"), "--sides " + sides + " "));
  };
  output("mkdir 'my work/out'; dicesim run 'my work/a.ini'");
  EXPECT_EQ(read("my work/out/a #1.md"), with_sides("4,6"));
  output(
      "iconv -f UTF-8 -t UTF-16 'my work/a.ini' > b.ini; dicesim run b.ini --sides 8,10 -o b.md");
  EXPECT_EQ(read("b.md"), with_sides("8,10"));
}

TEST_F(ExperimentFiles, TakeArgumentsVariablesAndBoards) {
  write("d.ini",
        "command = dice solve\nargument = -{n}d{s}\nargument = {n}d{s} + 1\nvar = "
        "n=1..2\n[variables]\ns = 4,6\n");
  EXPECT_EQ(document("dicesim run d.ini --var n=3,4"),
            document("dicesim dice solve '-{n}d{s}' '{n}d{s} + 1' --var n=3,4 --var s=4,6"));
  write("x/board", "size = 20\n3:12\n");
  write("x/s.ini", "command = snake solve\nboard = board\nboard = chutes-and-ladders\n");
  EXPECT_EQ(document("dicesim run x/s.ini"),
            document("dicesim snake solve --board x/board --board chutes-and-ladders"));
}

TEST_F(ExperimentFiles, AreRefusedWithTheirLine) {
  const auto expect_refused = [&](const std::string& text, const std::string& cause) {
    write("e.ini", text);
    expect_error("dicesim run e.ini", cause);
  };
  expect_refused("command = snake sweep\n\nsizee = 3\n",
                 "line 3: snake sweep has no option 'sizee'; did you mean size?");
  expect_refused("command = snake sweep\nsize: 3\n", "line 2: a line must be `key = value`");
  expect_refused("command = snake sweep\nsize = 3\nsize = 4\n", "line 3: size is given twice");
  expect_refused("command = snake sweep\nseed =\n", "line 2: 'seed' needs a value");
  expect_refused("command = snake sweep\noutput = e.ini\n", "this experiment file itself");
  expect_refused("command = run\n", "line 1: command");
  expect_refused("size = 3\n", "command = snake sweep");
  expect_error("dicesim run", "takes an experiment file");
}

TEST_F(ExperimentFiles, GiveTheLineOfABadValue) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"snake sweep\nsize = 9\ngames = lots", "line 3: --games must"},
           {"snake sweep\nseed = 1\nsize = 1..5", "line 3: --size must"},
           {"snake sweep\nboard = none.csv", "line 2: there is no board file"},
           {"script solve\nargument = rsik", "line 2: 'rsik' is neither"},
           {"dice solve\nargument = 2d6\nargument = 2d6+", "line 3: column 5"},
           {"dice solve\nargument = 2d6\nfigure = mean\nfigure = zz", "line 4: there is no figure"},
           {"dice solve\nargument = {a}d{b}\n[var]\na = 2\nb = x", "line 5: --var b must"}}) {
    write("e.ini", "command = " + text);
    expect_error("dicesim run e.ini", "dicesim: e.ini, " + cause);
  }
  write("e.ini", "command = snake sweep\nsize = 9");
  expect_error("dicesim run e.ini --size 1", "dicesim: --size must");
}

}  // namespace
}  // namespace dicesim::testing
