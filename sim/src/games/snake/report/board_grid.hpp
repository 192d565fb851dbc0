// Where a board's squares lie in its picture. They wind upwards from the bottom left.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "report/plot/marks.hpp"

namespace dicesim::snake {

/// As a printed board would have them: in tens, or else in full rows, and never far from square.
std::int64_t columns_for(std::int64_t cells);

/// On a very large board, a cell stands for several squares.
struct Grid {
  static constexpr std::int64_t kMostCells = 2500;

  Grid(std::int64_t size, double top_edge, double left_edge = kPictureMargin,
       double width = kPictureRight - kPictureMargin)
      : per_cell((size + kMostCells - 1) / kMostCells),
        cells((size + per_cell - 1) / per_cell),
        columns(columns_for(cells)),
        side(width / static_cast<double>(columns)),
        left(left_edge),
        bottom(top_edge +
               side * std::ceil(static_cast<double>(cells) / static_cast<double>(columns))) {}

  [[nodiscard]] Point centre(std::int64_t square) const {
    const std::int64_t cell = std::max<std::int64_t>(square - 1, 0) / per_cell;
    const std::int64_t row = cell / columns;
    const std::int64_t column = row % 2 == 0 ? cell % columns : columns - 1 - cell % columns;
    const double off_board = square == 0 ? side / 2 + 4 : 0;
    return {left + side * (static_cast<double>(column) + 0.5),
            bottom - side * (static_cast<double>(row) + 0.5) + off_board};
  }

  std::int64_t per_cell;
  std::int64_t cells;
  std::int64_t columns;
  double side;
  double left;
  double bottom;
};

}  // namespace dicesim::snake
