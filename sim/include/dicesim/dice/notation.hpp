// Dice notation: `2d6+3`, `4d6kh3`, `6d10!cs>=8`. The outcome of a game is the value of one roll.
// docs/dice.md has the grammar.
#pragma once

#include <memory>
#include <string_view>

#include "dicesim/core/game.hpp"

namespace dicesim::dice {

/// Throws InputError, which points at the column, for an expression that is ambiguous or has no
/// value. Playing a roll that explodes past 64 bits throws RunError.
std::unique_ptr<Game> make_game(std::string_view expression, const RunContext& context = {});

}  // namespace dicesim::dice
