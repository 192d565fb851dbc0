// The picture of each kind of result, as SVG.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "report/results/titles.hpp"
#include "report/results/sweep_values.hpp"
#include "report/renderer.hpp"

namespace dicesim {

/// More can't be named in a legend.
inline constexpr std::size_t kMostCurves = 24;

/// Refuses a kind of chart that this experiment doesn't have. It needs no rows.
void check_chart(const Header& header, ChartKind chart);

/// Takes the rows as they come, and keeps only what it will draw.
class Picture {
 public:
  explicit Picture(const Layout& layout);
  void add(const Row& row);
  [[nodiscard]] bool is_empty() const { return is_empty_; }
  [[nodiscard]] std::string svg(bool complete) const;

 private:
  const Layout& layout_;
  std::optional<SweepValues> sweep_;
  std::vector<Row> rows_;
  bool is_empty_ = true;
};

std::unique_ptr<Renderer> make_picture_renderer(const RunPlan& plan, const RenderOptions& options);

std::string plot_sweep(const Layout& layout, const Heading& heading, const SweepValues& values);
/// Cumulative, if the layout asks for that.
std::string plot_distributions(const Layout& layout, const Heading& heading,
                               std::span<const Row> rows);

}  // namespace dicesim
