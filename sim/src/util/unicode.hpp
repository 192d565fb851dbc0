// What Unicode says of characters, from ICU. Text is UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace dicesim {

bool is_valid_utf8(std::string_view text);

/// Takes the first character from `text`, which isn't empty. An invalid byte gives nothing.
std::optional<char32_t> take_code_point(std::string_view& text);
/// An invalid byte gives U+FFFD.
std::u32string to_code_points(std::string_view text);
void append_code_point(std::string& text, char32_t code);
/// The number of code points, which is Python's len().
std::size_t character_count(std::string_view text);

/// The columns that a terminal gives it: 2 for a wide character, and 0 for a combining mark.
std::size_t code_point_width(char32_t code);

/// The form in which Python compares names, so that the micro sign is the Greek mu.
std::string nfkc(std::string_view text);
/// The value of a decimal digit of any script.
std::optional<int> digit_value(char32_t code);
/// XID_Start or an underscore, and XID_Continue: what a name in Python may be made of.
bool is_identifier_start(char32_t code);
bool is_identifier_part(char32_t code);

/// Replaces typeset quotes, dashes, arrows and spaces, full-width forms and other scripts' digits
/// with those of an ASCII keyboard. The text keeps its lines.
std::string keyboard_text(std::string_view text);

}  // namespace dicesim
