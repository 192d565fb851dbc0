#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "support/shell.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

using Output = Shell;

std::string between(const std::string& text, const std::string& open, const std::string& close) {
  const std::size_t begin = text.rfind(open) + open.size();
  return text.substr(begin, text.find(close, begin) - begin);
}

void expect_sound_svg(const std::string& svg) {
  std::istringstream text(svg);
  boost::property_tree::ptree tree;
  boost::property_tree::read_xml(text, tree);
  EXPECT_GT(tree.get_child("svg").count("text"), 4);
  EXPECT_THAT(svg, Not(::testing::ContainsRegex("nan|inf")));
}

TEST_F(Output, AsCsvHasTheFixedColumns) {
  EXPECT_EQ(output("dicesim dice analyze -2d1 -n 1 --seed 3 --format csv"),
            "expression,seed,first_game,games,mean,min,max,median,mode,sd,se,q05,q25,q75,q95,q99,"
            "min_game,max_game,"
            "exact_mean,exact_sd,exact_median,z,complete,error\n(-2d1),3,0,1,-2.0,-2,-2,-2,-2,,,-2,"
            "-2,-2,-2,-2,0,0,-2.0,0.0,-2,,true,\n");
  EXPECT_EQ(output("dicesim dice solve 1d2 --histogram"),
            "expression,value,count,share,exact_probability\n1d2,1,,,0.5\n1d2,2,,,0.5\n");
  EXPECT_THAT(output("dicesim snake sweep --players 1..3 -n 9 --format csv"),
              HasSubstr(",error,win_rate_1,win_rate_2,win_rate_3,"
                        "enter_on,three_in_a_row,miss_turn,roll_again,capture\n"));
}

TEST_F(Output, KeepsAUsersTextAsText) {
  write("=1+1<b>&'$(touch x)", "95,3\n");
  write("other", "96,4\n");
  const std::string sweep = "dicesim snake sweep --board =1* --board other -n 9 --seed 1";
  EXPECT_THAT(output(sweep + " --format csv"), HasSubstr(",\"'=1+1<b>&'$(touch x)\","));
  output(sweep + " -o r.json --plot p.svg");
  expect_sound_svg(read("p.svg"));
  const std::string page = output("dicesim report r.json");
  EXPECT_THAT(page + read("p.svg"), Not(HasSubstr("<b>")));
  const std::string command = replace_all(
      replace_all(replace_all(between(page, "<pre>", "</pre>"), "&lt;", "<"), "&gt;", ">"), "&amp;",
      "&");
  EXPECT_EQ(document(command)["results"], parse_json(read("r.json"))["results"]);
  EXPECT_FALSE(has("x"));
}

TEST_F(Output, NamesCommandsThatReplayTheExtremes) {
  for (const std::string rules :
       {"snake analyze --board chutes-and-ladders --jumps 2:50 --players 3 --weights 1,2,3",
        "snake analyze --setback 5", "dice analyze '-3d6! * 2'",
        "card analyze --strategy simple"}) {
    const std::string command = "dicesim " + rules + " -n 500 --seed 8";
    const std::string replay = between(output(command), "\n  ", "\n");
    EXPECT_THAT(output(replay + (rules.starts_with("dice") ? "" : " --quiet")),
                ::testing::ContainsRegex("(^| )" + first_result(command)["max"].dump() + "\n"))
        << replay;
  }
}

TEST_F(Output, HasAPictureAndAReportThatReproducesIt) {
  for (const std::string experiment :
       {"snake analyze --players 2 -n 999", "snake analyze --margin 1%",
        "snake sweep --size 5 -n 1",
        "snake sweep --size 20,40 --sides 2..9 --add-throw-on max -n 99",
        "snake solve --board chutes-and-ladders", "snake explain --size 30 --jumps 3:20,25:4",
        "dice analyze 1d1 -n 1", "dice analyze 2d6 1d1000000000000000000 -n 99",
        "dice solve 1000000000d6", "dice sweep '{n}d6' 'd{n}' --var n=1..9 -n 99 --no-exact",
        "card sweep -n 99", "card solve"}) {
    SCOPED_TRACE(experiment);
    output("dicesim " + experiment + " -o r.json --plot p.svg");
    expect_sound_svg(read("p.svg"));
    const std::string page = output("dicesim report r.json");
    EXPECT_THAT(page, HasSubstr(read("p.svg")));
    EXPECT_THAT(page, Not(::testing::ContainsRegex("<script|src=|href=")));
    EXPECT_EQ(document(between(page, "<pre>", "</pre>"))["results"],
              parse_json(read("r.json"))["results"]);
    EXPECT_THAT(output("dicesim verify r.json"), HasSubstr("matches"));
  }
}

TEST_F(Output, OfAdviceHasEveryFormatThatAResultHas) {
  const std::string advise = "dicesim card advise --dice 6,6,6,6,6 --rolls-left 0 --format ";
  EXPECT_THAT(output(advise + "markdown"), HasSubstr("\n| score sixes (30) | "));
  EXPECT_THAT(output(advise + "html"), HasSubstr(">score sixes (30)</td>"));
  EXPECT_THAT(output(advise + "csv"), HasSubstr("choice,expected_total,cost\nscore sixes (30),"));
}

TEST_F(Output, ThatCannotBeWrittenLeavesTheOldFileWhole) {
  expect_error("dicesim snake analyze -n 1e15 -o missing/r.json", "can't write 'missing/r.json'",
               1);
  expect_error("dicesim snake analyze -n 1e15 --checkpoint missing/r.json", "can't write", 1);
  expect_error("dicesim snake analyze -n 9 >/dev/full", "No space left", 1);
  write("r.json", "old");
  expect_error("ulimit -f 4; dicesim snake sweep -n 999 -o r.json", "can't write 'r.json'", 1);
  EXPECT_EQ(read("r.json"), "old");
  output("dicesim snake sweep -n 99 --seed 1 --checkpoint c.json");
  const std::string saved = read("c.json");
  expect_error("ulimit -f 4; dicesim snake sweep -n 999 --checkpoint c.json -o /dev/null",
               "can't write 'c.json'", 1);
  EXPECT_EQ(read("c.json"), saved);
}

TEST_F(Output, ToAClosedPipeEndsQuietly) {
  const Ended ended = run("dicesim snake sweep --size 2..9999 -n 9 | head -n 1");
  EXPECT_EQ(ended.out, "The snake game, a sweep\n");
  EXPECT_EQ(ended.err, "");
}

}  // namespace
}  // namespace dicesim::testing
