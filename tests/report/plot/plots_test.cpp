#include <set>

#include "dicesim/documents.hpp"
#include "games/snake/report/board_grid.hpp"
#include "report/renderer.hpp"
#include "support/checks.hpp"
#include "support/drawing.hpp"
#include "support/scratch.hpp"

namespace dicesim::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

Document played(const std::string& game, Verb verb, std::vector<Axis> rules) {
  return run({.game = game_type(game),
              .verb = verb,
              .rules = std::move(rules),
              .games = 400,
              .seed = 1,
              .exact = verb != Verb::sweep},
             {.threads = 1});
}

Document snake_sweep(std::vector<Axis> rules) {
  return played("snake", Verb::sweep, std::move(rules));
}
Document solved_dice(std::vector<RuleValue> expressions) {
  return played("dice", Verb::solve, {{"expression", std::move(expressions)}});
}

std::string rendered_as(const Document& document, Format format,
                        const Presentation& presentation = {}) {
  return render_document(document, {.format = format, .presentation = presentation});
}

// Every picture that a test looks at must have its text in order.
Drawing drawn(const Document& document, const Presentation& presentation = {}) {
  Drawing drawing(rendered_as(document, Format::svg, presentation));
  EXPECT_THAT(drawing.faults(), IsEmpty());
  return drawing;
}

TEST(SweepPicture, OfOneListIsACurveWithItsMedianAndBand) {
  const Document document = snake_sweep({{"size", {"30,10,20"}}});
  const Drawing drawing = drawn(document);
  EXPECT_THAT(drawing.texts("key"), ElementsAre("mean", "median", "5% to 95% of games"));
  EXPECT_THAT(drawing.all("band"), SizeIs(1));
  const auto last = drawing.all("line").at(0).points.at(2);
  EXPECT_NEAR(drawing.value_at("x", last[0]), 30, 0.05);
  EXPECT_NEAR(drawing.value_at("y", last[1]), document.rows[0].summary.value_or(Summary()).mean,
              0.05);
  EXPECT_EQ(drawing.words("caption"), "400 games each; seed 1.");
}

TEST(SweepPicture, OfQuestionsIsCurvesOfChanceAlone) {
  const Drawing drawing =
      drawn(played("dice", Verb::sweep,
                   {{"expression", {"1d20+5>={ac}", "2d20kh1+5>={ac}", "2d20kl1+5>={ac}"}},
                    {"ac", {"10..20"}, true}}));
  EXPECT_THAT(drawing.texts("key"),
              ElementsAre("1d20+5>={ac}", "2d20kh1+5>={ac}", "2d20kl1+5>={ac}"));
  EXPECT_THAT(drawing.texts("y-tick"), ElementsAre("0%", "20%", "40%", "60%", "80%", "100%"));
  EXPECT_THAT(drawing.all("line"), SizeIs(3));
  EXPECT_THAT(drawing.all("band"), IsEmpty());
  EXPECT_THAT(drawing.all("dashes"), IsEmpty());
}

TEST(SweepPicture, HasBandsOnlyWhereTheyCanBeToldApart) {
  const auto bands = [](const char* other) {
    return drawn(played("dice", Verb::sweep,
                        {{"expression", {"{n}d6", other}}, {"n", {"1..5"}, true}}))
        .all("band");
  };
  EXPECT_THAT(bands("{n}d6+30"), SizeIs(2));
  EXPECT_THAT(bands("{n}d6+1"), IsEmpty());
}

TEST(SweepPicture, DrawsTheFirstFigure) {
  const Drawing drawing =
      drawn(played("dice", Verb::sweep, {{"expression", {"d1+{n}"}}, {"n", {"2..4"}, true}}),
            {.figures = {"at-most:4", "mean"}});
  EXPECT_EQ(drawing.words("title"), "d1+{n}: chance that the total is at most 4 by n");
  const auto points = drawing.all("line").at(0).points;
  EXPECT_NEAR(drawing.value_at("y", points.at(1)[1]), 100, 0.1);
  EXPECT_NEAR(drawing.value_at("y", points.at(2)[1]), 0, 0.1);
}

