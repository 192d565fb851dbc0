// Games that are a function, a method or the whole program.
#pragma once

#include <string>
#include <vector>

#include "games/script/entry/game_file.hpp"
#include "games/script/entry/trial_loops.hpp"

namespace dicesim::script {

/// The functions that could be the game, in the file's order: they roll, have results, and aren't
/// just a part of another.
std::vector<std::string> possible_games(const Outline& outline);

/// Whether the def does no more than return one draw, as `roll_die` does.
bool is_just_a_die(const Node& def, const Outline& outline);

/// Whether a name, or the top level, plays something that has results.
bool has_results(std::string_view function, const Outline& outline);

/// Sets the tree and the entry of `game`. A method gets a new object for each game. A function that
/// returns nothing, or the top level, gives the variables that it prints.
void take_function(const Source& source, const Outline& outline, const std::string& function,
                   GameFile& game);

}  // namespace dicesim::script
