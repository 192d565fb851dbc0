#pragma once

#include "dicesim/card/plan.hpp"

namespace dicesim::card {

/// The exact figures for a strategy, with its own way of settling ties. The upper card also gets
/// its whole distribution.
Exact solve(Rules rules, const PlannedStrategy& strategy);

}  // namespace dicesim::card