TEST(SweepPicture, TurnsToAHeatMapBeyondSevenCurves) {
  const auto sums = [](const char* list) {
    return played(
        "dice", Verb::sweep,
        {{"expression", {"d1*{a}+{b}"}}, {"b", {list}, true}, {"a", {"10..90:10"}, true}});
  };
  EXPECT_THAT(drawn(sums("1..7")).all("line"), SizeIs(7));
  EXPECT_THAT(drawn(sums("1..7"), {.chart = ChartKind::heatmap}).all("cell"), SizeIs(63));
  EXPECT_THAT(drawn(sums("1..8"), {.chart = ChartKind::curve}).texts("key"), SizeIs(8));
  const Drawing map = drawn(sums("1..8"));
  EXPECT_THAT(map.texts("y-tick"), ElementsAre("1", "2", "3", "4", "5", "6", "7", "8"));
  EXPECT_EQ(map.texts("value").at(9 * 2 + 4), "53");
  EXPECT_EQ(map.all("cell").front().fill, "#440154");
  EXPECT_EQ(map.all("cell").back().fill, "#fde725");
  EXPECT_THAT(map.texts("bar-tick"), ::testing::Contains("50"));
}

TEST(SweepPicture, OfThreeListsIsPanelsOnOneScale) {
  const Drawing drawing =
      drawn(snake_sweep({{"setback", {"1..2"}}, {"size", {"20..50:10"}}, {"sides", {"4,6,8"}}}));
  EXPECT_THAT(drawing.texts("panel"), ElementsAre("setback 1", "setback 2"));
  EXPECT_THAT(drawing.texts("key"), ElementsAre("sides 4", "sides 6", "sides 8"));
  EXPECT_THAT(drawing.all("line"), SizeIs(6));
  EXPECT_THAT(drawing.all("grid"), SizeIs(2 * drawing.all("y-tick").size()));
}

TEST(SweepPicture, OfWordsHasAMarkForEach) {
  const Drawing drawing = drawn(snake_sweep({{"overshoot", {"stay,bounce,win"}}, {"size", {20}}}));
  EXPECT_THAT(drawing.texts("x-tick"), ElementsAre("stay", "bounce", "win"));
  EXPECT_THAT(drawing.all("dots").at(0).points, SizeIs(3));
  EXPECT_THAT(drawing.all("line"), IsEmpty());
}

TEST(SweepPicture, SaysWhatIsMissing) {
  Document document = snake_sweep({{"start", {5}}, {"size", {"4..9"}}});
  document.pending = {document.rows.back().rules};
  document.rows.pop_back();
  document.complete = false;
  const Drawing drawing = drawn(document);
  EXPECT_THAT(drawing.all("line").at(0).points, SizeIs(3));
  EXPECT_THAT(drawing.words("caption"), HasSubstr("2 rule sets can't be played"));
  EXPECT_THAT(drawing.words("subtitle"), HasSubstr("INCOMPLETE"));
}

TEST(DistributionPicture, MarksItsMedianAnd95PercentPoint) {
  const Drawing drawing = drawn(solved_dice({"2d6"}), {.figures = {"at-least:10"}});
  EXPECT_EQ(drawing.words("title"), "2d6: distribution of the total");
  EXPECT_THAT(drawing.texts("marker"), ElementsAre("95% point 11", "median 7"));
  EXPECT_NEAR(drawing.value_at("x", drawing.all("dashes").at(0).points[0][0]), 11, 0.01);
  EXPECT_THAT(drawing.texts("key"), ElementsAre("chance that the total is at least 10: 16.67%"));
  EXPECT_THAT(drawing.all("bars").at(1).points, SizeIs(3 * 4));
}

TEST(DistributionPicture, CanBeCumulative) {
  const Drawing drawing = drawn(solved_dice({"1d4"}), {.chart = ChartKind::cumulative});
  std::set<long> levels;
  const auto stairs = drawing.all("stairs").at(0).points;
  for (const auto& point : stairs) levels.insert(std::lround(drawing.value_at("y", point[1])));
  EXPECT_THAT(levels, ElementsAre(0, 25, 50, 75, 100));
}

