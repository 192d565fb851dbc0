// Stored rules as they are put to people: in words, and as options.
#pragma once

#include <string>
#include <vector>

#include "dicesim/core/game_type.hpp"

namespace dicesim::snake {

/// More jumps or squares than this are counted, and not listed.
inline constexpr std::size_t kMostJumpsListed = 60;

/// A rule that is absent varies, and another sentence says how.
std::vector<std::string> rules_in_words(const RuleSet& shared);

/// The fewest options that give these rules, beside the axes.
RuleSet shortest_options(RuleSet shared, const std::vector<Axis>& axes, const Setup& setup);

}  // namespace dicesim::snake
