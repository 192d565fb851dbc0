// The kinds of picture, as data.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "report/plot/chart.hpp"
#include "report/plot/heat_map.hpp"

namespace dicesim {

using Plot = std::variant<Chart, HeatMap>;

/// Plots of unlike things, one under another. Each has its own title, axes and caption.
struct Gallery {
  std::string title;
  std::string subtitle;
  std::string caption;
  std::vector<Plot> plots{};
};

/// A game's own drawing, such as a board: what Canvas::finish() gives.
struct Illustration {
  std::string svg;
};

using Picture = std::variant<Chart, HeatMap, Gallery, Illustration>;

std::string picture_svg(const Picture& picture);

}  // namespace dicesim
