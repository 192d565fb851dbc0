#pragma once

#include "core/game_types.hpp"

namespace dicesim::snake {

/// GameType::prepare(): reads the boards, and lays each combination over its board and preset.
RuleResolver prepare_sweep(Choices& choices, const RunContext& context);

}  // namespace dicesim::snake
