#pragma once

#include <memory>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace dicesim {

struct WriteOptions {
  bool colour = false;       ///< For a terminal.
  bool is_fragment = false;  ///< HTML for a cell of a notebook, and not a whole page.
};

inline std::string bold(const std::string& text, bool colour) {
  return colour ? "\x1B[1m" + text + "\x1B[0m" : text;
}

struct WriterSetup {
  WriteOptions options;
  const Spelling& spelling;  ///< It outlives the writer.
};

/// Writes one format. Each call gives the next piece of the text.
class Writer {
 public:
  explicit Writer(const WriterSetup& setup) : setup_(setup) {}
  virtual ~Writer() = default;

  std::string write(const Block& block);
  virtual std::string end() { return ""; }

 protected:
  // A format passes over the blocks that it doesn't override.
  virtual std::string heading(const Heading& /*block*/) { return ""; }
  /// It gets only those that say something, already spelt.
  virtual std::string paragraph(const std::vector<std::string>& /*sentences*/,
                                Paragraph::Tone /*tone*/) {
    return "";
  }
  virtual std::string table(const Table& /*block*/) { return ""; }
  /// Only Medium::prose gets rows after their table.
  virtual std::string row(const Cells& /*cells*/) { return ""; }
  virtual std::string commands(const std::string& /*lead*/,
                               const std::vector<std::string>& /*lines*/) {
    return "";
  }
  virtual std::string picture(const Picture& /*block*/) { return ""; }
  virtual std::string data_header(const std::vector<std::string>& /*names*/) { return ""; }
  virtual std::string record(const Record& /*values*/) { return ""; }

  [[nodiscard]] const WriteOptions& options() const { return setup_.options; }

 private:
  [[nodiscard]] std::vector<std::string> spelt(const std::vector<Message>& messages) const;

  WriterSetup setup_;
};

// For writers of tables.

/// Whether this is the cell that ends a short row.
inline bool is_remark(const std::vector<Column>& columns, const Cells& cells, std::size_t index) {
  return cells.size() < columns.size() && index + 1 == cells.size();
}

Table without_bars(const Table& table);

/// The table in pieces that fit the room, given the width of each column. The columns of a group
/// stay together if they can.
std::vector<Table> cut_to_fit(const Table& table, const std::vector<double>& widths, double room);

/// One cell, quoted if need be, and never a formula to a spreadsheet.
std::string csv_field(const Json& value);

}  // namespace dicesim
