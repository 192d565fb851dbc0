// Drawing a board as part of a larger picture.
#pragma once

#include <string>
#include <vector>

#include "dicesim/snake/rules.hpp"
#include "report/plot/svg.hpp"

namespace dicesim::snake {

/// Of a "ladder", a "snake" or a "trap".
inline std::string jump_colour(std::string_view kind) {
  return kind == "trap" ? std::string(kInk) : series_colour(kind == "ladder" ? 0 : 1, 2);
}

/// Of the squares at the ends of a marked jump.
inline std::string marked_colour() { return shade(0.5); }

struct DrawnBoard {
  double bottom = 0;
  std::vector<std::string> notes;  ///< For the caption: what there was no room for.
};

/// Draws the board down from the canvas's top. The jumps that aren't marked are faint.
DrawnBoard draw_marked_board(Canvas& canvas, const Rules& rules, const std::vector<Jump>& marked,
                             double left, double width);

}  // namespace dicesim::snake
