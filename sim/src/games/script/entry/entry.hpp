// From a file and a selection to the code that the later stages compile.
#pragma once

#include "games/script/entry/game_file.hpp"
#include "games/script/reach/reach.hpp"

namespace dicesim::script {

/// With its variables set.
GameFile find_game(const Source& source, const Node& file, const Selection& asked);

/// The code that the game needs. It makes the checks that need to know that.
Reach reach_of_game(const Source& source, GameFile& game);

/// They are the same for any values of its variables, and any strategies.
std::vector<std::string> labels_of_game(const Source& source, const GameFile& game);

/// The functions that the selection names for a game's decisions.
std::vector<std::string> strategies_of(const Selection& selection);

}  // namespace dicesim::script
