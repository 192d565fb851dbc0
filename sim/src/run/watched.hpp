// One solve can take many seconds, so the work moves to another thread and this one reports.
#pragma once

#include <functional>

#include "dicesim/run/experiment.hpp"

namespace dicesim {

/// Calls `on_wait` a few times a second, until the work is done. It throws what the work throws.
void run_watched(const std::function<void()>& work, const std::function<void()>& on_wait);

/// Runs a solver on the options' threads, and tells them of its progress, at once and then as
/// above.
void solve_with_progress(const RunOptions& options,
                         const std::function<void(const RunContext&)>& solve);

}  // namespace dicesim
