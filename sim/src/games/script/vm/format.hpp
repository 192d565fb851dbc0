// Python's three ways to lay values out: format(), str.format() and the % of a string.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// [[fill]align][sign][z][#][0][width][grouping][.precision][type]
struct FormatSpec {
  std::string fill{};
  char align = 0, sign = 0, grouping = 0, type = 0;
  bool zeros = false, no_negative_zero = false, alternate = false;
  std::size_t width = 0;
  std::optional<std::size_t> precision{};
};

/// Takes the digits at the start of the text. A count beyond any string's length is cut to that.
std::optional<std::size_t> take_count(std::string_view& text);

/// Whether Python's format() takes a value of this type in this format, and a fault if it doesn't.
bool suits_format(Type type, std::string_view format);
void check_format(Value value, std::string_view format);

/// Python's format().
std::string formatted_text(Heap& heap, Value value, std::string_view format);
/// The same for a number, in a format that suits it. A precision is a whole number's least digits.
std::string formatted_number(Value number, const FormatSpec& format);
std::string formatted_string(std::string_view text, const FormatSpec& format);

/// text.format(*values, **named), where `named` is a dict or unbound.
std::string filled_fields(Heap& heap, std::string_view text, std::span<const Value> values,
                          Value named);
/// text % values
std::string filled_percents(Heap& heap, std::string_view text, Value values);

}  // namespace dicesim::script
