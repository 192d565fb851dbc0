// Every form of board but a table is first turned into an outline: a tree of named values. JSON,
// YAML, TOML, source code and lists under headings differ only in how they write that tree, so one
// reader decides which parts of it are the board.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "games/snake/input/draft.hpp"

namespace dicesim::snake {

struct Node {
  enum class Form : std::uint8_t {
    scalar,         ///< A number or some words.
    pair,           ///< `3 -> 16` or `3: 16`, with 3 as the name and 16 as the text.
    bracketed,      ///< A list or a map.
    section,        ///< What follows `name:`, `[name]` or a bullet.
    loose_section,  ///< What follows a line of words, which may not have been meant as a heading.
    edit,           ///< Code that changes a list of jumps, such as `snakes.put(12, 2)`.
    unknown         ///< Other code, or a line that isn't understood. Its items are its brackets.
  };

  Form form = Form::scalar;
  int line = 0;
  std::string name{};
  std::string text{};
  std::string label{};  ///< Words that go with a jump: "ladder", or the `Snake` of `Snake(12, 2)`.
  int numbers = 0;      ///< How many it holds, at any depth.
  bool assigned = false;  ///< It was given with `=`, as in code.
  bool own_name = false;  ///< The label is a name for it, as in `Kaa: 12 -> 2`.
  std::vector<Node> items{};

  [[nodiscard]] bool is_list() const { return form >= Form::bracketed && form <= Form::edit; }
  [[nodiscard]] Line place() const { return {line, text.empty() ? name : text}; }
};

struct Outline {
  Node root{};
  bool is_json = false;
  bool has_code = false;  ///< There are statements besides data, which may hold any numbers.
  int title_line = 0;     ///< The first line, if it is only words.
};

/// Throws JsonSyntaxError if the text isn't JSON.
Outline outline_of_json(std::string_view text);
Outline outline_of_text(std::string_view text);

/// Whether some item of the list is written as a jump would be.
bool holds_jumps(const Node& list);
/// Every item of the list as a jump, or else a LineError. The jumps point into the list.
std::vector<WrittenJump> jumps_in(const Node& list);
/// The same for items that stand outside any named list.
std::vector<WrittenJump> jumps_among(const std::vector<const Node*>& items);

struct FoundJumps {
  std::set<const Node*> read;
  std::set<const Node*> skipped;  ///< Each has had its note.
};

FoundJumps read_outline_jumps(const Outline& outline, BoardDraft& draft);
/// Reads the jumps, the rules and the title, and notes what is left.
void read_outline(const Outline& outline, BoardDraft& draft);

}  // namespace dicesim::snake
