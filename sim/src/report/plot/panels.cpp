#include "report/plot/panels.hpp"

#include <algorithm>

namespace dicesim {
namespace {

constexpr Font kAxisFont{13};
constexpr Font kPanelFont{12, true};
// Enough for the labels that overhang two neighbours.
constexpr double kGutter = 22;
constexpr double kPlotsRight = kPictureRight - 4;

}  // namespace

PanelGrid::PanelGrid(std::vector<std::string> titles)
    : titles_(std::move(titles)),
      columns_(titles_.size() == 1                          ? 1
               : titles_.size() == 2 || titles_.size() == 4 ? 2
                                                            : 3) {
  height = columns_ == 1 ? 260 : titles_.size() <= 3 ? 210 : columns_ == 2 ? 160 : 130;
}

void PanelGrid::indent(double label_width) {
  left_ = kPictureMargin + kAxisFont.line_height() + 4 + label_width + 6;
}

double PanelGrid::width() const {
  return (kPlotsRight - left_ + kGutter) / static_cast<double>(columns_) - kGutter;
}

void PanelGrid::draw(Canvas& canvas, const std::string& x_label, const std::string& y_label,
                     double below,
                     const std::function<void(std::size_t, const Frame&)>& draw_panel) const {
  const auto lines_of = [&](const std::string& title) {
    return kPanelFont.wrapped(title, width() + kGutter / 2, 3);
  };
  std::size_t title_lines = 0;
  for (const std::string& title : titles_)
    title_lines = std::max(title_lines, lines_of(title).size());
  const double above = kPanelFont.line_height() * static_cast<double>(title_lines) + 8;
  const double first_top = canvas.top + above;

  Frame frame;
  for (std::size_t panel = 0; panel < titles_.size(); ++panel) {
    const std::size_t column = panel % columns_;
    if (column == 0 && panel > 0) canvas.top = frame.bottom + below + 10;
    const double left = left_ + static_cast<double>(column) * (width() + kGutter);
    frame = {left, left + width(), canvas.top + above, canvas.top + above + height, column == 0};
    double middle = canvas.top + kPanelFont.line_height() / 2;
    for (const std::string& line : lines_of(titles_[panel])) {
      canvas.text(left, middle, line, {"panel", kPanelFont});
      middle += kPanelFont.line_height();
    }
    draw_panel(panel, frame);
  }

  canvas.top = frame.bottom + below + 4;
  canvas.text(kPictureMargin + kAxisFont.line_height() / 2, (first_top + frame.bottom) / 2,
              kAxisFont.fitted(y_label, frame.bottom - first_top + 16),
              {"y-label", kAxisFont, Anchor::middle, kInk, true});
  canvas.text((left_ + kPlotsRight) / 2, canvas.top + kAxisFont.line_height() / 2,
              kAxisFont.fitted(x_label, kPlotsRight - left_),
              {"x-label", kAxisFont, Anchor::middle});
  if (!x_label.empty()) canvas.top += kAxisFont.line_height() + 2;
}

}  // namespace dicesim
