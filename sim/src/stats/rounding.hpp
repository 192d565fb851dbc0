#pragma once

#include "dicesim/stats/outcome.hpp"

namespace dicesim {

/// The nearest float to the number with so many significant digits, as `%g` would write it.
double round_to_digits(double real, int digits = kRealDigits);

/// The outcome under which a histogram with so many digits counts a float. It loses one digit at a
/// time, so that it doesn't matter whether the histogram lost them before or after.
Outcome bin_of_real(double real, int digits = kRealDigits);

/// Halfway between the floats of two bins, without the noise of binary digits.
double midpoint_of_bins(Outcome low, Outcome high);

/// A result as a pair of results holds it: a float is rounded, and is whole if it can be.
GameResult rounded_result(GameResult result);

}  // namespace dicesim
