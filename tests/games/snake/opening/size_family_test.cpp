// What sizes share must agree with each board's own search and solver.

#include "games/snake/opening/size_family.hpp"

#include "core/rules_json.hpp"
#include "games/snake/exact.hpp"
#include "games/snake/random_rules.hpp"
#include "games/snake/schema.hpp"

namespace dicesim::testing {
namespace {

using snake::Board;
using snake::Overshoot;
using snake::Rules;
using snake::SizeFamily;

// The tolerances are those of `verify`.
void expect_figures_agree(const Exact& shared, const Board& board) {
  const Exact alone = snake::solve(board, explore(board), Budget::full, nullptr);
  ASSERT_FALSE(alone.pmf.empty());
  EXPECT_NEAR(*shared.mean, *alone.mean, 1e-12 * *alone.mean);
  EXPECT_NEAR(*shared.variance, *alone.variance, 2e-11 * *alone.variance);
  EXPECT_EQ(shared.min, alone.min);
  EXPECT_EQ(shared.max, alone.max);
  EXPECT_LE(shared.tail, 1e-15);
  EXPECT_EQ(shared.pmf.front().value, alone.pmf.front().value);
  for (std::size_t i = 0; i < std::min(shared.pmf.size(), alone.pmf.size()); ++i) {
    const Chance expected = alone.pmf[i];
    ASSERT_EQ(shared.pmf[i].value, expected.value);
    ASSERT_NEAR(shared.pmf[i].probability, expected.probability, 1e-9 * expected.probability)
        << expected.value;
  }
  ASSERT_EQ(shared.counter_means.size(), alone.counter_means.size());
  for (const auto& [name, rates] : alone.counter_means)
    EXPECT_THAT(shared.counter_means.at(name),
                ::testing::Pointwise(::testing::DoubleNear(1e-12), rates));
}

TEST(SizeFamily, AgreesWithEachBoardsOwnSolver) {
  Rules chutes = snake::chutes_and_ladders();
  chutes.size = 1100;
  for (const Rules& rules : std::vector<Rules>{
           {.size = 1001},
           {.size = 1014},
           {.size = 1015, .overshoot = Overshoot::bounce},
           {.size = 1030, .start = 26, .overshoot = Overshoot::win, .players = 3},
           {.size = 1040, .extra_move_on = 3},
           {.size = 1050, .add_throw_on = {}, .trap_every = {}, .overshoot = Overshoot::win},
           {.size = 1060,
            .sides = 3,
            .weights = {1, 5, 2},
            .dice = 2,
            .overshoot = Overshoot::bounce},
           chutes}) {
    const Board board(rules);
    SCOPED_TRACE(rules.size);
    const std::optional<Exact> shared = SizeFamily::of(board)->solve(board);
    ASSERT_TRUE(shared);
    expect_figures_agree(*shared, board);
  }
}

TEST(SizeFamily, GivesTheSameDigitsWhicheverSizesCameBefore) {
  const RunContext run;
  const auto family = SizeFamily::of(Board({.size = 100}, run));
  for (const std::int64_t size : {1900, 1001, 1500, 1490}) {
    const Board board({.size = size}, run);
    ASSERT_EQ(SizeFamily::of(board), family);
    const Exact shared = *family->solve(board);
    const Exact alone = snake::make_game(board.rules())->solve(Budget::quick);
    EXPECT_EQ(shared.mean, alone.mean);
    EXPECT_EQ(shared.variance, alone.variance);
    EXPECT_EQ(shared.tail, alone.tail);
  }
}

TEST(SizeFamily, CostsAFurtherSizeLittle) {
  const auto steps = std::make_shared<std::atomic<double>>();
  const RunContext run = RunContext().with_work_in(steps);
  const auto first = snake::make_game({.size = 2000}, snake::kDefaultMaxTurns, run);
  ASSERT_TRUE(first->solve(Budget::quick).mean);
  const double for_first = steps->exchange(0);
  ASSERT_TRUE(
      snake::make_game({.size = 2026}, snake::kDefaultMaxTurns, run)->solve(Budget::quick).mean);
  EXPECT_LT(*steps, for_first / 20);
}

TEST(SizeFamily, ReadiesAFurtherSizeWithFamilyRulesOrAFarJumpWithoutASolve) {
  for (Rules rules :
       {Rules{.size = 3000, .enter_on = 6, .miss_turn = {2900}},
        Rules{.size = 3000, .extra_move_on = 6, .three_in_a_row = snake::ThreeInARow::undo},
        Rules{.size = 301'000, .jumps = {{300'000, 299'990}}}}) {
    const auto steps = std::make_shared<std::atomic<double>>();
    const RunContext run = RunContext().with_work_in(steps);
    const auto first = snake::make_game(rules, snake::kDefaultMaxTurns, run);
    *steps = 0;
    rules.size += 26;
    const auto second = snake::make_game(rules, snake::kDefaultMaxTurns, run);
    EXPECT_LT(*steps, 10'000) << rules.size;
  }
}

TEST(SizeFamily, LeavesRefusalsOfFamilyRulesAsTheyWere) {
  EXPECT_THAT(refusal([] { snake::make_game({.size = 300, .enter_on = 7}); }),
              HasSubstr("--enter-on max"));
  EXPECT_THAT(refusal([] {
                snake::make_game({.size = 300,
                                  .weights = {1, 200'000'000, 200'000'000, 0, 0, 0},
                                  .overshoot = Overshoot::win,
                                  .enter_on = 1});
              }),
              HasSubstr("on average"));
  // Only three sixes in a row get past these snakes.
  Rules rules{.size = 300,
              .start = 0,
              .add_throw_on = {},
              .extra_move_on = 6,
              .trap_every = {},
              .three_in_a_row = snake::ThreeInARow::undo};
  for (std::int64_t square = 1; square < 18; ++square) {
    if (square % 6 != 0) rules.jumps.push_back({square, 0});
  }
  EXPECT_THAT(refusal([&] { snake::make_game(rules); }), HasSubstr("for ever"));
}

TEST(SizeFamily, DeclinesWhereOnlyALongBounceEndsOnAnEvenTurn) {
  const Board board({.size = 1002,
                     .sides = 2,
                     .add_throw_on = 2,
                     .trap_every = {},
                     .overshoot = Overshoot::bounce});
  ASSERT_TRUE(SizeFamily::of(board)->length_of(board));
  EXPECT_FALSE(SizeFamily::of(board)->solve(board));
}

TEST(SizeFamily, BoundsTheMeanClosely) {
  const Board board({.size = 10'000});
  const snake::GameLength length = *SizeFamily::of(board)->length_of(board);
  EXPECT_GT(length.mean_turns_bound, 2557);
  EXPECT_LT(length.mean_turns_bound, 3500);
  EXPECT_NEAR(length.turns, 2557, 25);
}

TEST(SizeFamily, LeavesRefusalsAsTheyWere) {
  EXPECT_THAT(refusal([] { snake::make_game({.size = 5000, .dice = 2}); }),
              HasSubstr("from square 4999"));
  EXPECT_THAT(refusal([] { snake::make_game({.size = 5000}, 1200); }),
              HasSubstr("about 1.28e+03 turns"));
  EXPECT_EQ(refusal([] { snake::make_game({.size = 5000}, 1300); }), "accepted");
}

TEST(SizeFamily, AnswersOnlyRightlyUnderRandomRules) {
  int vouched = 0;
  int solved = 0;
  check_property(60, [&] {
    Rules rules = snake::plain_rules();
    rules.sides = draw_between(2, 6);
    for (std::int64_t face = draw_one_in(3) ? 0 : rules.sides; face < rules.sides; ++face)
      rules.weights.push_back(static_cast<std::uint64_t>(draw_between(face == 0 ? 1 : 0, 3)));
    rules = draw_snake_rules(rules, {40});
    if (rules.add_throw_on == rules.extra_move_on) rules.extra_move_on.reset();
    rules.setback /= 3;
    rules.size = draw_between(1001, 1100);
    const Board board(rules);
    const auto family = SizeFamily::of(board);
    const std::optional<snake::GameLength> length = family->length_of(board);
    if (!length) return;
    ++vouched;
    const snake::Reach reach = explore(board);
    RC_ASSERT(!reach.dead_end);
    RC_ASSERT(snake::FundedSolver(board, reach, 1e10).solver.mean() <= length->mean_turns_bound);
    if (const std::optional<Exact> shared = family->solve(board)) {
      ++solved;
      SCOPED_TRACE(json_of(to_rule_set(rules)).dump());
      expect_figures_agree(*shared, board);
    }
    RC_ASSERT(!::testing::Test::HasFailure());
  });
  EXPECT_GT(vouched, 20);
  EXPECT_GT(solved, 10);
}

}  // namespace
}  // namespace dicesim::testing
