#pragma once

#include "games/snake/tune/leverage.hpp"
#include "games/snake/tune/trials.hpp"

namespace dicesim::snake {

inline constexpr std::size_t kSinglesShown = 10;

struct Problem {
  const Changes& changes;
  const Leverage& leverage;
  const std::vector<Target>& targets;
  std::size_t most_changes;
};

/// Looks for the fewest changes that meet every want, and among those for the least distance.
/// `exact` holds the answer, and must have solved the unchanged board. So must `rough`, which ranks
/// the plans: it may judge a game that is like the real one and quicker to solve, or be `exact`
/// itself. Gives whether it tried every single change, and throws Stopped after a stop.
bool search_changes(const Problem& problem, Trials& rough, Trials& exact,
                    const Machinery& machinery);

}  // namespace dicesim::snake
