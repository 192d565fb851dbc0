#include <algorithm>
#include <map>

#include "core/rules_json.hpp"
#include "core/schema.hpp"
#include "report/details_view.hpp"
#include "report/results/statistics.hpp"
#include "report/results/groups.hpp"
#include "report/renderer.hpp"
#include "result/figure_json.hpp"
#include "result/figure_values.hpp"
#include "result/writing.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// Each column, and where its figure is in a row's JSON.
constexpr std::pair<const char*, const char*> kFigures[] = {{"games", "/games"},
                                                            {"mean", "/mean"},
                                                            {"min", "/min"},
                                                            {"max", "/max"},
                                                            {"median", "/median"},
                                                            {"mode", "/mode"},
                                                            {"sd", "/sd"},
                                                            {"se", "/se"},
                                                            {"q05", "/quantiles/0.05"},
                                                            {"q25", "/quantiles/0.25"},
                                                            {"q75", "/quantiles/0.75"},
                                                            {"q95", "/quantiles/0.95"},
                                                            {"q99", "/quantiles/0.99"},
                                                            {"min_game", "/min_game"},
                                                            {"max_game", "/max_game"},
                                                            {"exact_mean", "/exact/mean"},
                                                            {"exact_sd", "/exact/sd"},
                                                            {"exact_median", "/exact/median"},
                                                            {"z", "/z"}};

// Every form of CSV starts its lines with the rules. Those that were added to a game after its
// first release go last, and then variables and figures, so that no column ever moves.
class CsvRenderer : public Renderer {
 public:
  CsvRenderer(const RunPlan& plan, const RenderOptions& options)
      : layout_(plan, options.presentation), note_(options.note) {}
  std::string end(bool /*complete*/) override { return ""; }

 protected:
  struct RuleCells {
    Cells first;
    Cells last;
  };

  [[nodiscard]] const Layout& layout() const { return layout_; }
  void note(const std::string& text) const { note_({.text = text}); }

  [[nodiscard]] std::string header_line(const Cells& between, const Cells& figures = {}) const {
    RuleCells names;
    for (const Layout::RuleColumn& column : layout_.rules) {
      const bool is_taken =
          !column.member.empty() && (find_rule(layout_.game.rules(), column.member) != nullptr ||
                                     std::ranges::count(between, column.member) > 0 ||
                                     std::ranges::count(figures, column.member) > 0);
      (column.rule->if_absent ? names.last : names.first)
          .push_back(csv_cell((is_taken ? "var_" : "") + column.name()));
    }
    const auto has_column = [&](const std::string& name) {
      return std::ranges::any_of(
          std::initializer_list<const Cells*>{&names.first, &between, &names.last, &figures},
          [&](const Cells* cells) { return std::ranges::count(*cells, name) > 0; });
    };
    for (std::string name : variables_) {
      while (has_column(name)) name.insert(0, "var_");
      names.last.push_back(csv_cell(name));
    }
    names.last.insert(names.last.end(), figures.begin(), figures.end());
    return line(names, between);
  }

  [[nodiscard]] RuleCells rule_cells(const Row& row) const {
    RuleCells cells;
    for (const Layout::RuleColumn& column : layout_.rules) {
      RuleValue value = column.value_in(row.rules);
      if (column.rule->is_arithmetic && value.as_typed().find_first_of("+-") == 0)
        value = "(" + value.as_typed() + ")";
      (column.rule->if_absent ? cells.last : cells.first)
          .push_back(csv_cell(json_of(value.is_list() ? RuleValue(value.as_typed()) : value)));
    }
    for (const std::string& name : variables_)
      cells.last.push_back(csv_cell(json_of(row.variables[name])));
    return cells;
  }

  static std::string line(const RuleCells& rules, const Cells& between) {
    Cells cells = rules.first;
    cells.insert(cells.end(), between.begin(), between.end());
    cells.insert(cells.end(), rules.last.begin(), rules.last.end());
    return csv_line(cells);
  }

 private:
  [[nodiscard]] std::vector<std::string> variable_names() const {
    std::vector<std::string> names;
    for (const Axis& axis : layout_.header.request.axes) {
      // A script's variables are its arguments, which are among its rules.
      if (axis.is_variable &&
          std::ranges::count(layout_.rules, axis.name, &Layout::RuleColumn::member) == 0)
        names.push_back(axis.name);
    }
    return names;
  }

  Layout layout_;
  Notify note_;
  std::vector<std::string> variables_ = variable_names();
};

class SummaryCsv final : public CsvRenderer {
 public:
  using CsvRenderer::CsvRenderer;

  std::string begin() override {
    Cells names{"seed", "first_game"};
    for (const auto& figure : kFigures) names.emplace_back(figure.first);
    names.insert(names.end(), {"complete", "error"});
    for (const Counter& counter : layout().counters) {
      for (std::size_t i = 0; i < counter.size(); ++i) names.push_back(column_name(counter, i));
    }
    add_share_names(names);
    return header_line(names, add_figure_columns(names));
  }

