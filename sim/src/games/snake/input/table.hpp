// The rows of a table, and the header that says which of their cells are a jump.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/snake/input/tree.hpp"
#include "games/snake/input/vocabulary.hpp"

namespace dicesim::snake::input {

struct Row {
  Row(Line whole, char between_cells);
  /// With the first separator that makes two cells of the line.
  static Row of(Line whole);

  Line line;
  char separator;
  std::vector<std::string> cells;    ///< Trimmed, and without quotes.
  std::vector<std::size_t> numbers;  ///< The cells that hold one.
  std::size_t filled = 0;
};

class Header {
 public:
  /// The header that a row of words is, if it names two ends.
  static std::optional<Header> named(const Row& words);
  /// The header that it is if it only lines up with the row below. The board gets a note.
  static std::optional<Header> guessed(const Row& words, const Row& below, BoardFile& board);

  /// The jump in a row whose cells line up with the header's.
  [[nodiscard]] std::optional<Node> jump_in(Line line) const;
  /// The jump in any other row or pair: its two numbers are taken in the header's order.
  [[nodiscard]] Node jump(std::size_t line, std::string one, std::string other,
                          std::string label) const;
  /// Whether the row has only a remark, in a further column.
  [[nodiscard]] bool is_remark(Line line) const;
  /// Whether its first end is `to`, `tail` or `top`.
  [[nodiscard]] bool is_backwards() const;
  [[nodiscard]] bool has_kinds() const { return columns_.kind.has_value(); }
  [[nodiscard]] char separator() const { return separator_; }

 private:
  Header(Columns columns, const Row& words)
      : columns_(std::move(columns)),
        separator_(words.separator),
        is_indented_(words.line.text.starts_with(' ')) {}

  Columns columns_;
  char separator_;
  bool is_indented_;
};

/// A jump from one square to another, with any label.
Node pair_node(std::size_t line, std::string from, std::string to, std::string label = {});

/// The words beside the two numbers of a row that no header explains. Refuses any other row.
std::string label_of(const Row& row);

}  // namespace dicesim::snake::input
