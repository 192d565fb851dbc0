#include "report/plot/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace dicesim {
namespace {

struct MarkStyle {
  const char* name;
  const char* attributes;  // with a place for the colour
};

// In the order of Mark.
constexpr MarkStyle kMarkStyles[] = {
    {"line",
     R"(fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round")"},
    {"dashes", R"(fill="none" stroke="{}" stroke-width="1.4" stroke-dasharray="4 3")"},
    {"steps", R"(fill="none" stroke="{}" stroke-width="1.3")"},
    {"stairs", R"(fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round")"},
    {"dots", R"(fill="none" stroke="{}" stroke-width="5.5" stroke-linecap="round")"},
    {"rings", R"(fill="none" stroke="{}" stroke-width="1.4")"},
    {"bars", R"(fill="{}")"},
    {"band", R"(fill="{}" fill-opacity="0.16")"},
    {"whiskers", R"(fill="none" stroke="{}" stroke-width="10" stroke-opacity="0.25")"}};

// The points that share half a unit of the picture's width give way to their lowest and highest.
std::vector<Point> thinned(const Layer& layer, const std::vector<Point>& run, const Scale& x) {
  if (run.size() < static_cast<std::size_t>(kPictureWidth)) return run;
  std::vector<Point> kept;
  for (auto first = run.begin(); first != run.end();) {
    const auto end = std::find_if(
        first, run.end(), [&](const Point& point) { return x(point.x) > x(first->x) + 0.5; });
    const auto lowest = std::ranges::min_element(first, end, {}, &Point::y);
    const auto highest =
        std::ranges::max_element(first, end, {}, layer.has_two_ends() ? &Point::y2 : &Point::y);
    if (layer.has_two_ends()) {
      kept.push_back({first->x, lowest->y, highest->y2});
    } else {
      kept.insert(kept.end(), {*std::min(lowest, highest), *std::max(lowest, highest)});
    }
    first = end;
  }
  return kept;
}

std::string run_path(const Layer& layer, const std::vector<Point>& run, const Scale& x,
                     const Scale& y, bool sideways) {
  std::string path;
  const auto go = [&](char how, double at_x, double at_y) {
    path += fmt::format("{}{:.1f} {:.1f}", how, sideways ? y(at_y) : x(at_x),
                        sideways ? x(at_x) : y(at_y));
  };
  const auto move = [&](double at_x, double at_y) { go('M', at_x, at_y); };
  const auto draw = [&](double at_x, double at_y) { go(path.empty() ? 'M' : 'L', at_x, at_y); };
  const double half = layer.width * (layer.mark == Mark::bars ? 0.44 : 0.5);
  double before = run.front().y;
  for (const Point& point : run) {
    switch (layer.mark) {
      case Mark::bars:
        move(point.x - half, 0);
        draw(point.x - half, point.y);
        draw(point.x + half, point.y);
        draw(point.x + half, 0);
        break;
      case Mark::steps:
        draw(point.x - half, point.y);
        draw(point.x + half, point.y);
        break;
      case Mark::whiskers:
        move(point.x, point.y);
        draw(point.x, point.y2);
        break;
      case Mark::dots:
      case Mark::rings:
        move(point.x, point.y);
        path += layer.mark == Mark::dots ? "h0.01" : "m-6 0l6 -6l6 6l-6 6z";
        break;
      case Mark::stairs: draw(point.x, std::exchange(before, point.y)); [[fallthrough]];
      case Mark::line:
      case Mark::dashes:
      case Mark::band: draw(point.x, point.y);
    }
  }
  if (run.size() == 1 && layer.mark == Mark::line) path += "h0.01";
  for (auto point = run.rbegin(); layer.mark == Mark::band && point != run.rend(); ++point)
    draw(point->x, point->y2);
  return path;
}

std::string layer_svg(std::string_view role, const Layer& layer, const Scale& x, const Scale& y,
                      bool sideways) {
  const auto is_gap = [](const Point& point) { return std::isnan(point.y); };
  std::string path;
  for (auto first = layer.points.begin(); first != layer.points.end();) {
    const auto end = std::find_if(first, layer.points.end(), is_gap);
    if (first != end) path += run_path(layer, thinned(layer, {first, end}, x), x, y, sideways);
    first = std::find_if_not(end, layer.points.end(), is_gap);
  }
  if (path.empty()) return "";
  const MarkStyle& style = kMarkStyles[static_cast<std::size_t>(layer.mark)];
  return fmt::format("<path class=\"{}\" d=\"{}\" {}/>\n", role.empty() ? style.name : role, path,
                     fmt::format(fmt::runtime(style.attributes), layer.colour));
}

// In a square from 0 to 1.
Layer swatch_of(const Key& key) {
  switch (key.mark) {
    case Mark::dots:
    case Mark::rings: return {key.mark, key.colour, {{0.5, 0.5}}};
    case Mark::bars: return {key.mark, key.colour, {{0.5, 1}}};
    case Mark::whiskers: return {key.mark, key.colour, {{0.5, 0, 1}}};
    case Mark::band: return {key.mark, key.colour, {{0, 0, 1}, {1, 0, 1}}};
    default: return {key.mark, key.colour, {{0, 0.5}, {1, 0.5}}, 0};
  }
}

}  // namespace

void draw_layer(Canvas& canvas, const Layer& layer, const Scale& x, const Scale& y, bool sideways) {
  canvas.add(layer_svg("", layer, x, y, sideways));
}

void draw_legend(Canvas& canvas, const std::vector<Key>& legend) {
  constexpr Font kFont{12.5};
  constexpr double kSwatch = 18;
  constexpr double kIndent = kSwatch + 6;
  constexpr double kKeyGap = 14;
  constexpr double kLine = 18;
  double x = kPictureMargin;
  for (const Key& key : legend) {
    const std::string label = kFont.fitted(key.label, kPictureRight - kPictureMargin - kIndent);
    const double width = kIndent + kFont.width(label);
    if (x > kPictureMargin && x + width > kPictureRight) {
      x = kPictureMargin;
      canvas.top += kLine;
    }
    const double middle = canvas.top + kLine / 2;
    canvas.add(layer_svg("swatch", swatch_of(key), {0, 1, x, x + kSwatch},
                         {0, 1, middle + 6, middle - 6}, false));
    canvas.text(x + kIndent, middle, label, {"key", kFont});
    x += width + kKeyGap;
  }
  if (!legend.empty()) canvas.top += kLine + 4;
}

}  // namespace dicesim
