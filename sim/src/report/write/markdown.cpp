#include "report/prose.hpp"

#include <algorithm>
#include <utility>

#include "util/text.hpp"

namespace dicesim {
namespace {

constexpr std::size_t kLineWidth = 96;

std::string wrapped(std::string_view sentence) {
  std::string text;
  std::size_t column = 0;
  for (const std::string_view word : split(sentence, ' ')) {
    const bool breaks = column > 0 && column + 1 + display_width(word) > kLineWidth;
    text.append(breaks ? "\n  " : column > 0 ? " " : "").append(word);
    column = (breaks ? 2 : column + 1) + display_width(word);
  }
  return text + '\n';
}

// CommonMark's inline marks, with GitHub's for tables, deletions and mathematics.
std::string markdown_text(std::string_view text) {
  std::string safe;
  for (const char c : printable(trim(text))) {
    if (c == '<' || c == '&') {
      safe += c == '<' ? "&lt;" : "&amp;";
      continue;
    }
    if (std::string_view("\\`*_[]|#~$").find(c) != std::string_view::npos) safe += '\\';
    safe += c;
  }
  return safe;
}

// At the start of a line, a few more marks make a list, a quotation or an underline.
std::string markdown_line(std::string_view text) {
  std::string safe = markdown_text(text);
  const std::size_t first = safe.find_first_not_of("0123456789");
  const std::string_view marks = first == 0 ? "-+=>" : ".)";
  if (first != std::string::npos && marks.find(safe[first]) != std::string_view::npos)
    safe.insert(first, "\\");
  return safe + '\n';
}

std::string markdown_row(Cells cells, std::size_t columns) {
  cells.resize(columns);
  for (std::string& cell : cells) cell = markdown_text(cell);
  return "| " + join(cells, " | ") + " |\n";
}

// Markdown has no heading over several columns, so each of them repeats it.
std::string markdown_header(const std::vector<Column>& columns) {
  Cells titles;
  std::string group;
  std::string rule = "|";
  for (const Column& column : columns) {
    if (!column.group.empty()) group = column.group + ": ";
    titles.push_back(group + column.title);
    rule += column.is_text ? ":---|" : "---:|";
  }
  return markdown_row(titles, columns.size()) + rule + '\n';
}

}  // namespace

Prose::Rows::Rows(const Prose& prose, std::vector<Column> columns)
    : is_markdown_(prose.is_markdown_),
      columns_(std::move(columns)),
      text_(columns_, prose.colour_) {}

std::string Prose::Rows::add(const Cells& cells) {
  if (!is_markdown_) return text_.row(cells);
  return (std::exchange(has_header_, true) ? "" : markdown_header(columns_)) +
         markdown_row(cells, columns_.size());
}

std::string Prose::heading(const std::string& text, std::size_t level) const {
  if (!is_markdown_) return bold(text, colour_) + '\n';
  return std::string(level, '#') + ' ' + markdown_text(text) + "\n\n";
}

std::string Prose::sentences(const std::vector<std::string>& all) const {
  std::string text;
  for (const std::string& sentence : all) {
    if (!sentence.empty()) text += is_markdown_ ? markdown_line(sentence) : wrapped(sentence);
  }
  return text;
}

std::string Prose::table(const Table& table) const {
  if (!is_markdown_) return table_text(table, colour_);
  Rows rows(*this, table.columns);
  std::string text;
  for (const Cells& cells : table.rows) text += rows.add(cells);
  return text;
}

std::string Prose::commands(const std::string& lead, const std::vector<std::string>& lines) const {
  std::string text = is_markdown_ ? markdown_line(lead) + '\n' : lead + '\n';
  for (const std::string& line : lines) text += (is_markdown_ ? "    " : "  ") + line + '\n';
  return is_markdown_ ? text + '\n' : text;
}

}  // namespace dicesim
