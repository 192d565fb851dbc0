#include "report/plot/picture.hpp"

namespace dicesim {
namespace {

constexpr double kGapBetweenPlots = 14;

std::string gallery_svg(const Gallery& gallery) {
  Canvas canvas(gallery.title, gallery.subtitle);
  const auto draw = [&](const auto& plot) {
    canvas.paragraph(plot.title, {"panel", {13.5, true}}, 2);
    canvas.top += 4;
    const std::string caption = draw_plot(canvas, plot);
    canvas.paragraph(caption, {"panel-caption", {11.5}, Anchor::start, kFaintInk}, 4);
    canvas.top += kGapBetweenPlots;
  };
  for (const Plot& plot : gallery.plots) std::visit(draw, plot);
  canvas.top -= kGapBetweenPlots;
  return canvas.finish(gallery.caption);
}

template <class OnePlot>
std::string lone_plot_svg(const OnePlot& plot) {
  Canvas canvas(plot.title, plot.subtitle);
  return canvas.finish(draw_plot(canvas, plot));
}

}  // namespace

std::string picture_svg(const Picture& picture) {
  if (const auto* chart = std::get_if<Chart>(&picture)) return lone_plot_svg(*chart);
  if (const auto* map = std::get_if<HeatMap>(&picture)) return lone_plot_svg(*map);
  if (const auto* gallery = std::get_if<Gallery>(&picture)) return gallery_svg(*gallery);
  return std::get<Illustration>(picture).svg;
}

}  // namespace dicesim
