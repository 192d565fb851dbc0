// How much room text needs. An SVG's reader chooses the font, so each character is given the
// greater of its widths in DejaVu Sans and in Liberation Sans, which has those of Helvetica.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dicesim {

struct Font {
  double size = 13;
  bool bold = false;

  [[nodiscard]] double line_height() const { return 1.3 * size; }
  [[nodiscard]] double width(std::string_view text) const;
  [[nodiscard]] double widest(const std::vector<std::string>& texts) const;
  /// The text, or as much of it as fits before an ellipsis.
  [[nodiscard]] std::string fitted(std::string_view text, double room) const;
  /// Broken at spaces where it can be. The last line is fitted.
  [[nodiscard]] std::vector<std::string> wrapped(std::string_view text, double room,
                                                 std::size_t most_lines) const;
};

}  // namespace dicesim
