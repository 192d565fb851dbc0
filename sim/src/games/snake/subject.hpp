// What a picture says was played.
#pragma once

#include <string>

#include "core/game_types.hpp"
#include "games/snake/input/board_file.hpp"

namespace dicesim::snake {

/// A title is no rule, so it is stored with the setup.
void keep_title(const BoardFile& board, Setup& setup);
/// The title that was kept for the board of that name, or the built-in one's. Otherwise empty.
std::string own_title(const RuleValue& board, const Setup& setup);
/// That, or else the name of its file.
std::string board_title(const RuleValue& board, const Setup& setup);

/// The board, its size, the players, and how the rules differ from the nearer preset.
Subject subject_of(const RuleSet& shared, const Setup& setup);

}  // namespace dicesim::snake
