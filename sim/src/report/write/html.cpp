// One web page, with no scripts and nothing to fetch; or a fragment for a notebook, whose style
// reaches nothing else.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/plot/svg.hpp"
#include "report/write/writer.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// On a screen, long tables scroll in their own boxes. On paper, nothing may.
constexpr std::string_view kStyle = R"(
body{font:16px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:48rem;margin:0 auto;padding:1rem;overflow-wrap:break-word}
h1{font-size:1.6rem;line-height:1.2}h2{font-size:1.25rem;margin:2rem 0 .5rem}h3,h4{font-size:1.05rem;margin:1.5rem 0 .4rem}p{margin:.3rem 0}
.finding{font-size:1.15em;margin:.6rem 0}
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
.dicesim pre{white-space:pre-wrap;overflow-wrap:anywhere}
.dicesim .warning{background:#fde8c8;color:#222;padding:.4em .7em;font-weight:600}
)";
// A notebook's file holds all that it shows.
constexpr std::size_t kMostFragmentRows = 500;

// As the style prints a table on A4 or letter paper, in CSS pixels.
constexpr Font kPrintFont{11};
constexpr Font kPrintHeadFont{11, true};
constexpr double kPrintWidth = 670;
constexpr double kCellPadding = 10;
// A cell that is wider than this wraps.
constexpr double kWidestCell = 200;

std::string tagged(std::string_view tag, std::string_view text, std::string_view role = "") {
  if (text.empty()) return "";
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                     role.empty() ? "" : fmt::format(" class=\"{}\"", role), escaped(text));
}

std::vector<double> printed_widths(const Table& table) {
  std::vector<double> widths;
  for (const Column& column : table.columns) {
    double& width = widths.emplace_back();
    for (const std::string& title : {column.title, column.group}) {
      for (const std::string_view word : split(title, ' '))
        width = std::max(width, kPrintHeadFont.width(word));
    }
  }
  for (const Cells& cells : table.rows) {
    for (std::size_t i = 0; i < cells.size() && !is_remark(table.columns, cells, i); ++i)
      widths[i] = std::max(widths[i], kPrintFont.width(cells[i].shown()));
  }
  for (double& width : widths) width = std::min(width, kWidestCell) + kCellPadding;
  return widths;
}

std::string cell_html(std::string_view tag, const Column& column, const std::string& text,
                      Font font) {
  const bool is_long = font.width(text) > kWidestCell;
  const char* classes = column.is_text ? (is_long ? R"( class="text long")" : R"( class="text")")
                                       : (is_long ? R"( class="long")" : "");
  return fmt::format("<{0}{1}>{2}</{0}>", tag, classes, escaped(text));
}

std::string head_html(const std::vector<Column>& columns) {
  std::string groups;
  bool has_groups = false;
  for (std::size_t first = 0, end = 1; first < columns.size(); first = end++) {
    while (end < columns.size() && columns[end].group.empty()) ++end;
    const std::string& group = columns[first].group;
    has_groups = has_groups || !group.empty();
    groups += fmt::format(R"(<th class="group{}" colspan="{}">{}</th>)",
                          kPrintHeadFont.width(group) > kWidestCell ? " long" : "", end - first,
                          escaped(group));
  }
  std::string html = has_groups ? "<tr>" + groups + "</tr><tr>" : "<tr>";
  for (const Column& column : columns)
    html += cell_html("th", column, column.title, kPrintHeadFont);
  return html + "</tr>";
}

std::string row_html(const std::vector<Column>& columns, const Cells& cells) {
  std::string html = "<tr>";
  for (std::size_t i = 0; i < cells.size(); ++i) {
    html += is_remark(columns, cells, i)
                ? fmt::format(R"(<td class="text long" colspan="{}">{}</td>)", columns.size() - i,
                              escaped(cells[i].shown()))
                : cell_html("td", columns[i], cells[i].shown(), kPrintFont);
  }
  return html + "</tr>\n";
}

class HtmlWriter final : public Writer {
 public:
  using Writer::Writer;

  std::string end() override {
    return opening("") + close_aside() +
           (options().is_fragment ? "</div>\n" : "</body>\n</html>\n");
  }

 protected:
  std::string heading(const Heading& block) override {
    if (!options().is_fragment)
      return opening(block.text) + tagged(fmt::format("h{}", block.level), block.text);
    const std::string before = opening("") + close_aside();
    is_in_aside_ = block.is_aside;
    return before + (block.is_aside ? "<details>" + tagged("summary", block.text)
                                    : tagged("h4", block.text));
  }

  std::string paragraph(const std::vector<std::string>& sentences, Paragraph::Tone tone) override {
    constexpr const char* kRoles[] = {"", "finding", "warning"};  // in the order of Tone
    std::string html = opening("");
    for (const std::string& sentence : sentences)
      html += tagged("p", sentence, kRoles[static_cast<std::size_t>(tone)]);
    return html;
  }

  std::string table(const Table& block) override {
    if (block.rows.empty()) return "";
    Table shown = without_bars(block);
    if (options().is_fragment) shown.rows.resize(std::min(shown.rows.size(), kMostFragmentRows));
    std::string html = opening("");
    for (const Table& piece : cut_to_fit(shown, printed_widths(shown), kPrintWidth)) {
      html += R"(<div class="scroll" tabindex="0"><table><thead>)" + head_html(piece.columns) +
              "</thead><tbody>\n";
      for (const Cells& cells : piece.rows) html += row_html(piece.columns, cells);
      html += "</tbody></table></div>\n";
    }
    if (shown.rows.size() == block.rows.size()) return html;
    return html + tagged("p", fmt::format("These are the first {} of {} rows.", kMostFragmentRows,
                                          with_commas(block.rows.size())));
  }

  std::string commands(const std::string& lead, const std::vector<std::string>& lines) override {
    std::string html = opening("") + tagged("p", lead);
    for (const std::string& line : lines) html += tagged("pre", line);
    return html;
  }

  std::string picture(const Picture& block) override { return opening("") + picture_svg(block); }

 private:
  // What comes before the first block.
  std::string opening(const std::string& title) {
    if (std::exchange(has_begun_, true)) return "";
    // The classes tell MathJax that a dollar in a user's text starts no formula.
    if (options().is_fragment) {
      return fmt::format("<div class=\"dicesim tex2jax_ignore mathjax_ignore\"><style>{}</style>\n",
                         kFragmentStyle);
    }
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "{}<style>{}</style>\n</head>\n<body>\n",
        tagged("title", title), kStyle);
  }

  std::string close_aside() { return std::exchange(is_in_aside_, false) ? "</details>\n" : ""; }

  bool has_begun_ = false;
  bool is_in_aside_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_html_writer(const WriterSetup& setup) {
  return std::make_unique<HtmlWriter>(setup);
}

}  // namespace dicesim
