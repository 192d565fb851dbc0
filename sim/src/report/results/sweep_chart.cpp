// A sweep's longest list of numbers runs along the x axis. The longest of the rest gives the
// curves, or the rows of a heat map, and each combination of any others has a panel.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/plot/chart.hpp"
#include "report/plot/heat_map.hpp"
#include "report/results/pictures.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

constexpr std::size_t kMostPanels = 18;
// Each word of a list has a line of its own if it needs one, so more would make a picture too long.
constexpr std::size_t kMostNamedValues = 100;
// With more, dots would run together, and whiskers or bars would be slivers.
constexpr std::size_t kMostDots = 30;
constexpr std::size_t kMostBars = 60;
// Two bands can be told apart if they share at most this much of the smaller one.
constexpr double kMostOverlap = 0.15;
// An interval shows beside its line if it is at least this share of the highest value.
constexpr double kThinnestInterval = 0.02;

using Readings = std::vector<Reading>;

struct Slice {
  std::string title;
  std::size_t offset = 0;
};

struct Arrangement {
  Dimension x;
  Dimension across{"", "", "", {""}, {}, {0}};
  std::vector<Slice> panels{};
  std::vector<std::string> notes{};
};

// All of the places, or this many at even steps from the first to the last.
std::vector<std::size_t> spread_out(std::size_t count, std::size_t most, std::string_view noun,
                                    std::vector<std::string>& notes) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < std::min(count, most); ++i)
    places.push_back(count <= most ? i : i * (count - 1) / (most - 1));
  if (count > most)
    notes.push_back(fmt::format("Only {} of the {} are drawn.", most, counted(count, noun)));
  return places;
}

void keep_some(Dimension& words, const std::vector<std::size_t>& places) {
  const Dimension all = words;
  words.names.clear();
  words.offsets.clear();
  for (const std::size_t place : places) {
    words.names.push_back(all.names[place]);
    words.offsets.push_back(all.offsets[place]);
  }
}

Arrangement arrange(std::vector<Dimension> rest) {
  const auto take = [&](const auto& rank) {
    const auto best = std::ranges::max_element(rest, {}, rank);
    Dimension taken = std::move(*best);
    rest.erase(best);
    return taken;
  };
  Arrangement plan{
      take([](const Dimension& one) { return std::pair(!one.numbers.empty(), one.size()); })};
  if (!rest.empty()) plan.across = take(&Dimension::size);
  std::size_t panels = 1;
  for (const Dimension& dimension : rest) panels *= dimension.size();
  for (std::size_t number : spread_out(panels, kMostPanels, "panel", plan.notes)) {
    std::vector<std::string> parts(rest.size());
    std::size_t offset = 0;
    for (std::size_t i = rest.size(); i-- > 0; number /= rest[i].size()) {
      parts[i] = rest[i].prefix + rest[i].names[number % rest[i].size()];
      offset += rest[i].offsets[number % rest[i].size()];
    }
    plan.panels.push_back({join(parts, ", "), offset});
  }
  return plan;
}

bool can_be_told_apart(const Readings& one, const Readings& other) {
  double shared = 0;
  double area = 0;
  double other_area = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (std::isnan(one[i].low) || std::isnan(other[i].low)) continue;
    shared +=
        std::max(0.0, std::min(one[i].high, other[i].high) - std::max(one[i].low, other[i].low));
    area += one[i].high - one[i].low;
    other_area += other[i].high - other[i].low;
  }
  return shared <= kMostOverlap * std::min(area, other_area);
}

bool can_be_told_apart(const std::vector<Readings>& panel) {
  for (std::size_t i = 0; i < panel.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!can_be_told_apart(panel[i], panel[j])) return false;
    }
  }
  return true;
}

// The curves of each panel, or for a list of words, the marks that stand side by side.
class Curves {
 public:
  Curves(const SweepValues& values, Arrangement& plan, bool has_intervals)
      : plan_(plan),
        shown_(spread_out(plan.across.size(), kMostCurves, "curve", plan.notes)),
        has_intervals_(has_intervals) {
    for (const Slice& panel : plan.panels) {
      std::vector<Readings>& of_panel = series_.emplace_back();
      for (const std::size_t place : shown_) {
        Readings& series = of_panel.emplace_back();
        for (const std::size_t offset : plan.x.offsets)
          series.push_back(values.at(panel.offset + plan.across.offsets[place] + offset));
      }
    }
    has_spread_ = !values.is_yes_or_no() && spread_shows();
  }

  void add_to(Chart& chart) const {
    if (!is_curve()) chart.categories = plan_.x.names;
    for (std::size_t panel = 0; panel < series_.size(); ++panel) {
      chart.panels.push_back({plan_.panels[panel].title});
      for (std::size_t i = 0; i < shown_.size(); ++i)
        add_layers(series_[panel][i], i, chart.panels.back().layers);
    }
    for (std::size_t i = 0; shown_.size() > 1 && i < shown_.size(); ++i) {
      chart.legend.push_back({main_mark(), series_colour(i, shown_.size()),
                              plan_.across.prefix + plan_.across.names[shown_[i]]});
    }
    if (!has_spread_) return;
    const std::string neutral = shown_.size() == 1 ? series_colour(0, 1) : std::string(kFaintInk);
    if (!has_intervals_) {
      chart.legend.push_back({main_mark(), neutral, "mean"});
      chart.legend.push_back({median_mark(), neutral, "median"});
    }
    chart.legend.push_back(
        {spread_mark(), neutral, has_intervals_ ? "95% interval" : "5% to 95% of games"});
  }

  [[nodiscard]] bool shows_the_games() const { return has_spread_ && !has_intervals_; }