  std::string row(const Row& row) override {
    const Header& header = layout().header;
    Cells cells(2);
    if (simulates(header.verb))
      cells = {std::to_string(header.seed), std::to_string(header.first_game)};
    const Json figures = row_figures(row);
    for (const auto& figure : kFigures) {
      const Json::json_pointer place(figure.second);
      cells.push_back(figures.contains(place) ? csv_cell(figures[place]) : "");
    }
    cells.insert(cells.end(), {row.complete ? "true" : "false", csv_cell(first_line(row.error))});
    for (const Counter& counter : layout().counters) {
      const std::vector<double> means = counter_means(row, counter, !simulates(header.verb));
      for (std::size_t i = 0; i < counter.size(); ++i)
        cells.push_back(i < means.size() ? csv_cell(means[i]) : "");
    }
    add_shares(row, cells);
    RuleCells rules = rule_cells(row);
    for (const FigureColumn& column : figure_columns_) {
      const Json found = figure_json(value_of(*column.figure, layout().game, row));
      rules.last.push_back(row.error.empty() ? csv_cell(found[column.member]) : "");
    }
    return line(rules, cells);
  }

 private:
  struct FigureColumn {
    const Figure* figure;
    const char* member;  // of its JSON
  };

  // Words have no mean or quantiles, so their shares are the row's whole answer.
  void add_share_names(Cells& names) const {
    for (const std::string& label : layout().labels) {
      std::string name = Figure{.name = "share_" + label}.column();
      while (std::ranges::count(names, name) > 0) name += '_';
      names.push_back(name);
    }
  }

  void add_shares(const Row& row, Cells& cells) const {
    std::map<std::string, double> shares;
    if (!row.labels.empty()) {
      for (const Chance& chance : main_chances(row))
        shares[outcome_text(row, chance.value)] = chance.probability;
    }
    const bool is_known = !shares.empty();
    for (const std::string& label : layout().labels)
      cells.push_back(is_known ? csv_cell(shares[label]) : "");
  }

  // Gives the names of those that aren't among the usual columns.
  Cells add_figure_columns(const Cells& usual) {
    Cells added;
    for (const Figure& figure : layout().figures) {
      std::string name = figure.column();
      while (std::ranges::count(added, name) > 0) name += '_';  // labels may differ only in signs
      for (const auto& [column, member] : {std::pair(name, "value"), {"exact_" + name, "exact"}}) {
        if (std::ranges::count(usual, column) > 0) continue;
        added.push_back(column);
        figure_columns_.push_back({&figure, member});
      }
    }
    return added;
  }

  std::vector<FigureColumn> figure_columns_;
};

class HistogramCsv final : public CsvRenderer {
 public:
  using CsvRenderer::CsvRenderer;

  std::string begin() override {
    Cells names{"value", "count", "share", "exact_probability"};
    if (!layout().labels.empty()) names.emplace_back("label");
    return header_line(names);
  }

  std::string row(const Row& row) override {
    const RuleCells rules = rule_cells(row);
    const std::vector<Chance> pmf = row.exact ? row.exact->pmf : std::vector<Chance>();
    std::string text;
    std::map<Outcome, Cells> lines;
    for (const Chance& chance : pmf) {
      lines[chance.value] = row.summary ? Cells{"0", csv_cell(0.0), csv_cell(chance.probability)}
                                        : Cells{"", "", csv_cell(chance.probability)};
    }
    for (const Bin& bin : row.tally.histogram()) {
      Cells& cells = lines.try_emplace(bin.value, 3).first->second;
      cells[0] = std::to_string(bin.count);
      cells[1] = csv_cell(static_cast<double>(bin.count) / static_cast<double>(row.tally.games()));
    }
    for (auto& [value, cells] : lines) {
      cells.insert(cells.begin(), std::to_string(value));
      if (!layout().labels.empty())
        cells.push_back(row.labels.empty() ? "" : csv_cell(outcome_text(row, value)));
      text += line(rules, cells);
    }
    if (lines.empty()) {
      note(layout().row_name(row.rules) +
           " has no rows: " + (row.exact ? row.exact->why_missing : row.error));
    }
    return text;
  }
};

class DetailsCsv final : public CsvRenderer {
 public:
  using CsvRenderer::CsvRenderer;

  std::string row(const Row& row) override {
    const Table table = view_of_details(row).csv();
    Cells names;
    for (const Column& column : table.columns) names.push_back(column.title);
    const RuleCells rules = rule_cells(row);
    std::string text = header_line(names);
    for (const Cells& cells : table.rows) text += line(rules, cells);
    return text;
  }
};

}  // namespace

std::unique_ptr<Renderer> make_csv_renderer(const RunPlan& plan, const RenderOptions& options) {
  if (plan.header.verb == Verb::explain) return std::make_unique<DetailsCsv>(plan, options);
  if (options.format == Format::histogram) return std::make_unique<HistogramCsv>(plan, options);
  return std::make_unique<SummaryCsv>(plan, options);
}

}  // namespace dicesim
