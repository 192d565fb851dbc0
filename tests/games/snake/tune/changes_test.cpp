#include "games/snake/tune/changes.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace dicesim::snake {
namespace {

constexpr Jump kLadder{3, 11};
constexpr Jump kSnake{17, 5};

Changes on_small_board() {
  return Changes({.size = 20, .jumps = {kLadder, {8, 8}, {13, 13}, kSnake}});
}
Change start_to(Jump jump, std::int64_t square) { return {jump, Change::Kind::move_from, square}; }
Change end_to(Jump jump, std::int64_t square) { return {jump, Change::Kind::move_to, square}; }
Change removal(Jump jump) { return {jump, Change::Kind::remove, jump.from}; }

TEST(Changes, KeepAJumpsDirectionAndStayOnTheBoard) {
  const Changes changes = on_small_board();
  EXPECT_TRUE(changes.allows({end_to(kLadder, 20)}));
  EXPECT_TRUE(changes.allows({end_to(kSnake, 1)}));
  for (const Change& change : {end_to(kLadder, 2), end_to(kLadder, 21), start_to(kLadder, 12),
                               start_to(kLadder, 1), start_to(kSnake, 20), end_to(kSnake, 0)}) {
    EXPECT_FALSE(changes.allows({change})) << change.square;
  }
  EXPECT_FALSE(changes.allows({start_to(kLadder, 9), end_to(kLadder, 7)}));
  EXPECT_FALSE(changes.allows({end_to(kLadder, 9), removal(kLadder)}));
}

TEST(Changes, LeadNoJumpOntoAnothersStart) {
  const Changes changes = on_small_board();
  EXPECT_FALSE(changes.allows({end_to(kLadder, 17)}));
  EXPECT_FALSE(changes.allows({start_to(kSnake, 11)}));
  EXPECT_FALSE(changes.allows({start_to(kLadder, 9), start_to(kSnake, 9)}));
  EXPECT_TRUE(changes.allows({end_to(kLadder, 17), removal(kSnake)}));
  EXPECT_TRUE(changes.allows({end_to(kLadder, 17), start_to(kSnake, 11)}));
}

TEST(Changes, KeepASafeSquareOnlyWhereItCoversATrap) {
  const Changes changes = on_small_board();
  EXPECT_FALSE(changes.allows({start_to(kSnake, 13)}));
  EXPECT_TRUE(changes.allows({start_to(kSnake, 8)}));
  EXPECT_EQ(changes.jumps_after({removal(kLadder), start_to(kSnake, 8)}),
            (std::vector<Jump>{{8, 5}, {13, 13}}));
}

TEST(Changes, RelocateAJumpAnywhere) {
  const std::vector<Plan> all = on_small_board().relocations(1000);
  EXPECT_EQ(std::ranges::count(all, Plan{start_to(kLadder, 18), end_to(kLadder, 20)}), 1);
  EXPECT_THAT(on_small_board().relocations(50).size(),
              ::testing::AllOf(::testing::Gt(5), ::testing::Le(50)));
}

TEST(Changes, OfferAllOrASampleThatSpansTheBoard) {
  const Changes changes = on_small_board();
  // The ladder's foot has 9 other squares and its top 16; the snake's head has 13 and its tail 15.
  EXPECT_EQ(changes.count(), 9 + 16 + 13 + 15 + 2);
  EXPECT_EQ(changes.sample(1000).size(), changes.count());
  const std::vector<Change> sample = changes.sample(20);
  EXPECT_LE(sample.size(), 20);
  for (const Change& change : {removal(kSnake), end_to(kLadder, 20), end_to(kSnake, 8)})
    EXPECT_EQ(std::ranges::count(sample, change), 1) << change.square;
}

}  // namespace
}  // namespace dicesim::snake
