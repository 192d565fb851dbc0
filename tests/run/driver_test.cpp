#include <chrono>
#include <thread>

#include "dicesim/card/card.hpp"
#include "dicesim/dice/notation.hpp"
#include "dicesim/run/simulate.hpp"
#include "dicesim/snake/rules.hpp"
#include "run/margin.hpp"
#include "run/threads/executor.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

// Its outcome is the game's index modulo 2, which it counts without playing.
class ParityGame final : public Game {
 public:
  [[nodiscard]] std::string name() const override { return "parity"; }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(std::string_view /*kernel*/) const override {
    struct ParityWorker final : Worker {
      void play(std::uint64_t /*seed*/, GameRange games, Tally& tally) override {
        tally.add(static_cast<Outcome>(games.first % 2), games.first, (games.count + 1) / 2);
        if (games.count > 1)
          tally.add(static_cast<Outcome>(1 - games.first % 2), games.first + 1, games.count / 2);
        tally.count(0, static_cast<std::int64_t>(games.count));
      }
    };
    return std::make_unique<ParityWorker>();
  }
};

TEST(Driver, PlaysEveryGameOnceFarPast32Bits) {
  constexpr std::uint64_t kHalf = 499'999'999'999'999;
  const Tally tally =
      simulate(ParityGame(), {.games = 2 * kHalf + 1, .first_game = 7, .threads = 3}).tally;
  EXPECT_EQ(tally.histogram(), (std::vector<Bin>{{0, kHalf}, {1, kHalf + 1}}));
  EXPECT_EQ(tally.counter(0), 2 * kHalf + 1);
  EXPECT_EQ(tally.min().game, 8);
  EXPECT_THAT(refusal([] { simulate(ParityGame(), {.games = 0}); }), HasSubstr("number of games"));
}

// The reference is too slow to check a full batch of each kernel, so small batches stand in for it.
TEST(Kernels, GiveTheSameInOneLargeBatchAsInManySmallOnes) {
  const card::Rules full{card::Variant::yahtzee};
  const std::shared_ptr<const Game> games[] = {
      snake::make_game({}), snake::make_game({.players = 2}), dice::make_game("2d6!+1"),
      card::make_game({}, card::simple_strategy()),
      card::make_game(full, card::optimal_strategy(full))};
  for (const auto& game : games) {
    Tally pieces;
    for (std::uint64_t first = 0; first < 70'000; first += 14'000)
      pieces.merge(play(*game, kAutoKernel, 1, {first, 14'000}));
    EXPECT_EQ(tally_text(play(*game, kAutoKernel, 1, {0, 70'000})), tally_text(pieces))
        << game->name();
  }
}

TEST(ThreadPool, RunsMoreThreadsThanThereAreCores) {
  const std::size_t threads = usable_cpus() + 5;
  std::atomic<std::size_t> arrived = 0;
  std::atomic<std::size_t> met_everyone = 0;
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  make_thread_pool(threads)->for_each(threads, [&](std::size_t /*index*/) {
    for (++arrived; arrived < threads && std::chrono::steady_clock::now() < give_up;)
      std::this_thread::yield();
    if (arrived == threads) ++met_everyone;
  });
  EXPECT_EQ(met_everyone, threads);
}

TEST(Margin, LooksAtTheDocumentedCounts) {
  std::vector<std::uint64_t> looks{look_at_or_after(0)};
  while (looks.size() < 12) looks.push_back(look_at_or_after(looks.back() + 1));
  EXPECT_THAT(looks, ::testing::ElementsAre(10'000, 12'000, 15'000, 20'000, 25'000, 30'000, 40'000,
                                            50'000, 60'000, 80'000, 100'000, 120'000));
}

}  // namespace
}  // namespace dicesim::testing
