#pragma once

#include <vector>

#include "games/snake/input/board_file.hpp"
#include "util/encoding.hpp"

namespace dicesim::snake::input {

/// Fills in the board from its text, in which the bytes `invalid` have been replaced.
void read_any_form(BoardFile& board, const std::vector<InvalidBytes>& invalid);

}  // namespace dicesim::snake::input
