// Expressions with variables, such as `{n}d6`, as a sweep takes them.
#pragma once

#include <string>
#include <vector>

#include "core/game_types.hpp"

namespace dicesim::dice {

/// `2d6 +3` without quotes is two arguments, and would silently be two rolls.
void check_each_stands_alone(const std::vector<std::string>& operands);

/// Refuses a brace that is never closed, or that names no variable. `used` gains those named.
std::string fill_in(std::string pattern, const RuleSet& variables,
                    std::vector<std::string>* used = nullptr);

/// Puts the variables' names in lower case. Refuses a bad name, or one that no pattern uses.
void check_variables(const Axis& patterns, std::vector<Axis>& axes, const RunContext& context);

/// Refuses a pattern with an explosion or a reroll that matches no face whatever its variables are,
/// and notes one that matches none for some of their values.
void check_modifiers_can_match(const GameType& type, const std::vector<Axis>& axes,
                               const RunContext& context);

}  // namespace dicesim::dice
