// A picture is laid out from the top down: its heading, its body, and its caption. Each element has
// a class that says what it is, for style sheets and for tests.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "report/plot/font.hpp"

namespace dicesim {

/// Narrow, so that its text is still readable when a phone scales it down.
inline constexpr double kPictureWidth = 540;
inline constexpr double kPictureMargin = 12;
inline constexpr double kPictureRight = kPictureWidth - kPictureMargin;
inline constexpr std::string_view kInk = "#222";
inline constexpr std::string_view kFaintInk = "#555";

/// Text for SVG or HTML.
std::string escaped(std::string_view text);

enum class Anchor : std::uint8_t { start, middle, end };

struct TextStyle {
  std::string_view role;
  Font font{};
  Anchor anchor = Anchor::start;
  std::string_view colour = kInk;
  bool upright = false;  ///< It reads from the bottom up.
};

class Canvas {
 public:
  Canvas(const std::string& title, const std::string& subtitle);

  double top = kPictureMargin;  ///< Of the space that is still free.

  void add(std::string_view svg) { body_ += svg; }
  /// The point is on the text's middle line.
  void text(double x, double y, std::string_view text, const TextStyle& style);
  void line(std::string_view role, double x, double y, double to_x, double to_y,
            std::string_view colour);
  void box(std::string_view role, double x, double y, double width, double height,
           std::string_view colour);
  /// Across the picture, at `top`, which moves past it.
  void paragraph(std::string_view words, const TextStyle& style, std::size_t most_lines);

  [[nodiscard]] std::string finish(const std::string& caption);

 private:
  std::string title_;
  std::string description_;
  std::string body_;
};

/// Colours that stay apart for colour-blind readers: Okabe and Ito's, or viridis where there are
/// more.
std::string series_colour(std::size_t index, std::size_t count);
inline constexpr std::size_t kDistinctColours = 7;
/// Viridis, from dark at 0 to light at 1.
std::string heat_colour(double amount);
/// From white at 0 to a strong yellow at 1, on which dark text and both jump colours show.
std::string shade(double amount);

}  // namespace dicesim
