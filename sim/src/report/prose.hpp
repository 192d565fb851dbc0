// Headings, sentences and tables, as plain text or as Markdown.
#pragma once

#include <string>
#include <vector>

#include "report/renderer.hpp"
#include "report/table.hpp"

namespace dicesim {

/// Each function takes plain text, and gives whole lines in which it stays text.
class Prose {
 public:
  explicit Prose(const RenderOptions& options)
      : is_markdown_(options.format == Format::markdown),
        colour_(options.colour && !is_markdown_) {}

  /// Writes a table's rows as they come.
  class Rows {
   public:
    Rows(const Prose& prose, std::vector<Column> columns);
    std::string add(const Cells& cells);

   private:
    bool is_markdown_;
    std::vector<Column> columns_;
    TextTable text_;
    bool has_header_ = false;
  };

  [[nodiscard]] bool is_markdown() const { return is_markdown_; }
  /// What follows it needs no blank line between.
  [[nodiscard]] std::string heading(const std::string& text, std::size_t level) const;
  /// Empty ones are left out.
  [[nodiscard]] std::string sentences(const std::vector<std::string>& all) const;
  [[nodiscard]] std::string table(const Table& table) const;
  [[nodiscard]] std::string commands(const std::string& lead,
                                     const std::vector<std::string>& lines) const;

 private:
  bool is_markdown_;
  bool colour_;
};

}  // namespace dicesim
