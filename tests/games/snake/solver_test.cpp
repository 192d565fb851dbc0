#include "games/snake/solver.hpp"

#include <cmath>

#include "dicesim/snake/explain.hpp"
#include "games/snake/board.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

Exact solve_snake(const snake::Rules& rules) {
  return snake::make_game(rules, snake::kNoTurnLimit)->solve(Budget::full);
}

// A coin of 1 or 2, on which only a 2 gets anywhere: the wait for `runs` twos in a row.
TEST(SnakeSolver, KeepsItsAccuracyWhenGamesAreAstronomicallyLong) {
  for (const int runs : {3, 70, 300}) {
    snake::Rules rules = snake::plain_rules();
    rules.size = 2 * std::int64_t{runs};
    rules.sides = 2;
    for (std::int64_t odd = 1; odd < rules.size; odd += 2) rules.jumps.push_back({odd, 0});
    const Exact exact = solve_snake(rules);
    const double ways = std::ldexp(1, runs + 1);
    EXPECT_NEAR(exact.mean.value_or(0) / (ways - 2), 1, 1e-12);
    EXPECT_NEAR(exact.variance.value_or(0) / (ways * ways - (2 * runs + 1) * ways - 2), 1, 1e-12);
    EXPECT_EQ(exact.min, runs);
  }
  EXPECT_GT(solve_snake({.trap_every = 1, .setback = 10}).mean.value_or(0), 1e16);
}

// On a long empty board, each further square adds sd² / mean³ of a throw to the variance.
TEST(SnakeSolver, KeepsTheDigitsOfANarrowVariance) {
  snake::Rules rules = snake::plain_rules();
  rules.size = 1000;
  const double before = solve_snake(rules).variance.value_or(0);
  rules.size = 101'000;
  const Exact exact = snake::make_game(rules)->solve(Budget::quick);
  EXPECT_NEAR(exact.variance.value_or(0) - before, 100'000 * (35.0 / 12) / std::pow(3.5, 3), 1e-7);
  EXPECT_TRUE(exact.pmf.empty());
  EXPECT_NE(exact.why_missing, "");
}

TEST(SnakeSolver, TakesItsBoundsFromTheGraph) {
  snake::Rules rules = snake::plain_rules();
  rules.size = 5000;
  rules.overshoot = snake::Overshoot::win;
  const Exact open = snake::make_game(rules)->solve(Budget::quick);
  EXPECT_EQ(open.min, 834);
  EXPECT_EQ(open.max, 5000);

  // A snake that is only ever met on an extra move costs no turns.
  const Exact looping = solve_snake({.size = 3,
                                     .start = 0,
                                     .sides = 2,
                                     .add_throw_on = {},
                                     .extra_move_on = 2,
                                     .overshoot = snake::Overshoot::win,
                                     .jumps = {{1, 3}, {2, 0}}});
  EXPECT_EQ(looping.max, 1);
  EXPECT_EQ(looping.variance, 0);
}

// Every square is a ladder to the end, so only 750 added throws in a row can cost a second turn.
TEST(SnakeSolver, KnowsOfTurnsTooRareForADouble) {
  snake::Rules rules = snake::plain_rules();
  rules.size = 3000;
  for (std::int64_t from = 1; from < rules.size; ++from) rules.jumps.push_back({from, rules.size});
  EXPECT_EQ(solve_snake(rules).max, 1);
  rules.add_throw_on = 4;
  EXPECT_EQ(solve_snake(rules).max, std::nullopt);
}

// On the smallest board a turn ends the game with a chance of 1/6, so the race is geometric.
TEST(SnakeSolver, FollowsARaceAsFarAsItIsAsked) {
  const snake::Board board({.size = 2, .add_throw_on = {}, .players = 3});
  WorkBudget budget(Budget::quick, {});
  const snake::Solver solver(board, snake::explore(board), budget);
  const snake::Race race = solver.race(budget, 1200);
  const double expected = std::pow(5.0 / 6, 3 * 1199);  // about 1e-285
  EXPECT_NEAR(race.rounds.chance(1200, chain::Distribution::kHighest).value_or(0) / expected, 1,
              1e-11);
  EXPECT_EQ(race.rounds.chance(1300, 1300), std::nullopt);
  EXPECT_NEAR(race.win_rates[0], 36.0 / 91, 1e-15);
}

TEST(SnakeRules, ThatCouldNeverEndAreRefusedWithAWayOut) {
  const std::string stranded = refusal([] { snake::make_game({.dice = 2}); });
  EXPECT_THAT(stranded, HasSubstr("from square 99"));
  EXPECT_THAT(stranded, HasSubstr("--overshoot bounce"));
  EXPECT_THAT(refusal([] { snake::make_game({.sides = 1, .add_throw_on = 1}); }),
              HasSubstr("--add-throw-on none"));
  EXPECT_THAT(refusal([] { snake::make_game({.trap_every = 1, .setback = 10}); }),
              HasSubstr("--max-turns"));
  // A dead end that no one can reach does no harm.
  EXPECT_EQ(refusal([] { snake::make_game({.dice = 2, .jumps = {{99, 50}}}); }), "accepted");
}

TEST(SnakeExplain, AgreesWithSolvingEachChangedBoard) {
  for (const std::int64_t players : {1, 3}) {
    snake::Rules rules = snake::chutes_and_ladders();
    rules.players = players;
    const snake::Explanation explained = snake::explain(rules);
    ASSERT_EQ(explained.jumps.size(), 19);
    const snake::Explanation::JumpEffect& ladder = explained.jumps[14];
    ASSERT_EQ(ladder.jump.from, 80);
    // Every game ends by that ladder, or on the last square.
    EXPECT_NEAR(ladder.uses + explained.squares[100].landings, 1, 1e-12);
    EXPECT_NEAR(explained.squares[0].turns_to_go.value_or(0), 39.2251223082349, 1e-10);
    rules.jumps.erase(rules.jumps.begin() + 14);
    EXPECT_NEAR(ladder.mean_without.value_or(-1), solve_snake(rules).mean.value_or(0), 1e-10);
  }
  const snake::Explanation endless =
      snake::explain({.dice = 2, .trap_every = {}, .jumps = {{99, 50}}});
  EXPECT_TRUE(endless.has_means_without);
  EXPECT_EQ(endless.jumps.at(0).mean_without, std::nullopt);
}

TEST(SnakeBoard, FindsJumpsAndTrapsNearAndFar) {
  const snake::Board board({.size = 9000, .jumps = {{5, 50}, {1300, 7}, {8000, 8999}}});
  for (const auto& [square, destination] : {std::pair(5, 50),
                                            {6, 6},
                                            {13, 10},
                                            {1287, 1284},
                                            {1299, 1299},
                                            {1300, 7},
                                            {8000, 8999},
                                            {8001, 8001},
                                            {8008, 8005}}) {
    EXPECT_EQ(board.destination(square), destination);
  }
}

}  // namespace
}  // namespace dicesim::testing
