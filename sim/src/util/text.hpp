#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim {

/// How deep brackets may nest in any text that is parsed.
inline constexpr int kMaxNesting = 100;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string lower_case(std::string_view text);
/// With a capital as its first letter.
std::string capitalised(std::string text);
std::string replace_all(std::string_view text, std::string_view old, std::string_view with);
std::string_view trim(std::string_view text);
/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
/// "a, b or c", with the given last word.
std::string listed(std::vector<std::string> pieces, std::string_view last_word);

/// The length of the valid UTF-8 character that starts `text`, or 0.
std::size_t utf8_length(std::string_view text);
/// The columns that a terminal gives it.
std::size_t display_width(std::string_view text);
/// Valid UTF-8 without control characters, which could steer a terminal.
std::string printable(std::string_view text);
/// A user's text for a message: printable, in quotes, and shortened if it is long.
std::string in_quotes(std::string_view text);

/// 1,234,567
std::string with_commas(std::uint64_t number);
/// "1 game", "2,000 games"
std::string counted(std::uint64_t number, std::string_view noun);

/// The name that `typed` is probably a slip for, or nothing.
std::string nearest_name(std::string_view typed, const std::vector<std::string>& names);
/// The index of `typed` among `names`, ignoring case. Otherwise refuses it as a value of `what`.
std::size_t choose_name(const Message& what, std::string_view typed,
                        const std::vector<std::string>& names);

}  // namespace dicesim
