#include "games/snake/input/cells.hpp"

#include <algorithm>

#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

void add_cell(Cells& cells, std::string_view cell, char separator) {
  cell = trim(cell);
  if (cell.size() >= 2 && cell.front() == '\'' && cell.back() == '\'') {
    cell = cell.substr(1, cell.size() - 2);
  }
  // Where a semicolon separates the cells, 16.0 is saved as 16,0.
  const bool decimal_comma = separator == ';' || separator == '\t';
  if (decimal_comma && cell.ends_with(",00")) cell.remove_suffix(3);
  if (decimal_comma && cell.ends_with(",0")) cell.remove_suffix(2);
  if (is_number(cell)) cells.numbers.push_back(cells.texts.size());
  cells.texts.emplace_back(cell);
}

Cells split_whole(std::string_view line, char separator) {
  if (separator == ' ') line = trim(line);
  Cells cells;
  cells.first_is_quoted = line.starts_with('"');
  std::string cell;
  bool was_quoted = false;
  for (const char c : line) {
    const bool separates = separator == ' ' ? is_space(c) : c == separator;
    if (c == '"' && (was_quoted || trim(cell).empty())) {
      cells.quote_is_open = !cells.quote_is_open;
      was_quoted = true;
    } else if (!separates || cells.quote_is_open) {
      if (!cell.empty() || !is_space(c)) cell += c;
    } else if (separator != ' ' || !cell.empty() || was_quoted) {
      add_cell(cells, cell, separator);
      cell.clear();
      was_quoted = false;
    }
  }
  add_cell(cells, cell, separator);
  return cells;
}

}  // namespace

std::size_t Cells::filled() const {
  return texts.size() - static_cast<std::size_t>(std::ranges::count(texts, ""));
}

std::string Cells::joined(std::size_t begin, std::size_t end) const {
  std::string text;
  for (std::size_t column = begin; column < end; ++column) text += texts[column] + " ";
  return std::string(trim(text));
}

Cells split_cells(std::string_view line, char separator) {
  const std::size_t hash = line.find('#');
  if (hash == std::string_view::npos) return split_whole(line, separator);
  if (trim(line).starts_with('#')) return {};
  // In "Snake #1,12,2" the sign is part of a name.
  Cells before = split_whole(line.substr(0, hash), separator);
  Cells whole = split_whole(line, separator);
  const bool in_name =
      hash + 1 < line.size() && !is_space(line[hash + 1]) && before.numbers.size() < 2;
  return before.quote_is_open || in_name ? whole : before;
}

}  // namespace dicesim::snake
