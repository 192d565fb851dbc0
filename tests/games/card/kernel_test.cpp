#include <mutex>
#include <set>
#include <utility>

#include "games/card/kernel.hpp"
#include "games/card/optimal.hpp"
#include "games/card/rule_sets.hpp"
#include "simd/kernels.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

// A worker that fell back on the reference would equal it, and show nothing.
void expect_vector_kernels_match_reference(const Game& game, GameRange games) {
  ASSERT_FALSE(simd::kernel_names().empty());
  for (const std::string& kernel : simd::kernel_names())
    ASSERT_EQ(game.make_worker(kernel)->kernel(), kernel);
  expect_kernels_match_reference(game, 1, games);
}

/// The high word of a game's index changes among these.
constexpr GameRange kAcrossACarry{(std::uint64_t{1} << 32U) - 100, 400};

using CardKernel = ::testing::TestWithParam<card::Rules>;

TEST_P(CardKernel, PlaysTheOptimalStrategyAsTheReferenceDoes) {
  expect_vector_kernels_match_reference(
      *card::make_game(GetParam(), card::optimal_strategy(GetParam())), kAcrossACarry);
}

INSTANTIATE_TEST_SUITE_P(, CardKernel, every_card(), card_name);

TEST(UpperCardKernel, PlaysTheSimpleStrategyAsTheReferenceDoes) {
  expect_vector_kernels_match_reference(*card::make_game({}, card::simple_strategy()),
                                        {kAcrossACarry.first, 2000});
}

TEST(UpperCardKernel, PlaysTheSameGamesInWholeBatchesAsInParts) {
  const auto game = card::make_game({}, card::simple_strategy());
  constexpr std::uint64_t kPart = card::kUpperCardBatch / 2 + 1;
  for (const std::string& kernel : simd::kernel_names()) {
    Tally parts = play(*game, kernel, 1, {0, kPart});
    parts.merge(play(*game, kernel, 1, {kPart, kPart}));
    EXPECT_EQ(tally_text(play(*game, kernel, 1, {0, 2 * kPart})), tally_text(parts)) << kernel;
  }
}

// Keeps every die and takes the first open box. It notes the kernels that it is asked to plan on.
class KernelRecorder final : public card::PlannedStrategy {
 public:
  [[nodiscard]] std::string name() const override { return "recorder"; }
  [[nodiscard]] card::Keep keep(const card::Sheet& /*sheet*/, const card::Faces& /*faces*/,
                                int /*rolls_left*/) const override {
    return {true, true, true, true, true};
  }
  [[nodiscard]] card::Box choose(const card::Sheet& sheet,
                                 const card::Faces& faces) const override {
    return sheet.legal_boxes(faces).front();
  }
  void check_fits(card::Rules /*rules*/) const override {}

  void plan(std::span<const card::State> states, card::Plan* plans,
            std::string_view kernel) const override {
    for (const card::State state : states) {
      std::size_t box = 0;
      while (!state.is_open(box)) ++box;
      (plans++)->fill(card::Decision::of(0, 0, box));
    }
    const std::scoped_lock lock(mutex_);
    kernels_.emplace(kernel);
  }

  std::set<std::string> take_kernels() { return std::exchange(kernels_, {}); }

 private:
  mutable std::mutex mutex_;
  mutable std::set<std::string> kernels_;
};

TEST(CardPlans, AreMadeOnTheKernelOfTheWorkerThatNeedsThem) {
  const auto recorder = std::make_shared<KernelRecorder>();
  const auto game = card::make_game({card::Variant::yahtzee, card::Joker::none}, recorder);
  for (const std::string& kernel : simd::kernel_names()) {
    play(*game, kernel, 1, {0, 10});
    EXPECT_THAT(recorder->take_kernels(), ::testing::ElementsAre(kernel));
  }
}

TEST(CardPlans, AreOtherwiseMadeOnTheKernelOfTheRun) {
  const auto recorder = std::make_shared<KernelRecorder>();
  const auto game = card::make_game({}, recorder, RunContext({}, "its own"));
  EXPECT_THAT(recorder->take_kernels(), ::testing::ElementsAre("its own"));
  // Five dice show a face 5/6 of a time, and the faces add up to 21.
  EXPECT_NEAR(game->solve(Budget::full).mean.value_or(0), 21 * 5.0 / 6, 0.01);
  EXPECT_THAT(recorder->take_kernels(), ::testing::ElementsAre("its own"));

  EXPECT_THAT(refusal([] { card::make_strategy("optimal", {}, RunContext({}, "abacus")); }),
              HasSubstr("abacus"));
}

}  // namespace
}  // namespace dicesim::testing
