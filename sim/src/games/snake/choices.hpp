// Rules as people write them, on a command line or in a board file: only some of them, perhaps
// with a preset, and with `max` for the highest throw.
#pragma once

#include <string>
#include <vector>

#include "dicesim/core/rules.hpp"
#include "dicesim/snake/rules.hpp"

namespace dicesim::snake {

/// The rules that a board file may set by name. Its jumps have forms of their own.
const std::vector<std::string>& board_rule_names();

/// Reads a value of one of those, or throws RuleError.
RuleValue parse_rule(std::string_view name, std::string_view text);

/// Lays `options` over a board's choices, and those over the preset.
Rules apply_choices(const RuleSet& of_board, const RuleSet& options);

/// The jumps that were given, and those of the board from any other square.
std::vector<Jump> overlaid(std::vector<Jump> of_board, std::vector<Jump> given);

/// The values, with the highest throw under `rules` in place of each `max`.
RuleSet with_highest_throw(RuleSet values, const Rules& rules);

}  // namespace dicesim::snake
