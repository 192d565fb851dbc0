#pragma once

#include "chain/process.hpp"
#include "core/work_budget.hpp"

namespace dicesim::chain {

/// Whether exploring the states of typical games would take more than `steps`, judging by a few
/// random ones. It errs towards no. Its own cost grows as the root of `steps`, and is at most a
/// quarter of the budget.
bool looks_vast(Process& process, double steps, WorkBudget& budget,
                double least_price_of_state = 0);

}  // namespace dicesim::chain
