#include "report/plot/chart.hpp"

#include <cmath>

#include "report/plot/picture.hpp"
#include "support/checks.hpp"
#include "support/drawing.hpp"
#include "support/property.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

using ::testing::ElementsAre;

Chart line_chart(std::vector<Point> points) {
  return {"Title", "", "x", "y", {}, {{Mark::line, "#000", std::move(points)}}};
}

TEST(Font, MeasuresTheWiderOfTheTwoFonts) {
  EXPECT_DOUBLE_EQ(Font{100}.width("0"), 64);  // DejaVu Sans
  EXPECT_DOUBLE_EQ(Font{100}.width("J"), 50);  // Liberation Sans
  EXPECT_DOUBLE_EQ((Font{100, true}.width("W")), 111);
}

TEST(Font, WrapsAtSpacesAndCutsTheLastLine) {
  EXPECT_THAT(Font{100}.wrapped("00 00 000000", 260, 3), ElementsAre("00", "00", "00…"));
  EXPECT_THAT(Font{100}.wrapped("000000", 260, 3), ElementsAre("0000", "00"));
  EXPECT_EQ(Font{10}.fitted("åäöåäö", 35), "åä…");
}

TEST(Drawing, FindsTextThatOverlapsIsStruckOrLeaves) {
  Canvas canvas("", "");
  canvas.text(20, 10, "one", {"a"});
  canvas.text(30, 12, "two", {"a"});
  canvas.text(200, 10, "struck", {"a"});
  canvas.line("rule", 190, 10, 260, 10, "#000");
  canvas.text(530, 10, "far", {"a"});
  EXPECT_THAT(Drawing(canvas.finish("")).faults(),
              ElementsAre("'one' meets a 'two'", "'two' meets a 'one'", "'struck' meets rule ''",
                          "a 'far' leaves the picture"));
}

TEST(Chart, HasRoundTicksAndItsPointsAgreeWithThem) {
  const Drawing drawing(picture_svg(line_chart({{1, 12}, {2, 47}, {4, 31}})));
  EXPECT_THAT(drawing.texts("x-tick"), ElementsAre("1", "2", "3", "4"));
  EXPECT_THAT(drawing.texts("y-tick"), ElementsAre("0", "10", "20", "30", "40", "50"));
  const auto peak = drawing.all("line").at(0).points.at(1);
  EXPECT_NEAR(drawing.value_at("x", peak[0]), 2, 0.01);
  EXPECT_NEAR(drawing.value_at("y", peak[1]), 47, 0.05);
}

TEST(Chart, TakesLogarithmsOfValuesThatWouldCrowd) {
  Chart chart = line_chart({{10, 3}, {100, 30}, {1000, 300}, {10000, 3000}});
  chart.has_plain_axes = false;
  const Drawing drawing(picture_svg(chart));
  EXPECT_THAT(drawing.texts("x-tick"), ElementsAre("10", "100", "1000", "10k"));
  EXPECT_EQ(drawing.words("y-label"), "y, log scale");
}

TEST(Chart, ThinsALongLineButKeepsItsPeak) {
  std::vector<Point> points;
  for (int x = 0; x < 100'000; ++x)
    points.push_back({static_cast<double>(x), x == 54'321 ? 9.0 : 1.0});
  const Drawing drawing(picture_svg(line_chart(points)));
  const auto drawn = drawing.all("line").at(0).points;
  EXPECT_LT(drawn.size(), 2500);
  const auto peak = std::ranges::min(drawn, {}, [](const auto& point) { return point[1]; });
  EXPECT_NEAR(drawing.value_at("y", peak[1]), 9, 0.05);
}

TEST(Chart, NamesEveryBarHoweverManyThereAre) {
  Chart chart{"Title", "", "x", "y"};
  Series bars{"", {}, Mark::bars};
  for (int i = 0; i < 60; ++i) {
    chart.categories.push_back("the outcome number " + std::to_string(i));
    bars.points.push_back({static_cast<double>(i), 1.0 + i});
  }
  add_series(chart, {bars});
  const Drawing drawing(picture_svg(chart));
  EXPECT_EQ(drawing.texts("x-tick"), chart.categories);
  EXPECT_THAT(drawing.faults(), ::testing::IsEmpty());
  // The last bar lies on the line of its name, and ends at the tick for 60.
  const auto corners = drawing.all("bars").at(0).points;
  const auto name = drawing.all("x-tick").back().points;
  const auto tick = drawing.all("y-tick").back();
  EXPECT_NEAR((corners.at(237)[1] + corners.at(238)[1]) / 2, (name[0][1] + name[1][1]) / 2, 2);
  EXPECT_EQ(tick.text, "60");
  EXPECT_NEAR(corners.at(237)[0], (tick.points[0][0] + tick.points[1][0]) / 2, 1);
}

TEST(HeatMap, AveragesCellsTooSmallToSee) {
  const HeatMap::Side side{"n", std::vector<std::string>(316, "1"), true};
  const std::string svg = picture_svg(
      HeatMap{"", "", "", "", false, side, side, {{"", std::vector<double>(316UL * 316, 1)}}});
  EXPECT_LT(svg.size(), 1'000'000);
  EXPECT_THAT(svg, HasSubstr("averaged"));
}

std::string any_words() {
  std::string text = "m";
  for (int left = draw_among<int>({0, 3, 12, 90}); left > 0; --left)
    text += draw_among<const char*>({"W", "i", " ", "Ж", "<", "&", "10"});
  return text;
}

std::vector<std::string> any_names() {
  std::vector<std::string> names(draw_among<std::size_t>({1, 2, 5, 14}), any_words());
  names.back() = any_words();
  return names;
}

double any_value() {
  return draw_among({0.0, 1.0, -7.0, 0.003, 1e-300, 12345.0, 1e9 + 1, 1e9 + 7, 9e18, -9e18});
}

void check_any_chart() {
  Chart chart{any_words(), any_words(), any_words(), any_words()};
  chart.caption = any_words();
  chart.has_plain_axes = draw_one_in(2);
  std::vector<Point> points{{std::round(any_value()), any_value()},
                            {std::round(any_value()), any_value()}};
  if (draw_one_in(2)) {
    chart.categories = any_names();
    points = {{0, any_value()}};
  }
  chart.layers = {{Mark::line, "#000", points}};
  for (const std::string& name : any_names()) chart.legend.push_back({Mark::line, "#000", name});
  if (draw_one_in(2)) {
    for (const std::string& name : any_names()) chart.panels.push_back({name, chart.layers});
  } else if (chart.categories.empty()) {
    chart.markers = {{points.front().x, any_words()}, {points.back().x, any_words()}};
  }
  RC_ASSERT(join(Drawing(picture_svg(chart)).faults(), "; ") == "");
}

TEST(Chart, KeepsAnyTextApartAndInside) { check_property(100, check_any_chart); }

void check_any_heat_map() {
  HeatMap map{any_words(),
              any_words(),
              any_words(),
              any_words(),
              false,
              {any_words(), any_names()},
              {any_words(), any_names()}};
  std::vector<double> values(map.x.names.size() * map.y.names.size(), any_value());
  values.back() = any_value();
  map.panels.resize(draw_among<std::size_t>({1, 2, 3}), {any_words(), values});
  RC_ASSERT(join(Drawing(picture_svg(map)).faults(), "; ") == "");
}

TEST(HeatMap, KeepsAnyTextApartAndInside) { check_property(50, check_any_heat_map); }

}  // namespace
}  // namespace dicesim::testing
