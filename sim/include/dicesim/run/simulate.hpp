#pragma once

#include <cstdint>
#include <string>

#include "dicesim/core/game.hpp"
#include "dicesim/stats/summary.hpp"

namespace dicesim {

struct SimulationOptions {
  std::uint64_t games = 1'000'000;
  std::uint64_t seed = 0;  ///< fresh_seed() gives a new one.
  std::uint64_t first_game = 0;
  std::size_t threads = 0;  ///< 0 for all the CPUs that this process may use.
  std::string kernel{kAutoKernel};
};

struct Simulation {
  Tally tally;
  Summary summary;
};

/// Plays the games in parallel. The result is the same for any threads and any kernel.
/// Throws InputError for options out of range, and whatever the lowest game that fails throws.
Simulation simulate(const Game& game, const SimulationOptions& options = {});

}  // namespace dicesim
