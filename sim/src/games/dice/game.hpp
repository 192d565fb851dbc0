#pragma once

#include <memory>

#include "games/dice/formula.hpp"

namespace dicesim::dice {

std::unique_ptr<Game> make_game(Formula formula);

}  // namespace dicesim::dice
