#include "games/snake/input/board_file.hpp"

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "games/snake/board.hpp"
#include "games/snake/input/forms.hpp"
#include "games/snake/input/line_error.hpp"
#include "games/snake/throws.hpp"
#include "util/encoding.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr std::uint64_t kMaxMegabytes = 256;

std::string shown_name(const std::string& name) {
  return name == "-" ? "standard input" : printable(name);
}

std::string with_file(const std::string& name, std::string_view message) {
  return fmt::format("{}{} {}", shown_name(name), message.starts_with("line ") ? "," : ":",
                     message);
}

}  // namespace

BoardFile parse_board(std::string_view bytes, const std::string& name) {
  BoardFile board;
  std::string text;
  try {
    text = decode_text(bytes).text;
    board = read_any_form(text);
  } catch (const LineError& error) {
    throw InputError(with_file(name, error.message(text)));
  } catch (const InputError& error) {
    throw InputError(with_file(name, error.what()));
  }
  board.name = name;
  board.text = std::move(text);
  if (!board.choices.has("preset")) board.choices.set("preset", "plain");
  for (std::string& note : board.notes) note = with_file(name, note);
  return board;
}

BoardFile load_board(const std::string& name) {
  const Rules built_in = chutes_and_ladders();
  if (lower_case(name) == built_in.board) {
    BoardFile board{.name = built_in.board,
                    .choices = {{"preset", "plain"}, {"size", built_in.size}},
                    .title = "Chutes and Ladders"};
    for (const Jump jump : built_in.jumps) board.jumps.push_back({jump, 0});
    return board;
  }
  std::error_code error;
  if (name != "-" && !std::filesystem::exists(name, error) && !error) {
    throw RuleError("board", {.text = "there is no board file " + in_quotes(name),
                              .advice = "the built-in board is " + built_in.board});
  }
  return parse_board(read_file(name, kMaxMegabytes), name);
}

std::int64_t board_size(const BoardFile& board, const RuleSet& options) {
  for (const RuleSet* choices : {&options, &board.choices}) {
    if (choices->has("size")) return (*choices)["size"].integer();
  }
  std::int64_t highest = 0;
  for (const ListedJump& listed : board.jumps) {
    highest = std::max({highest, listed.jump.from, listed.jump.to});
  }
  if (highest >= 91 && highest <= 100) return 100;
  refuse("{} doesn't say how large the board is, and its highest square is {}; give {}",
         shown_name(board.name), highest, option("size"));
}

void check_board(const BoardFile& board, std::int64_t size, std::vector<Jump> replacements) {
  std::ranges::sort(replacements, {}, &Jump::from);
  std::unordered_map<std::int64_t, const ListedJump*> by_square(board.jumps.size());
  for (const ListedJump& listed : board.jumps) {
    if (std::ranges::binary_search(replacements, listed.jump.from, {}, &Jump::from)) continue;
    try {
      check_jump(listed.jump, size);
      const ListedJump& first = *by_square.emplace(listed.jump.from, &listed).first->second;
      if (first.jump != listed.jump) {
        refuse("there are two jumps from square {}: to {} here, and to {} on line {}",
               listed.jump.from, listed.jump.to, first.jump.to, first.line);
      }
    } catch (const InputError& error) {
      if (listed.line == 0) throw InputError(with_file(board.name, error.what()));
      throw InputError(
          with_file(board.name, LineError(listed.line, error.what()).message(board.text)));
    }
  }
}

std::vector<std::string> drop_unplayable_rules(BoardFile& board, const RuleSet& options) {
  Rules rules = apply_choices(board.choices, options);
  normalise(rules);
  std::vector<std::string> notes;
  const auto drop = [&](const std::string& name, std::string_view why) {
    if (!board.choices.has(name) || options.has(name)) return;
    board.choices.erase(name);
    notes.push_back(with_file(board.name, fmt::format("{}; {} is ignored", why, name)));
  };
  if (rules.three_in_a_row != ThreeInARow::none && !rules.extra_move_on)
    drop("three_in_a_row", "no throw earns an extra move, so there are none to count");
  const bool has_own_dice = !options.has("sides") && !options.has("weights") &&
                            !options.has("dice") &&
                            (rules.weights.empty() || std::ssize(rules.weights) == rules.sides);
  if (rules.enter_on && has_own_dice && !can_throw(rules, *rules.enter_on))
    drop("enter_on", fmt::format("these dice can't throw {}", *rules.enter_on));
  for (const auto list : {&Rules::miss_turn, &Rules::roll_again}) {
    try {
      Rules so_far{.size = rules.size, .miss_turn = rules.miss_turn};
      so_far.*list = rules.*list;
      check_special_squares(so_far);
    } catch (const RuleError& error) {
      drop(error.rule(), error.what());
      (rules.*list).clear();
    }
  }
  return notes;
}

Rules rules_on_board(const BoardFile& board, RuleSet options) {
  options.set("size", board_size(board, options));
  Rules rules = apply_choices(board.choices, options);
  rules.board = board.name;
  for (const ListedJump& listed : board.jumps) rules.jumps.push_back(listed.jump);
  return rules;
}

}  // namespace dicesim::snake
