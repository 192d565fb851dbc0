// The family rules: vector code against the reference, both against the solver and against a
// script.

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "dicesim/core/error.hpp"
#include "dicesim/script/script.hpp"
#include "dicesim/snake/explain.hpp"
#include "games/snake/random_rules.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/solver.hpp"
#include "util/files.hpp"

namespace dicesim::testing {
namespace {

using snake::Capture;
using snake::ThreeInARow;

snake::Rules small_board() {
  snake::Rules rules = snake::plain_rules();
  rules.size = 20;
  rules.jumps = {{3, 11}, {14, 6}, {18, 2}};
  return rules;
}

snake::Rules all_family_rules() {
  snake::Rules rules = small_board();
  rules.extra_move_on = 6;
  rules.enter_on = 6;
  rules.three_in_a_row = ThreeInARow::undo;
  rules.miss_turn = {6, 12};
  rules.roll_again = {5, 11};
  rules.players = 2;
  rules.capture = Capture::start;
  return rules;
}

Exact exact_of(const snake::Rules& rules) { return snake::make_game(rules)->solve(Budget::full); }

std::string refusal_of(const snake::Rules& rules) {
  return refusal([&] { snake::make_game(rules); });
}

TEST(FamilyProperty, KernelsEqualTheReferenceAndFitTheSolver) {
  static constexpr int kCases = 60;
  int solved = 0;
  int solved_with_captures = 0;
  check_property(kCases, [&] {
    const snake::Rules rules = with_family_rules(draw_snake_rules(draw_snake_die(), {12, 25, 140}));
    const auto game = quick_snake_game(rules);
    if (!game) RC_DISCARD("the game is endless or slow");
    const auto seed = static_cast<std::uint64_t>(draw_between(0, std::int64_t{1} << 62));
    RC_ASSERT(kernel_mismatch(*game, seed, {(std::uint64_t{1} << 32U) - 150, 450}) == "");
    if (snake::has_captures(rules) && (rules.players > 3 || rules.size > 25)) return;
    const Exact exact = game->solve(Budget::quick);
    if (exact.pmf.empty()) return;
    ++(snake::has_captures(rules) ? solved_with_captures : solved);
    SCOPED_TRACE(RuleValue::map_of(snake::to_rule_set(rules)).as_typed());
    expect_fits(play(*game, kAutoKernel, seed, {0, 10'000}), exact, kCases);
  });
  EXPECT_GT(solved, kCases / 4);
  EXPECT_GT(solved_with_captures, kCases / 20);
}

TEST(FamilyRules, GiveTheSameGamesAsAScriptOfThem) {
  const std::string source = read_file(data_path("family.py"), 1);
  for (const auto& [capture, capture_word] :
       {std::pair(Capture::start, "start"), std::pair(Capture::swap, "swap")}) {
    for (const auto& [penalty, penalty_word] :
         {std::pair(ThreeInARow::stop, "stop"), std::pair(ThreeInARow::undo, "undo"),
          std::pair(ThreeInARow::start, "start")}) {
      snake::Rules rules = all_family_rules();
      rules.players = 3;
      rules.capture = capture;
      rules.three_in_a_row = penalty;
      const auto script = script::make_game(
          source, {.arguments = {{"capture", capture_word}, {"penalty", penalty_word}}});
      const Tally expected = play(*script, kReferenceKernel, 8, {0, 3000});
      const Tally played = play(*snake::make_game(rules), kAutoKernel, 8, {0, 3000});
      EXPECT_EQ(played.histogram(), expected.histogram()) << capture_word << penalty_word;
      EXPECT_EQ(played.max(), expected.max());
    }
  }
}

// In each width of lane.
TEST(FamilyKernel, PlaysEachWayAtItsEdges) {
  for (const std::int64_t size : {127, 128, 70'000}) {
    for (const Capture capture : {Capture::none, Capture::swap}) {
      const auto game = snake::make_game({.size = size,
                                          .start = size - 120,
                                          .extra_move_on = 6,
                                          .overshoot = snake::Overshoot::bounce,
                                          .players = 3,
                                          .enter_on = 4,
                                          .three_in_a_row = ThreeInARow::start,
                                          .miss_turn = {size - 120, size - 1},
                                          .roll_again = {size - 2},
                                          .capture = capture});
      expect_kernels_match_reference(*game, 3, {0, 500});
    }
  }
}

TEST(FamilyKernel, PlaysALongBoardWithJumpsFromATable) {
  snake::Rules rules = small_board();
  rules.size = 260;
  rules.players = 2;
  rules.enter_on = 6;
  rules.miss_turn = {6, 250};
  expect_kernels_match_reference(*snake::make_game(rules), 3, {0, 200});
}

// In lanes of a byte each set of stages is a mover of its own.
TEST(FamilyKernel, PlaysEverySetOfRules) {
  for (unsigned set = 1; set < 64; ++set) {
    snake::Rules rules{.size = 24, .extra_move_on = 6, .jumps = {{3, 11}, {18, 2}}};
    if ((set & 1U) != 0) rules.enter_on = set % 3 == 0 ? 4 : 6;
    if ((set & 2U) != 0) rules.miss_turn = {2, 10, 20};
    if ((set & 2U) != 0) rules.roll_again = {5, 11};
    rules.three_in_a_row = static_cast<ThreeInARow>(set / 4 % 4);
    rules.capture = static_cast<Capture>(set / 16 % 3);
    rules.players = set < 16 ? 1 : 3;
    SCOPED_TRACE(RuleValue::map_of(snake::to_rule_set(rules)).as_typed());
    expect_kernels_match_reference(*snake::make_game(rules, snake::kNoTurnLimit), 3, {0, 300});
  }
}

TEST(FamilyKernel, CountsTurnsWhenEveryoneMissesOne) {
  snake::Rules rules = small_board();
  rules.players = 16;
  rules.capture = Capture::swap;
  rules.miss_turn.resize(20);
  std::iota(rules.miss_turn.begin(), rules.miss_turn.end(), 0);
  expect_kernels_match_reference(*snake::make_game(rules), 1, {0, 500});
}

TEST(FamilyKernel, NamesTheLowestGamePastTheLimit) {
  for (const snake::Rules& rules :
       {snake::Rules{.players = 3, .enter_on = 6},
        snake::Rules{.size = 130, .players = 2, .enter_on = 6},
        snake::Rules{.size = 260, .start = 140, .players = 2, .jumps = {{150, 160}}, .enter_on = 6},
        snake::Rules{.size = 90, .players = 3, .capture = Capture::start}}) {
    const auto game = snake::make_game(rules, 50);
    const auto unlimited = snake::make_game(rules);
    std::uint64_t lowest = 0;
    while (play(*unlimited, kReferenceKernel, 9, {lowest, 1}).max().value <= 50) ++lowest;
    for (const std::string& kernel : all_kernels()) {
      EXPECT_THAT(
          [&] { play(*game, kernel, 9, {0, 500'000}); },
          ::testing::ThrowsMessage<RunError>(HasSubstr(fmt::format("game {} passed", lowest))));
    }
  }
}

// A roll-again square that no one can reach makes no difference, but takes the other chain.
TEST(FamilySolver, AgreesWithTheChainOfSquares) {
  for (snake::Rules rules :
       {snake::Rules{.extra_move_on = 6, .players = 3}, snake::Rules{.size = 1500},
        snake::Rules{.size = 1501},
        snake::Rules{.size = 30, .sides = 1'000'000'000, .overshoot = snake::Overshoot::win},
        snake::Rules{.sides = 3,
                     .weights = {900'001, 2, 500'000},
                     .dice = 2,
                     .overshoot = snake::Overshoot::bounce}}) {
    const Exact expected = exact_of(rules);
    rules.roll_again = {0};
    const Exact found = exact_of(rules);
    EXPECT_NEAR(found.mean.value_or(0) / expected.mean.value_or(1), 1, 1e-12);
    EXPECT_NEAR(found.variance.value_or(-1), expected.variance.value_or(0), 1e-9);
    EXPECT_EQ(found.min, expected.min);
    EXPECT_EQ(found.max, expected.max);
    EXPECT_EQ(found.why_missing, "");
  }
}

TEST(FamilySolver, SolvesTwoWhoCaptureOnAUsualBoardBesideASimulation) {
  snake::Rules rules = snake::chutes_and_ladders();
  rules.players = 2;
  rules.extra_move_on = 6;
  rules.three_in_a_row = ThreeInARow::stop;
  rules.miss_turn = {20, 60};
  rules.capture = Capture::start;
  const auto game = snake::make_game(rules);
  const Exact exact = game->solve(Budget::quick);
  ASSERT_EQ(exact.why_missing, "");
  expect_fits(play(*game, kAutoKernel, 1, {0, 100'000}), exact, 1);
}

TEST(FamilySolver, NeverLeavesOutABoundAsIfThereWereNone) {
  const auto game = snake::make_game(
      {.size = 1500, .trap_every = {}, .overshoot = snake::Overshoot::win, .miss_turn = {5}});
  const Exact exact = game->solve(Budget::quick);
  EXPECT_TRUE(exact.mean.has_value());
  EXPECT_EQ(exact.max, std::nullopt);
  EXPECT_TRUE(exact.pmf.empty());
  EXPECT_THAT(exact.why_missing, HasSubstr("longest"));

  // A square a turn, and the turn that is missed.
  const Exact whole = game->solve(Budget::full);
  EXPECT_EQ(whole.min, 1);
  EXPECT_EQ(whole.max, 1500);
  EXPECT_EQ(whole.why_missing, "");
}

// One game in 10^27 misses three ladders to the end, walks a long way, and then needs 10^45 turns.
TEST(FamilySolver, CountsRareGamesThatTakeAnAge) {
  snake::Rules rules = snake::plain_rules();
  rules.size = 40'000;
  rules.sides = 2;
  rules.weights = {999'999'999, 1};
  for (const std::int64_t odd : {1, 3, 5}) rules.jumps.push_back({odd, rules.size});
  for (const std::int64_t odd : {1, 3, 5, 7, 9}) {
    rules.jumps.push_back({rules.size - odd, rules.size - 10});
  }
  rules.miss_turn = {1};  // no move ends there
  const Exact exact = snake::make_game(rules, snake::kNoTurnLimit)->solve(Budget::quick);
  EXPECT_NEAR(exact.mean.value_or(0) / 1e18, 1, 1e-8);
}

TEST(FamilySolver, ListsNoChanceThatTheRarestPositionsCouldChange) {
  snake::Rules rules{.size = 1500};
  std::map<Outcome, double> expected;
  for (const Chance& chance : exact_of(rules).pmf) expected[chance.value] = chance.probability;
  rules.roll_again = {0};
  const Exact found = exact_of(rules);
  ASSERT_GT(found.pmf.size(), 100);
  for (const Chance& chance : found.pmf) {
    if (chance.value > expected.rbegin()->first) break;
    EXPECT_NEAR(chance.probability / expected[chance.value], 1, 1e-9) << chance.value;
  }
  EXPECT_LT(found.tail, 1e-12);
}

TEST(FamilySolver, SaysWhenCapturesAreOutOfReach) {
  const Exact exact =
      snake::make_game({.players = 6, .capture = Capture::start})->solve(Budget::quick);
  EXPECT_EQ(exact.mean, std::nullopt);
  EXPECT_EQ(exact.min, std::nullopt);
  EXPECT_THAT(exact.why_missing, HasSubstr("captures"));
}

TEST(FamilyRules, ThatCouldNeverEndAreRefusedWithAWayOut) {
  EXPECT_THAT(refusal_of({.enter_on = 7}), HasSubstr("--enter-on max"));

  snake::Rules sixes_only = snake::plain_rules();
  sixes_only.size = 18;
  sixes_only.weights = {0, 0, 0, 0, 0, 1};
  sixes_only.extra_move_on = 6;
  for (const ThreeInARow penalty : {ThreeInARow::undo, ThreeInARow::start}) {
    sixes_only.three_in_a_row = penalty;
    EXPECT_THAT(refusal_of(sixes_only), HasSubstr("--three-in-a-row stop"));
  }
  sixes_only.three_in_a_row = ThreeInARow::stop;
  EXPECT_EQ(exact_of(sixes_only).max, 2);

  // Each player steps onto the other, and sends them back.
  EXPECT_THAT(refusal_of({.sides = 1, .trap_every = {}, .players = 2, .capture = Capture::start}),
              HasSubstr("--capture none"));
  // Both 18 and 19 strand a player who throws three dice.
  EXPECT_THAT(refusal_of({.size = 20, .dice = 3, .players = 2, .capture = Capture::start}),
              HasSubstr("--overshoot bounce"));
}

TEST(FamilyRules, ThatRescueAStrandedPlayerAreAccepted) {
  EXPECT_THAT(refusal_of({.size = 20, .dice = 2}), HasSubstr("from square 19"));
  EXPECT_EQ(
      refusal_of({.size = 20, .dice = 2, .extra_move_on = 7, .three_in_a_row = ThreeInARow::start}),
      "accepted");
  EXPECT_EQ(refusal_of({.size = 20, .dice = 2, .players = 2, .capture = Capture::swap}),
            "accepted");
  EXPECT_EQ(refusal_of({.dice = 2, .players = 5, .capture = Capture::start}), "accepted");
}

TEST(FamilyRules, ThatDoNotFitAreRefused) {
  EXPECT_THAT(refusal_of({.three_in_a_row = ThreeInARow::stop}), HasSubstr("--extra-move-on max"));
  EXPECT_THAT(refusal_of({.miss_turn = {100}}), HasSubstr("square 100"));
  EXPECT_THAT(refusal_of({.roll_again = {-1}}), HasSubstr("square -1"));
  EXPECT_THAT(refusal_of({.miss_turn = {9, 5}, .roll_again = {5}}), HasSubstr("only one"));
}

TEST(FamilyExplain, KnowsThatASnakeToTheStartNeedsNoNewEntry) {
  snake::Rules rules = small_board();
  rules.jumps = {{14, 0}};
  const double entered = exact_of(rules).mean.value_or(0);
  rules.enter_on = 6;
  const snake::Explanation explained = snake::explain(rules);
  EXPECT_NEAR(explained.squares[14].turns_to_go.value_or(0), entered, 1e-10);
  EXPECT_NEAR(explained.squares[0].turns_to_go.value_or(0), entered + 6, 1e-10);
}

TEST(FamilyExplain, AgreesWithSolvingEachChangedBoard) {
  for (const Capture capture : {Capture::none, Capture::start}) {
    snake::Rules rules = all_family_rules();
    rules.capture = capture;
    const snake::Explanation explained = snake::explain(rules);
    EXPECT_NEAR(explained.squares[20].landings, 1, 1e-12);

    snake::Rules alone = rules;
    alone.players = 1;
    EXPECT_NEAR(explained.squares[0].turns_to_go.value_or(0), exact_of(alone).mean.value_or(-1),
                1e-10);
    ASSERT_EQ(explained.jumps.size(), 3);
    rules.jumps.pop_back();
    EXPECT_NEAR(explained.jumps[2].mean_without.value_or(0), exact_of(rules).mean.value_or(-1),
                1e-10);
  }
}

}  // namespace
}  // namespace dicesim::testing
