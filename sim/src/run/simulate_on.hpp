#pragma once

#include <span>
#include <vector>

#include "dicesim/run/simulate.hpp"
#include "run/threads/executor.hpp"

namespace dicesim {

/// simulate() for each game, with the executor's threads and kernel in place of the options'. They
/// are played as the rows of a sweep, so those that can share their dice do.
std::vector<Simulation> simulate_on(Executor& executor, std::span<const Game* const> games,
                                    const SimulationOptions& options);

}  // namespace dicesim
