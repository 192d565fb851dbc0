// Whether a game can go on for ever.
#pragma once

#include "games/snake/reach.hpp"

namespace dicesim::snake {

/// The highest square that a player can reach, and never finish from, under all of the rules.
std::optional<std::int64_t> dead_end_of(const Board& board, const Reach& reach);

/// Refuses rules with a dead end, and suggests a way out.
void check_can_end(const Board& board, const Reach& reach);

}  // namespace dicesim::snake
