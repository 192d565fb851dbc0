// Chooses the game in a file: the function or the loop that was asked for, or else the one that the
// file's author most likely meant. docs/your-own-file.md gives the order.
#pragma once

#include "games/script/entry/game_file.hpp"

namespace dicesim::script {

/// Refuses a file with several functions that could be the game, and a loop that is no game.
GameFile choose_game(const Source& source, const Node& file, const Selection& asked);

}  // namespace dicesim::script