TEST(DistributionPicture, OfQuestionsHasABarForEachChance) {
  const Drawing drawing = drawn(solved_dice({"1d20>=10", "1d4>=4"}));
  EXPECT_THAT(drawing.texts("x-tick"), ElementsAre("1d20>=10 (55%)", "1d4>=4 (25%)"));
  EXPECT_THAT(drawing.all("marker"), IsEmpty());
}

TEST(Picture, IsRefusedIfTheExperimentHasNoSuchChart) {
  const auto refusal_of = [](const Document& document, ChartKind chart) {
    return refusal([&] {
      make_renderer(plan_of(document), {.format = Format::svg, .presentation = {.chart = chart}});
    });
  };
  const Document sweep = snake_sweep({{"size", {"2..26"}}});
  EXPECT_THAT(refusal_of(sweep, ChartKind::heatmap), HasSubstr("two lists"));
  EXPECT_THAT(refusal_of(sweep, ChartKind::cumulative), HasSubstr("at most 24 rule sets"));
  EXPECT_THAT(refusal_of(solved_dice({"2d6"}), ChartKind::curve), HasSubstr("needs a sweep"));
}

TEST(Picture, HasTheBoardsOwnTitleEvenFromAStoredResult) {
  const Scratch scratch;
  scratch.write("b.txt", "title: Gran's <b> & co\nsize: 30\n3 -> 22\n27 -> 5\n");
  save(played("snake", Verb::analyze,
              {{"board", {scratch.path("b.txt")}}, {"players", {2}}, {"sides", {8}}}),
       scratch.path("r.json"));
  const Document stored = load(scratch.path("r.json"));
  EXPECT_THAT(drawn(stored).words("title"),
              ::testing::StartsWith("Gran's <b> & co: distribution of"));
  const Drawing titled = drawn(stored, {.title = "Mine"});
  EXPECT_EQ(titled.words("title"), "Mine");
  EXPECT_EQ(titled.words("subtitle"),
            "Gran's <b> & co; 2 players; 30 squares; 2 jumps; plain rules with 8-sided dice");
}

TEST(BoardPicture, HasItsNumbersAndJumpsAndUsesEveryShade) {
  const Drawing drawing =
      drawn(played("snake", Verb::explain, {{"board", {"chutes-and-ladders"}}}));
  EXPECT_EQ(drawing.words("title"), "Chutes and Ladders: where players land");
  EXPECT_THAT(drawing.texts("key"),
              ElementsAre("ladder", "snake", "the last square, where every game ends"));
  EXPECT_THAT(drawing.texts("number"), SizeIs(100));
  EXPECT_THAT(drawing.all("jump"), SizeIs(19));
  std::set<std::string> shades;
  for (const Drawing::Shape& square : drawing.all("square")) shades.insert(square.fill);
  EXPECT_THAT(shades, ::testing::IsSupersetOf({"#ffffff", "#e8b01e", "#cfd4da"}));
}

TEST(BoardPicture, HasTheColumnsOfAPrintedBoard) {
  for (const auto& [squares, columns] : std::vector<std::pair<int, int>>{{2, 4},
                                                                         {30, 6},
                                                                         {50, 10},
                                                                         {63, 9},
                                                                         {64, 8},
                                                                         {80, 10},
                                                                         {81, 9},
                                                                         {97, 10},
                                                                         {100, 10},
                                                                         {120, 10},
                                                                         {144, 12},
                                                                         {200, 20},
                                                                         {484, 22}})
    EXPECT_EQ(snake::columns_for(squares), columns) << squares;
}

TEST(BoardPicture, MovesANumberOutOfALaddersWay) {
  // This ladder crosses square 19 from its bottom right to its top left.
  const Drawing drawing = drawn(played(
      "snake", Verb::explain, {{"preset", {"plain"}}, {"size", {100}}, {"jumps", {"3:21"}}}));
  const auto is_at_top_left = [&](std::size_t square) {
    const auto box = drawing.all("square").at(square - 1).points;
    const auto far_corner = drawing.all("number").at(square - 1).points[1];
    return far_corner[0] < (box[0][0] + box[1][0]) / 2 &&
           far_corner[1] < (box[0][1] + box[1][1]) / 2;
  };
  EXPECT_FALSE(is_at_top_left(19));
  EXPECT_TRUE(is_at_top_left(50));
}

