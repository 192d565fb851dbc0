// Rules at the edge of what each width of lane, look-up and kind of step can hold.

#include <fmt/format.h>

#include "games/snake/kernel.hpp"
#include "simd/kernels.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

using snake::Overshoot;

struct SnakeEdge {
  std::string name;
  snake::Rules rules;
};

snake::Rules with_a_jump_from_every_odd_square(std::int64_t size) {
  snake::Rules rules{.size = size, .overshoot = Overshoot::win};
  for (std::int64_t from = 1; from < size; from += 2)
    rules.jumps.push_back({from, from * 37 % size});
  return rules;
}

// Of the last 250 squares, every other one misses a turn, and the rest roll again.
snake::Rules with_special_squares(std::int64_t size, std::int64_t players) {
  snake::Rules rules{
      .size = size, .start = size - 250, .players = players, .capture = snake::Capture::swap};
  for (std::int64_t square = rules.start; square < size; ++square) {
    (square % 2 == 0 ? rules.miss_turn : rules.roll_again).push_back(square);
  }
  return rules;
}

// Each unit counts two turns.
snake::Rules with_every_other_turn_missed() {
  snake::Rules rules{.size = 254, .start = 0, .sides = 1, .trap_every = {}};
  for (std::int64_t square = 1; square < rules.size; ++square) rules.miss_turn.push_back(square);
  return rules;
}

std::vector<SnakeEdge> snake_edges() {
  const std::vector<std::uint64_t> mostly_fours{1, 1, 1, 200, 1, 1};
  std::vector<SnakeEdge> cases{
      {"StartOnALadder", {.size = 30, .jumps = {{1, 20}}}},
      {"LadderToASnake", {.size = 30, .jumps = {{5, 27}, {27, 2}}}},
      {"LadderToASnakeAndWin",
       {.size = 30, .overshoot = Overshoot::win, .jumps = {{5, 27}, {27, 2}}}},
      {"SnakeToBehindTheStart",
       {.size = 30, .start = 20, .overshoot = Overshoot::bounce, .jumps = {{28, 0}}}},
      {"TrapToATrap", {.size = 400, .start = 300, .trap_every = 7, .setback = 7}},
      {"EvenTraps", {.size = 400, .start = 300, .trap_every = 12}},
      {"SetbackPastTheStart", {.size = 400, .start = 375, .setback = 9}},
      {"FullHashOfBytes", with_a_jump_from_every_odd_square(127)},
      {"FullHashOfHighBytes", with_a_jump_from_every_odd_square(254)},
      {"JumpsAtTheTopOfSixteenBits",
       {.size = 65'534, .start = 65'400, .jumps = {{65'410, 65'533}, {65'533, 65'300}}}},
      {"MoreTurnsThanAByteHolds", {.size = 9, .sides = 200}},
      {"ARaceOfMoreTurnsThanAByteHolds", {.size = 9, .sides = 250, .players = 2}},
      {"EveryUnitATurn", {.size = 254, .start = 0, .sides = 1, .trap_every = {}}},
      {"EveryUnitTwoTurns", with_every_other_turn_missed()},
      {"SpecialSquaresFillBytes", with_special_squares(254, 1)},
      {"SpecialSquaresAndCapturesFillBytes", with_special_squares(254, 2)},
      {"SpecialSquaresFillSixteenBits", with_special_squares(65'534, 1)},
      {"WaitsForMoreTurnsThanAByteHolds",
       {.size = 9, .sides = 200, .overshoot = Overshoot::win, .enter_on = 4}},
      {"FamilyRulesOnALongBoardWithJumps",
       {.size = 300,
        .start = 200,
        .jumps = {{210, 290}, {295, 190}},
        .enter_on = 6,
        .miss_turn = {290}}},
      {"EntersOnALadder", {.size = 30, .jumps = {{1, 20}}, .enter_on = 6}},
      {"CapturesForMoreRoundsThanAByteHolds",
       {.size = 9, .sides = 250, .players = 2, .capture = snake::Capture::start}},
      {"SixteenSeats", {.size = 20, .extra_move_on = 6, .players = 16}},
      {"AllSeatsTie", {.size = 20, .sides = 1, .trap_every = {}, .players = 3}},
      {"HugeThrowsAddedUp",
       {.size = 50,
        .sides = 2,
        .weights = {1, 70'000},
        .dice = 100,
        .add_throw_on = 199,
        .overshoot = Overshoot::win}},
      {"WidestDie", {.sides = 1'000'000'000, .dice = 2, .overshoot = Overshoot::win}}};
  for (const auto& [name, overshoot] : {std::pair{"Stay", Overshoot::stay},
                                        {"Bounce", Overshoot::bounce},
                                        {"Win", Overshoot::win}}) {
    for (const std::int64_t size : {127, 128, 254, 255, 32'767, 32'768, 65'534, 65'535}) {
      cases.push_back(
          {fmt::format("{}AtSize{}", name, size),
           {.size = size, .start = size - 100, .extra_move_on = 1, .overshoot = overshoot}});
    }
    // A run of added throws passes what a byte holds.
    for (const std::int64_t size : {127, overshoot == Overshoot::bounce ? 128 : 254}) {
      cases.push_back(
          {fmt::format("{}AfterLongRunsAtSize{}", name, size),
           {.size = size, .start = 0, .weights = mostly_fours, .overshoot = overshoot}});
    }
  }
  return cases;
}

class SnakeKernelEdge : public ::testing::TestWithParam<SnakeEdge> {};

// An estimate of no dice gets the narrowest lanes that the rules allow.
TEST_P(SnakeKernelEdge, EqualsTheReferenceInTheNarrowestLanesAndTheWidest) {
  const GameRange games{0, GetParam().rules.weights.empty() ? 400U : 20U};
  const Tally expected = play(*snake::make_game(GetParam().rules), kReferenceKernel, 3, games);
  const snake::Board board(GetParam().rules);
  for (const std::string& kernel : simd::kernel_names()) {
    for (const double dice : {0.0, 1e9}) {
      const auto worker = snake::make_vector_worker({.board = &board, .dice_per_seat = dice},
                                                    simd::target_of(kernel));
      ASSERT_EQ(worker->kernel(), kernel);
      Tally tally;
      worker->play(3, games, tally);
      EXPECT_EQ(tally_text(tally), tally_text(expected)) << kernel << ", " << dice << " dice";
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, SnakeKernelEdge, ::testing::ValuesIn(snake_edges()),
                         [](const auto& edge) { return edge.param.name; });

}  // namespace
}  // namespace dicesim::testing
