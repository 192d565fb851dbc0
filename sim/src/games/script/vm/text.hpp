// Strings, and values as Python prints them. A set, whose order Python doesn't fix, is in the order
// added.
#pragma once

#include <string>
#include <string_view>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// Python's str(), to be shown. It is cut short if it is very long.
std::string plain_text(Value value);
/// Python's repr(), likewise.
std::string literal_text(Value value);
/// The same, cut short for a message.
std::string brief_text(Value value);
/// str() and repr() for the game itself, which outside a print may not see a set's order or an
/// object's address.
std::string str_of(Heap& heap, Value value);
std::string repr_of(Heap& heap, Value value);

/// The items of a string's object.
std::vector<Value> characters_of(std::string_view text);
Value make_text(Heap& heap, std::string_view text);
Value make_text(Heap& heap, std::u32string_view text);
/// A string's characters, or a fault that says `what` must be one.
std::u32string letters_of(Heap& heap, Value value, std::string_view what);
/// A fault if no string could hold so many bytes of UTF-8.
void check_text_size(std::size_t bytes);

/// Python's chr().
std::string character_text(std::int64_t code);
/// What Python's split() and strip() take for a space.
bool is_white_space(char32_t code);

}  // namespace dicesim::script
