// The lines, dots and bars of a chart, and the legend that names them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/plot/scale.hpp"

namespace dicesim {

struct Point {
  double x = 0;
  double y = 0;
  double y2 = 0;  ///< The top of a band or a whisker.
};

enum class Mark : std::uint8_t {
  line,
  dashes,
  steps,   ///< The outline of bars.
  stairs,  ///< Level from each point to the next.
  dots,
  rings,
  bars,
  band,
  whiskers,
};

struct Layer {
  Mark mark = Mark::line;
  std::string colour;
  std::vector<Point> points;  ///< In rising order of x. A y that is NaN leaves a gap.
  double width = 1;           ///< Of a bar or a step, in units of x.

  [[nodiscard]] bool has_two_ends() const { return mark == Mark::band || mark == Mark::whiskers; }
  [[nodiscard]] bool has_width() const { return mark == Mark::bars || mark == Mark::steps; }
};

struct Key {
  Mark mark = Mark::line;
  std::string colour;
  std::string label;
};

/// Sideways, x runs down the picture and y across it.
void draw_layer(Canvas& canvas, const Layer& layer, const Scale& x, const Scale& y,
                bool sideways = false);
/// At the canvas's top, which moves past it.
void draw_legend(Canvas& canvas, const std::vector<Key>& legend);

}  // namespace dicesim
