#include "report/plot/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "util/text.hpp"

namespace dicesim {
namespace {

using Rgb = std::array<double, 3>;

std::string along(std::span<const Rgb> stops, double amount) {
  const double place = std::clamp(amount, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    colour += fmt::format("{:02x}",
                          std::lround(std::lerp(stops[before][channel], stops[before + 1][channel],
                                                place - static_cast<double>(before))));
  }
  return colour;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe = replace_all(printable(text), "&", "&amp;");
  for (const auto& [sign, entity] :
       {std::pair("<", "&lt;"), std::pair(">", "&gt;"), std::pair("\"", "&quot;")}) {
    safe = replace_all(safe, sign, entity);
  }
  return safe;
}

Canvas::Canvas(const std::string& title, const std::string& subtitle)
    : title_(title), description_(subtitle) {
  paragraph(title, {"title", {16, true}}, 3);
  top += 2;
  paragraph(subtitle, {"subtitle", {12.5}, Anchor::start, kFaintInk}, 5);
  top += 8;
}

void Canvas::text(double x, double y, std::string_view text, const TextStyle& style) {
  if (text.empty()) return;
  constexpr const char* kAnchors[] = {"start", "middle", "end"};
  const double to_baseline = 0.35 * style.font.size;
  body_ += fmt::format(
      R"(<text class="{}" x="{:.1f}" y="{:.1f}" font-size="{:.1f}" text-anchor="{}" fill="{}"{}{}>{}</text>)"
      "\n",
      style.role, style.upright ? -y : x, (style.upright ? x : y) + to_baseline, style.font.size,
      kAnchors[static_cast<std::size_t>(style.anchor)], style.colour,
      style.font.bold ? R"( font-weight="bold")" : "",
      style.upright ? R"x( transform="rotate(-90)")x" : "", escaped(text));
}

void Canvas::line(std::string_view role, double x, double y, double to_x, double to_y,
                  std::string_view colour) {
  body_ += fmt::format("<path class=\"{}\" d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n",
                       role, x, y, to_x, to_y, colour);
}

void Canvas::box(std::string_view role, double x, double y, double width, double height,
                 std::string_view colour) {
  body_ += fmt::format(
      "<rect class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" "
      "fill=\"{}\"/>\n",
      role, x, y, width, height, colour);
}

void Canvas::paragraph(std::string_view words, const TextStyle& style, std::size_t most_lines) {
  for (const std::string& part :
       style.font.wrapped(words, kPictureRight - kPictureMargin, most_lines)) {
    text(style.anchor == Anchor::middle ? kPictureWidth / 2 : kPictureMargin,
         top + style.font.line_height() / 2, part, style);
    top += style.font.line_height();
  }
}

std::string Canvas::finish(const std::string& caption) {
  top += 6;
  paragraph(caption, {"caption", {11.5}, Anchor::start, kFaintInk}, 16);
  const double height = 3 * std::ceil((top + 8) / 3);
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" width=\"{}\" height=\"{}\" "
      "role=\"img\" font-family=\"Helvetica, Arial, sans-serif\">\n<title>{}</title>\n"
      "<desc>{}</desc>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
      kPictureWidth, height, kPictureWidth * 4 / 3, height * 4 / 3, escaped(title_),
      escaped(description_), body_);
}

std::string series_colour(std::size_t index, std::size_t count) {
  constexpr std::array<const char*, kDistinctColours> kDistinct{
      "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
  // A line in the lightest yellow would hardly show on white.
  constexpr double kLightest = 0.9;
  if (count <= kDistinct.size()) return kDistinct[index];
  return heat_colour(kLightest * static_cast<double>(index) / static_cast<double>(count - 1));
}

std::string heat_colour(double amount) {
  constexpr Rgb kViridis[] = {{68, 1, 84},    {71, 45, 123},  {59, 82, 139},
                              {44, 114, 142}, {33, 145, 140}, {40, 174, 128},
                              {94, 201, 98},  {173, 220, 48}, {253, 231, 37}};
  return along(kViridis, amount);
}

std::string shade(double amount) {
  constexpr Rgb kStops[] = {{255, 255, 255}, {255, 236, 150}, {232, 176, 30}};
  return along(kStops, amount);
}

}  // namespace dicesim
