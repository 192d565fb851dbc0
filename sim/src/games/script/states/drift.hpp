#pragma once

#include <cstdint>
#include <optional>

#include "games/script/invocation.hpp"

namespace dicesim::script {

/// How far the search for a drift goes, unless it meets a long game.
struct DriftSearch {
  std::uint64_t games = 100;
  std::uint64_t dice = 4000;
  bool reports_limits = false;  ///< Whether to give, as well, a limit that one of the games passes.
};

/// Plays the first games of seed 0. If they move ever further from any end, it says so, and points
/// at the test that they move away from.
std::optional<Diagnostic> find_drift(const Invocation& invocation, DriftSearch search = {});

}  // namespace dicesim::script
