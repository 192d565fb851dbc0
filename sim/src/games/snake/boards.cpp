#include "dicesim/snake/boards.hpp"

#include "games/snake/board.hpp"
#include "games/snake/input/board_file.hpp"

namespace dicesim::snake {

LoadedBoard read_board(const std::string& path, std::optional<std::int64_t> size) {
  const BoardFile file = load_board(path);
  const RuleSet options = size ? RuleSet{{"size", *size}} : RuleSet();
  check_board(file, options);
  return {Board(rules_on_board(file, options)).rules(), file.notes};
}

}  // namespace dicesim::snake
