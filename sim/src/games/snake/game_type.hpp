#pragma once

#include <memory>

#include "dicesim/core/game_type.hpp"

namespace dicesim::snake {

std::shared_ptr<const GameType> make_type();

}  // namespace dicesim::snake
