#include "dicesim/snake/boards.hpp"

#include "games/snake/board.hpp"
#include "games/snake/input/board_file.hpp"

namespace dicesim::snake {

LoadedBoard read_board(const std::string& path, std::optional<std::int64_t> size) {
  BoardFile file = load_board(path);
  const RuleSet options{{"size", size ? *size : board_size(file, {})}};
  check_board(file, board_size(file, options));
  std::vector<std::string> notes = file.notes;
  for (const std::string& note : drop_unplayable_rules(file, options)) notes.push_back(note);
  return {Board(rules_on_board(file, options)).rules(), notes};
}

}  // namespace dicesim::snake
