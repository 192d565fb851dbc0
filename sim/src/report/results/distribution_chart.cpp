// The chance of each outcome, or of at most each outcome: bars for one rule set, and lines for
// several. Outcomes that are words, or yes and no, have a bar each.

#include <fmt/format.h>

#include <algorithm>

#include "report/results/finding.hpp"
#include "report/results/groups.hpp"
#include "report/numbers.hpp"
#include "report/plot/chart.hpp"
#include "report/results/pictures.hpp"
#include "result/figure_exact.hpp"
#include "result/figure_values.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

constexpr std::size_t kMostGroups = 120;
constexpr std::size_t kMostStairs = 500;
constexpr std::size_t kMostDottedGroups = 45;
constexpr std::size_t kMostWords = 40;
constexpr const char* kBarColour = "#8cc0de";
constexpr const char* kChosenBarColour = "#eb9a5c";

double spacing_of(const std::vector<Group>& groups) {
  return groups.size() < 2
             ? 1
             : static_cast<double>(groups[1].low) - static_cast<double>(groups[0].low);
}

Layer chance_layer(Mark mark, std::string colour, const std::vector<Chance>& chances,
                   const std::vector<Group>& groups) {
  Layer layer{mark, std::move(colour), {}, spacing_of(groups)};
  const std::vector<double> shares = chance_by_group(chances, groups);
  for (std::size_t i = 0; i < groups.size() && !chances.empty(); ++i) {
    if (groups[i].high < chances.front().value || groups[i].low > chances.back().value) continue;
    layer.points.push_back(
        {(static_cast<double>(groups[i].low) + static_cast<double>(groups[i].high)) / 2,
         shares[i]});
  }
  return layer;
}

Layer cumulative_layer(std::string colour, const std::vector<Chance>& chances,
                       const std::vector<Group>& groups) {
  Layer layer{Mark::stairs, std::move(colour), {}};
  if (chances.empty()) return layer;
  auto next = chances.begin();
  double total = 0;
  const auto add_point = [&](double x) {
    for (; next != chances.end() && static_cast<double>(next->value) <= x; ++next)
      total += next->probability;
    layer.points.push_back({x, std::min(total, 1.0)});
  };
  add_point(static_cast<double>(groups.front().high) - spacing_of(groups));
  for (const Group& group : groups) add_point(static_cast<double>(group.high));
  return layer;
}

std::vector<Marker> markers_of(const Layout& layout, const Row& row) {
  const std::optional<OrderStatistics> marks = shown_order_statistics(row);
  if (!marks) return {};
  const std::string median = significant(marks->median, 15);
  const Outcome high = marks->quantiles[3];
  if (marks->median == static_cast<double>(high))
    return {{marks->median, "median and 95% point " + median}};
  std::vector<Marker> markers{{marks->median, "median " + median},
                              {static_cast<double>(high), fmt::format("95% point {}", high)}};
  const Figure figure = layout.main_figure();
  const bool is_an_outcome = figure.kind == Figure::Kind::mean ||
                             figure.kind == Figure::Kind::mode ||
                             (figure.kind == Figure::Kind::quantile && figure.name != "q95");
  if (const std::optional<ShownValue> shown = shown_value(figure, layout.game, row);
      shown && is_an_outcome && !layout.figures.empty()) {
    markers.push_back({shown->value, fmt::format("{} {}",
                                                 figure.kind == Figure::Kind::quantile
                                                     ? figure.argument + "% point"
                                                     : figure.name,
                                                 shown->text)});
  }
  return markers;
}

// The outcomes whose chance was asked for are picked out.
void add_chosen_bars(const Layout& layout, const Row& row, const std::vector<Group>& groups,
                     Chart& chart) {
  const Figure figure = layout.main_figure();
  const std::optional<OutcomeRange> range =
      figure.names_an_outcome() ? range_of(figure, row) : std::nullopt;
  const std::optional<ShownValue> shown = shown_value(figure, layout.game, row);
  if (!range || !shown) return;
  std::vector<Chance> chosen = main_chances(row);
  std::erase_if(
      chosen, [&](const Chance& one) { return one.value < range->low || one.value > range->high; });
  chart.layers.push_back(chance_layer(Mark::bars, kChosenBarColour, chosen, groups));
  chart.legend.push_back(
      {Mark::bars, kChosenBarColour, figure.title(layout.unit) + ": " + shown->text});
}

void add_one_row(const Layout& layout, const Row& row, const std::vector<Group>& groups,
                 Chart& chart) {
  const bool has_both = row.summary && !exact_chances(row).empty();
  chart.layers.push_back(chance_layer(Mark::bars, kBarColour, main_chances(row), groups));
  if (has_both)
    chart.legend = {{Mark::bars, kBarColour, "simulated"},
                    {Mark::steps, std::string(kInk), "exact"}};
  add_chosen_bars(layout, row, groups, chart);
  if (has_both)
    chart.layers.push_back(
        chance_layer(Mark::steps, std::string(kInk), exact_chances(row), groups));
}

void add_several_rows(std::span<const Row> rows, const std::vector<Group>& groups, Chart& chart) {
  const bool has_dots = groups.size() <= kMostDottedGroups && rows.size() <= kDistinctColours;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<Chance> chances = main_chances(rows[i]);
    const std::string colour = series_colour(i, rows.size());
    chart.layers.push_back(chance_layer(Mark::line, colour, chances, groups));
    if (has_dots) chart.layers.push_back(chance_layer(Mark::dots, colour, chances, groups));
  }
}

