// Telling a board's title from its data and its other remarks.
#pragma once

#include <string>
#include <string_view>

namespace dicesim::snake {

/// Whether it has a word such as "board" or "edition", a year, or a shape such as "6 by 6".
bool sounds_like_title(std::string_view text);
/// Whether a line could be passed over as a title without losing a jump.
bool may_be_title(std::string_view text);
/// The title on a line or in a comment, without its decoration. Empty unless it is plainly one.
std::string title_in(std::string_view line);
/// The part of `line` whose keyboard_text() is `plain`, or else `plain` itself.
std::string_view as_written(std::string_view plain, std::string_view line);

}  // namespace dicesim::snake
