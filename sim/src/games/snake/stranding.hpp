// Whether a game with family rules can go on for ever.
#pragma once

#include "games/snake/reach.hpp"

namespace dicesim::snake {

/// The dead end under the family rules, given a reach that was found without them.
std::optional<std::int64_t> family_dead_end(const Board& board, const Reach& reach);

}  // namespace dicesim::snake
