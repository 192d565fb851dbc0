#include "bench/bench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.hpp"

namespace dicesim::bench {
namespace {

// A quiet machine repeats within a few percent.
constexpr double kWidestUsefulSpread = 0.25;
// A few slow repeats don't spoil the best, if the median is at least this share of it.
constexpr double kConfirmingMedian = 0.9;
// In less time, waking the threads and opening the rows weigh as much as the games.
constexpr double kShortestUsefulSeconds = 0.002;
// A sustained load that slows by more than this is probably being throttled.
constexpr double kThrottledDrift = -0.1;

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace

void Measurement::add(double rate) {
  rates.push_back(rate);
  repeats = rates.size();
  best = std::ranges::max(rates);
  median = median_of(rates);
  worst = std::ranges::min(rates);
}

std::optional<double> Measurement::spread() const {
  return repeats > 1 ? std::optional(1 - worst / best) : std::nullopt;
}

bool Measurement::is_noisy() const {
  return !is_sustained() && spread().value_or(0) > kWidestUsefulSpread &&
         median < kConfirmingMedian * best;
}

std::optional<double> Measurement::drift() const {
  const std::ptrdiff_t quarter = std::ssize(rates) / 4;
  if (!is_sustained() || quarter == 0) return std::nullopt;
  return median_of({rates.end() - quarter, rates.end()}) /
             median_of({rates.begin(), rates.begin() + quarter}) -
         1;
}

std::string Measurement::name() const {
  return test == kKernelTest ? kernel : test + ", " + counted(threads, "thread");
}

std::vector<std::string> Bench::workloads() const {
  std::vector<std::string> names;
  for (const Measurement& one : measurements) {
    if (std::ranges::find(names, one.workload) == names.end()) names.push_back(one.workload);
  }
  return names;
}

// Only the kernel test names its kernel. The others take the machine's best, whichever that is.
const Measurement* Bench::find(const Measurement& like) const {
  const auto found = std::ranges::find_if(measurements, [&](const Measurement& one) {
    return one.threads == like.threads && one.test == like.test && one.workload == like.workload &&
           (one.test != kKernelTest || one.kernel == like.kernel);
  });
  return found == measurements.end() ? nullptr : &*found;
}

Ratios Bench::ratios(const Measurement& one) const {
  const auto to = [&](const std::string& test, const std::string& kernel) {
    const Measurement* other = find({one.workload, test, kernel});
    return other != nullptr ? std::optional(one.best / other->best) : std::nullopt;
  };
  Ratios all{to(kKernelTest, kPlainLoop)};
  if (one.test == kKernelTest) {
    all.share_of_philox = to(kKernelTest, kPhiloxAlone);
  } else if (!one.is_sustained()) {
    all.speedup = to(one.test, one.kernel);
    if (all.speedup) all.efficiency = *all.speedup / static_cast<double>(one.threads);
  }
  return all;
}

std::vector<std::string> Bench::warnings() const {
  std::vector<std::string> all;
  std::size_t most_threads = 0;
  std::size_t noisy = 0;
  std::size_t brief = 0;
  for (const Measurement& one : measurements) {
    most_threads = std::max(most_threads, one.threads);
    if (one.is_noisy()) ++noisy;
    if (static_cast<double>(one.games) < one.best * kShortestUsefulSeconds) ++brief;
    if (const double drift = one.drift().value_or(0); drift < kThrottledDrift) {
      all.push_back(fmt::format(
          "{} on {} slowed by {:.0f}% from its first quarter to its last: the processor may be "
          "throttled, or other work began",
          one.workload, counted(one.threads, "thread"), -100 * drift));
    }
  }
  if (most_threads > cpus) {
    all.push_back(fmt::format(
        "{} threads outnumber the {} that this process may use, so they take turns, and their "
        "figures don't show how the machine scales",
        most_threads, counted(cpus, "CPU")));
  }
  if (noisy > 0) {
    all.push_back(fmt::format(
        "the spread is above {:.0f}% in {} of {}, which makes those figures meaningless; close "
        "other programs, or raise --games",
        100 * kWidestUsefulSpread, noisy, counted(measurements.size(), "measurement")));
  }
  if (brief > 0 && !duration) {
    all.push_back(
        fmt::format("{} took under {:.0f} ms, which is too short to time well; raise --games",
                    counted(brief, "measurement"), 1000 * kShortestUsefulSeconds));
  }
  return all;
}

std::string signed_percent(double change) { return fmt::format("{:+.1f}%", 100 * change); }

}  // namespace dicesim::bench
