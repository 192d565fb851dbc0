#include "report/results/pictures.hpp"

#include <algorithm>

#include "core/combinations.hpp"
#include "report/details_view.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

bool shows_outcomes(ChartKind chart) {
  return chart == ChartKind::distribution || chart == ChartKind::cumulative;
}

class PictureRenderer final : public Renderer {
 public:
  PictureRenderer(const RunPlan& plan, const Presentation& presentation)
      : layout_(plan, presentation), picture_(layout_) {}
  std::string row(const Row& row) override {
    picture_.add(row);
    return "";
  }
  std::string end(bool complete) override {
    if (picture_.is_empty()) refuse("there is nothing to draw, since no row was begun");
    return picture_.svg(complete);
  }

 private:
  Layout layout_;
  Picture picture_;
};

}  // namespace

void check_chart(const Header& header, ChartKind chart) {
  const std::vector<Axis>& axes = header.request.axes;
  const auto lists =
      std::ranges::count_if(axes, [](const Axis& axis) { return axis.values.size() > 1; });
  if (chart == ChartKind::curve && !is_sweep(header)) {
    refuse(
        "{} needs a sweep, with a list of values; for {} {}, choose distribution or "
        "cumulative",
        option("chart", "curve"), header.game->name(), name_of(header.verb));
  }
  if (chart == ChartKind::heatmap && (!is_sweep(header) || lists < 2)) {
    refuse("{} needs a sweep with two lists of values, but this has {}; choose {}",
           option("chart", "heatmap"), lists == 1 ? "one" : "none",
           is_sweep(header) ? "curve" : "distribution or cumulative");
  }
  if (!shows_outcomes(chart) || !is_sweep(header)) return;
  if (const std::size_t rows = Combinations(*header.game, axes).size(); rows > kMostCurves) {
    refuse(
        "{} draws at most {} rule sets, but this sweep has {}; shorten its lists, or "
        "choose curve",
        option("chart", chart == ChartKind::cumulative ? "cumulative" : "distribution"),
        kMostCurves, with_commas(rows));
  }
}

Picture::Picture(const Layout& layout) : layout_(layout) {
  check_chart(layout.header, layout.chart);
  if (layout.is_sweep() && !shows_outcomes(layout.chart)) sweep_.emplace(layout);
}

void Picture::add(const Row& row) {
  is_empty_ = false;
  if (sweep_) {
    sweep_->add(row);
  } else if (rows_.size() < kMostCurves) {
    rows_.push_back(row);
  }
}

std::string Picture::svg(bool complete) const {
  const Heading heading(layout_, complete);
  if (sweep_) return plot_sweep(layout_, heading, *sweep_);
  if (layout_.header.verb == Verb::explain && !shows_outcomes(layout_.chart))
    return view_of_details(rows_.front()).picture(layout_, rows_.front());
  return plot_distributions(layout_, heading, rows_);
}

std::unique_ptr<Renderer> make_picture_renderer(const RunPlan& plan, const RenderOptions& options) {
  return std::make_unique<PictureRenderer>(plan, options.presentation);
}

}  // namespace dicesim
