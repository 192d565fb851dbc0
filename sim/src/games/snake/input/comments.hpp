#pragma once

#include <string>
#include <string_view>

#include "games/snake/input/draft.hpp"

namespace dicesim::snake {

/// Leaves `#` as the only kind of comment: `//` becomes one, and block comments and docstrings are
/// blanked. Every line keeps its number.
std::string with_plain_comments(std::string text, BoardDraft& draft);

/// The length of the string literal at `at`, with its quotes, or 0 if none starts there and ends on
/// that line. An apostrophe within a word starts none.
std::size_t quoted_length(std::string_view text, std::size_t at);

}  // namespace dicesim::snake
