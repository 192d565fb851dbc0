#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "games/script/syntax/tokenizer.hpp"

namespace dicesim::script {

/// Whether a number's token is meant as a whole number.
bool is_integer_literal(std::string_view text);

/// Its value, which is the greatest there is if it passes 64 bits. Nothing if Python refuses it.
std::optional<std::uint64_t> integer_value(std::string_view text);

/// Whether Python reads a token that is meant as a float or an imaginary number.
bool is_real_literal(std::string_view text);

/// What a piece of a string with this prefix, in lower case, stands for. Nothing if Python refuses
/// an escape in it. Half of a surrogate pair makes text that isn't valid.
std::optional<std::string> string_value(std::string_view written, std::string_view prefix);

}  // namespace dicesim::script
