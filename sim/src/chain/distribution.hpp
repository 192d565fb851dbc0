// The whole distribution of a chain's total, whatever its amounts.
#pragma once

#include <optional>

#include "chain/fundamental.hpp"
#include "dicesim/core/distribution.hpp"
#include "stats/moments.hpp"

namespace dicesim::chain {

using dicesim::Distribution;

/// A distribution without an end is followed until this much probability is left.
inline constexpr double kDistributionTail = 1e-15;

/// How many standard deviations past its mean a distribution is likely to need following. A wide
/// one has a geometric tail, and a narrow one a normal tail.
inline constexpr double kGeometricTailSds = 30;
inline constexpr double kNormalTailSds = 8;
constexpr bool is_wide(double mean, double sd) { return sd > mean / 4; }

/// Given `through`, it goes on until the chances of at most, at least and exactly that are known.
/// `moments` tell early that it would cost too much. It may throw OverBudget.
Distribution distribution_of_total(const FundamentalMatrix& matrix, Amounts amounts,
                                   const Moments& moments, std::optional<Outcome> through,
                                   WorkBudget& budget);

}  // namespace dicesim::chain
