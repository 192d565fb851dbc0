// A slower figure may be only noise, and a run has a few dozen figures. So each change in the
// median gets Welch's t interval, on the logarithms of the repeats, and Bonferroni's correction
// widens the intervals for their number. A regression is an interval that lies wholly beyond the
// tolerance.

#include "bench/comparison.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numbers>

#include "util/assert.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::bench {
namespace {

// The chance that noise fails a run whose every figure has lost exactly the tolerance.
constexpr double kFalseAlarms = 0.05;
// A sustained test's intervals aren't independent, so they count as no more repeats than this.
constexpr std::size_t kMostSustainedRepeats = 4;
// The variance of a normal sample's median is at most this many times that of its mean.
constexpr double kMedianVariance = std::numbers::pi / 2;
// No clock repeats better. It keeps identical repeats from dividing by zero.
constexpr double kLeastVariance = 1e-12;
// Two repeats can give an interval that would overflow.
constexpr double kWidestRatio = 1e6;

double effective_repeats(const Measurement& one) {
  const std::size_t repeats = one.speed.repeats;
  return static_cast<double>(one.is_sustained() ? std::min(repeats, kMostSustainedRepeats)
                                                : repeats);
}

// Of the logarithm of the ratio of medians. A side with one repeat is taken to vary as the other.
double half_width(const Measurement& a, const Measurement& b, double tail) {
  const auto squared_error = [](const Measurement& one, const Measurement& other) {
    const double variance = (one.speed.repeats > 1 ? one : other).speed.log_variance;
    return kMedianVariance * std::max(variance, kLeastVariance) / effective_repeats(one);
  };
  const double error_a = squared_error(a, b);
  const double error_b = squared_error(b, a);
  const double freedom_a = effective_repeats(a) - 1;
  const double freedom_b = effective_repeats(b) - 1;
  const double freedom = freedom_a == 0 || freedom_b == 0
                             ? freedom_a + freedom_b
                             : std::pow(error_a + error_b, 2) /
                                   (error_a * error_a / freedom_a + error_b * error_b / freedom_b);
  DICESIM_ASSERT(freedom > 0);
  return quantile(boost::math::students_t(freedom), 1 - tail) * std::sqrt(error_a + error_b);
}

// A yardstick tells only of the machine and the compiler, and a very short run of its overheads.
bool can_be_judged(const Measurement& now, const Measurement& before) {
  return !now.is_yardstick() && !now.is_too_short() && !before.is_too_short();
}

Change change_between(const Measurement& now, const Measurement& before, double tail,
                      double tolerance) {
  using enum Verdict;
  const double factor = std::min(std::exp(half_width(now, before, tail)), kWidestRatio);
  const double ratio = now.speed.median / before.speed.median;
  Change change{before.speed.median, ratio - 1, ratio / factor - 1, ratio * factor - 1};
  if (!can_be_judged(now, before)) {
    change.verdict = not_judged;
  } else if (change.low < -tolerance) {
    change.verdict = change.high < -tolerance ? regression : unsure;
  } else {
    change.verdict = change.low > tolerance ? faster : holds;
  }
  return change;
}

std::vector<Diagnostic> comparison_warnings(const Bench& bench, const Bench& baseline,
                                            std::size_t judged) {
  std::vector<Diagnostic> all;
  if (bench.processor != baseline.processor || bench.cpus != baseline.cpus) {
    all.push_back(remark("the baseline is from another machine: {}, {}", baseline.processor,
                         counted(baseline.cpus, "CPU")));
  }
  if (bench.signature != baseline.signature) {
    all.push_back(remark("the baseline's signature is {}, not {}, so it played other games",
                         baseline.signature, bench.signature));
  }
  if (bench.pinned_to.empty() != baseline.pinned_to.empty())
    all.push_back(remark("only one of the two runs used {}", option("pin")));
  if (const std::size_t unsure = bench.count(Verdict::unsure); unsure > 0) {
    all.push_back(
        {.text = worded("noise could hide a regression in {} of {}", unsure,
                        counted(judged, "measurement")),
         .advice = worded("more {}, in both runs, narrow the intervals", option("repeats"))});
  }
  if (judged == 0) {
    all.push_back({.text = "nothing could be judged against the baseline",
                   .advice = worded("raise {} in both runs", option("games"))});
  }
  return all;
}

}  // namespace

void check_comparable(const Bench& plan, const Bench& baseline) {
  if (plan.duration.has_value() != baseline.duration.has_value()) {
    refuse("the baseline was measured {0} {1}, so this run must be {0} it too",
           baseline.duration ? "with" : "without", option("duration"));
  }
  if (std::ranges::none_of(plan.measurements,
                           [&](const Measurement& one) { return baseline.find(one) != nullptr; })) {
    const Measurement& first = baseline.measurements.front();
    refuse("the baseline has none of this run's measurements; it begins with {} {}",
           option("workload", first.workload), option("threads", first.threads));
  }
  if (!plan.duration && plan.repeats == 1 && baseline.repeats == 1) {
    refuse_and_advise(
        "with one repeat here and one in the baseline, a change can't be told from noise",
        worded("use {}", option("repeats", 5)));
  }
}

void compare(Bench& bench, const Bench& baseline, double tolerance) {
  std::vector<std::pair<Measurement*, const Measurement*>> pairs;
  std::size_t judged = 0;
  for (Measurement& now : bench.measurements) {
    const Measurement* before = baseline.find(now);
    if (before == nullptr) continue;
    const auto [fewer, more] = std::minmax(now.speed.repeats, before->speed.repeats);
    if (fewer == 0 || more == 1) continue;  // there is no rate, or no measure of the noise
    pairs.emplace_back(&now, before);
    if (can_be_judged(now, *before)) ++judged;
  }
  const double tail = kFalseAlarms / static_cast<double>(std::max<std::size_t>(judged, 1));
  for (const auto& [now, before] : pairs)
    now->change = change_between(*now, *before, tail, tolerance);
  bench.comparison = {baseline.name(), tolerance, comparison_warnings(bench, baseline, judged)};
}

}  // namespace dicesim::bench
