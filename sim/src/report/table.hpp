// Tables, apart from how they are shown: as text here, and as HTML in a report.
#pragma once

#include <string>
#include <vector>

#include "util/json.hpp"

namespace dicesim {

struct Column {
  std::string title;
  bool is_text = false;   ///< Aligned on the left; figures are aligned on the right.
  std::size_t width = 0;  ///< At least.
  std::string group{};    ///< A heading over this column, and those after it that have none.
};

/// A row with fewer cells than there are columns ends in a remark, which may run across the rest.
using Cells = std::vector<std::string>;

struct Table {
  std::vector<Column> columns;
  std::vector<Cells> rows;
};

struct TitledTable {
  std::string title;
  Table table;
};

/// Writes rows as they come. If one doesn't fit, the columns widen under a new header.
class TextTable {
 public:
  TextTable(std::vector<Column> columns, bool colour);
  void fit(const Cells& cells);
  std::string row(const Cells& cells);

 private:
  [[nodiscard]] std::string header();
  [[nodiscard]] std::string line(const Cells& cells) const;

  std::vector<Column> columns_;
  bool colour_;
  bool needs_header_ = true;
  bool has_rows_ = false;
};

std::string table_text(const Table& table, bool colour);
std::string bold(const std::string& text, bool colour);

/// A line of CSV, whose cells are already inert.
std::string csv_line(const Cells& cells);
/// Null is empty, and text is made so that a spreadsheet won't run it as a formula.
std::string csv_cell(const Json& value);

}  // namespace dicesim
