#include "dicesim/tune.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "dicesim/snake/boards.hpp"
#include "games/snake/tune/changes.hpp"
#include "support/drawing.hpp"
#include "support/scratch.hpp"

namespace dicesim::snake {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

TuneRequest wanting(std::vector<std::string> wants, std::int64_t changes = 1) {
  return {{{"preset", {"plain"}}, {"size", {20}}, {"players", {2}}, {"jumps", {"3:11,14:6,18:9"}}},
          std::move(wants),
          changes};
}

struct WantCase {
  std::string name;
  std::string text;
  std::optional<double> low, high;
};

class ReadsAWant : public ::testing::TestWithParam<WantCase> {};

TEST_P(ReadsAWant, AsARange) {
  const Want want = tune(wanting({GetParam().text}, 0)).wants.at(0);
  EXPECT_NEAR(want.low.value_or(-1), GetParam().low.value_or(-1), 1e-12);
  EXPECT_NEAR(want.high.value_or(-1), GetParam().high.value_or(-1), 1e-12);
}

INSTANTIATE_TEST_SUITE_P(Tuning, ReadsAWant,
                         ::testing::Values(WantCase{"whole", "median=15", 15, 15},
                                           WantCase{"spaced", " Q95 = .. 30 ", {}, 30},
                                           WantCase{"rounded", "mean=30", 29.5, 30.5},
                                           WantCase{"decimals", "sd=4.0", 3.95, 4.05},
                                           WantCase{"open", "at-most:20=0.6..", 0.6, {}},
                                           WantCase{"percent", "exactly:7=4..6%", 0.04, 0.06},
                                           WantCase{"chance", "win_rate_1=0.5", 0.495, 0.505},
                                           WantCase{"certain", "at-most:9=100%", 0.995, 1},
                                           WantCase{"joined", "mean=3..,mean=..4.5", 3, 4.5}),
                         [](const auto& one) { return one.param.name; });

class TunesAFigure : public ::testing::TestWithParam<std::string> {};

TEST_P(TunesAFigure, ThatTheBoardMisses) {
  const Tuning tuning = tune(wanting({GetParam()}));
  EXPECT_FALSE(tuning.original.meets_all);
  ASSERT_TRUE(tuning.best.meets_all);
  EXPECT_GE(tuning.best.values[0].exact, tuning.wants[0].low.value_or(0));
  EXPECT_LE(tuning.best.values[0].exact, tuning.wants[0].high.value_or(1e9));
  EXPECT_EQ(tuning.singles.at(0).changes, tuning.best.changes);
}

INSTANTIATE_TEST_SUITE_P(Tuning, TunesAFigure,
                         ::testing::Values("mean=..7", "median=9..", "mode=7..", "sd=..3.5",
                                           "min=..2", "q99.9=..26", "at-most:5=45%..",
                                           "at-least:20=..1%", "win_rate_2=48%.."),
                         [](const auto& one) {
                           std::string name = one.param.substr(0, one.param.find_first_of(".:="));
                           std::erase(name, '-');
                           return name;
                         });

TEST(Tune, SavesABoardThatSolvesToItsFigures) {
  const Tuning tuning = tune(wanting({"mean=6.5", "sd=..3.5"}, 2));
  ASSERT_EQ(tuning.best.changes.size(), 2);
  const testing::Scratch scratch;
  save_board(tuning, scratch.path("tuned.txt"));
  const Exact exact = make_game(read_board(scratch.path("tuned.txt")).rules)->solve(Budget::full);
  EXPECT_EQ(tuning.best.values[0].exact, *exact.mean);
  EXPECT_EQ(tuning.best.values[1].exact, std::sqrt(*exact.variance));
}

TEST(Tune, ShowsOnlyTheRealFiguresUnderTheFamilyRules) {
  TuneRequest request = wanting({"mean=10.4"}, 2);
  request.rules.insert(request.rules.end(), {{"capture", {"start"}},
                                             {"enter_on", {6}},
                                             {"extra_move_on", {6}},
                                             {"three_in_a_row", {"stop"}},
                                             {"miss_turn", {"7,12"}},
                                             {"roll_again", {"5"}}});
  const Tuning tuning = tune(request, {.threads = 1});
  EXPECT_TRUE(tuning.ranked_without_capture);
  EXPECT_TRUE(tuning.best.meets_all);
  EXPECT_EQ(tuning.after.capture, Capture::start);
  EXPECT_EQ(tuning.best.values[0].exact, *make_game(tuning.after)->solve(Budget::full).mean);
  ASSERT_EQ(tuning.singles.size(), 10);
  for (const SolvedBoard& single : tuning.singles) {
    Rules rules = tuning.before;
    rules.jumps = Changes(rules).jumps_after(single.changes);
    EXPECT_EQ(single.values[0].exact, *make_game(rules)->solve(Budget::full).mean);
  }
  EXPECT_EQ(render(tune(request, {.threads = 3}), Format::json), render(tuning, Format::json));
}

TEST(Tune, PassesOverChangesThatStrandAPlayer) {
  // Moving any third snake beside these two walls off the end.
  const Tuning tuning =
      tune({{{"preset", {"plain"}}, {"size", {12}}, {"sides", {3}}, {"jumps", {"5:2,8:4,9:3"}}},
            {"mean=1e6.."},
            1});
  EXPECT_FALSE(tuning.best.meets_all);
  EXPECT_GT(tuning.best.values[0].exact, tuning.original.values[0].exact);
  EXPECT_NO_THROW(make_game(tuning.after));
}

TEST(Tune, BoundsTheLongestGameByRemovingASnake) {
  const Tuning tuning =
      tune({{{"preset", {"plain"}}, {"size", {9}}, {"overshoot", {"win"}}, {"jumps", {"7:2"}}},
            {"max=..9"}});
  EXPECT_TRUE(std::isinf(tuning.original.values[0].exact));
  EXPECT_EQ(tuning.best.values[0].exact, 9);
  EXPECT_THAT(tuning.after.jumps, IsEmpty());
}

TEST(Tune, StopsWithTheBestSoFar) {
  RunOptions options;
  std::vector<double> fractions;
  options.on_progress = [&](const Progress& progress) {
    fractions.push_back(progress.fraction);
    if (progress.fraction > 0.4) options.stop.request_stop();
  };
  const Tuning tuning = tune(wanting({"mean=..1"}, 3), options);
  EXPECT_FALSE(tuning.complete);
  EXPECT_EQ(tuning.best.changes.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));

