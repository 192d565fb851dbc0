// Policy evaluation: the exact figures of a strategy. Within a round, probability flows forward
// from the first roll, through the plan's keepers, to the scores that the round can end with.
// Between rounds, the moments of the points still to come flow backward from the full card.
#pragma once

#include "games/card/plan.hpp"

namespace dicesim::card {

/// The exact figures for a strategy, with its own way of settling ties. The upper card also gets
/// its whole distribution.
Exact solve(Rules rules, const PlannedStrategy& strategy, const RunContext& context);

}  // namespace dicesim::card
