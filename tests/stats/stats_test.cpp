#include <map>

#include "dicesim/random/stream.hpp"
#include "dicesim/stats/exact.hpp"
#include "support/checks.hpp"
#include "support/property.hpp"

namespace dicesim::testing {
namespace {

constexpr Outcome kLowestOutcome = std::numeric_limits<Outcome>::min();
constexpr Outcome kHighestOutcome = std::numeric_limits<Outcome>::max();

TEST(Tally, MergesInAnyOrderWhetherDenseOrSparse) {
  check_property(40, [] {
    const auto spread = draw_among<std::uint64_t>({5, 50'000, std::uint64_t{1} << 61U});
    const auto games = static_cast<std::uint64_t>(draw_between(1, 15'000));
    Stream die(static_cast<std::uint64_t>(draw_between(0, 999)), 0, 0, 2 * spread);
    Tally whole;
    std::array<Tally, 3> parts;
    std::map<Outcome, std::uint64_t> expected;
    for (std::uint64_t game = 0; game < games; ++game) {
      const auto outcome = static_cast<Outcome>(die.roll() - spread);
      ++expected[outcome];
      whole.add(outcome, game);
      parts.at(game % 3).add(outcome, game);
    }
    parts[2].merge(parts[1]);
    parts[2].merge(parts[0]);
    RC_ASSERT(tally_text(parts[2]) == tally_text(whole));
    std::map<Outcome, std::uint64_t> found;
    for (const Bin& bin : whole.histogram()) found[bin.value] = bin.count;
    RC_ASSERT(found == expected);
  });
}

TEST(Tally, HoldsTheEndsOfTheRangeAndTheLowestGameOfEach) {
  Tally tally;
  tally.add(kHighestOutcome, 9);
  tally.add(kLowestOutcome, 8);
  tally.add(kHighestOutcome, 3);
  EXPECT_EQ(tally.min(), (Extreme{kLowestOutcome, 8}));
  EXPECT_EQ(tally.max(), (Extreme{kHighestOutcome, 3}));
  EXPECT_EQ(tally.histogram(), (std::vector<Bin>{{kLowestOutcome, 1}, {kHighestOutcome, 2}}));
}

TEST(Summary, HasAnExactMedianModeAndQuantiles) {
  const Summary two = summarise(std::vector<Bin>{{7, 1}, {9, 1}});
  EXPECT_EQ(two.order_statistics.median, 8);
  EXPECT_EQ(two.order_statistics.mode, 7);
  EXPECT_EQ(two.variance, 2);
  std::vector<Bin> hundred;
  for (Outcome value = 1; value <= 100; ++value) hundred.push_back({value, 1});
  EXPECT_THAT(summarise(hundred).order_statistics.quantiles,
              ::testing::ElementsAre(5, 25, 75, 95, 99));
  EXPECT_FALSE(summarise(std::vector<Bin>{{3, 1}}).variance);
}

TEST(Summary, LosesNothingToLargeCountsOrValues) {
  constexpr std::uint64_t kMany = 400'000'000'000'000;
  constexpr Outcome kBase = -4'000'000'000'000'000'000;
  const Summary summary = summarise(std::vector<Bin>{{kBase, kMany}, {kBase + 2, kMany}});
  EXPECT_EQ(summary.games, 2 * kMany);
  EXPECT_DOUBLE_EQ(summary.mean, -4e18);
  EXPECT_NEAR(summary.variance.value_or(0), 1, 1e-12);
  EXPECT_EQ(summary.order_statistics.quantiles[2], kBase + 2);
}

TEST(Exact, PutsTheMedianMidwayWhenHalfLiesBelow) {
  Exact exact;
  exact.pmf = {{1, 0.25}, {2, 0.25 + 1e-14}, {10, 0.25}, {11, 0.25}};
  const OrderStatistics marks = order_statistics(exact).value_or(OrderStatistics{});
  EXPECT_EQ(marks.median, 6);
  EXPECT_EQ(marks.mode, 1);
  EXPECT_EQ(marks.quantiles[1], 1);
}

}  // namespace
}  // namespace dicesim::testing
