// The marks on a picture's miss-turn and roll-again squares.
#pragma once

#include <vector>

#include "dicesim/snake/rules.hpp"
#include "games/snake/report/board_grid.hpp"

namespace dicesim::snake {

/// A key for each kind of special square that the rules have.
std::vector<Key> special_square_keys(const Rules& rules);

/// Frames each, and names its rule in a word where that fits.
void draw_special_squares(Canvas& canvas, const Rules& rules, const Grid& grid);

}  // namespace dicesim::snake
