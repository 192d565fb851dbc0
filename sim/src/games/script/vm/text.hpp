// Values as Python prints them. A set, whose order Python doesn't fix, is in the order added.
#pragma once

#include <string>
#include <string_view>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// Python's str().
std::string plain_text(Value value);
/// Python's repr().
std::string literal_text(Value value);
/// The same, cut short for a message.
std::string brief_text(Value value);
/// Whether Python's format() takes a value of this type in this format, and a fault if it doesn't.
bool suits_format(Type type, std::string_view format);
void check_format(Value value, std::string_view format);
/// Python's format(), for whole numbers and strings.
std::string formatted_text(Value value, std::string_view format);

/// The items of a string's object.
std::vector<Value> characters_of(std::string_view text);

}  // namespace dicesim::script
