#pragma once

#include <functional>

#include "bench/request.hpp"
#include "dicesim/core/stop_token.hpp"

namespace dicesim::bench {

/// One repeat of a measurement, with all that isn't to be timed done already. `rows` are the
/// workload's, prepared.
std::function<void(Executor&)> work_of(const Measurement& one, const Workload& workload,
                                       const Games& rows);
std::unique_ptr<Executor> pool_for(const Measurement& one,
                                   const std::vector<std::size_t>& pinned_to = {});

using ShowStatus = std::function<void(const std::string&)>;

/// Measures this machine, and compares it with any baseline. Throws InputError before any timing.
/// Repeats are interleaved, so that a busy moment doesn't fall on one measurement. A stop drops
/// those that have no rate yet.
Bench measure(const BenchRequest& asked, const StopToken& stop, const ShowStatus& show);

}  // namespace dicesim::bench
