#include "report/table.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace dicesim {
namespace {

constexpr std::size_t kGap = 2;

std::string ended(std::string line) { return line.erase(line.find_last_not_of(' ') + 1) + '\n'; }

}  // namespace

TextTable::TextTable(std::vector<Column> columns, bool colour)
    : columns_(std::move(columns)), colour_(colour) {
  for (Column& column : columns_)
    column.width = std::max(column.width, display_width(column.title));
}

void TextTable::fit(const Cells& cells) {
  const std::size_t aligned = cells.size() < columns_.size() ? cells.size() - 1 : cells.size();
  for (std::size_t i = 0; i < aligned; ++i) {
    const std::size_t width = display_width(cells[i]);
    // Text at the end of a line pushes nothing aside.
    if (width <= columns_[i].width ||
        (has_rows_ && columns_[i].is_text && i + 1 == columns_.size()))
      continue;
    columns_[i].width = width + (has_rows_ ? 2 : 0);  // with room to grow again
    needs_header_ = true;
  }
}

std::string TextTable::row(const Cells& cells) {
  fit(cells);
  const std::string before = needs_header_ ? (has_rows_ ? "\n" : "") + header() : "";
  needs_header_ = false;
  has_rows_ = true;
  return before + line(cells);
}

std::string TextTable::header() {
  std::string groups;
  Cells titles;
  std::size_t offset = 0;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (!columns_[i].group.empty()) {
      // A heading over one column of figures is aligned with them, on the right.
      const bool is_alone = i + 1 == columns_.size() || !columns_[i + 1].group.empty();
      const std::size_t width = display_width(columns_[i].group);
      if (is_alone) columns_[i].width = std::max(columns_[i].width, width);
      const std::size_t indent = is_alone && !columns_[i].is_text ? columns_[i].width - width : 0;
      const std::size_t taken = groups.empty() ? 0 : display_width(groups) + kGap;
      if (taken > offset) columns_[i - 1].width += taken - offset;
      offset = std::max(offset, taken);
      groups += std::string(offset + indent - display_width(groups), ' ') + columns_[i].group;
    }
    titles.push_back(columns_[i].title);
    offset += columns_[i].width + kGap;
  }
  std::string text = (groups.empty() ? "" : groups + '\n') + line(titles);
  text.pop_back();
  return bold(text, colour_) + '\n';
}

std::string TextTable::line(const Cells& cells) const {
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool is_remark = i + 1 == cells.size() && cells.size() < columns_.size();
    const bool runs_on = is_remark || (i + 1 == cells.size() && columns_[i].is_text);
    const std::string padding(runs_on ? 0 : columns_[i].width - display_width(cells[i]), ' ');
    text +=
        (columns_[i].is_text ? cells[i] + padding : padding + cells[i]) + std::string(kGap, ' ');
  }
  return ended(text);
}

std::string table_text(const Table& table, bool colour) {
  TextTable writer(table.columns, colour);
  for (const Cells& cells : table.rows) writer.fit(cells);
  std::string text;
  for (const Cells& cells : table.rows) text += writer.row(cells);
  return text;
}

std::string bold(const std::string& text, bool colour) {
  return colour ? "\x1B[1m" + text + "\x1B[0m" : text;
}

std::string csv_line(const Cells& cells) {
  Cells escaped;
  for (const std::string& cell : cells) {
    const bool needs_quotes = cell.find_first_of(",;\"\n#'") != std::string::npos;
    escaped.push_back(needs_quotes ? '"' + replace_all(cell, "\"", "\"\"") + '"' : cell);
  }
  return join(escaped, ",") + '\n';
}

std::string csv_cell(const Json& value) {
  if (!value.is_string()) return value.is_null() ? "" : value.dump();
  const std::string safe = plain_text(value);
  return trim(safe).find_first_of("=+-@") == 0 ? "'" + safe : safe;
}

}  // namespace dicesim
