#pragma once

#include <string>
#include <string_view>

namespace dicesim {

/// Turns UTF-8, UTF-16 or Windows-1252, with any line ends, into UTF-8 with "\n". Refuses bytes
/// that aren't text.
std::string decode_text(std::string_view bytes);

/// Replaces typeset quotes, dashes, arrows and spaces, full-width forms and other scripts' digits
/// with those of an ASCII keyboard. `text` is valid UTF-8, and keeps its lines.
std::string keyboard_text(std::string_view text);

}  // namespace dicesim
