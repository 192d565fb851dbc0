// Which rows of a sweep share their openings.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/snake/kernel.hpp"

namespace dicesim::snake {

/// Equal for boards that differ only in size; empty for one that can't share its opening.
std::string opening_key(const Board& board);

/// The highest square that the start or a jump names. After it, a board has only traps.
std::int64_t last_named_square(const Rules& rules);

/// The lists of rows that are quicker with a shared opening, each in rising order of size.
std::vector<std::vector<std::size_t>> shared_openings(std::span<const KernelRules> group);

}  // namespace dicesim::snake
