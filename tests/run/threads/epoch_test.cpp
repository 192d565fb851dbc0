// The worker loop on plain threads. ThreadSanitizer runs these, since it can't see inside oneTBB.

#include "run/threads/epoch.hpp"

#include <thread>

#include "dicesim/core/error.hpp"
#include "dicesim/dice/notation.hpp"
#include "dicesim/snake/rules.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

std::vector<RowResult> play_on_threads(std::span<const Slice> slices, std::size_t threads) {
  Epoch epoch(7, slices, {}, threads);
  std::vector<Slot> slots(threads);
  std::vector<std::jthread> running;
  for (Slot& slot : slots) running.emplace_back([&] { epoch.play(slot); });
  running.clear();
  std::vector<RowResult> results(epoch.rows());
  for (std::size_t row = 0; row < results.size(); ++row) {
    running.emplace_back([&, row] { results[row] = epoch.collect(row, slots); });
  }
  running.clear();
  return results;
}

TEST(WorkerLoop, GivesTheTalliesOfOneWorker) {
  const std::vector<Slice> slices{
      {{{snake::make_game({.players = 2})}}, {3, 40'009}},
      {{{snake::make_game(snake::chutes_and_ladders())}}, {0, 1}},
      {{{snake::make_game({.size = 9})}, {snake::make_game({.size = 30})}}, {5, 30'011}},
      {{{dice::make_game("4d6!kh3+1d4")}}, {9, 50'021}}};
  const std::vector<RowResult> results = play_on_threads(slices, 5);
  ASSERT_EQ(results.size(), 5);
  auto result = results.begin();
  for (const Slice& slice : slices) {
    for (const SliceRow& row : slice.rows) {
      EXPECT_EQ(tally_text((result++)->tally),
                tally_text(play(*row.game, kAutoKernel, 7, slice.games)));
    }
  }
}

TEST(WorkerLoop, KeepsTheFailureOfTheLowestGame) {
  const std::vector<Slice> slices{{{{snake::make_game({})}}, {0, 20'000}},
                                  {{{snake::make_game({}, 70)}}, {0, 100'000}}};
  std::string expected;
  try {
    play(*slices[1].rows[0].game, kReferenceKernel, 7, slices[1].games);
  } catch (const RunError& error) {
    expected = error.what();
  }
  const std::vector<RowResult> results = play_on_threads(slices, 4);
  EXPECT_EQ(results[0].tally.games(), 20'000);
  ASSERT_TRUE(results[1].failure);
  EXPECT_THAT([&] { std::rethrow_exception(results[1].failure); },
              ::testing::ThrowsMessage<RunError>(expected));
}

}  // namespace
}  // namespace dicesim::testing