Document of_unlike_results(Verb verb, std::vector<Axis> rules = {}) {
  const Scratch scratch;
  scratch.write("two.py",
                "from dicesim import d\ndef play(n=6):\n    x = d(n)\n    return {'points': 100 * "
                "x, 'won': x == 1}\n");
  rules.push_back({"script", {scratch.path("two.py")}});
  return played("script", verb, std::move(rules));
}

TEST(Picture, GivesUnlikeResultsAPanelEach) {
  const Drawing one = drawn(of_unlike_results(Verb::solve));
  EXPECT_THAT(one.texts("panel"), ElementsAre("Distribution of points", "won: chance"));
  EXPECT_THAT(one.texts("x-tick"), ::testing::IsSupersetOf({"600", "yes (16.67%)"}));
  const Drawing sweep = drawn(of_unlike_results(Verb::solve, {{"n", {"2..5"}, true}}));
  EXPECT_THAT(sweep.texts("panel"), ElementsAre("Points by n", "won: chance by n"));
  EXPECT_THAT(sweep.texts("y-tick"), ::testing::IsSupersetOf({"300", "50%"}));
}

TEST(Picture, KeepsTurnsAndRoundsOnOneCurve) {
  EXPECT_THAT(drawn(snake_sweep({{"players", {"1..3"}}})).all("line"), SizeIs(1));
}

TEST(Report, GivesUnlikeResultsAFindingEach) {
  const std::string page =
      rendered_as(of_unlike_results(Verb::solve, {{"n", {"2..5"}, true}}), Format::html);
  EXPECT_THAT(
      page,
      HasSubstr(
          ">points: The mean is lowest for n 2 (150 points), and highest for n 5 (300 points).<"));
  EXPECT_THAT(page,
              HasSubstr(">won: The chance is lowest for n 5 (20%), and highest for n 2 (50%).<"));
}

TEST(Report, SaysOnceWhyRowsHaveNoInterval) {
  Document document = snake_sweep({{"size", {"20..22"}}});
  for (const std::size_t row : {1U, 2U}) {
    document.rows[row].half_width.reset();
    document.rows[row].interval_note = "The tail is long.";
  }
  const std::string note = "size 21 and 1 other row: The tail is long.";
  EXPECT_THAT(drawn(document).words("caption"), HasSubstr(note));
  EXPECT_THAT(rendered_as(document, Format::html), HasSubstr("<p>" + note + "</p>"));
  const std::string text = rendered_as(document, Format::table);
  EXPECT_THAT(text, ::testing::ContainsRegex("\n +21 +[0-9.]+ +- +[0-9.]+ "));
  EXPECT_THAT(text, HasSubstr("\n\n" + note + "\nWith only"));
}

TEST(Report, OpensWithItsFinding) {
  EXPECT_THAT(rendered_as(solved_dice({"2d6"}), Format::html, {.title = "<Mine>"}),
              HasSubstr("<h1>&lt;Mine&gt;</h1>\n<p class=\"finding\">The mean total is 7, the "
                        "median is 7, and 95% of games come to 11 or less.</p>"));
  EXPECT_THAT(rendered_as(solved_dice({"d20>10", "d4>3", "d4>1"}), Format::html),
              HasSubstr("The chance is lowest for d4&gt;3 (25%), and highest for d4&gt;1 (75%)."));
}

TEST(Report, HoldsSeveralResults) {
  const std::vector<Axis> board{{"board", {"chutes-and-ladders"}}};
  const std::vector<Document> both{played("snake", Verb::explain, board),
                                   played("snake", Verb::solve, board)};
  const std::string page = render_several(both, {.format = Format::html});
  EXPECT_THAT(page, HasSubstr("<h1>Chutes and Ladders</h1>"));
  for (const Document& document : both)
    EXPECT_THAT(page, HasSubstr(rendered_as(document, Format::svg)));
}

}  // namespace
}  // namespace dicesim::testing
