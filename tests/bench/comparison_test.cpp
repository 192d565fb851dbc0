#include "bench/comparison.hpp"

#include <cmath>
#include <random>

#include "bench/bench_file.hpp"
#include "bench/made_up.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

struct Rerun {
  const char* name;
  std::vector<double> rates;
  double tolerance;
  const char* verdict;
};

class AgainstASteadyBaseline : public ::testing::TestWithParam<Rerun> {};

TEST_P(AgainstASteadyBaseline, GetsItsVerdict) {
  const bench::Comparison found =
      compare(made_up_bench({made_up(GetParam().rates)}),
              made_up_bench({made_up({100, 101, 99, 100, 100})}), GetParam().tolerance);
  ASSERT_EQ(found.changes.size(), 1);
  EXPECT_STREQ(found.changes[0].verdict_name(), GetParam().verdict);
  EXPECT_EQ(found.warnings.size(), found.count(bench::Change::Verdict::unsure));
}

INSTANTIATE_TEST_SUITE_P(
    ARun, AgainstASteadyBaseline,
    ::testing::Values(Rerun{"TheSame", {100, 100, 100, 100, 100}, 0.05, "holds"},
                      Rerun{"ALittleSlower", {97, 98, 96, 97, 97}, 0.05, "holds"},
                      Rerun{"ALittleSlowerWithNoTolerance", {97, 98, 96, 97, 97}, 0, "regression"},
                      Rerun{"MuchSlower", {90, 91, 89, 90, 90}, 0.05, "regression"},
                      Rerun{"MuchSlowerButTolerated", {90, 91, 89, 90, 90}, 0.2, "holds"},
                      Rerun{"SlowerButNoisy", {90, 70, 105, 80, 99}, 0.05, "unsure"},
                      Rerun{"SlowerInItsOnlyRepeat", {80}, 0.05, "regression"},
                      Rerun{"Faster", {120, 121, 119, 120, 120}, 0.05, "faster"}),
    [](const auto& each) { return each.param.name; });

// The logarithms have a standard deviation of 0.1 on each side, and t is 2.132 for 4 degrees.
TEST(AChange, HasWelchsInterval) {
  const auto around = [](double rate) {
    return made_up_bench({made_up({rate * std::exp(-0.1), rate, rate * std::exp(0.1)})});
  };
  const bench::Change change = compare(around(50), around(100), 0.05).changes.at(0);
  EXPECT_DOUBLE_EQ(change.change, -0.5);
  EXPECT_NEAR(change.low, -0.5980, 1e-4);
  EXPECT_NEAR(change.high, -0.3781, 1e-4);
}

// Of 200 pairs of runs with 20 measurements each, whose repeats vary by 3%.
int runs_that_fail(double speed) {
  std::mt19937 generator(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  std::lognormal_distribution<double> noise(0, 0.03);
  const auto noisy_run = [&](double rate) {
    std::vector<bench::Measurement> all;
    for (std::size_t threads = 1; threads <= 20; ++threads) {
      all.push_back(made_up({}, "weak", threads));
      for (int repeat = 0; repeat < 5; ++repeat) all.back().add(rate * noise(generator));
    }
    return made_up_bench(all);
  };
  int failed = 0;
  for (int pair = 0; pair < 200; ++pair) {
    const bench::Bench before = noisy_run(1);
    if (compare(noisy_run(speed), before, 0.05).count(bench::Change::Verdict::regression) > 0)
      ++failed;
  }
  return failed;
}

TEST(Noise, RarelyFailsARunOrHidesALargeLoss) {
  EXPECT_LE(runs_that_fail(1), 1);
  EXPECT_LE(runs_that_fail(0.95), 15);
  EXPECT_GE(runs_that_fail(0.85), 195);
}

TEST(ABaseline, FromRelease100HasItsNoiseFromItsSpread) {
  bench::Bench before = bench::load_bench(data_path("bench-1.0.0.json"));
  before.measurements.resize(1);
  bench::Measurement& old = before.measurements[0];
  bench::Bench now = before;
  now.measurements[0] = {old.workload, old.test, old.kernel};
  for (const double share : {0.8, 0.8, 0.8}) now.measurements[0].add(share * old.median);
  old.best = 1.01 * old.median;
  old.worst = 0.99 * old.median;
  EXPECT_STREQ(compare(now, before, 0.05).changes.at(0).verdict_name(), "regression");
  old.worst = 0.6 * old.median;
  EXPECT_STREQ(compare(now, before, 0.05).changes.at(0).verdict_name(), "unsure");
}

TEST(ABaseline, IsRefusedIfNothingCouldBeJudged) {
  const auto why = [](const bench::Measurement& now, const bench::Measurement& before) {
    return refusal([&] { check_comparable(made_up_bench({now}), made_up_bench({before})); });
  };
  EXPECT_EQ(why(made_up({1, 2}), made_up({1})), "accepted");
  EXPECT_THAT(why(made_up({1}), made_up({1})), HasSubstr("--repeats"));
  EXPECT_THAT(why(made_up({1, 2}), made_up({1, 2}, "weak", 1, "chutes")),
              HasSubstr("--workload chutes"));
  EXPECT_THAT(why(made_up({1, 2}), made_up({1, 2}, "sustained")), HasSubstr("with --duration"));
}

}  // namespace
}  // namespace dicesim::testing
