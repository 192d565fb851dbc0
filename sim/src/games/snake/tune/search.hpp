#pragma once

#include <functional>

#include "games/snake/tune/candidates.hpp"

namespace dicesim::snake {

inline constexpr std::size_t kSinglesShown = 10;

/// Looks for the fewest changes that meet every want, and among those for the least distance.
/// `exact` holds the answer, and must have solved the unchanged board. So must `rough`, which ranks
/// the plans: it may solve a game that is like the real one and quicker, or be `exact` itself.
/// Gives whether it tried every single change, and throws Stopped after a stop.
bool search_changes(const TuningProblem& problem, Candidates candidates, Trials& rough,
                    Trials& exact, const std::function<void(double fraction)>& on_progress);

}  // namespace dicesim::snake
