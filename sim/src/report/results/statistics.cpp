#include "report/results/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/results/remarks.hpp"
#include "report/numbers.hpp"
#include "result/figure_values.hpp"
#include "result/row.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// A line of the table, for one row of the result.
struct Statistic {
  std::string name;
  FigureText text;
};

// Every row has the same lines; those that none fills are dropped later.
class Statistics {
 public:
  Statistics(const Layout& layout, const Row& row, bool is_chance)
      : layout_(layout), row_(row), is_chance_(is_chance) {
    add("games", row.summary ? with_commas(row.summary->games) : "");
    for (const Figure& figure : layout.figures)
      add(figure.title(layout.unit, is_chance), figure, true);
    if (layout.figures.empty()) add_usual();
  }
  [[nodiscard]] const std::vector<Statistic>& lines() const { return lines_; }

 private:
  void add(std::string name, std::string simulated) {
    lines_.push_back({std::move(name), {std::move(simulated), "", ""}});
  }

  FigureText& add(std::string name, const Figure& figure, bool applies) {
    FigureText text;
    if (applies)
      text = figure_text(figure, value_of(figure, layout_.game, row_), row_,
                         figure.is_chance(is_chance_));
    return lines_.emplace_back(Statistic{std::move(name), std::move(text)}).text;
  }

  void add_usual() {
    const bool is_number = !is_chance_ && row_.labels.empty();
    const std::optional<double> se =
        row_.summary && row_.labels.empty() ? row_.summary->se : std::nullopt;
    const int decimals = meaningful_decimals(se);
    const std::string interval = add("chance", {}, is_chance_).interval;
    add("95% interval", interval);
    add("mean", {}, is_number);
    add("± (95%)", is_number && se ? fixed(kInterval95 * *se, decimals) : "");
    add("standard error", !se          ? ""
                          : is_chance_ ? percent(*se, meaningful_decimals(100 * *se))
                                       : fixed(se, decimals));
    add("z", row_.labels.empty() ? z_text(row_) : "");
    add("sd", parse_figure("sd"), is_number);
    for (const char* bound : {"min", "max"}) {
      FigureText& text = add(bound, parse_figure(bound), is_number);
      if (text.exact == kNoFigure && row_.exact_order_statistics) text.exact = "unbounded";
    }
    add("median", parse_figure("median"), is_number);
    add("mode", parse_figure("mode"), !is_chance_);
    for (std::size_t i = 0; i < kQuantilePercents.size(); ++i) {
      const auto text = [&](const OrderStatistics& marks) {
        return std::to_string(marks.quantiles[i]);
      };
      add(fmt::format("{}% quantile", kQuantilePercents[i]),
          is_number && row_.summary ? text(row_.summary->order_statistics) : "");
      if (is_number)
        lines_.back().text.exact =
            row_.exact_order_statistics ? text(*row_.exact_order_statistics) : kNoFigure;
    }
    for (const Figure& figure : counter_figures(layout_)) add(figure.title(""), figure, true);
  }

  const Layout& layout_;
  const Row& row_;
  bool is_chance_;
  std::vector<Statistic> lines_;
};

}  // namespace

std::string z_text(const Row& row) { return row.z ? fmt::format("{:+.2f}", *row.z) : kNoFigure; }

std::vector<Figure> counter_figures(const Layout& layout) {
  std::vector<Figure> figures;
  for (const Counter& counter : layout.counters) {
    for (std::size_t i = 0; i < counter.size(); ++i)
      figures.push_back({.kind = Figure::Kind::counter,
                         .name = column_name(counter, i),
                         .is_rate = counter.is_rate});
  }
  return figures;
}

std::vector<double> counter_means(const Row& row, const Counter& counter, bool exact) {
  const auto found = std::ranges::find(row.counters, counter.column, &Counter::column);
  if (found == row.counters.end()) return {};
  const auto which = static_cast<std::size_t>(found - row.counters.begin());
  return exact ? exact_counter_means(row, which) : counter_means(row, which);
}

std::string missing_sentence(const Row& row) {
  if (!row.exact || row.exact->why_missing.empty()) return "";
  return fmt::format("The exact {} left out: {}.",
                     row.exact->mean ? "distribution is" : "figures are", row.exact->why_missing);
}

Table statistics_table(const Layout& layout, std::span<const Row> rows) {
  const bool are_chances = are_yes_or_no(layout.game, rows);
  Table table{{{"", true}}, {}};
  for (const Row& row : rows) {
    const Statistics statistics(layout, row, are_chances || is_yes_or_no(layout.game, row));
    const std::vector<Statistic>& lines = statistics.lines();
    for (std::size_t i = table.rows.size(); i < lines.size(); ++i)
      table.rows.push_back({lines[i].name});
    std::string group = rows.size() > 1 ? layout.row_name(row.rules) : "";
    const auto add_column = [&](const char* title, std::string FigureText::* part) {
      table.columns.push_back({title, false, 0, std::exchange(group, "")});
      for (std::size_t i = 0; i < lines.size(); ++i) table.rows[i].push_back(lines[i].text.*part);
    };
    if (row.summary) add_column("simulated", &FigureText::value);
    if (row.summary && !layout.figures.empty()) add_column("95% interval", &FigureText::interval);
    if (row.exact) add_column("exact", &FigureText::exact);
  }
  // A figure that was asked for keeps its line, to show that it isn't known.
  std::erase_if(table.rows, [&](const Cells& cells) {
    return std::all_of(cells.begin() + 1, cells.end(), [&](const std::string& cell) {
      return cell.empty() || (cell == kNoFigure && layout.figures.empty());
    });
  });
  return table;
}

}  // namespace dicesim
