// A line of a table, cut into cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dicesim::snake {

struct Cells {
  std::vector<std::string> texts;    ///< Trimmed, and without their quotes.
  std::vector<std::size_t> numbers;  ///< The indices of those that are numbers.
  bool first_is_quoted = false;
  bool quote_is_open = false;

  [[nodiscard]] std::size_t filled() const;
  /// The cells from `begin` up to `end`, with spaces between.
  [[nodiscard]] std::string joined(std::size_t begin, std::size_t end) const;
};

/// A space as the separator stands for any run of white space. A `#` comment is left out.
Cells split_cells(std::string_view line, char separator);

}  // namespace dicesim::snake
