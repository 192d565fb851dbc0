#pragma once

#include "dicesim/core/distribution.hpp"
#include "games/dice/formula.hpp"

namespace dicesim::dice {

Exact solve(const Formula& formula, Budget effort);

/// With the tails of explosions cut as far out as the budget allows.
std::optional<dicesim::Distribution> deepest_distribution(const Formula& formula, Budget effort);

}  // namespace dicesim::dice