void name_rows(const Layout& layout, std::span<const Row> rows, Chart& chart) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::string label = layout.row_name(rows[i].rules);
    if (const std::optional<OrderStatistics> marks = shown_order_statistics(rows[i]); !marks) {
      label += rows[i].error.empty() ? " (not known)" : " (can't be played)";
    } else if (rows.size() <= kDistinctColours) {
      label += fmt::format(" (median {}, 95% point {})", significant(marks->median, 15),
                           marks->quantiles[3]);
    }
    chart.legend.push_back({Mark::line, series_colour(i, rows.size()), label});
  }
}

std::string left_out_note(std::span<const Row> rows, const std::vector<Group>& groups) {
  double most = 0;
  for (const Row& row : rows) {
    double outside = 0;
    for (const Chance& chance : main_chances(row)) {
      if (chance.value < groups.front().low || chance.value > groups.back().high)
        outside += chance.probability;
    }
    most = std::max(most, outside);
  }
  if (most == 0) return "";
  return fmt::format("Thin tails, with {}{}% of the games, are left out.",
                     rows.size() > 1 ? "at most " : "", significant(100 * most, 2));
}

std::vector<std::string> add_numbers(const Layout& layout, std::span<const Row> rows,
                                     Chart& chart) {
  const bool is_cumulative = layout.chart == ChartKind::cumulative;
  const std::vector<Group> groups =
      even_groups(all_chances(rows), is_cumulative ? kMostStairs : kMostGroups);
  if (groups.empty()) return {"The distribution isn't known."};
  if (is_cumulative) {
    chart.y_label =
        layout.unit.ends_with('s') ? "chance of at most this many" : "chance of at most this";
    for (std::size_t i = 0; i < rows.size(); ++i)
      chart.layers.push_back(
          cumulative_layer(series_colour(i, rows.size()), main_chances(rows[i]), groups));
  } else if (rows.size() == 1) {
    add_one_row(layout, rows[0], groups, chart);
  } else {
    add_several_rows(rows, groups, chart);
  }
  if (!is_cumulative && groups.back().low != groups.back().high)
    chart.x_label += ", in groups of " + significant(spacing_of(groups));
  if (rows.size() > 1) {
    name_rows(layout, rows, chart);
    return {left_out_note(rows, groups)};
  }
  chart.markers = markers_of(layout, rows[0]);
  const bool is_in_legend = !is_cumulative && layout.main_figure().names_an_outcome();
  return {figure_sentence(layout, is_in_legend ? Figure() : layout.main_figure(), rows[0]),
          left_out_note(rows, groups)};
}

std::vector<std::string> add_words(const Layout& layout, std::span<const Row> rows, Chart& chart) {
  std::vector<std::string> notes;
  std::vector<std::string>& words = chart.categories;
  const double share = 0.8 / static_cast<double>(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Layer bars{Mark::bars, series_colour(i, rows.size()), {}, share};
    for (const Chance& chance : main_chances(rows[i])) {
      const std::string word = rows[i].labels.empty()
                                   ? std::to_string(chance.value)
                                   : rows[i].labels.at(static_cast<std::size_t>(chance.value));
      const auto place = static_cast<std::size_t>(std::ranges::find(words, word) - words.begin());
      if (place == kMostWords) {
        notes = {fmt::format("Only the first {} outcomes are drawn.", kMostWords)};
        continue;
      }
      if (place == words.size()) words.push_back(word);
      bars.points.push_back(
          {static_cast<double>(place) + share * (static_cast<double>(i) + 0.5) - 0.4,
           chance.probability});
    }
    if (rows.size() > 1)
      chart.legend.push_back({Mark::bars, bars.colour, layout.row_name(rows[i].rules)});
    chart.layers.push_back(std::move(bars));
  }
  return notes;
}

void add_answers(const Layout& layout, std::span<const Row> rows, Chart& chart) {
  Layer bars{Mark::bars, series_colour(0, 1), {}, 0.7};
  const auto add_bar = [&](const std::string& name, const Figure& figure, const Row& row) {
    const std::optional<ShownValue> shown = shown_value(figure, layout.game, row, true);
    bars.points.push_back({static_cast<double>(bars.points.size()), shown ? shown->value : NAN});
    chart.categories.push_back(fmt::format("{} ({})", name, shown ? shown->text : "not known"));
  };
  if (rows.size() == 1) add_bar("no", parse_figure("exactly:0"), rows[0]);
  for (const Row& row : rows)
    add_bar(rows.size() == 1 ? "yes" : layout.row_name(row.rules), Figure(), row);
  chart.layers = {bars};
  chart.x_label.clear();
}

}  // namespace

std::string plot_distributions(const Layout& layout, const Heading& heading,
                               std::span<const Row> rows) {
  Chart chart{"", heading.subtitle(), layout.unit, "chance"};
  chart.y_is_chance = true;
  std::string drawn = "chance";
  std::vector<std::string> notes;
  if (std::ranges::any_of(rows, [](const Row& row) { return !row.labels.empty(); })) {
    drawn = "chance of each outcome";
    notes = add_words(layout, rows, chart);
  } else if (layout.chart != ChartKind::cumulative && are_yes_or_no(layout.game, rows)) {
    add_answers(layout, rows, chart);
  } else {
    drawn = fmt::format("{}distribution of {}",
                        layout.chart == ChartKind::cumulative ? "cumulative " : "",
                        unit_as_noun(layout.unit));
    notes = add_numbers(layout, rows, chart);
  }
  if (rows.size() == kMostCurves && layout.plan.rows > kMostCurves)
    notes.push_back(fmt::format("Only the first {} of the {} are drawn.", kMostCurves,
                                with_commas(layout.plan.rows)));
  chart.title = heading.title(drawn);
  chart.caption = heading.caption(std::move(notes));
  return chart_svg(chart);
}

}  // namespace dicesim
