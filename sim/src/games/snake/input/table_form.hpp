#pragma once

#include <vector>

#include "games/snake/input/draft.hpp"

namespace dicesim::snake {

/// How many of the lines are rows of a table, with the separator that gives the most.
std::size_t count_table_rows(const std::vector<Line>& lines);
/// The lines aren't blank, and are in keyboard text.
void read_table(const std::vector<Line>& lines, BoardDraft& draft);

}  // namespace dicesim::snake
