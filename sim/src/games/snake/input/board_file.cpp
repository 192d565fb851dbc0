#include "games/snake/input/board_file.hpp"

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "games/snake/board.hpp"
#include "games/snake/input/forms.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "util/encoding.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr std::uint64_t kMaxBoardMegabytes = 256;
constexpr std::size_t kMostBoardNotes = 10;
constexpr std::size_t kLongestQuotedLine = 400;
// A board that names a square of the usual board's last row, and none beyond it, has that size.
constexpr std::int64_t kUsualSize = 100;
constexpr std::int64_t kUsualRow = 10;

// The readers know only a line's number. This adds the file, and the line as it was written.
[[noreturn]] void refuse_in_file(const BoardFile& board, std::size_t line, Diagnostic error) {
  error.place = board.place(line);
  error.about.reset();
  if (const std::string_view written = input::line_of(board.text, line); !written.empty()) {
    std::vector<std::string> cells;  // a tab is harmless, and is how many tables are written
    for (const std::string_view cell : split(written, '\t')) cells.push_back(printable(cell));
    error.excerpt =
        "    " + (written.size() > kLongestQuotedLine ? in_quotes(written) : join(cells, "\t"));
  }
  throw InputError(std::move(error));
}

void check_listed_jumps(const BoardFile& board, std::int64_t size, std::vector<Jump> replacements) {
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
      refuse_in_file(board, listed.line, error.diagnostic());
    }
  }
}

}  // namespace

Place BoardFile::place(std::size_t line) const {
  return {name == "-" ? "standard input" : name, line};
}

void BoardFile::note(std::size_t line, const std::string& words) {
  if (notes.size() > kMostBoardNotes) return;
  const bool is_last = notes.size() == kMostBoardNotes;
  notes.push_back({.place = place(line),
                   .text = is_last ? "more notes follow from here, and are left out" : words});
}

BoardFile parse_board(std::string_view bytes, const std::string& name) {
  BoardFile board{.name = name};
  DecodedText decoded = decode_text(bytes, board.place(0).file);
  board.text = std::move(decoded.text);
  try {
    input::read_any_form(board, decoded.invalid);
  } catch (const InputError& error) {
    const Diagnostic& why = error.diagnostic();
    refuse_in_file(board, why.place ? why.place->line : 0, why);
  }
  if (!board.choices.has("preset")) board.choices.set("preset", "plain");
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
  return parse_board(read_file(name, kMaxBoardMegabytes), name);
}

std::int64_t board_size(const BoardFile& board, const RuleSet& options) {
  for (const RuleSet* choices : {&options, &board.choices}) {
    if (choices->has("size")) return (*choices)["size"].integer();
  }
  if (board.size_hint_line > 0) {
    refuse_in_file(board, board.size_hint_line,
                   {.text = "this may be about the board's size, which the file doesn't give",
                    .advice = worded("give {}", option("size"))});
  }
  std::int64_t highest = 0;
  for (const ListedJump& listed : board.jumps) {
    highest = std::max({highest, listed.jump.from, listed.jump.to});
  }
  if (highest > kUsualSize - kUsualRow && highest <= kUsualSize) return kUsualSize;
  refuse("{} doesn't say how large the board is, and its highest square is {}; give {}",
         board.place(0), highest, option("size"));
}

void check_board(const BoardFile& board, RuleSet options, std::vector<Jump> replacements) {
  options.set("size", board_size(board, options));
  check_listed_jumps(board, options["size"].integer(), std::move(replacements));
  try {
    [[maybe_unused]] const Board checked(apply_choices(board.choices, options));
  } catch (const InputError& error) {
    // A fault in an option may spoil only some rows of a sweep, so it is left to them.
    const std::optional<Setting>& rule = error.diagnostic().about;
    if (rule && board.lines.contains(rule->name) && !options.has(rule->name))
      refuse_in_file(board, board.lines.at(rule->name), input::about_a_key(error.diagnostic()));
  }
}

Rules rules_on_board(const BoardFile& board, RuleSet options) {
  options.set("size", board_size(board, options));
  Rules rules = apply_choices(board.choices, options);
  rules.board = board.name;
  for (const ListedJump& listed : board.jumps) rules.jumps.push_back(listed.jump);
  return rules;
}

}  // namespace dicesim::snake
