#include "report/plot/font.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "util/text.hpp"

namespace dicesim {
namespace {

// From the space to the tilde, in hundredths of the font's size, rounded up.
using AsciiWidths = std::array<std::uint8_t, 95>;
constexpr AsciiWidths kRegularWidths{
    32, 41, 46, 84, 64, 96, 78, 28, 40,  40, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 56, 102, 69, 69, 73, 78, 67, 62, 78, 76, 30, 50, 67, 56, 87, 75, 79,
    67, 79, 73, 67, 62, 74, 69, 99, 69,  67, 69, 40, 34, 40, 84, 56, 50, 62, 64, 55, 64, 62, 36, 64,
    64, 28, 28, 58, 28, 98, 64, 62, 64,  64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 34, 64, 84};
constexpr AsciiWidths kBoldWidths{
    35, 46,  53, 84, 70, 101, 88, 31,  46, 46, 53, 84, 38, 42,  38, 37, 70, 70,  70,
    70, 70,  70, 70, 70, 70,  70, 40,  40, 84, 84, 84, 62, 100, 78, 77, 74, 84,  69,
    69, 83,  84, 38, 56, 78,  64, 100, 84, 86, 74, 86, 78, 73,  69, 82, 78, 111, 78,
    73, 73,  46, 37, 46, 84,  56, 50,  68, 72, 60, 72, 68, 44,  72, 72, 35, 35,  67,
    35, 105, 72, 69, 72, 72,  50, 60,  48, 72, 66, 93, 65, 66,  59, 72, 37, 72,  84};
// Any other character is taken to be as wide as the widest Greek, Cyrillic or Chinese one, and one
// of four bytes to be an emoji.
constexpr double kOtherWidth = 1.1;
constexpr double kEmojiWidth = 1.35;

constexpr std::string_view kEllipsis = "…";

std::size_t character_length(std::string_view text) {
  return std::max<std::size_t>(1, utf8_length(text));
}

// The bytes of the longest start of the text that fits.
std::size_t fitting_length(Font font, std::string_view text, double room) {
  std::size_t end = 0;
  while (end < text.size()) {
    const std::size_t length = character_length(text.substr(end));
    room -= font.width(text.substr(end, length));
    if (room < -1e-6) break;
    end += length;
  }
  return end;
}

}  // namespace

double Font::width(std::string_view text) const {
  const AsciiWidths& widths = bold ? kBoldWidths : kRegularWidths;
  double total = 0;
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = character_length(text);
    if (text[0] >= ' ' && text[0] <= '~') {
      total += widths[static_cast<std::size_t>(text[0] - ' ')] / 100.0;
    } else {
      total += bold || length == 4 ? kEmojiWidth : kOtherWidth;
    }
  }
  return total * size;
}

double Font::widest(const std::vector<std::string>& texts) const {
  double most = 0;
  for (const std::string& text : texts) most = std::max(most, width(text));
  return most;
}

std::string Font::fitted(std::string_view text, double room) const {
  std::string shown = printable(text);
  if (fitting_length(*this, shown, room) == shown.size()) return shown;
  shown.resize(fitting_length(*this, shown, room - width(kEllipsis)));
  return shown.append(kEllipsis);
}

std::vector<std::string> Font::wrapped(std::string_view text, double room,
                                       std::size_t most_lines) const {
  const std::string shown = printable(text);
  std::vector<std::string> lines;
  for (std::string_view rest = trim(shown); !rest.empty();) {
    std::size_t end = fitting_length(*this, rest, room);
    if (end == rest.size() || end == 0 || lines.size() + 1 >= most_lines) {
      lines.push_back(fitted(rest, room));
      break;
    }
    if (const std::size_t space = rest.rfind(' ', end); space != std::string_view::npos)
      end = space;
    lines.emplace_back(trim(rest.substr(0, end)));
    rest = trim(rest.substr(end));
  }
  return lines;
}

}  // namespace dicesim
