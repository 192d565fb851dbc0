// The `table` and `markdown` formats.

#include <fmt/format.h>

#include <algorithm>

#include "report/results/commands.hpp"
#include "report/details_view.hpp"
#include "report/results/remarks.hpp"
#include "report/results/statistics.hpp"
#include "report/results/grid.hpp"
#include "report/prose.hpp"
#include "report/renderer.hpp"
#include "report/results/sweep_lines.hpp"
#include "result/figure_values.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

std::string with_blank_lines(std::vector<std::string> parts) {
  std::erase(parts, "");
  return join(parts, "\n");
}

std::string unless_complete(bool complete) {
  return complete ? "" : fmt::format("{}\n", kIncomplete);
}

class TextRenderer : public Renderer {
 public:
  TextRenderer(const RunPlan& plan, const RenderOptions& options)
      : layout_(plan, options.presentation), prose_(options), remarks_(layout_) {}

  std::string begin() override {
    return prose_.heading(layout_.title(), 2) + prose_.sentences(layout_.sentences()) + "\n";
  }

 protected:
  Layout layout_;
  Prose prose_;
  Remarks remarks_;
};

class SweepText final : public TextRenderer {
 public:
  using TextRenderer::TextRenderer;

  std::string row(const Row& row) override {
    remarks_.add(row);
    const bool has_new_columns = lines_.adapt_to(row);
    const std::string gap = has_new_columns && rows_ ? "\n" : "";
    if (has_new_columns || !rows_) rows_.emplace(prose_, lines_.columns());
    return gap + rows_->add(lines_.cells(row));
  }

  std::string end(bool complete) override {
    const std::string text =
        unless_complete(complete) + prose_.sentences(remarks_.sentences(layout_.figures.empty()));
    return text.empty() ? "" : "\n" + text;
  }

 private:
  SweepLines lines_{layout_};
  std::optional<Prose::Rows> rows_;
};

class GridText final : public TextRenderer {
 public:
  using TextRenderer::TextRenderer;

  std::string row(const Row& row) override {
    grids_.add(row);
    return "";
  }

  std::string end(bool complete) override {
    std::vector<std::string> parts;
    for (const TitledTable& grid : grids_.tables())
      parts.push_back(prose_.heading(grid.title, 3) + prose_.table(grid.table));
    parts.push_back(unless_complete(complete) + prose_.sentences(grids_.remarks()));
    return with_blank_lines(parts);
  }

 private:
  SweepTables grids_{layout_};
};

// The rows stand side by side, so nothing can be written until the last.
class DistributionText final : public TextRenderer {
 public:
  using TextRenderer::TextRenderer;

  std::string row(const Row& row) override {
    rows_.push_back(row);
    remarks_.add(row);
    return "";
  }

  std::string end(bool complete) override {
    std::vector<std::string> parts{unless_complete(complete)};
    if (rows_.empty()) return with_blank_lines(parts);
    parts.push_back(prose_.table(statistics_table(layout_, rows_)));
    parts.push_back(prose_.sentences(remarks_.sentences(layout_.figures.empty())));
    // Chosen figures, or a chance, are the whole answer.
    if (layout_.figures.empty() && !are_yes_or_no(layout_.game, rows_)) {
      for (const Table& table : outcomes_tables(layout_, rows_, !prose_.is_markdown()))
        parts.push_back(prose_.table(table));
    }
    if (layout_.figures.empty()) parts.push_back(replays());
    return with_blank_lines(parts);
  }

 private:
  [[nodiscard]] std::string replays() const {
    std::string text;
    for (const Row& row : rows_) {
      if (!row.summary || !layout_.declared.replay) continue;
      const std::string least = outcome_text(row, row.tally.min().value);
      const std::string most = outcome_text(row, row.tally.max().value);
      // Words have no order, so none is the lowest.
      const std::string offer =
          row.labels.empty()
              ? fmt::format("Replay the {} ({}) and the {} ({}):", layout_.declared.least, least,
                            layout_.declared.most, most)
              : fmt::format("Replay a game that gave {}, and one that gave {}:", in_quotes(least),
                            in_quotes(most));
      const auto command = [&](Extreme extreme) {
        const std::optional<Call> call = replay_call(layout_, row.rules, extreme.game);
        return call ? ShellSpelling()(*call) : "";
      };
      text += prose_.commands(offer, {command(row.tally.min()), command(row.tally.max())});
    }
    return text;
  }

  std::vector<Row> rows_;
};

class ExplainText final : public TextRenderer {
 public:
  using TextRenderer::TextRenderer;

  std::string row(const Row& row) override {
    const DetailsView& view = view_of_details(row);
    std::vector<std::string> parts{prose_.sentences(view.sentences(row))};
    for (const DetailsView::Section& section : view.sections(row))
      parts.push_back(prose_.table(section.table));
    return with_blank_lines(parts);
  }
  std::string end(bool complete) override { return unless_complete(complete); }
};

}  // namespace

std::unique_ptr<Renderer> make_table_renderer(const RunPlan& plan, const RenderOptions& options) {
  if (plan.header.verb == Verb::explain) return std::make_unique<ExplainText>(plan, options);
  if (!is_sweep(plan.header)) return std::make_unique<DistributionText>(plan, options);
  const std::vector<std::string>& chosen = options.presentation.figures;
  if (Grids::suit(plan.header, chosen.empty() ? plan.header.request.figures.size()
                                              : figures_for(plan, chosen).size()))
    return std::make_unique<GridText>(plan, options);
  return std::make_unique<SweepText>(plan, options);
}

}  // namespace dicesim
