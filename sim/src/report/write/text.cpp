// Plain text, for a terminal.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "report/write/writer.hpp"
#include "util/assert.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// In characters. A sentence wraps, and a table is cut into several.
constexpr std::size_t kLineWidth = 96;
constexpr double kWidestTable = 120;
constexpr std::size_t kColumnGap = 2;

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

std::string bar_text(double length) {
  constexpr const char* kEighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<std::size_t>(std::lround(length * 8));
  std::string text;
  for (std::size_t whole = 0; whole < eighths / 8; ++whole) text += "█";
  return text + kEighths[eighths % 8];
}

// Writes rows as they come. If one doesn't fit, the columns widen under a new header.
class AlignedRows {
 public:
  AlignedRows(const Table& table, bool colour) : columns_(table.columns), colour_(colour) {
    for (const Column& column : columns_)
      widths_.push_back(std::max(column.width, display_width(column.title)));
    for (const Cells& cells : table.rows) fit(cells, texts_of(cells));
    make_room_for_groups();
  }

  [[nodiscard]] bool has_rows() const { return has_rows_; }

  // With the gap after each.
  [[nodiscard]] std::vector<double> widths() const {
    std::vector<double> all;
    for (const std::size_t width : widths_) all.push_back(static_cast<double>(width + kColumnGap));
    return all;
  }

  std::string add(const Cells& cells) {
    const std::vector<std::string> texts = texts_of(cells);
    const bool has_widened = fit(cells, texts);
    const bool is_first = !std::exchange(has_rows_, true);
    return (is_first ? header() : has_widened ? "\n" + header() : "") + line(texts) + '\n';
  }

 private:
  [[nodiscard]] std::vector<std::string> texts_of(const Cells& cells) const {
    DICESIM_EXPECT(!cells.empty() && cells.size() <= columns_.size());
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool is_bar = columns_[i].is_bar && cells[i].value;
      texts.push_back(is_bar ? bar_text(*cells[i].value * static_cast<double>(columns_[i].width))
                             : cells[i].shown());
    }
    return texts;
  }

  // Says whether any column had to widen.
  bool fit(const Cells& cells, const std::vector<std::string>& texts) {
    bool has_widened = false;
    for (std::size_t i = 0; i < texts.size() && !is_remark(columns_, cells, i); ++i) {
      const std::size_t width = display_width(texts[i]);
      // Text at the end of a line pushes nothing aside.
      if (width <= widths_[i] || (columns_[i].is_text && i + 1 == columns_.size())) continue;
      widths_[i] = width + (has_rows_ ? 2 : 0);  // with room to grow again
      has_widened = true;
    }
    return has_widened;
  }

  [[nodiscard]] std::size_t group_end(std::size_t first) const {
    std::size_t end = first + 1;
    while (end < columns_.size() && columns_[end].group.empty()) ++end;
    return end;
  }

  [[nodiscard]] std::size_t width_between(std::size_t first, std::size_t end) const {
    std::size_t width = 0;
    for (std::size_t i = first; i < end; ++i) width += widths_[i] + kColumnGap;
    return width - kColumnGap;
  }

  // A heading over several columns may overhang the end of the line.
  void make_room_for_groups() {
    for (std::size_t first = 0; first < columns_.size(); first = group_end(first)) {
      const std::size_t end = group_end(first);
      const std::size_t needed = display_width(columns_[first].group);
      const std::size_t room = width_between(first, end);
      if (needed > room && (end < columns_.size() || end == first + 1))
        widths_[end - 1] += needed - room;
    }
  }

  [[nodiscard]] std::string header() const {
    std::string groups;
    for (std::size_t first = 0; first < columns_.size(); first = group_end(first)) {
      const std::string& group = columns_[first].group;
      // A heading over one column of figures is aligned with them, on the right.
      const bool is_left = columns_[first].is_text || group_end(first) > first + 1;
      groups += padded(group, width_between(first, group_end(first)), is_left);
    }
    groups = trimmed_right(groups);
    std::vector<std::string> titles;
    for (const Column& column : columns_) titles.push_back(column.title);
    return bold((groups.empty() ? "" : groups + '\n') + line(titles), colour_) + '\n';
  }

  [[nodiscard]] std::string line(const std::vector<std::string>& texts) const {
    std::string text;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const bool is_short_end = i + 1 == texts.size() && texts.size() < columns_.size();
      text += padded(texts[i], widths_[i], columns_[i].is_text || is_short_end);
    }
    return trimmed_right(text);
  }

  static std::string padded(const std::string& text, std::size_t width, bool is_left) {
    const std::string padding(width - std::min(width, display_width(text)), ' ');
    return (is_left ? text + padding : padding + text) + std::string(kColumnGap, ' ');
  }

  static std::string trimmed_right(const std::string& text) {
    return text.substr(0, text.find_last_not_of(' ') + 1);
  }

  std::vector<Column> columns_;
  std::vector<std::size_t> widths_;
  bool colour_;
  bool has_rows_ = false;
};

class TextWriter final : public Writer {
 public:
  using Writer::Writer;

 protected:
  std::string heading(const Heading& block) override {
    return start(Last::heading) + bold(printable(block.text), options().colour) + '\n';
  }

  std::string paragraph(const std::vector<std::string>& sentences,
                        Paragraph::Tone /*tone*/) override {
    std::string text = start(Last::other);
    for (const std::string& sentence : sentences) text += wrapped(sentence);
    return text;
  }

  std::string table(const Table& block) override {
    rows_.emplace(block, options().colour);
    if (block.rows.empty()) return "";
    std::string text;
    for (const Table& piece : cut_to_fit(block, rows_->widths(), kWidestTable)) {
      rows_.emplace(piece, options().colour);
      for (const Cells& cells : piece.rows) text += row(cells);
    }
    return text;
  }

  std::string row(const Cells& cells) override {
    DICESIM_EXPECT(rows_.has_value());
    const std::string gap = rows_->has_rows() ? "" : start(Last::other);
    return gap + rows_->add(cells);
  }

  std::string commands(const std::string& lead, const std::vector<std::string>& lines) override {
    std::string text = start(Last::commands) + (lead.empty() ? "" : lead + '\n');
    for (const std::string& line : lines) text += "  " + line + '\n';
    return text;
  }

 private:
  enum class Last : std::uint8_t { heading, commands, other };

  // Blocks have a blank line between them, except under a heading and among commands.
  std::string start(Last next) {
    const Last before = std::exchange(last_, next);
    return before == Last::heading || (before == Last::commands && next == before) ? "" : "\n";
  }

  Last last_ = Last::heading;
  std::optional<AlignedRows> rows_;
};

}  // namespace

std::unique_ptr<Writer> make_text_writer(const WriterSetup& setup) {
  return std::make_unique<TextWriter>(setup);
}

}  // namespace dicesim
