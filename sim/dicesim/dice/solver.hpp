#pragma once

#include "dicesim/dice/formula.hpp"

namespace dicesim::dice {

Exact solve(const Formula& formula, Budget budget);

}  // namespace dicesim::dice
