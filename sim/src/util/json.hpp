#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/error.hpp"

namespace dicesim {

using Json = nlohmann::ordered_json;

/// Text that isn't JSON at all, as opposed to JSON that is refused.
class JsonSyntaxError : public InputError {
 public:
  using InputError::InputError;
};

/// Parses untrusted JSON in linear time. It refuses deep nesting and repeated keys, at their line.
/// `lines`, if given, receives the line of every value, in reading order.
Json parse_json(std::string_view text, std::vector<int>* lines = nullptr);
/// The same, from the bytes of a file. One that is invalid gets a note in a title, and is refused
/// anywhere else. Only the note names `file`.
Json parse_stored_json(std::string_view bytes, const std::string& file, const Notify& notify);

/// These read a member of an object, and refuse one that is missing or of another type.
const Json& member(const Json& object, std::string_view key);
const Json& array_member(const Json& object, std::string_view key);
std::string text_member(const Json& object, const std::string& key);
bool flag_member(const Json& object, const std::string& key);
std::int64_t integer_member(const Json& object, const std::string& key);
std::uint64_t count_member(const Json& object, const std::string& key);
std::optional<double> number_or_null(const Json& object, const std::string& key);
/// Whether the member is there, and not null.
bool has_value(const Json& object, const std::string& key);

std::int64_t as_integer(const Json& value, std::string_view what);
double as_number(const Json& value, std::string_view what);
std::uint64_t as_count(const Json& value, std::string_view what);

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// A value as it is typed on a command line: text without quotes, and `none` for null.
std::string plain_text(const Json& value);

}  // namespace dicesim
