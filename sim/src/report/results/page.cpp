#include "report/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "report/results/commands.hpp"
#include "report/details_view.hpp"
#include "report/results/statistics.hpp"
#include "report/results/finding.hpp"
#include "report/results/grid.hpp"
#include "report/results/pictures.hpp"
#include "report/plot/svg.hpp"
#include "result/figure_values.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// A sweep of up to this many rows shows the distribution of each.
constexpr std::size_t kMostDetailedRows = 12;

// On a screen, long tables scroll in their own boxes. On paper, nothing may.
constexpr std::string_view kStyle = R"(
body{font:16px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:48rem;margin:0 auto;padding:1rem;overflow-wrap:break-word}
h1{font-size:1.6rem;line-height:1.2}h2{font-size:1.25rem;margin:2rem 0 .5rem}h3,h4{font-size:1.05rem;margin:1.5rem 0 .4rem}p{margin:.3rem 0}
.finding{font-size:1.15em;margin:.6rem 0}section+section{border-top:1px solid #ccc;margin-top:2rem}
svg{display:block;width:100%;height:auto;margin:1rem 0}
pre{background:#f3f4f6;padding:.75rem;border-radius:.3rem;white-space:pre-wrap;overflow-wrap:anywhere;font-size:.85em}
.scroll{margin:.5rem 0 1rem}
table{border-collapse:collapse;font-size:.9rem;font-variant-numeric:tabular-nums}
th,td{padding:.2rem .6rem;text-align:right}td{white-space:nowrap}.text{text-align:left}.group{text-align:center}
.long{white-space:normal;overflow-wrap:anywhere;min-width:12em}
thead{background:#e5e7eb;vertical-align:bottom}tbody tr:nth-child(even){background:#f3f4f6}
.warning{background:#fde8c8;padding:.5rem .75rem;font-weight:600}
@media screen{.scroll{overflow:auto;max-height:80vh}thead{position:sticky;top:0}pre{max-height:12rem;overflow:auto}}
@media screen and (max-width:30rem){svg{width:calc(100% + 2rem);margin:1rem -1rem}}
@page{margin:15mm}
@media print{body{font-size:13px;max-width:none;padding:0;print-color-adjust:exact}
table{font-size:11px}th,td{padding:1px 5px}svg{max-height:175mm;max-width:150mm}
svg,tr,pre{break-inside:avoid}h1,h2,h3,h4,.finding{break-after:avoid}}
)";

// A notebook has its own fonts and colours, which may be dark.
constexpr std::string_view kFragmentStyle = R"(
.dicesim svg{display:block;width:100%;max-width:44rem;height:auto;margin:.6em 0}
div.dicesim p{margin:.3em 0}div.dicesim h4{margin:.8em 0 .3em}.dicesim summary{cursor:pointer;margin:.3em 0}
.dicesim .scroll{overflow:auto;max-height:34em;width:fit-content;max-width:100%;margin:.5em 0}
div.dicesim table{border-collapse:collapse;margin:0;table-layout:auto;font-variant-numeric:tabular-nums}
div.dicesim th,div.dicesim td{padding:.2em .6em;text-align:right;white-space:nowrap}
div.dicesim .text{text-align:left}div.dicesim .group{text-align:center}div.dicesim .long{white-space:normal}
.dicesim .warning{background:#fde8c8;color:#222;padding:.4em .7em;font-weight:600}
)";
// A notebook's file holds all that it shows.
constexpr std::size_t kMostFragmentRows = 500;

std::string shortened_table_html(Table table, std::size_t naming_columns = 1) {
  const std::size_t rows = table.rows.size();
  if (rows <= kMostFragmentRows) return table_html(table, naming_columns);
  table.rows.resize(kMostFragmentRows);
  return table_html(table, naming_columns) +
         element("p", fmt::format("These are the first {} of {} rows.", kMostFragmentRows,
                                  with_commas(rows)));
}

std::string folded(std::string_view title, const std::string& html) {
  return html.empty() ? "" : "<details>" + element("summary", title) + html + "</details>\n";
}

std::string headed(int level, std::string_view title, const std::string& html) {
  return html.empty() ? "" : element(fmt::format("h{}", level), title) + html;
}

// The page has the user's title, so its pictures keep their own.
Presentation without_title(Presentation presentation) {
  presentation.title.clear();
  return presentation;
}

// The part of a page that one result has. Of a long sweep, it keeps only the table's text.
class ReportPart {
 public:
  ReportPart(const RunPlan& plan, const Presentation& presentation)
      : layout_(plan, without_title(presentation)) {}

  void add(const Row& row) {
    picture_.add(row);
    finding_.add(row);
    if (layout_.is_sweep()) sweep_tables_.add(row);
    if (!layout_.is_sweep() || layout_.plan.rows <= kMostDetailedRows) rows_.push_back(row);
  }

  bool complete = true;

  [[nodiscard]] std::string name() const { return Heading(layout_, complete).name(); }
  [[nodiscard]] std::string title() const { return layout_.title_as(name()); }
  [[nodiscard]] std::string finding() const { return element("p", finding_.sentence(), "finding"); }

  // `level` is that of its headings.
  [[nodiscard]] std::string html(int level) const {
    return (complete ? "" : element("p", kIncomplete, "warning")) +
           (picture_.is_empty() ? "" : picture_.svg(complete)) +
           headed(level, "What was played", paragraphs(layout_.sentences())) +
           (picture_.is_empty() ? "" : results(level)) +
           headed(level, "Reproduce it", element("pre", reproduce_command()));
  }

  [[nodiscard]] std::string reproduce_command() const {
    const std::optional<Call> call = reproduce_call(layout_);
    return call ? ShellSpelling()(*call) : "";
  }

  [[nodiscard]] std::string brief_html() const {
    return finding() + (complete ? "" : element("p", kIncomplete, "warning")) +
           (picture_.is_empty() ? "" : picture_.svg(complete) + brief_results()) +
           folded("What was played", paragraphs(layout_.sentences()));
  }

 private:
  [[nodiscard]] std::string brief_results() const {
    std::string html;
    if (layout_.is_sweep()) {
      for (const auto& [title, table] : sweep_tables_.tables()) {
        html += element("h4", title) +
                shortened_table_html(table, title.empty() ? layout_.naming_rules().size() : 1);
      }
      return html + paragraphs(sweep_tables_.remarks());
    }
    if (layout_.header.verb != Verb::explain) return statistics() + folded("Outcomes", outcomes());
    const DetailsView& view = view_of_details(rows_.front());
    for (const DetailsView::Section& section : view.sections(rows_.front()))
      html += element("h4", section.title) + shortened_table_html(section.table);
    return html + paragraphs(view.sentences(rows_.front()));
  }

  [[nodiscard]] std::string results(int level) const {
    if (layout_.is_sweep()) return sweep(level);
    if (layout_.header.verb == Verb::explain) return explanation(level);
    return headed(level, "Statistics", statistics()) + headed(level, "Outcomes", outcomes());
  }

  [[nodiscard]] std::string statistics() const {
    Remarks remarks(layout_);
    for (const Row& row : rows_) remarks.add(row);
    return table_html(statistics_table(layout_, rows_)) +
           paragraphs(remarks.sentences(layout_.figures.empty()));
  }

  [[nodiscard]] std::string outcomes() const {
    std::string html;
    for (const Table& table : outcomes_tables(layout_, rows_, false)) html += table_html(table);
    return html;
  }

  [[nodiscard]] std::string sweep(int level) const {
    std::string html;
    for (const auto& [title, table] : sweep_tables_.tables()) {
      html += title.empty()
                  ? headed(level, "Results", table_html(table, layout_.naming_rules().size()))
                  : headed(level, title, table_html(table, 1));
    }
    html += paragraphs(sweep_tables_.remarks());
    if (are_yes_or_no(layout_.game, rows_)) return html;
    for (const Row& row : rows_) {
      if (!row.summary && (!row.exact || row.exact->pmf.empty())) continue;
      html += headed(level + 1, layout_.row_name(row.rules),
                     picture_of(row) + table_html(statistics_table(layout_, {&row, 1})));
    }
    return html;
  }

  // As if it had been played alone, so that its heading has all of its rules.
  [[nodiscard]] std::string picture_of(const Row& row) const {
    Header header = layout_.header;
    header.verb = simulates(header.verb) ? Verb::analyze : Verb::solve;
    header.request.axes.clear();
    header.request.figures.clear();
    const Layout alone(plan_of(std::move(header), {row.rules}));
    return plot_distributions(alone, Heading(alone, row.complete), {&row, 1});
  }

  [[nodiscard]] std::string explanation(int level) const {
    const DetailsView& view = view_of_details(rows_.front());
    std::string html = paragraphs(view.sentences(rows_.front()));
    for (const DetailsView::Section& section : view.sections(rows_.front()))
      html += headed(level, section.title, table_html(section.table));
    return html;
  }

  Layout layout_;
  Picture picture_{layout_};
  Finding finding_{layout_};
  SweepTables sweep_tables_{layout_};
  std::vector<Row> rows_;
};

std::string page_title(const std::list<ReportPart>& parts) {
  if (parts.size() == 1) return parts.front().title();
  std::vector<std::string> names;
  for (const ReportPart& part : parts) {
    if (std::ranges::count(names, part.name()) == 0) names.push_back(part.name());
  }
  return names.size() <= 3 ? listed(names, "and") : counted(parts.size(), "result");
}

std::string report_html(const std::list<ReportPart>& parts, std::string title) {
  if (title.empty()) title = page_title(parts);
  std::string body = element("h1", title);
  for (const ReportPart& part : parts) {
    body += parts.size() == 1 ? part.finding() + part.html(2)
                              : "<section>\n" + element("h2", part.title()) + part.finding() +
                                    part.html(3) + "</section>\n";
  }
  return page_html(title, body);
}

class ReportRenderer final : public Renderer {
 public:
  ReportRenderer(const RunPlan& plan, const Presentation& presentation)
      : title_(presentation.title) {
    parts_.emplace_back(plan, presentation);
  }
  std::string row(const Row& row) override {
    parts_.front().add(row);
    return "";
  }
  std::string end(bool complete) override {
    parts_.front().complete = complete;
    return report_html(parts_, title_);
  }

 private:
  std::string title_;
  std::list<ReportPart> parts_;
};

}  // namespace

std::string element(std::string_view tag, std::string_view text, std::string_view role) {
  if (text.empty()) return "";
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                     role.empty() ? "" : fmt::format(" class=\"{}\"", role), escaped(text));
}

std::string paragraphs(const std::vector<std::string>& sentences) {
  std::string html;
  for (const std::string& sentence : sentences) html += element("p", sentence);
  return html;
}

std::string page_html(const std::string& title, const std::string& body) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "{}<style>{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
      element("title", title), kStyle, body);
}

std::string fragment_html(const std::string& title, const std::string& body) {
  // The classes tell MathJax that a dollar in a user's text starts no formula.
  return fmt::format(
      "<div class=\"dicesim tex2jax_ignore mathjax_ignore\"><style>{}</style>\n{}{}</div>\n",
      kFragmentStyle, element("h4", title), body);
}

std::unique_ptr<Renderer> make_report_renderer(const RunPlan& plan, const RenderOptions& options) {
  return std::make_unique<ReportRenderer>(plan, options.presentation);
}

std::string html_report(std::span<const Document> documents, const RenderOptions& options) {
  if (documents.empty()) refuse("a report needs a result");
  std::list<ReportPart> parts;
  for (const Document& document : documents) {
    ReportPart& part = parts.emplace_back(plan_of(document), options.presentation);
    for (const Row& row : document.rows) part.add(row);
    part.complete = document.complete;
  }
  return report_html(parts, options.presentation.title);
}

std::string notebook_html(const Document& document, const Presentation& presentation) {
  ReportPart part(plan_of(document), presentation);
  for (const Row& row : document.rows) part.add(row);
  part.complete = document.complete;
  return fragment_html(presentation.title, part.brief_html());
}

}  // namespace dicesim
