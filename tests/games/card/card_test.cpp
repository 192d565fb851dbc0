#include "dicesim/card/card.hpp"

#include <cmath>

#include "dicesim/core/error.hpp"
#include "dicesim/core/run_context.hpp"
#include "dicesim/run/simulate.hpp"
#include "games/card/names.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

using card::Box;
using card::Joker;
using card::Variant;

constexpr card::Faces kFiveFours{4, 4, 4, 4, 4};

card::Sheet after_a_yahtzee(Joker joker, int points) {
  card::Sheet sheet({Variant::yahtzee, joker});
  sheet.write_in(Box::yahtzee, points);
  return sheet;
}

TEST(Sheet, ScoresEachLowerBox) {
  const card::Sheet sheet({Variant::yahtzee});
  EXPECT_EQ(sheet.points(Box::three_of_a_kind, {3, 3, 5, 3, 1}), 15);
  EXPECT_EQ(sheet.points(Box::four_of_a_kind, {3, 3, 5, 3, 1}), 0);
  EXPECT_EQ(sheet.points(Box::full_house, {3, 3, 5, 3, 5}), 25);
  EXPECT_EQ(sheet.points(Box::full_house, kFiveFours), 0);
  EXPECT_EQ(sheet.points(Box::small_straight, {6, 1, 5, 3, 4}), 30);
  EXPECT_EQ(sheet.points(Box::large_straight, {6, 1, 5, 3, 4}), 0);
  EXPECT_EQ(sheet.points(Box::yahtzee, kFiveFours), 50);
}

TEST(Sheet, FollowsEachJokerRule) {
  card::Sheet forced = after_a_yahtzee(Joker::forced, 50);
  EXPECT_THAT(refusal([&] { forced.fill(Box::chance, kFiveFours); }),
              HasSubstr("must go in Fours"));
  forced.fill(Box::fours, kFiveFours);
  EXPECT_EQ(forced.legal_boxes(kFiveFours).front(), Box::three_of_a_kind);
  forced.fill(Box::large_straight, kFiveFours);
  EXPECT_EQ(forced.total(), 50 + 120 + 140);

  card::Sheet free = after_a_yahtzee(Joker::free, 0);
  free.fill(Box::large_straight, kFiveFours);
  free.fill(Box::fours, kFiveFours);
  free.fill(Box::full_house, kFiveFours);
  EXPECT_EQ(free.total(), 0 + 20 + 25);

  card::Sheet none = after_a_yahtzee(Joker::none, 50);
  none.fill(Box::fours, kFiveFours);
  none.fill(Box::full_house, kFiveFours);
  EXPECT_EQ(none.total(), 70);
}

TEST(Sheet, IsUnchangedByWhatItRefuses) {
  card::Sheet sheet;
  sheet.fill(Box::fours, kFiveFours);
  const std::string before = card::sheet_text(sheet);
  EXPECT_THAT(refusal([&] { sheet.fill(Box::fours, kFiveFours); }), HasSubstr("already filled"));
  EXPECT_THAT(refusal([&] { sheet.fill(Box::chance, kFiveFours); }), HasSubstr("no box"));
  EXPECT_THAT(refusal([&] { sheet.fill(Box::ones, {1, 2, 3, 4, 7}); }), HasSubstr("1 to 6"));
  EXPECT_THAT(refusal([&] { sheet.write_in(Box::twos, 7); }), HasSubstr("0, 2, 4, 6, 8 or 10"));
  EXPECT_EQ(card::sheet_text(sheet), before);
}

using UpperCardStrategy = ::testing::TestWithParam<std::string>;

TEST_P(UpperCardStrategy, PlaysToItsExactDistribution) {
  const auto game = card::make_game({}, card::make_strategy(GetParam(), {}));
  expect_fits(simulate(*game, {.games = 300'000, .seed = 2}).tally, game->solve(Budget::full), 2);
}

INSTANTIATE_TEST_SUITE_P(, UpperCardStrategy, ::testing::ValuesIn(card::strategy_names()),
                         [](const auto& strategy) { return strategy.param; });

TEST(CardGame, GivesThePublishedFiguresForFreeJokers) {
  const card::Rules rules{Variant::yahtzee, Joker::free};
  const auto game = card::make_game(rules, card::optimal_strategy(rules));
  const Exact exact = game->solve(Budget::full);
  EXPECT_NEAR(std::sqrt(exact.variance.value_or(0)), 59.61, 0.005);
  EXPECT_NEAR(exact.counter_means.at("bonus_rate")[0], 0.6812, 0.00005);
  EXPECT_EQ(exact.max, 1575);
  const Simulation played = simulate(*game, {.games = 200'000, .seed = 3});
  EXPECT_LT(std::abs(z_score(played.summary, exact).value_or(9)), 4);
  EXPECT_NEAR(played.summary.order_statistics.median, 248, 1);
  EXPECT_NEAR(static_cast<double>(played.tally.counter(0)) / 200'000, 0.6812, 0.0042);
}

TEST(CardGame, ReportsProgressThroughBothPassesOfASolve) {
  const auto gauge = std::make_shared<std::atomic<double>>();
  const std::atomic<double>& fraction = *gauge;
  const RunContext context = RunContext().with_progress_in(gauge);
  const auto game = card::make_game({}, card::make_strategy("optimal", {}, context), context);
  EXPECT_GT(fraction, 0);
  EXPECT_LT(fraction, 0.5);
  EXPECT_NEAR(game->solve(Budget::full).mean.value_or(0), 71.9515297337, 1e-10);
  EXPECT_EQ(fraction, 1);
}

TEST(CardGame, StopsAStrategyThatBreaksTheRules) {
  struct AlwaysOnes final : card::Strategy {
    [[nodiscard]] std::string name() const override { return "always ones"; }
    [[nodiscard]] card::Keep keep(const card::Sheet& /*sheet*/, const card::Faces& /*faces*/,
                                  int /*left*/) const override {
      return {};
    }
    [[nodiscard]] Box choose(const card::Sheet& /*sheet*/,
                             const card::Faces& /*faces*/) const override {
      return Box::ones;
    }
  };
  EXPECT_THAT([] { simulate(*card::make_game({}, std::make_shared<AlwaysOnes>())); },
              ::testing::ThrowsMessage<RunError>(
                  HasSubstr("'always ones' broke the rules in game 0, round 2")));
  EXPECT_THAT(refusal([] { card::make_game({Variant::yahtzee}, card::optimal_strategy({})); }),
              HasSubstr("other rules"));
}

}  // namespace
}  // namespace dicesim::testing
