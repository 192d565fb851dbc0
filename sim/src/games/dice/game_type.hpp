#pragma once

#include <memory>

#include "dicesim/core/game_type.hpp"

namespace dicesim::dice {

std::shared_ptr<const GameType> make_type();

}  // namespace dicesim::dice
