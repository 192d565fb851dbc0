// Boards as people save them. docs/boards.md lists the forms.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "games/snake/choices.hpp"

namespace dicesim::snake {

struct ListedJump {
  Jump jump;
  std::size_t line = 0;
};

struct BoardFile {
  std::string name;
  std::vector<ListedJump> jumps{};
  RuleSet choices{};
  std::string title{};  ///< The file's own, or empty.
  /// The line of each of the choices, and of a title that a key gives.
  std::map<std::string, std::size_t> lines{};
  std::size_t size_hint_line = 0;   ///< A line that speaks against a guess of 100 squares, or 0.
  std::vector<Diagnostic> notes{};  ///< Oddities that didn't stop the reading.
  std::string text{};               ///< The file in UTF-8, from which errors quote.

  [[nodiscard]] Place place(std::size_t line) const;
  /// Keeps only the first few.
  void note(std::size_t line, const std::string& words);
};

/// Reads all of a board, or refuses it with the file's name and the line.
BoardFile parse_board(std::string_view bytes, const std::string& name);

/// A built-in board, a file, or standard input for "-".
BoardFile load_board(const std::string& name);

/// The size that the options or the board give, or that its squares imply. Otherwise asks for one.
std::int64_t board_size(const BoardFile& board, const RuleSet& options);

/// Refuses, with its line, a jump or a rule of the board that can't be played under the options.
/// It passes over the jumps that start where one of `replacements` does.
void check_board(const BoardFile& board, RuleSet options, std::vector<Jump> replacements = {});

/// The board's rules and jumps, under the options.
Rules rules_on_board(const BoardFile& board, RuleSet options);

}  // namespace dicesim::snake
