#pragma once

#include "core/work_budget.hpp"
#include "games/snake/board.hpp"

namespace dicesim::snake {

/// The fewest turns in which a game under any rules can end, however unlikely the throws. It may
/// throw OverBudget.
Outcome shortest_game(const Board& board, WorkBudget& budget);

}  // namespace dicesim::snake
