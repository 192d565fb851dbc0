#pragma once

#include "chain/process.hpp"
#include "core/work_budget.hpp"

namespace dicesim::chain {

/// About how many states the middle of a typical game is spread over. It errs on the low side. It
/// plays the same few games every time, for about `steps`, which the budget must cover.
double estimate_states(Process& process, double steps, WorkBudget& budget);

}  // namespace dicesim::chain
