// Boards as people save them. docs/boards.md lists the forms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/snake/choices.hpp"

namespace dicesim::snake {

struct ListedJump {
  Jump jump;
  int line = 0;
};

struct BoardFile {
  std::string name;
  std::vector<ListedJump> jumps{};
  RuleSet choices;
  std::vector<std::string> notes{};  ///< Oddities that didn't stop the reading.
  std::string title{};               ///< The file's own, or empty.
  std::string text{};                ///< The file in UTF-8, from which errors quote.
};

/// Reads all of a board, or refuses it with the file's name and the line.
BoardFile parse_board(std::string_view bytes, const std::string& name);

/// A built-in board, a file, or standard input for "-".
BoardFile load_board(const std::string& name);

/// The size that the options or the board give, or that its squares imply. Otherwise asks for one.
std::int64_t board_size(const BoardFile& board, const RuleSet& options);

/// Refuses a jump that doesn't fit, or that clashes with another, with its line. It passes over
/// those that start where one of `replacements` does.
void check_board(const BoardFile& board, std::int64_t size, std::vector<Jump> replacements = {});

/// Takes out any of the board's family rules that couldn't be played under the options, which give
/// the size. It returns a note for each.
std::vector<std::string> drop_unplayable_rules(BoardFile& board, const RuleSet& options);

/// The board's rules and jumps, under the options.
Rules rules_on_board(const BoardFile& board, RuleSet options);

}  // namespace dicesim::snake
