#pragma once

#include <string>
#include <vector>

#include "games/snake/tune/trials.hpp"
#include "result/run_plan.hpp"

namespace dicesim::snake {

/// tune(), for the one row of a plan.
Tuning tune_board(const RunPlan& plan, const std::vector<std::string>& wants,
                  std::int64_t most_changes, const Machinery& machinery);

}  // namespace dicesim::snake
