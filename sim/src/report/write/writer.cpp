#include "report/write/writer.hpp"

#include <algorithm>
#include <numeric>

#include "util/assert.hpp"

namespace dicesim {
namespace {

using ColumnPlaces = std::vector<std::size_t>;

// The column whose group heading stands over this one.
std::size_t group_start(const Table& table, std::size_t column) {
  while (column > 0 && table.columns[column].group.empty()) --column;
  return column;
}

Table with_only(const Table& table, const ColumnPlaces& places) {
  Table part{{}, {}, table.naming_columns};
  for (std::size_t i = 0; i < places.size(); ++i) {
    Column& column = part.columns.emplace_back(table.columns[places[i]]);
    const std::size_t start = group_start(table, places[i]);
    if (i == 0 || places[i - 1] < start) column.group = table.columns[start].group;
  }
  for (const Cells& cells : table.rows) {
    Cells& kept = part.rows.emplace_back();
    for (const std::size_t place : places) {
      const std::size_t index = std::min(place, cells.size() - 1);
      kept.push_back(cells[index]);
      if (is_remark(table.columns, cells, index)) break;
    }
  }
  return part;
}

// The width of the group that starts at this column, or else of the column alone.
double width_from(const Table& table, const std::vector<double>& widths, std::size_t column) {
  double width = widths[column];
  if (table.columns[column].group.empty()) return width;
  for (++column; column < widths.size() && table.columns[column].group.empty(); ++column)
    width += widths[column];
  return width;
}

}  // namespace

std::vector<std::string> Writer::spelt(const std::vector<Message>& messages) const {
  std::vector<std::string> texts;
  for (const Message& message : messages) {
    if (!message.empty()) texts.push_back(setup_.spelling(message));
  }
  return texts;
}

std::string Writer::write(const Block& block) {
  if (const auto* cells = std::get_if<Cells>(&block)) return row(*cells);
  if (const auto* values = std::get_if<Record>(&block)) return record(*values);
  if (const auto* rows = std::get_if<Table>(&block)) return table(*rows);
  if (const auto* drawn = std::get_if<Picture>(&block)) return picture(*drawn);
  if (const auto* title = std::get_if<Heading>(&block))
    return title->text.empty() ? "" : heading(*title);
  if (const auto* words = std::get_if<Paragraph>(&block)) {
    const std::vector<std::string> sentences = spelt(words->sentences);
    return sentences.empty() ? "" : paragraph(sentences, words->tone);
  }
  if (const auto* offer = std::get_if<Commands>(&block))
    return commands(setup_.spelling(offer->lead), spelt(offer->lines));
  const auto& data = std::get<Dataset>(block);
  std::string text = data_header(data.names);
  for (const Record& values : data.records) text += record(values);
  return text;
}

Table without_bars(const Table& table) {
  ColumnPlaces places;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (!table.columns[i].is_bar) places.push_back(i);
  }
  return with_only(table, places);
}

std::vector<Table> cut_to_fit(const Table& table, const std::vector<double>& widths, double room) {
  DICESIM_EXPECT(widths.size() == table.columns.size());
  ColumnPlaces naming(std::min(table.naming_columns, widths.size()));
  std::iota(naming.begin(), naming.end(), 0);
  for (const std::size_t column : naming) room -= widths[column];

  std::vector<Table> pieces;
  ColumnPlaces places = naming;
  double taken = 0;
  for (std::size_t column = naming.size(); column < widths.size(); ++column) {
    // Bars stay beside the figures that they show.
    const bool can_start = taken > 0 && !table.columns[column].is_bar;
    if (can_start && taken + width_from(table, widths, column) > room) {
      pieces.push_back(with_only(table, places));
      places = naming;
      taken = 0;
    }
    places.push_back(column);
    taken += widths[column];
  }
  pieces.push_back(with_only(table, places));
  return pieces;
}

}  // namespace dicesim
