// The calls that give a result again. There are none for a game that the program doesn't have.
#pragma once

#include <cstdint>
#include <optional>

#include "report/results/layout.hpp"

namespace dicesim {

std::optional<Call> replay_call(const Layout& layout, const RuleSet& rules, std::uint64_t game);
std::optional<Call> reproduce_call(const Layout& layout);

}  // namespace dicesim
