#include "report/formats.hpp"
#include "report/renderer.hpp"
#include "support/experiments.hpp"
#include "util/fail.hpp"

namespace dicesim::testing {
namespace {

using ::testing::EndsWith;
using ::testing::Not;

Report report_of_every_block() {
  Cell range = number_cell({}, 1, Unit::chance);
  range.text.clear();
  range.interval = {0.2, 0.3};
  return {{Heading{"A <title>"}, Paragraph{{worded("Give {}.", option("max_turns", 5)), ""}},
           Table{{{"name", true}, {"chance"}, {"interval"}, {"", true, 4, "", true}},
                 {{"a|b", number_cell(0.25, 1, Unit::chance), range, number_cell(0.5, 0)},
                  {"c", "a remark"}}},
           Chart{"The chart", "", "x", "y", {}, {{Mark::line, "#000", {{1, 2}, {2, 3}}}}},
           Heading{"More", 2, true}, Commands{"Run:", {Call{"dice", "solve", {"2d6>7"}}}},
           Dataset{{"name", "chance"}, {{Json("=a,b"), Json(0.25)}, {Json("c"), Json()}}}}};
}

TEST(Writers, EachShowWhatTheirFormatCan) {
  const Report report = report_of_every_block();
  EXPECT_EQ(write_report(report, Format::table),
            "A <title>\nGive --max-turns 5.\n\n"
            "name  chance        interval\n"
            "a|b    25.0%  20.0% to 30.0%  ██\n"
            "c     a remark\n\n"
            "More\nRun:\n  dicesim dice solve '2d6>7'\n");
  EXPECT_EQ(write_report(report, Format::markdown),
            "# A &lt;title>\n\nGive --max-turns 5.\n\n"
            "| name | chance | interval |\n|:---|---:|---:|\n"
            "| a\\|b | 25.0% | 20.0% to 30.0% |\n| c | a remark |  |\n\n"
            "## More\n\nRun:\n\n    dicesim dice solve '2d6>7'\n");
  EXPECT_EQ(write_report(report, Format::csv), "name,chance\n\"'=a,b\",0.25\nc,\n");
  const std::string svg = write_report(report, Format::svg);
  EXPECT_THAT(svg, HasSubstr("<title>The chart</title>"));
  const std::string page = write_report(report, Format::html);
  for (const std::string& part :
       {svg, std::string("<title>A &lt;title&gt;</title>"), std::string("<td>25.0%</td>")})
    EXPECT_THAT(page, HasSubstr(part));
  EXPECT_THAT(refusal([] { write_report({}, Format::svg); }), HasSubstr("nothing to draw"));
}

TEST(Writers, FoldAnAsideInANotebookAndTakeItsSpelling) {
  EXPECT_THAT(
      write_report(report_of_every_block(), Format::html, {.is_fragment = true}, Spelling()),
      EndsWith("<details><summary>More</summary>\n<p>Run:</p>\n<pre>`dice solve` with "
               "'2d6&gt;7'</pre>\n</details>\n</div>\n"));
}

TEST(Writers, CutATableThatIsTooWideToPrint) {
  Table table{{{"name", true}}, {{"first"}, {"second", "a remark"}}};
  for (int column = 0; column < 12; ++column) {
    table.columns.push_back({"c"});
    table.rows[0].push_back(whole_cell(1'000'000 + column));
  }
  const std::string html = write_report({{table}}, Format::html);
  EXPECT_THAT(html, HasSubstr("<td>1000009</td></tr>"));
  EXPECT_THAT(html, HasSubstr("first</td><td>1000010</td><td>1000011</td></tr>"));
  EXPECT_THAT(html, HasSubstr("colspan=\"2\">a remark"));
}

TEST(Writers, KeepBarsBesideTheirFigures) {
  const Table table{{{"name", true}, {"n"}, {"", true, 30, "", true}},
                    {{std::string(100, 'x'), "1", number_cell(0.1, 0)}}};
  EXPECT_THAT(write_report({{table}}, Format::table), EndsWith("x  1  ███\n"));
}

TEST(Writers, AlignCharactersThatAreTwoColumnsWide) {
  EXPECT_EQ(write_report({{Table{{{"word", true}, {"n"}}, {{"勝利です", "1"}, {"no", "2"}}}}},
                         Format::table),
            "word      n\n勝利です  1\nno        2\n");
}

TEST(Writers, GiveEachRowOfASweepWhenItIsDone) {
  const Document sweep = run(experiment_of("snake", Verb::sweep, {{"size", {"77,88"}}}));
  for (const Format format : {Format::table, Format::markdown, Format::csv}) {
    const std::unique_ptr<Renderer> renderer = make_renderer(plan_of(sweep), {format});
    renderer->begin();
    EXPECT_THAT(renderer->row(sweep.rows[0]), ::testing::ContainsRegex("(^|[ ,])77[ ,].*\n$"));
    EXPECT_THAT(renderer->row(sweep.rows[1]),
                ::testing::AllOf(HasSubstr("88"), Not(HasSubstr("mean"))));
  }
}

}  // namespace
}  // namespace dicesim::testing
