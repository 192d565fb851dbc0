// A board file is read whole or refused with an InputError, and what is read can be played.

#include "core/rules_json.hpp"
#include "games/snake/dead_ends.hpp"
#include "games/snake/input/board_file.hpp"
#include "games/snake/schema.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace snake = dicesim::snake;
  try {
    const snake::BoardFile file =
        snake::parse_board({reinterpret_cast<const char*>(data), size}, "board");
    dicesim::Json(file.title).dump();  // throws unless it is valid UTF-8
    for (const dicesim::Diagnostic& note : file.notes) dicesim::Json(std::string(note)).dump();
    snake::check_board(file, {{"size", 100}});
    const snake::Board board(snake::rules_on_board(file, {{"size", 100}}));
    dicesim::json_of(snake::to_rule_set(board.rules())).dump();
    snake::dead_end_of(board, snake::explore(board));
  } catch (const dicesim::InputError& error) {
    dicesim::Json(error.what()).dump();  // throws unless the message is valid UTF-8
  }
  return 0;
}
