#pragma once

#include "dicesim/run/experiment.hpp"
#include "result/run_plan.hpp"

namespace dicesim {

inline bool takes_lists(Verb verb) { return verb == Verb::sweep || verb == Verb::solve; }

/// Checks an experiment, and lays out its rows: the one way from choices to rule sets, for every
/// game and verb. A seed that is absent is left as 0.
RunPlan plan_of(const Experiment& experiment, const RunContext& context);

}  // namespace dicesim
