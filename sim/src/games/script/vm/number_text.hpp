// Numbers as Python writes and reads them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dicesim::script {

/// Python's repr(): the fewest digits that read back as the same float.
std::string real_text(double real);

/// How a float that isn't negative is written in a format.
struct RealStyle {
  char type = 0;  ///< e, f, g, or 0 for none.
  std::optional<int> precision{};
  bool keeps_point = false;  ///< The format has a #.
};
std::string real_text(double size, const RealStyle& style);

/// What int() and float() make of a string, or nothing where they raise an error.
std::optional<std::int64_t> integer_written(std::string_view text, int base);
std::optional<double> real_written(std::string_view text);

}  // namespace dicesim::script
