#pragma once

#include <string_view>

#include "games/snake/input/board_file.hpp"

namespace dicesim::snake {

/// Tells the form of a board from its text, which is UTF-8, and reads it. A fault that has a place
/// is a LineError.
BoardFile read_any_form(std::string_view file);

}  // namespace dicesim::snake
