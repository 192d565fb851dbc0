// Whether a run of `dicesim bench` is slower than an earlier one.
#pragma once

#include "bench/bench.hpp"

namespace dicesim::bench {

/// Changes are shares of the baseline's median rate: -0.1 is 10% slower.
struct Change {
  enum class Verdict : std::uint8_t {
    faster,      ///< The whole interval is above the tolerance.
    holds,       ///< None of the interval is a loss beyond the tolerance.
    unsure,      ///< Some of it is.
    regression,  ///< All of it is.
  };

  std::size_t index = 0;  ///< Among the new run's measurements.
  double before = 0;      ///< The baseline's median rate.
  double change = 0;
  double low = 0;
  double high = 0;
  Verdict verdict = Verdict::unsure;

  [[nodiscard]] const char* verdict_name() const;
};

struct Comparison {
  std::string baseline;  ///< Its label, or else its processor.
  double tolerance = 0;
  std::vector<Change> changes{};  ///< For each measurement that both have.
  std::vector<std::string> warnings{};

  [[nodiscard]] std::size_t count(Change::Verdict verdict) const;
};

/// Throws InputError if the measurements planned couldn't be judged against the baseline.
void check_comparable(const Bench& plan, const Bench& baseline);

Comparison compare(const Bench& bench, const Bench& baseline, double tolerance);

}  // namespace dicesim::bench
