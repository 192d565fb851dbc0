// The top-level names that a user sets from outside, and those that a user has to.
#pragma once

#include "games/script/entry/game_file.hpp"
#include "games/script/reach/reach.hpp"

namespace dicesim::script {

/// Gives each variable that is no parameter of the game its value at the top level, in place of
/// whatever the file sets it to. They go into the game's selection.
void set_variables(const RuleSet& variables, GameFile& game);

/// Refuses a variable that the game doesn't use, and a game that needs a value which the file
/// doesn't fix, such as one from `input()`.
void check_variables(const Source& source, const Reach& reach, GameFile& game);

}  // namespace dicesim::script
