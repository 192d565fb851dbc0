#pragma once

#include <memory>
#include <string>

#include "dicesim/core/game_type.hpp"

namespace dicesim::script {

std::shared_ptr<const GameType> make_type();
/// One that plays this text, so that the rule `script` only gives it a name.
std::shared_ptr<const GameType> make_type(std::string text);

}  // namespace dicesim::script
