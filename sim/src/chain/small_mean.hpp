#pragma once

#include <optional>

#include "chain/model.hpp"

namespace dicesim::chain {

/// The mean of a total whose gains and losses nearly cancel, to full relative accuracy. It is 0 if
/// it is too small for a double, and nothing if the numbers or the work are too large.
std::optional<double> small_mean(const Model& model, Amounts amounts, WorkBudget& budget);

}  // namespace dicesim::chain
