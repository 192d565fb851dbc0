#include "chain/kernel.hpp"

#include "chain/explorer.hpp"
#include "chain/table.hpp"
#include "dicesim/core/error.hpp"
#include "dicesim/snake/rules.hpp"
#include "random/mixed_dice.hpp"
#include "simd/kernels.hpp"
#include "support/checks.hpp"
#include "support/property.hpp"
#include "support/toy_processes.hpp"

namespace dicesim::testing::toys {
namespace {

using chain::Layout;

class ChainKernel : public ::testing::TestWithParam<std::string> {
 protected:
  chain::KernelSettings settings_for(Toy& toy, std::uint64_t max_rolls = ~std::uint64_t{0}) {
    return {simd::target_of(GetParam()), max_rolls,
            [this, &toy, max_rolls](std::uint64_t seed, std::uint64_t game, std::uint32_t stream,
                                    std::span<std::int64_t> results) {
              ++replays;
              std::ranges::copy(walk(toy, seed, game, stream, max_rolls), results.begin());
            }};
  }

  // The first game whose results differ from a walk's, or "".
  std::string mismatch(Toy& toy, const std::shared_ptr<const chain::Table>& table,
                       GameRange games) {
    const auto kernel = chain::make_kernel(table, settings_for(toy));
    if (!kernel || kernel->target() != simd::target_of(GetParam())) return "no such kernel";
    kernel->play(9, 0, {0, 70});  // which leaves its columns dirty
    kernel->play(5, 3, games);
    for (std::size_t i = 0; i < games.count; ++i) {
      const std::vector<std::int64_t> expected = walk(toy, 5, games.first + i, 3);
      for (std::size_t result = 0; result < expected.size(); ++result) {
        if (kernel->results(result)[i] != expected[result]) return "game " + std::to_string(i);
      }
    }
    return "";
  }

