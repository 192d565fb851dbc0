// Rules that stand among a table's rows, each on a line of its own.
#pragma once

#include <string_view>
#include <vector>

#include "games/snake/input/draft.hpp"

namespace dicesim::snake {

bool is_rule_line(std::string_view line);

/// Gives the draft the rules, and returns the other lines.
std::vector<Line> take_rule_lines(const std::vector<Line>& lines, BoardDraft& draft);

}  // namespace dicesim::snake
