// A grid of cells that are coloured by their values, with a colour bar or a legend.
#pragma once

#include <string>
#include <vector>

#include "report/plot/scale.hpp"

namespace dicesim {

struct HeatMap {
  struct Side {
    std::string label;
    std::vector<std::string> names;
    bool are_numbers = false;
  };

  struct Grid {
    std::string title;
    std::vector<double> values;   ///< Row by row, from the bottom. NaN leaves a cell grey.
    std::vector<bool> is_pale{};  ///< With kinds, for each cell; or empty.
  };

  struct Kind {
    std::string name;
    std::string colour;  ///< As "#0072b2".
  };

  std::string title;
  std::string subtitle;
  std::string caption;
  std::string value_label;
  bool is_chance = false;
  Side x;
  Side y;
  std::vector<Grid> panels{};  ///< They share one scale of colours.
  std::vector<Kind> kinds{};   ///< If there are any, a value is no amount, but an index into these.
};

/// Draws all but its titles, down from the canvas's top, and gives its caption.
std::string draw_plot(Canvas& canvas, const HeatMap& map);

/// Its name and then the bar, at the canvas's top. `colour` takes a share of the bar's length.
void draw_colour_bar(Canvas& canvas, const std::string& label, const Scale& scale,
                     std::string (*colour)(double));

}  // namespace dicesim
