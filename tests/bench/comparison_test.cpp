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
  const bench::Bench found =
      compared(made_up_bench({made_up(GetParam().rates)}),
               made_up_bench({made_up({100, 101, 99, 100, 100})}), GetParam().tolerance);
  EXPECT_EQ(name_of(found.measurements[0].change.value().verdict), GetParam().verdict);
  EXPECT_EQ(found.comparison->warnings.size(), found.count(bench::Verdict::unsure));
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
  const bench::Change change = compared(around(50), around(100)).measurements[0].change.value();
  EXPECT_DOUBLE_EQ(change.share, -0.5);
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
    if (compared(noisy_run(speed), before).count(bench::Verdict::regression) > 0) ++failed;
  }
  return failed;
}

TEST(Noise, RarelyFailsARunOrHidesALargeLoss) {
  EXPECT_LE(runs_that_fail(1), 1);
  EXPECT_LE(runs_that_fail(0.95), 15);
  EXPECT_GE(runs_that_fail(0.85), 195);
}

TEST(ABaseline, WithOnlyARangeHasItsNoiseFromThat) {
  const auto verdict_with = [](double spread) {
    Json file = bench_json(made_up_bench({made_up({101, 100, 99})}));
    file["results"][0].update({{"rates", nullptr}, {"spread", spread}});
    return compared(made_up_bench({made_up({80, 80, 80})}), bench::parse_bench(file.dump(), "b"))
        .measurements[0]
        .change.value()
        .verdict;
  };
  EXPECT_EQ(verdict_with(0.02), bench::Verdict::regression);
  EXPECT_EQ(verdict_with(0.4), bench::Verdict::unsure);
}

// Each is half as quick as it was, beyond any doubt.
TEST(ABaseline, NeverFailsOnARowThatTellsNothingOfDicesim) {
  const auto with_games = [](bench::Measurement one, std::uint64_t games) {
    one.games = games;
    return one;
  };
  const bench::Measurement slow = made_up({5e5, 5e5, 5e5});
  const bench::Measurement fast = made_up({1e6, 1e6, 1e6});
  EXPECT_EQ(
      compared(made_up_bench({slow}), made_up_bench({fast})).count(bench::Verdict::regression), 1);
  for (const auto& [now, before] :
       {std::pair(made_up_kernel(slow.rates, "plain"), made_up_kernel(fast.rates, "plain")),
        std::pair(made_up_kernel(slow.rates, "philox"), made_up_kernel(fast.rates, "philox")),
        std::pair(with_games(slow, 900), fast), std::pair(slow, with_games(fast, 1900))}) {
    const bench::Bench found = compared(made_up_bench({now}), made_up_bench({before}));
    EXPECT_EQ(found.count(bench::Verdict::not_judged), 1) << now.name() << now.games;
    EXPECT_DOUBLE_EQ(found.measurements[0].change.value().share, -0.5);
    EXPECT_THAT(lines_of(found.comparison->warnings), HasSubstr("nothing could be judged"));
  }
  EXPECT_FALSE(
      compared(made_up_bench({made_up({})}), made_up_bench({fast})).measurements[0].change);
  EXPECT_FALSE(
      compared(made_up_bench({slow}), made_up_bench({made_up({})})).measurements[0].change);
}

TEST(ABaseline, IsReadWithoutARowThatWasNeverTimed) {
  Json file = bench_json(made_up_bench({made_up({9, 9}), made_up({}, "weak", 2)}));
  file["results"][1]["rates"] = Json::array();
  EXPECT_EQ(bench::parse_bench(file.dump(), "b").measurements.size(), 1);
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
