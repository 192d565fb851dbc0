// What a verb has to show, as plain data: a list of blocks. A builder knows its verb and no format;
// a writer (see formats.hpp) knows its format and no verb. Each writer shows the blocks that it can
// and passes over the rest, so one Report serves every format. All text is plain: writers escape
// it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "dicesim/core/diagnostic.hpp"
#include "report/cell.hpp"
#include "report/plot/picture.hpp"
#include "util/json.hpp"

namespace dicesim {

/// The first one names the page.
struct Heading {
  std::string text;
  int level = 1;
  bool is_aside = false;  ///< A notebook folds away what is under it, up to the next heading.
};

/// Sentences, or the notes under a table. Each starts a line, and empty ones are left out.
struct Paragraph {
  enum class Tone : std::uint8_t { plain, finding, warning };

  std::vector<Message> sentences;
  Tone tone = Tone::plain;
};

Paragraph paragraph_of(const std::vector<std::string>& sentences);
/// Says that a run stopped before its end. It is empty if the run didn't.
Paragraph warning_unless(bool complete);

struct Column {
  std::string title;
  bool is_text = false;   ///< Aligned on the left; figures are aligned on the right.
  std::size_t width = 0;  ///< In characters: room for the rows that are still to come.
  std::string group{};    ///< A heading over this column, and those after it that have none.
  bool is_bar = false;    ///< Its values, from 0 to 1, are bars of up to `width` in a terminal.
};

/// One without rows isn't shown.
struct Table {
  std::vector<Column> columns;
  /// One with fewer cells than there are columns ends in a remark, which runs across the rest.
  std::vector<Cells> rows{};
  /// A table that is too wide is cut into several, each of which starts with so many columns.
  std::size_t naming_columns = 1;
};

/// Things to type: each line is a Call, or a Setting.
struct Commands {
  Message lead;
  std::vector<Message> lines;
};

/// Numbers, text, true, false or null.
using Record = std::vector<Json>;

/// The figures with all their digits, for programs. It is what CSV shows, and a report has one.
struct Dataset {
  std::vector<std::string> names;
  std::vector<Record> records{};
};

/// Cells are one more row of the Table just before them, and a Record of the Dataset. That is how a
/// long run shows each row when it is done, and keeps none.
using Block = std::variant<Heading, Paragraph, Table, Cells, Commands, Picture, Dataset, Record>;

/// Takes blocks as they are made.
using BlockSink = std::function<void(Block)>;

struct Report {
  std::vector<Block> blocks;

  /// A row is put into its table.
  void add(Block block);
  [[nodiscard]] BlockSink sink() {
    return [this](Block block) { add(std::move(block)); };
  }
};

/// The sort of thing that a format makes. A builder may use it to save the work of blocks that
/// would be passed over, or to arrange the rest.
enum class Medium : std::uint8_t {
  prose,     ///< Read from the top as it is written, with no pictures.
  page,      ///< Whole, with pictures.
  notebook,  ///< A page in brief.
  picture,   ///< The first Picture alone.
  data,      ///< The Dataset alone.
};

}  // namespace dicesim
