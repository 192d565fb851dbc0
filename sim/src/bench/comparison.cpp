// A slower figure may be only noise, and a run has a few dozen figures. So each change in the
// median gets Welch's t interval, on the logarithms of the repeats, and Bonferroni's correction
// widens the intervals for their number. A regression is an interval that lies wholly beyond the
// tolerance.

#include "bench/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numbers>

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

double effective_repeats(const Measurement& one) {
  return static_cast<double>(one.is_sustained() ? std::min(one.repeats, kMostSustainedRepeats)
                                                : one.repeats);
}

// Of the logarithm of a rate. It needs two repeats.
double log_variance(const Measurement& one) {
  const auto count = static_cast<double>(one.repeats);
  if (one.rates.empty()) {
    // Release 1.0.0 kept only the range. Blom's formula gives that of a normal sample.
    const double expected_range =
        2 * quantile(boost::math::normal(), (count - 0.375) / (count + 0.25));
    return std::pow(std::log(one.best / one.worst) / expected_range, 2);
  }
  double mean = 0;
  for (const double rate : one.rates) mean += std::log(rate) / count;
  double squares = 0;
  for (const double rate : one.rates) squares += std::pow(std::log(rate) - mean, 2);
  return squares / (count - 1);
}

// Of the logarithm of the ratio of medians. A side with one repeat is taken to vary as the other.
double half_width(const Measurement& a, const Measurement& b, double tail) {
  const auto squared_error = [](const Measurement& one, const Measurement& other) {
    const double variance = std::max(log_variance(one.repeats > 1 ? one : other), kLeastVariance);
    return kMedianVariance * variance / effective_repeats(one);
  };
  const double error_a = squared_error(a, b);
  const double error_b = squared_error(b, a);
  const double freedom_a = effective_repeats(a) - 1;
  const double freedom_b = effective_repeats(b) - 1;
  const double freedom = freedom_a == 0 || freedom_b == 0
                             ? freedom_a + freedom_b
                             : std::pow(error_a + error_b, 2) /
                                   (error_a * error_a / freedom_a + error_b * error_b / freedom_b);
  return quantile(boost::math::students_t(freedom), 1 - tail) * std::sqrt(error_a + error_b);
}

Change::Verdict verdict_on(const Change& change, double tolerance) {
  using enum Change::Verdict;
  if (change.high < -tolerance) return regression;
  if (change.low < -tolerance) return unsure;
  return change.low > tolerance ? faster : holds;
}

std::vector<std::string> differences(const Bench& bench, const Bench& baseline) {
  std::vector<std::string> all;
  if (bench.processor != baseline.processor || bench.cpus != baseline.cpus) {
    all.push_back(fmt::format("the baseline is from another machine: {}, {}", baseline.processor,
                              counted(baseline.cpus, "CPU")));
  }
  if (bench.signature != baseline.signature) {
    all.push_back(fmt::format("the baseline's signature is {}, not {}, so it played other games",
                              baseline.signature, bench.signature));
  }
  if (bench.pinned_to.empty() != baseline.pinned_to.empty())
    all.emplace_back("only one of the two runs used --pin");
  return all;
}

}  // namespace

const char* Change::verdict_name() const {
  constexpr std::array kNames{"faster", "holds", "unsure", "regression"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::size_t Comparison::count(Change::Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(changes, verdict, &Change::verdict));
}

void check_comparable(const Bench& plan, const Bench& baseline) {
  if (plan.duration.has_value() != baseline.duration.has_value()) {
    refuse("the baseline was measured {0} --duration, so this run must be {0} it too",
           baseline.duration ? "with" : "without");
  }
  if (std::ranges::none_of(plan.measurements,
                           [&](const Measurement& one) { return baseline.find(one) != nullptr; })) {
    const Measurement& first = baseline.measurements.front();
    refuse(
        "the baseline has none of this run's measurements; it begins with --workload {} --threads "
        "{}",
        first.workload, first.threads);
  }
  if (!plan.duration && plan.repeats == 1 && baseline.repeats == 1) {
    refuse(
        "with one repeat here and one in the baseline, a change can't be told from noise; use "
        "--repeats 5");
  }
}

Comparison compare(const Bench& bench, const Bench& baseline, double tolerance) {
  Comparison comparison{baseline.label.empty() ? baseline.processor : baseline.label,
                        tolerance,
                        {},
                        differences(bench, baseline)};
  for (std::size_t index = 0; index < bench.measurements.size(); ++index) {
    const Measurement& now = bench.measurements[index];
    const Measurement* before = baseline.find(now);
    if (before != nullptr && now.repeats + before->repeats > 2)
      comparison.changes.push_back({index, before->median});
  }
  for (Change& change : comparison.changes) {
    constexpr double kWidestRatio = 1e6;  // two repeats can give an interval that would overflow
    const Measurement& now = bench.measurements[change.index];
    const double tail = kFalseAlarms / static_cast<double>(comparison.changes.size());
    const double factor =
        std::min(std::exp(half_width(now, *baseline.find(now), tail)), kWidestRatio);
    const double ratio = now.median / change.before;
    change.change = ratio - 1;
    change.low = ratio / factor - 1;
    change.high = ratio * factor - 1;
    change.verdict = verdict_on(change, tolerance);
  }
  if (const std::size_t unsure = comparison.count(Change::Verdict::unsure); unsure > 0) {
    comparison.warnings.push_back(
        fmt::format("noise could hide a regression in {} of {}; more --repeats, in both runs, "
                    "narrow the intervals",
                    unsure, counted(comparison.changes.size(), "measurement")));
  }
  return comparison;
}

}  // namespace dicesim::bench
