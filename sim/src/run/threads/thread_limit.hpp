#pragma once

#include <cstddef>

namespace dicesim {

/// How many of these threads the system's limits let this process run, found by starting them.
/// oneTBB would abort the process at the first that it couldn't start.
std::size_t startable_threads(std::size_t wanted);

}  // namespace dicesim