 private:
  [[nodiscard]] bool is_curve() const { return plan_.x.numbers.size() > 1; }
  // As many as would stand in a row of panels.
  [[nodiscard]] std::size_t points_across() const {
    return plan_.x.size() * std::min<std::size_t>(series_.size(), 3);
  }
  [[nodiscard]] bool has_room() const { return points_across() * shown_.size() <= kMostBars; }
  [[nodiscard]] Mark main_mark() const {
    return is_curve() ? Mark::line : has_spread_ || !has_room() ? Mark::dots : Mark::bars;
  }
  [[nodiscard]] Mark median_mark() const { return is_curve() ? Mark::dashes : Mark::rings; }
  [[nodiscard]] Mark spread_mark() const { return is_curve() ? Mark::band : Mark::whiskers; }

  [[nodiscard]] bool spread_shows() const {
    double widest = 0;
    double highest = 0;
    for (const std::vector<Readings>& panel : series_) {
      if (is_curve() ? panel.size() > kDistinctColours || !can_be_told_apart(panel)
                     : points_across() * shown_.size() > kMostDots) {
        return false;
      }
      for (const Readings& series : panel) {
        for (const Reading& reading : series) {
          widest = std::fmax(widest, reading.high - reading.low);
          highest = std::fmax(highest, std::abs(reading.value));
        }
      }
    }
    return widest > (has_intervals_ ? kThinnestInterval * highest : 0);
  }

  void add_layers(const Readings& series, std::size_t index, std::vector<Layer>& layers) const {
    const std::string colour = series_colour(index, shown_.size());
    const double share = 0.8 / static_cast<double>(shown_.size());
    Layer spread{spread_mark(), colour, {}};
    Layer median{median_mark(), colour, {}};
    Layer value{main_mark(), colour, {}, share};
    for (std::size_t i = 0; i < series.size(); ++i) {
      const double x =
          is_curve() ? plan_.x.numbers[i]
                     : static_cast<double>(i) + share * (static_cast<double>(index) + 0.5) - 0.4;
      spread.points.push_back({x, series[i].low, series[i].high});
      median.points.push_back({x, series[i].median});
      value.points.push_back({x, series[i].value});
    }
    if (has_spread_) {
      layers.insert(layers.begin(), std::move(spread));
      layers.push_back(std::move(median));
    }
    if (is_curve() && points_across() <= kMostDots && series_.size() <= 2 &&
        shown_.size() <= kDistinctColours)
      layers.push_back({Mark::dots, colour, value.points});
    layers.push_back(std::move(value));
  }

  const Arrangement& plan_;
  std::vector<std::size_t> shown_;
  bool has_intervals_;
  bool has_spread_ = false;
  std::vector<std::vector<Readings>> series_;
};

std::string gaps_note(std::size_t gaps, std::string_view how_drawn) {
  if (gaps == 0) return "";
  return fmt::format("{} can't be played or {} no such figure, and {} {}.",
                     counted(gaps, "rule set"), gaps == 1 ? "has" : "have",
                     gaps == 1 ? "is" : "are", how_drawn);
}

Chart curves_chart(const Layout& layout, const SweepValues& values, Arrangement plan) {
  if (plan.x.numbers.empty())
    keep_some(plan.x, spread_out(plan.x.size(), kMostNamedValues, "value", plan.notes));
  const Curves curves(values, plan, !layout.figures.empty());
  const std::string drawn = curves.shows_the_games() ? values.unit() : values.title();
  plan.notes.push_back(gaps_note(values.gaps(), "left out"));
  Chart chart{fmt::format("{} by {}", drawn, plan.x.name), "", plan.x.label,
              values.is_chance() && drawn.starts_with("chance") ? "chance" : drawn};
  // The user's own title has taken the place of the one that named the figure.
  if (!layout.given_title.empty() && chart.y_label != drawn)
    plan.notes.push_back(fmt::format("It shows the {}.", drawn));
  chart.caption = caption_of(plan.notes);
  chart.y_is_chance = values.is_chance();
  chart.has_plain_axes = false;
  chart.x_is_whole =
      std::ranges::all_of(plan.x.numbers, [](double x) { return x == std::floor(x); });
  curves.add_to(chart);
  return chart;
}

HeatMap heat_map_of(const SweepValues& values, Arrangement plan) {
  const auto side = [](const Dimension& dimension) {
    return HeatMap::Side{dimension.label, dimension.names, !dimension.numbers.empty()};
  };
  plan.notes.push_back(gaps_note(values.gaps(), "grey"));
  HeatMap map{fmt::format("{} by {} and {}", values.title(), plan.x.name, plan.across.name),
              "",
              caption_of(plan.notes),
              values.title(),
              values.is_chance(),
              side(plan.x),
              side(plan.across)};
  for (const Slice& panel : plan.panels) {
    map.panels.push_back({panel.title, {}});
    for (const std::size_t row : plan.across.offsets) {
      for (const std::size_t column : plan.x.offsets)
        map.panels.back().values.push_back(values.at(panel.offset + row + column).value);
    }
  }
  return map;
}

}  // namespace

Plot sweep_plot(const Layout& layout, const SweepValues& values) {
  Arrangement plan = arrange(values.dimensions());
  if (values.lacks_labels())
    plan.notes.emplace_back("There are too many outcomes to draw them all.");
  const bool is_heat_map = layout.chart == ChartKind::automatic
                               ? plan.across.size() > kDistinctColours
                               : layout.chart == ChartKind::heatmap;
  if (is_heat_map) return heat_map_of(values, std::move(plan));
  return curves_chart(layout, values, std::move(plan));
}

}  // namespace dicesim
