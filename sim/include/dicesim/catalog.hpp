// The built-in games.
#pragma once

#include <memory>
#include <string_view>

#include "dicesim/core/game_type.hpp"

namespace dicesim {

const GameTypes& built_in_games();

/// "snake", "dice", "card" or "script". Throws InputError for any other name.
std::shared_ptr<const GameType> game_type(std::string_view name);

}  // namespace dicesim