  void check_random_tables(int cases, const std::vector<std::uint64_t>& dice, Layout best) {
    check_property(cases, [&] {
      const std::vector<std::int64_t> amounts = draw_among<std::vector<std::int64_t>>(
          {{0, 1}, {0}, {-3, 0, 7}, {4095, -4095}, {1, 1'000'000'000'000, -70'000}});
      Toy toy = draw_toy(dice, amounts, static_cast<std::size_t>(draw_between(1, 4)), false);
      WorkBudget budget(Budget::full, {});
      chain::Explorer explorer(toy, budget);
      while (explorer.deepen()) {
      }
      const auto table =
          std::make_shared<chain::Table>(chain::lay_out(explorer.automaton(), best).value());
      const auto games = static_cast<std::uint64_t>(draw_between(1, 500));
      RC_ASSERT(mismatch(toy, table, {draw_one_in(2) ? 1ULL << 40U : 0, games}) == "");
      RC_ASSERT(replays == 0);
    });
  }

  // What a run of games fails with, on the kernel and on walks.
  void expect_fails_as_walks_do(Toy toy, std::uint64_t max_rolls) {
    const auto failure = [](const std::function<void()>& job) -> std::string {
      try {
        job();
      } catch (const RunError& error) {
        return error.what();
      }
      return "";
    };
    const std::string expected = failure([&] {
      for (std::uint64_t game = 0; game < 3000; ++game) walk(toy, 1, game, 0, max_rolls);
    });
    ASSERT_NE(expected, "");
    const auto kernel =
        chain::make_kernel(chain::make_table(toy, {}), settings_for(toy, max_rolls));
    ASSERT_NE(kernel, nullptr);
    EXPECT_EQ(failure([&] { kernel->play(1, 0, {0, 3000}); }), expected);
  }

  int replays = 0;
};

TEST_P(ChainKernel, PlaysOneKindOfDieTwoAtAStep) {
  check_random_tables(15, {6}, Layout::byte_pairs);
}

TEST_P(ChainKernel, PlaysRunsOfFacesOfADieOf53Bits) {
  // A state is the number of dice so far. The cuts share their highest bytes, so the lowest decide.
  struct Coins : Process {
    [[nodiscard]] std::size_t results() const override { return 1; }
    void start(Step& step) override { wait_for_die(step, 0, wide); }
    void take(std::string_view state, std::uint64_t face, Step& step) override {
      const int rolled = unpack<int>(state) + 1;
      const auto run = std::ranges::lower_bound(last_faces, face);
      if (rolled < 5) wait_for_die(step, rolled, rolled == 2 ? 6 : wide);
      step.amounts[0] =
          rolled == 3 ? static_cast<std::int64_t>(face) : (run - last_faces.begin()) * rolled;
      if (rolled != 3) step.same_up_to = *run;
    }
    const std::uint64_t wide = std::uint64_t{1} << 53U;
    std::vector<std::uint64_t> last_faces;
  } coins;
  // Cuts just beside the faces that the first games really roll.
  for (std::uint64_t game = 0; game < 6; ++game) {
    coins.last_faces.push_back(MixedDice(5, game).roll(coins.wide) - game % 2);
  }
  coins.last_faces.push_back(coins.wide);
  std::ranges::sort(coins.last_faces);
  const auto kernel =
      chain::make_kernel(chain::make_table(coins, {}), {.target = simd::target_of(GetParam())});
  ASSERT_NE(kernel, nullptr);
  kernel->play(5, 0, {0, 500});
  for (std::uint64_t game = 0; game < 500; ++game) {
    MixedDice dice(5, game);
    Step step;
    step.reset(1);
    std::int64_t total = 0;
    for (coins.start(step); step.kind == Step::Kind::roll; total += step.amounts[0]) {
      const Step from = step;
      step.reset(1);
      coins.take(from.state, dice.roll(from.sides), step);
    }
    ASSERT_EQ(kernel->results(0)[game], total) << "game " << game;
  }
}

TEST_P(ChainKernel, PlaysMixedDiceTwoAtAStep) {
  check_random_tables(15, {1, 2, 6, 7, 20}, Layout::byte_pairs);
}

TEST_P(ChainKernel, PlaysMixedDiceOneAtAStep) {
  check_random_tables(15, {1, 3, 129, 255, 256}, Layout::bytes);
}

TEST_P(ChainKernel, PlaysUnitsThatStraddleBlocks) {
  check_random_tables(15, {6, 129, 256, 257, 1000}, Layout::faces);
  check_random_tables(3, {5, 33'000, 65'536, 65'537}, Layout::faces);
}

TEST_P(ChainKernel, ReplaysTheGamesThatLeaveTheTable) {
  Toy toy(roll(0, 6), [](std::int64_t state, std::int64_t face) {
    if (state == 1) return finish({face});
    return face == 1 ? roll(1, 1ULL << 40U, {2}) : finish({face});
  });
  EXPECT_EQ(mismatch(toy, chain::make_table(toy, {}), {0, 600}), "");
  EXPECT_GT(replays, 60);
  EXPECT_LT(replays, 170);
}

TEST_P(ChainKernel, PlaysAGameWithoutDice) {
  Toy toy(finish({-4}), {});
  EXPECT_EQ(mismatch(toy, chain::make_table(toy, {}), {0, 100}), "");
}

TEST_P(ChainKernel, NamesTheLowestGameThatFails) {
  const auto until_one = [](std::int64_t amount, const Move& on_last) {
    return Toy(roll(0, 200), [=](std::int64_t /*state*/, std::int64_t face) {
      if (face == 200) return on_last;
      return face <= 20 ? finish() : roll(0, 200, {amount});
    });
  };
  expect_fails_as_walks_do(until_one(1, fault()), 1000);
  expect_fails_as_walks_do(until_one(1, limit()), 1000);
  expect_fails_as_walks_do(until_one(1, finish()), 50);
  expect_fails_as_walks_do(until_one(200'000'000'000'000'000, finish()), 1000);
}

TEST_P(ChainKernel, TalliesTheSameGamesAsTheSnakeGame) {
  Toy toy = classroom_snake(100);
  const auto table = chain::make_table(toy, {});
  ASSERT_NE(table, nullptr);
  EXPECT_NEAR(chain::dice_per_game(*table), 30.6124 * 1.2, 0.01);
  const auto worker =
      chain::make_table_worker(table, settings_for(toy), {.counters = 1, .first_counter = 0});
  EXPECT_EQ(worker->kernel(), GetParam());
  const GameRange games{(1ULL << 32U) - 9000, 10'000};
  Tally tally;
  worker->play(42, games, tally);
  const Tally expected = play(*snake::make_game({}), "auto", 42, games);
  EXPECT_EQ(tally.histogram(), expected.histogram());
  EXPECT_EQ(tally.min(), expected.min());
  EXPECT_EQ(tally.max(), expected.max());
  std::int64_t turns = 0;
  for (const Bin& bin : expected.histogram())
    turns += bin.value * static_cast<std::int64_t>(bin.count);
  EXPECT_EQ(tally.counter(0), turns);
  EXPECT_LT(replays, 3);
}

INSTANTIATE_TEST_SUITE_P(Every, ChainKernel, ::testing::ValuesIn(simd::kernel_names()),
                         [](const auto& kernel) {
                           std::string name = kernel.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(ChainKernel);

}  // namespace
}  // namespace dicesim::testing::toys
