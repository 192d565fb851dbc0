// The calls that give a result again.
#pragma once

#include <cstdint>
#include <optional>

#include "report/results/layout.hpp"

namespace dicesim {

/// The game must have a verb that replays.
Call replay_call(const Layout& layout, const RuleSet& rules, std::uint64_t game);
/// Nothing for a game that the program doesn't have.
std::optional<Call> reproduce_call(const Layout& layout);

}  // namespace dicesim
