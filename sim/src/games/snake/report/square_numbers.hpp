// The numbers of a board's squares, each where no jump passes.
#pragma once

#include <vector>

#include "dicesim/snake/rules.hpp"
#include "games/snake/report/board_grid.hpp"

namespace dicesim::snake {

/// The room that a drawn jump takes: all that is within `reach` of the line between its ends.
struct JumpPath {
  Point from;
  Point to;
  double reach = 0;
};

/// False if the squares are too small for numbers.
bool draw_numbers(Canvas& canvas, const Rules& rules, const Grid& grid,
                  const std::vector<JumpPath>& paths);

}  // namespace dicesim::snake
