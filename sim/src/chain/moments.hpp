// The mean and variance of a chain's total.
#pragma once

#include <span>
#include <vector>

#include "chain/fundamental.hpp"

namespace dicesim::chain {

/// From each node, the mean of what is still to be added. One too large for a double isn't finite.
std::vector<double> means_to_go(const FundamentalMatrix& matrix, Amounts amounts);

/// Of the total from the start. `to_go` is from means_to_go().
double variance_of_total(const FundamentalMatrix& matrix, Amounts amounts,
                         std::span<const double> to_go);

}  // namespace dicesim::chain
