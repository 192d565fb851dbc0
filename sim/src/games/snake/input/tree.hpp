// A board file is read in two steps. Whatever its form, it is first parsed into this one small
// tree, and find_board() then finds the jumps and rules there. docs/boards.md lists the forms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/snake/input/board_file.hpp"
#include "games/snake/input/tokens.hpp"

namespace dicesim::snake::input {

struct Node {
  enum class Form : std::uint8_t {
    scalar,
    list,  ///< Or a map, if its items have keys.
    part,  ///< More of the list with its key: the lines under a heading, or `snakes.put(12, 2)`.
    code,  ///< Not a literal. Its items are the brackets and statements inside it.
  };

  Form form = Form::scalar;
  std::size_t line = 0;
  std::string key{};
  std::string text{};  ///< A scalar's value, or a list's label, as in `Snake(12, 2)`.
  std::vector<Node> items{};

  [[nodiscard]] bool is_scalar() const { return form == Form::scalar; }
  [[nodiscard]] bool is_code() const { return form == Form::code; }
  [[nodiscard]] bool is_list() const { return form == Form::list || form == Form::part; }
};

struct Tree {
  /// A program has names and numbers of its own, so more of it may be passed over than of data.
  enum class Source : std::uint8_t { json, data, program };

  Node root{Node::Form::list};
  Source source = Source::data;
  std::vector<std::size_t> heading_lines{};  ///< Those with a title or a header, in order.
};

/// Each gives nothing for text in another form.
std::optional<Tree> parse_json_tree(std::string_view text);
std::optional<Tree> parse_toml_tree(std::string_view text, bool is_surely_toml);
Tree parse_yaml_tree(std::string_view text);
Tree parse_code(const Uncommented& code);
/// Tables, pairs and headings. It gives the board any title line, and notes what it assumes.
Tree parse_plain_text(const Uncommented& text, BoardFile& board);

/// Puts the tree's jumps, rules and title in `board`. Refuses to skip what could be a jump or a
/// rule.
void find_board(const Tree& tree, BoardFile& board);

}  // namespace dicesim::snake::input
