// Tallies of floats and of computed labels.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "stats/rounding.hpp"
#include "support/checks.hpp"

namespace dicesim {
namespace {

TEST(ExactSum, LosesNothingToCancelling) {
  ExactSum sum;
  for (const double term : {1e308, 0.375, 5e-324, -1e308, -5e-324}) sum.add(term, 1'000'000'007);
  EXPECT_EQ(sum.over(ExactSum::of(Outcome{1'000'000'007})), 0.375);
  EXPECT_EQ((sum - sum).text(), "0x0p0");
  EXPECT_EQ(ExactSum::of(-3.375).text(), "-0x1bp-3");
  EXPECT_EQ(ExactSum::of(std::numeric_limits<Outcome>::min()).text(), "-0x1p63");
}

TEST(ExactSum, DividesAsAFloatDoes) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): tests are seeded
  for (int i = 0; i < 500; ++i) {
    const double a =
        std::ldexp(static_cast<double>(random()), static_cast<int>(random() % 400) - 300);
    const double b =
        std::ldexp(static_cast<double>(random()), static_cast<int>(random() % 400) - 300);
    ASSERT_EQ(ExactSum::of(-a).over(ExactSum::of(b)), -a / b);
    ASSERT_EQ((ExactSum::of(a) * ExactSum::of(b)).over(ExactSum::of(1.0)), a * b);
    ASSERT_EQ(ExactSum::parse(ExactSum::of(a).text()).value().over(ExactSum::of(1.0)), a);
  }
}

TEST(ExactSum, ReadsOnlyItsOwnText) {
  for (const char* text : {"", "p", "0x2p0", "0x1p", "0xgp0", "0x1p99999", "1", "0x01p0", "0x1p+1"})
    EXPECT_FALSE(ExactSum::parse(text)) << text;
}

TEST(Rounding, IsThatOfPrinting) {
  std::mt19937_64 random(2);  // NOLINT(bugprone-random-generator-seed): tests are seeded
  std::vector<double> reals{0.1234565, 999999.5, 1000005, 0.015625, 1e-320, 1.7976931348623157e308};
  for (int i = 0; i < 5000; ++i) {
    const auto digits = static_cast<double>(random() % 20'000'000) - 1e7;
    reals.push_back(digits * std::pow(10, static_cast<int>(random() % 70) - 40));
  }
  for (const double real : reals)
    ASSERT_EQ(round_to_digits(real), std::strtod(fmt::format("{:.5e}", real).c_str(), nullptr))
        << real;
}

void add_result(const GameResult& result, std::uint64_t game, Tally& tally) {
  if (const auto* word = std::get_if<std::string>(&result)) return tally.add_label(*word, 2, game);
  if (const auto* real = std::get_if<double>(&result)) return tally.add_real(*real, game);
  tally.add(std::get<Outcome>(result), game);
}

// Every way to deal the games to three tallies must come to the same.
Tally merged_in_every_way(const std::vector<GameResult>& results) {
  Tally whole;
  for (std::size_t game = 0; game < results.size(); ++game) add_result(results[game], game, whole);
  for (int deal = 0; deal < std::pow(3, results.size()); ++deal) {
    std::array<Tally, 3> parts;
    auto hands = static_cast<std::size_t>(deal);
    for (std::size_t game = 0; game < results.size(); ++game, hands /= 3)
      add_result(results[game], game, parts[hands % 3]);
    parts[0].merge(parts[1]);
    parts[0].merge(parts[2]);
    EXPECT_EQ(testing::tally_text(parts[0]), testing::tally_text(whole)) << deal;
  }
  return whole;
}

TEST(RealTally, IsTheSameWheneverItsFirstFloatComes) {
  const Tally tally = merged_in_every_way({1234567, 1e17, -0.1, -1e17, 1234567, 1234568});
  const Summary summary = summarise(tally);
  EXPECT_EQ(summary.mean, (2 * 1234567 + 1234568 - 0.1) / 6);
  EXPECT_EQ(tally.min(), (Extreme{outcome_of_real(-1e17), 3}));
  EXPECT_EQ(tally.histogram()[2], (Bin{outcome_of_real(1234570), 3}));
}

TEST(RealTally, HasTheSpreadThatItsHistogramHides) {
  Tally tally;
  tally.add_real(1e9 + 0.25, 0, 2);
  tally.add_real(1e9 + 0.75, 2, 2);
  const Summary summary = summarise(tally);
  EXPECT_EQ(tally.histogram().size(), 1);
  EXPECT_EQ(summary.variance, 0.25 / 3);
  EXPECT_EQ(real_of(summary.max), 1e9 + 0.75);
}

TEST(RealTally, HasAnSdWhereTheVarianceOverflows) {
  Tally tally;
  for (const double real : {-1e200, 0.0, 1e200}) tally.add_real(real, 0);
  EXPECT_FALSE(summarise(tally).variance);
  EXPECT_DOUBLE_EQ(summarise(tally).sd.value_or(0), 1e200);
}

TEST(RealTally, TakesTheFewerDigitsOfTwo) {
  const Outcome bin = outcome_of_real(1.2346);
  Tally coarse = Tally::restore({{bin, 1}}, 0, 0, {});
  Extremes extremes;
  extremes.add({bin, 0});
  coarse.restore_reals({ExactSum::of(1.2346), {}, 5}, extremes);
  Tally fine;
  fine.add_real(1.23461, 1);
  Tally both = fine;
  both.merge(coarse);
  coarse.merge(fine);
  EXPECT_EQ(both.histogram(), (std::vector<Bin>{{bin, 2}}));
  EXPECT_EQ(testing::tally_text(both), testing::tally_text(coarse));
}

TEST(LabelTally, NumbersItsWordsInOrderAfterTheListedOnes) {
  Tally tally = merged_in_every_way({"10 hits", 1, "9 hits", "10 hits", "9 hits"});
  EXPECT_EQ(tally.labels(), (std::vector<std::string>{"9 hits", "10 hits"}));
  tally.reserve_labels(std::vector<std::string>{"8 hits"}, 2);
  EXPECT_EQ(tally.histogram(), (std::vector<Bin>{{1, 1}, {3, 2}, {4, 2}}));
  EXPECT_EQ(tally.max(), (Extreme{4, 0}));
}

}  // namespace
}  // namespace dicesim
