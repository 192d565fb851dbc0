// Where the plots of a picture go: one alone, or small ones in rows that share their axes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "report/plot/svg.hpp"

namespace dicesim {

struct Frame {
  double left = 0;
  double right = 0;
  double top = 0;
  double bottom = 0;
  bool starts_row = true;  ///< Only those have the labels of the y axis.
};

class PanelGrid {
 public:
  /// A plot that is alone has an empty title.
  explicit PanelGrid(std::vector<std::string> titles);

  /// Leaves room on the left for the y axis's name, and for labels of this width.
  void indent(double label_width);
  [[nodiscard]] double width() const;
  double height = 0;  ///< Of each plot.

  /// Draws the titles and the axes' names, and has `draw_panel` do the rest. `below` is the room
  /// for the labels under each plot.
  void draw(Canvas& canvas, const std::string& x_label, const std::string& y_label, double below,
            const std::function<void(std::size_t panel, const Frame&)>& draw_panel) const;

 private:
  std::vector<std::string> titles_;
  std::size_t columns_;
  double left_ = 0;
};

}  // namespace dicesim
