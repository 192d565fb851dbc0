// Joins a game's opening to its ending.
#pragma once

#include <span>

#include "games/snake/opening/forward_pass.hpp"

namespace dicesim::snake {

/// One player's turns in all. Both lists have an entry for each square where the two parts meet,
/// and the chances of an ending are not scaled.
TurnsTaken sum_of_turns(const Arrivals& openings, std::span<const TurnsTaken> endings);

/// Of a race between this many such players.
Exact figures_of(const TurnsTaken& turns, std::size_t players);

}  // namespace dicesim::snake
