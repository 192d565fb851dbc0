#pragma once

#include <string>

#include "games/dice/formula.hpp"

namespace dicesim::dice {

/// One roll, on vectors if it has enough dice to gain from them.
Value roll_once(const Formula& formula, std::uint64_t seed, std::uint64_t game,
                std::string_view kernel = kAutoKernel);

/// One roll with its dice: `4d6kh3: [6, 5, (2), 3] = 14`. Refuses a roll with too many to show.
std::string show_roll(const Formula& formula, std::uint64_t seed, std::uint64_t game);
void check_can_show(const Formula& formula);

}  // namespace dicesim::dice
