#pragma once

#include "core/game_hooks.hpp"

namespace dicesim::snake {

/// GameHooks::prepare(): reads the boards, and lays each combination over its board and preset.
GameHooks::Resolver prepare_sweep(Choices& choices, const Notify& note);

}  // namespace dicesim::snake
