// Telling a board's title from the other words at the top of a file.
#pragma once

#include <string_view>

#include "games/snake/input/board_file.hpp"

namespace dicesim::snake::input {

/// `title` or `name`, perhaps after "board".
bool is_title_key(std::string_view key);
/// Whether its numbers are likelier a year, a version or a size than a jump.
bool sounds_like_title(std::string_view text);
/// Whether a line above the jumps can be passed over, as no broken jump.
bool may_be_title(std::string_view text);

/// The line is above the jumps, and isn't data. It is the title if it looks like one, and there is
/// none yet. Sides in it, such as "12 by 10", stop the size from being guessed.
void offer_title(BoardFile& board, std::size_t line);
/// The same for a comment that opens the file, after any lines for tools.
void offer_opening_comment(BoardFile& board);
/// The value of a title key, which outranks any line. It gets back the quotes and dashes that
/// keyboard_text() took.
void set_title(BoardFile& board, std::size_t line, std::string_view value);

}  // namespace dicesim::snake::input
