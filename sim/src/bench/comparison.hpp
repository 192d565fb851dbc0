// Whether a benchmark's run is slower than an earlier one.
#pragma once

#include "bench/bench.hpp"

namespace dicesim::bench {

/// Throws InputError if the measurements planned couldn't be compared with the baseline's.
void check_comparable(const Bench& plan, const Bench& baseline);

/// Gives the run its comparison, and a change to each measurement that both have.
void compare(Bench& bench, const Bench& baseline, double tolerance);

}  // namespace dicesim::bench
