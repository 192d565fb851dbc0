#include "dicesim/snake/kernel.hpp"
#include "dicesim/core/error.hpp"
#include "dicesim/simd/kernels.hpp"
#include "dicesim/snake/board.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

using snake::Overshoot;

snake::Rules random_snake_rules(Chooser& choose) {
  snake::Rules rules = snake::plain_rules();
  rules.size =
      choose.among({choose.between(2, 30), choose.between(60, 140), choose.between(120, 700)});
  if (choose.one_in(2)) rules.start = choose.between(0, rules.size - 1);
  rules.sides = choose.among<std::int64_t>({2, 3, 6, 6, 6, 6, 20, 129, 256, 300});
  if (choose.one_in(4)) {
    const auto heaviest = choose.among<std::int64_t>({2, 40, 3000, 1'000'000});
    for (std::int64_t face = 0; face < rules.sides; ++face) {
      rules.weights.push_back(
          choose.one_in(6) ? 0 : static_cast<std::uint64_t>(choose.between(1, heaviest)));
    }
  }
  if (choose.one_in(4)) rules.dice = choose.between(2, 4);
  if (choose.one_in(2)) rules.add_throw_on = choose.between(rules.dice, rules.dice * rules.sides);
  if (choose.one_in(3)) rules.extra_move_on = choose.between(rules.dice, rules.dice * rules.sides);
  if (choose.one_in(2)) rules.trap_every = choose.between(2, 24);
  rules.setback = choose.between(0, 12);
  rules.overshoot = choose.among({Overshoot::stay, Overshoot::bounce, Overshoot::win});
  if (choose.one_in(4)) rules.players = choose.between(2, 5);
  for (std::int64_t from = choose.between(0, 2 * rules.size); from < rules.size;
       from += choose.between(1, rules.size / 3 + 1)) {
    rules.jumps.push_back({from, choose.between(0, rules.size)});
  }
  return rules;
}

TEST(SnakeProperty, KernelsEqualTheReferenceAndFitTheSolver) {
  constexpr int kCases = 150;
  Chooser choose(2024);
  for (int tried = 0; tried < kCases;) {
    const snake::Rules rules = random_snake_rules(choose);
    // Some rules could never end, or would take too long to test.
    if (refusal([&] { snake::make_game(rules, 600); }) != "accepted") continue;
    const auto game = snake::make_game(rules);
    if (game->cost().dice_per_game > 1000 || rules.size * rules.sides * rules.dice > 30'000)
      continue;
    const Exact exact = game->solve(Budget::quick);
    if (exact.pmf.empty()) continue;
    SCOPED_TRACE(game->rules());
    const auto seed = static_cast<std::uint64_t>(++tried);
    expect_kernels_match_reference(*game, seed, {(std::uint64_t{1} << 32U) - 150, 450});
    expect_fits(play(*game, kAutoKernel, seed, {0, 10'000}), exact, kCases);
  }
}

TEST(SnakeKernel, IsRightAtTheEdgeOfEachLaneWidth) {
  for (const std::int64_t size : {126, 127, 128, 32'767, 32'768, 70'000}) {
    for (const Overshoot overshoot : {Overshoot::stay, Overshoot::bounce, Overshoot::win}) {
      const auto game = snake::make_game(
          {.size = size, .start = size - 100, .extra_move_on = 1, .overshoot = overshoot});
      expect_kernels_match_reference(*game, 1, {0, 500});
    }
  }
}

TEST(SnakeKernel, BouncesRightAfterARunOfThrowsTooLongForItsLane) {
  for (const std::int64_t size : {90, 127}) {
    const auto game = snake::make_game({.size = size,
                                        .start = 0,
                                        .weights = {1, 1, 1, 200, 1, 1},
                                        .overshoot = Overshoot::bounce});
    expect_kernels_match_reference(*game, 3, {0, 100});
  }
}

TEST(SnakeKernel, CountsMoreTurnsThanSixteenBitsHold) {
  const snake::Rules rules{.size = 2, .sides = 2, .weights = {1, 40'000}};
  const Tally expected = play(*snake::make_game(rules), kReferenceKernel, 5, {0, 24});
  ASSERT_GT(expected.max().value, 65'535);
  const snake::Board board(rules);
  for (const std::string& kernel : simd::kernel_names()) {
    Tally tally;  // an estimate that is far too low gets it narrow counts
    snake::make_vector_worker(board, {.dice_per_seat = 1}, simd::target_of(kernel))
        ->play(5, {0, 24}, tally);
    EXPECT_EQ(tally_text(tally), tally_text(expected)) << kernel;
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

TEST(SnakeKernel, ReportsTheInstructionSetThatItRuns) {
  for (const std::string& kernel : all_kernels())
    EXPECT_EQ(snake::make_game({})->make_worker(kernel)->kernel(), kernel);
}

}  // namespace
}  // namespace dicesim::testing