  const Tuning unbegun = tune(wanting({"mean=..1"}), options);
  EXPECT_THAT(unbegun.best.values, IsEmpty());
  for (const Format format : {Format::table, Format::svg})
    EXPECT_THAT(render(unbegun, format), HasSubstr("INCOMPLETE"));
}

TEST(Tune, DrawsTheBoardBeforeAndAfter) {
  for (const std::int64_t size : {20, 120}) {
    TuneRequest request = wanting({"mean=..1"});
    request.rules[1].values = {size};
    const Tuning tuning = tune(request);
    const std::string svg = render(tuning, Format::svg, "A <b> title");
    const testing::Drawing drawing(svg);
    EXPECT_EQ(drawing.words("title"), "A <b> title");
    EXPECT_EQ(drawing.texts("panel"), (std::vector<std::string>{"Before", "After"}));
    EXPECT_EQ(drawing.all("square").size(), 2 * size);
    EXPECT_EQ(drawing.words("change"),
              "Move the top of ladder 3:11 to " + std::to_string(size) + ".");
    EXPECT_THAT(svg, HasSubstr("ladder from 3 to 11: changed"));
    EXPECT_THAT(svg, HasSubstr("snake from 14 to 6: kept"));
  }
}

}  // namespace
}  // namespace dicesim::snake
