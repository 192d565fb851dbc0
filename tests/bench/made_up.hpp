// Timings that no clock took, so that no test depends on one.
#pragma once

#include "bench/comparison.hpp"
#include "core/shell_spelling.hpp"

namespace dicesim::testing {

inline bench::Measurement made_up(const std::vector<double>& rates,
                                  const std::string& test = "weak", std::size_t threads = 1,
                                  const std::string& workload = "snake-100") {
  bench::Measurement one{workload, test, "avx2", threads, 1'000'000};
  for (const double rate : rates) {
    one.add(rate);
    if (one.is_sustained()) one.seconds.push_back(static_cast<double>(one.rates.size()));
  }
  return one;
}

inline bench::Measurement made_up_kernel(const std::vector<double>& rates,
                                         const std::string& kernel) {
  bench::Measurement one = made_up(rates, "kernel");
  one.kernel = kernel;
  return one;
}

inline bench::Bench made_up_bench(const std::vector<bench::Measurement>& measurements) {
  bench::Bench bench{"9.9.9",   "Abacus",   4,
                     "by hand", "032176d0", measurements.front().rates.size()};
  if (measurements.front().is_sustained()) bench.duration = measurements.front().seconds.back();
  bench.measurements = measurements;
  return bench;
}

inline bench::Bench compared(bench::Bench now, const bench::Bench& baseline,
                             double tolerance = 0.05) {
  compare(now, baseline, tolerance);
  return now;
}

inline std::string lines_of(const std::vector<Diagnostic>& warnings) {
  std::string text;
  for (const Diagnostic& warning : warnings) text += ShellSpelling()(warning) + "\n";
  return text;
}

}  // namespace dicesim::testing
