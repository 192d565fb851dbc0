#include "games/snake/kernel.hpp"

#include <fmt/format.h>
#include <array>

#include "dicesim/core/error.hpp"
#include "dicesim/core/run_context.hpp"
#include "games/snake/board.hpp"
#include "games/snake/random_rules.hpp"
#include "games/snake/schema.hpp"
#include "simd/kernels.hpp"

namespace dicesim::testing {
namespace {

using snake::Overshoot;
using SnakeGames = std::vector<std::unique_ptr<Game>>;

constexpr std::uint64_t kCarry = std::uint64_t{1} << 32U;  // where a game's high word changes

SnakeGames snake_games(const std::vector<snake::Rules>& rows,
                       std::uint64_t max_turns = snake::kDefaultMaxTurns) {
  SnakeGames games;
  for (const snake::Rules& rules : rows) games.push_back(snake::make_game(rules, max_turns));
  return games;
}

// One worker plays each of the ranges in turn.
std::vector<Tally> play_as_group(const SnakeGames& games, const std::string& kernel,
                                 std::uint64_t seed, const std::vector<GameRange>& ranges) {
  std::vector<Tally> tallies(games.size());
  std::vector<const Game*> group;
  std::vector<Tally*> targets;
  for (std::size_t row = 0; row < games.size(); ++row) {
    group.push_back(games[row].get());
    targets.push_back(&tallies[row]);
  }
  const auto worker = games.front()->make_group_worker(group, kernel);
  if (!worker) throw std::logic_error("there is no group worker for " + kernel);
  for (const GameRange range : ranges) worker->play(seed, range, targets);
  return tallies;
}

// The first way in which a group differs from its rows played alone on `judge`, or "". The later
// games come first, as they may in a run.
std::string group_mismatch(const SnakeGames& games, std::uint64_t seed, GameRange range,
                           std::string_view judge = kReferenceKernel) {
  std::vector<std::string> right;
  for (const auto& game : games) right.push_back(tally_text(play(*game, judge, seed, range)));
  const GameRange early{range.first, range.count / 5};
  const GameRange late{early.end(), range.count - early.count};
  for (const std::string& kernel : simd::kernel_names()) {
    const std::vector<Tally> tallies = play_as_group(games, kernel, seed, {late, early});
    for (std::size_t row = 0; row < games.size(); ++row) {
      if (tally_text(tallies[row]) == right[row]) continue;
      return fmt::format("row {}\n{}: {}\n{}: {}", row, kernel, tally_text(tallies[row]), judge,
                         right[row]);
    }
  }
  return "";
}

TEST(SnakeProperty, KernelsEqualTheReferenceAndFitTheSolver) {
  static constexpr int kCases = 100;
  int solved = 0;
  check_property(kCases, [&] {
    const snake::Rules rules = draw_snake_rules(draw_snake_die());
    const auto game = quick_snake_game(rules);
    if (!game) RC_DISCARD("the game is endless or slow");
    const auto seed = static_cast<std::uint64_t>(draw_between(0, std::int64_t{1} << 62));
    RC_ASSERT(kernel_mismatch(*game, seed, {kCarry - 150, 600}) == "");
    const Exact exact = game->solve(Budget::quick);
    if (exact.pmf.empty()) return;
    ++solved;
    SCOPED_TRACE(RuleValue::map_of(snake::to_rule_set(rules)).as_typed());
    expect_fits(play(*game, kAutoKernel, seed, {0, 10'000}), exact, kCases);
  });
  EXPECT_GT(solved, kCases * 3 / 4);
}

TEST(SnakeProperty, GroupsEqualTheReference) {
  check_property(100, [] {
    const snake::Rules die = draw_snake_die();
    SnakeGames games;
    for (std::int64_t tries = draw_between(2, 12); tries > 0; --tries) {
      if (auto game = quick_snake_game(draw_snake_rules(die))) games.push_back(std::move(game));
    }
    RC_PRE(games.size() >= 2U);
    for (const auto& game : games) {
      RC_ASSERT(game->dice_key(kAutoKernel) == games.front()->dice_key(kAutoKernel));
    }
    const auto count = static_cast<std::uint64_t>(draw_between(1, 700));
    const auto first = draw_among<std::uint64_t>({0, kCarry - 300, (kCarry << 31U) - 700});
    RC_ASSERT(group_mismatch(games, 7, {first, count}) == "");
  });
}

TEST(SnakeGroup, MixesFamilyRules) {
  using snake::Capture;
  using snake::ThreeInARow;
  const SnakeGames games = snake_games(
      {{.size = 30},
       {.size = 9, .enter_on = 6},
       {.size = 40, .players = 2, .enter_on = 4},
       {.size = 30, .enter_on = 6, .miss_turn = {3, 19}},
       {.size = 12, .roll_again = {5, 11}},
       {.size = 30, .extra_move_on = 6, .three_in_a_row = ThreeInARow::stop},
       {.size = 20, .extra_move_on = 6, .enter_on = 6, .three_in_a_row = ThreeInARow::undo},
       {.size = 10, .players = 2, .capture = Capture::swap},
       {.size = 8, .players = 3, .enter_on = 1, .miss_turn = {4}, .capture = Capture::start},
       {.size = 300, .start = 280, .miss_turn = {290}},
       {.size = 300, .start = 290, .players = 2, .capture = Capture::start}},
      snake::kNoTurnLimit);
  EXPECT_EQ(group_mismatch(games, 7, {kCarry - 300, 1200}), "");
}

TEST(SnakeKernel, DeclinesThrowsTooHighForAnyLane) {
  const auto game =
      snake::make_game({.sides = 1'000'000'000, .dice = 3, .overshoot = Overshoot::win});
  expect_kernels_match_reference(*game, 1, {0, 10}, VectorCode::declines);
  EXPECT_EQ(game->dice_key(kAutoKernel), "");
}

TEST(SnakeKernel, CountsMoreTurnsThanSixteenBitsHold) {
  const snake::Rules rules{.size = 2, .sides = 2, .weights = {1, 40'000}};
  const Tally expected = play(*snake::make_game(rules), kReferenceKernel, 5, {0, 24});
  ASSERT_GT(expected.max().value, 65'535);
  const snake::Board board(rules);
  for (const std::string& kernel : simd::kernel_names()) {
    Tally tally;  // an estimate that is far too low gets it narrow counts
    snake::make_vector_worker({.board = &board, .dice_per_seat = 1}, simd::target_of(kernel))
        ->play(5, {0, 24}, tally);
    EXPECT_EQ(tally_text(tally), tally_text(expected)) << kernel;
  }
}

TEST(SnakeGroup, GivesEachRowItsOwnGamesThatOutlastSixteenBits) {
  const snake::Rules slow{.size = 3, .sides = 2, .weights = {1, 20'000}};
  snake::Rules missing = slow;
  missing.miss_turn = {2};
  missing.start = 0;
  snake::Rules capturing = missing;
  capturing.players = 2;
  capturing.capture = snake::Capture::swap;
  const std::array boards{snake::Board(slow), snake::Board(missing), snake::Board(capturing)};
  const std::vector<snake::KernelRules> rows{{boards.data()}, {&boards[1]}, {&boards[2]}};
  const GameRange games{kCarry, 12};
  std::vector<Tally> expected;
  for (const snake::Board& board : boards)
    expected.push_back(play(*snake::make_game(board.rules()), kReferenceKernel, 5, games));
  ASSERT_GT(expected[1].max().value, 32'768);
  for (const std::string& kernel : simd::kernel_names()) {
    std::array<Tally, 3> tallies;
    snake::make_vector_group_worker(rows, simd::target_of(kernel))
        ->play(5, games, std::array{tallies.data(), &tallies[1], &tallies[2]});
    for (std::size_t row = 0; row < rows.size(); ++row)
      EXPECT_EQ(tally_text(tallies[row]), tally_text(expected[row])) << kernel << ", row " << row;
  }
}

TEST(SnakeKernel, NamesTheLowestGamePastTheLimit) {
  for (const std::int64_t players : {1, 3}) {
    const auto game = snake::make_game({.players = players}, 40);
    std::uint64_t lowest = 0;
    const auto unlimited = snake::make_game({.players = players});
    while (play(*unlimited, kReferenceKernel, 9, {lowest, 1}).max().value <= 40) ++lowest;
    for (const std::string& kernel : all_kernels()) {
      EXPECT_THAT([&] { play(*game, kernel, 9, {0, 50'000}); },
                  ::testing::ThrowsMessage<RunError>(
                      HasSubstr("game " + std::to_string(lowest) + " passed")));
    }
  }
}

// These games outlast the point at which the kernel tries one of them on the reference.
TEST(SnakeKernel, FindsAGamePastTheLimitWithoutPlayingTheWholeBatchThatFar) {
  const snake::Board board({.size = 2, .sides = 2, .weights = {1, 999'999'999}});
  Tally tally;
  const auto worker = snake::make_vector_worker({&board, 1'000'000, 1e9}, simd::best_target());
  if (!worker) GTEST_SKIP() << "there is no vector kernel";
  EXPECT_THAT([&] { worker->play(1, {7, 20'000}, tally); },
              ::testing::ThrowsMessage<RunError>(HasSubstr("game 7 passed")));
}

TEST(SnakeKernel, KeepsNoGamesFromAPlayThatFailed) {
  const auto game = snake::make_game({}, 60);
  const std::string right = tally_text(play(*game, kReferenceKernel, 9, {0, 5}));
  for (const std::string& kernel : simd::kernel_names()) {
    const auto worker = game->make_worker(kernel);
    Tally failed;
    ASSERT_THROW(worker->play(9, {0, 5000}, failed), RunError);
    Tally next;
    worker->play(9, {0, 5}, next);
    EXPECT_EQ(tally_text(next), right) << kernel;
  }
}

TEST(SnakeGroup, IsKeyedByTheDieAlone) {
  const auto key = [](const snake::Rules& rules) {
    return snake::make_game(rules)->dice_key(kAutoKernel);
  };
  EXPECT_THAT(key({}), ::testing::StartsWith("snake"));
  EXPECT_EQ(key({}), key(snake::chutes_and_ladders()));
  EXPECT_EQ(key({}), key({.size = 900, .dice = 2, .overshoot = Overshoot::win, .players = 3}));
  EXPECT_EQ(key({}),
            key({.players = 2, .enter_on = 6, .miss_turn = {5}, .capture = snake::Capture::swap}));
  EXPECT_NE(key({}), key({.sides = 8}));
  EXPECT_NE(key({.sides = 2, .weights = {1, 12}}), key({.sides = 2, .weights = {11, 2}}));
}

TEST(SnakeGroup, HasNoWorkerOnTheReference) {
  const SnakeGames games = snake_games({{.size = 5}, {.size = 6}});
  const std::vector<const Game*> group{games[0].get(), games[1].get()};
  EXPECT_EQ(games[0]->make_group_worker(group, kReferenceKernel), nullptr);
}

TEST(SnakeGroup, PlaysTheSweepInManyBatchesAsItsRowsDoAlone) {
  std::vector<snake::Rules> rows;
  for (std::int64_t size = 2; size <= 50; ++size) rows.push_back({.size = size});
  EXPECT_EQ(group_mismatch(snake_games(rows), 42, {kCarry - 9000, 30'000}, kAutoKernel), "");
}

TEST(SnakeGroup, MixesEveryWidthOfLane) {
  const SnakeGames games = snake_games({{.size = 70'000, .start = 69'900, .players = 2},
                                        {.size = 2},
                                        {.size = 300, .jumps = {{290, 200}}},
                                        {.size = 300, .extra_move_on = 6},
                                        snake::chutes_and_ladders(),
                                        {.size = 2}});
  EXPECT_EQ(group_mismatch(games, 1, {0, 800}), "");
}

// Games that use more units than the limit has turns go to the reference, where most keep within
// it.
TEST(SnakeGroup, FailsOnlyIfAGamePassesTheLimit) {
  const std::vector<snake::Rules> rows{{.size = 5}, {.size = 100}, {.size = 90, .players = 2}};
  const GameRange range{0, 500};
  const auto longest = static_cast<std::uint64_t>(
      play(*snake::make_game(rows[1]), kReferenceKernel, 9, range).max().value);
  EXPECT_EQ(group_mismatch(snake_games(rows, longest), 9, range), "");
  const SnakeGames too_tight = snake_games(rows, longest - 1);
  for (const std::string& kernel : simd::kernel_names()) {
    EXPECT_THROW(play_as_group(too_tight, kernel, 9, {range}), RunError) << kernel;
  }
}

TEST(SnakeGroup, StopsWhenAsked) {
  const RunContext context;
  SnakeGames games;
  for (const std::int64_t size : {5, 6})
    games.push_back(snake::make_game({.size = size}, snake::kDefaultMaxTurns, context));
  context.stop().request_stop();
  for (const std::string& kernel : simd::kernel_names()) {
    EXPECT_THROW(play_as_group(games, kernel, 1, {{0, kCarry << 20U}}), Stopped) << kernel;
  }
}

}  // namespace
}  // namespace dicesim::testing
