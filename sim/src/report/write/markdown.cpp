// Markdown, with GitHub's tables.

#include <utility>

#include "report/write/writer.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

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

std::string markdown_row(const Cells& cells, std::size_t columns) {
  std::vector<std::string> texts;
  for (const Cell& cell : cells) texts.push_back(markdown_text(cell.shown()));
  texts.resize(columns);
  return "| " + join(texts, " | ") + " |\n";
}

// Markdown has no heading over several columns, so each of them repeats it.
std::string markdown_header(const std::vector<Column>& columns) {
  Cells titles;
  std::string group;
  std::string rule = "|";
  for (const Column& column : columns) {
    if (!column.group.empty()) group = column.group + ": ";
    titles.emplace_back(group + column.title);
    rule += column.is_text ? ":---|" : "---:|";
  }
  return markdown_row(titles, columns.size()) + rule + '\n';
}

class MarkdownWriter final : public Writer {
 public:
  using Writer::Writer;

 protected:
  std::string heading(const Heading& block) override {
    return gap() + std::string(static_cast<std::size_t>(block.level), '#') + ' ' +
           markdown_text(block.text) + '\n';
  }

  std::string paragraph(const std::vector<std::string>& sentences,
                        Paragraph::Tone /*tone*/) override {
    std::string text = gap();
    for (const std::string& sentence : sentences) text += markdown_line(sentence);
    return text;
  }

  std::string table(const Table& block) override {
    const Table shown = without_bars(block);
    columns_ = shown.columns;
    has_header_ = false;
    std::string text;
    for (const Cells& cells : shown.rows) text += row(cells);
    return text;
  }

  std::string row(const Cells& cells) override {
    return (std::exchange(has_header_, true) ? "" : gap() + markdown_header(columns_)) +
           markdown_row(cells, columns_.size());
  }

  std::string commands(const std::string& lead, const std::vector<std::string>& lines) override {
    std::string text = gap() + (lead.empty() ? "" : markdown_line(lead) + '\n');
    for (const std::string& line : lines) text += "    " + line + '\n';
    return text;
  }

 private:
  std::string gap() { return std::exchange(has_begun_, true) ? "\n" : ""; }

  std::vector<Column> columns_;
  bool has_header_ = false;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_markdown_writer(const WriterSetup& setup) {
  return std::make_unique<MarkdownWriter>(setup);
}

}  // namespace dicesim
