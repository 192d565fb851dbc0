#include "report/html_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "report/plot/svg.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// As the report's style prints a table on A4 or letter paper, in CSS pixels.
constexpr Font kPrintFont{11};
constexpr Font kPrintHeadFont{11, true};
constexpr double kPrintWidth = 670;
constexpr double kCellPadding = 10;
// A cell that is wider than this wraps.
constexpr double kWidestCell = 200;

using Places = std::vector<std::size_t>;

bool is_remark(const Table& table, const Cells& cells, std::size_t column) {
  return cells.size() < table.columns.size() && column + 1 >= cells.size();
}

std::vector<double> column_widths(const Table& table) {
  std::vector<double> widths;
  for (const Column& column : table.columns) {
    double& width = widths.emplace_back();
    for (const std::string& title : {column.title, column.group}) {
      for (const std::string_view word : split(title, ' '))
        width = std::max(width, kPrintHeadFont.width(word));
    }
  }
  for (const Cells& cells : table.rows) {
    for (std::size_t i = 0; i < cells.size() && !is_remark(table, cells, i); ++i)
      widths[i] = std::max(widths[i], kPrintFont.width(trim(cells[i])));
  }
  for (double& width : widths) width = std::min(width, kWidestCell) + kCellPadding;
  return widths;
}

std::vector<Places> pieces_of(const Table& table, std::size_t naming_columns) {
  const std::vector<double> widths = column_widths(table);
  Places naming(std::min(naming_columns, widths.size()));
  std::iota(naming.begin(), naming.end(), 0);
  std::vector<Places> pieces{naming};
  for (std::size_t column = naming.size(); column < widths.size(); ++column) {
    double width = widths[column];
    for (const std::size_t other : pieces.back()) width += widths[other];
    if (width > kPrintWidth && pieces.back().size() > naming.size()) pieces.push_back(naming);
    pieces.back().push_back(column);
  }
  return pieces;
}

// The column whose group heading stands over this one.
std::size_t group_start(const Table& table, std::size_t column) {
  while (column > 0 && table.columns[column].group.empty()) --column;
  return column;
}

std::string classes_of(const Column& column, const std::string& text, Font font) {
  const bool is_long = font.width(text) > kWidestCell;
  if (column.is_text) return is_long ? R"( class="text long")" : R"( class="text")";
  return is_long ? R"( class="long")" : "";
}

std::string head_html(const Table& table, const Places& places) {
  std::string groups;
  bool has_groups = false;
  for (std::size_t first = 0, end = 1; first < places.size(); first = end++) {
    const std::size_t start = group_start(table, places[first]);
    while (end < places.size() && group_start(table, places[end]) == start) ++end;
    const std::string& group = table.columns[start].group;
    has_groups = has_groups || !group.empty();
    groups += fmt::format(R"(<th class="group{}" colspan="{}">{}</th>)",
                          kPrintHeadFont.width(group) > kWidestCell ? " long" : "", end - first,
                          escaped(group));
  }
  std::string html = has_groups ? "<tr>" + groups + "</tr><tr>" : "<tr>";
  for (const std::size_t place : places) {
    const Column& column = table.columns[place];
    html += fmt::format("<th{}>{}</th>", classes_of(column, column.title, kPrintHeadFont),
                        escaped(column.title));
  }
  return html + "</tr>";
}

std::string row_html(const Table& table, const Cells& cells, const Places& places) {
  std::string html = "<tr>";
  for (std::size_t i = 0; i < places.size() && !cells.empty(); ++i) {
    if (is_remark(table, cells, places[i])) {
      html += fmt::format(R"(<td class="text long" colspan="{}">{}</td>)", places.size() - i,
                          escaped(trim(cells.back())));
      break;
    }
    const std::string text(trim(cells[places[i]]));
    html += fmt::format("<td{}>{}</td>", classes_of(table.columns[places[i]], text, kPrintFont),
                        escaped(text));
  }
  return html + "</tr>\n";
}

}  // namespace

std::string table_html(const Table& table, std::size_t naming_columns) {
  if (table.rows.empty()) return "";
  std::string html;
  for (const Places& places : pieces_of(table, naming_columns)) {
    html += R"(<div class="scroll" tabindex="0"><table><thead>)" + head_html(table, places) +
            "</thead><tbody>\n";
    for (const Cells& cells : table.rows) html += row_html(table, cells, places);
    html += "</tbody></table></div>\n";
  }
  return html;
}

}  // namespace dicesim
