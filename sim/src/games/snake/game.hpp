#pragma once

#include <memory>

#include "games/snake/board.hpp"

namespace dicesim::snake {

/// As make_game(), for rules that are a Board already.
std::unique_ptr<Game> game_on(Board board, std::uint64_t max_turns);

}  // namespace dicesim::snake
