// A random board, written in any form, reads back as itself.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "games/snake/input/board_file.hpp"
#include "support/checks.hpp"
#include "support/property.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

using JumpMap = std::map<std::int64_t, std::int64_t>;

// In a jump, {0} is from, {1} is to and {2} is the distance. In the file, SNAKES and LADDERS are
// the lists.
struct WrittenForm {
  const char* name;
  const char* file;
  const char* snake;
  const char* ladder;
  const char* between;
  const char* comment;  // with a jump in it that isn't on the board
};

constexpr WrittenForm kWrittenForms[] = {
    {"Csv", "SNAKES\nLADDERS\n", "{0},{1}", "{0},{1}", "\n", "# 1,2\n"},
    {"Spreadsheet", "My board;;;\n;;;\nLength;End;Start;Kind\nSNAKES\nLADDERS\n",
     "{2};{1},0;{0},0;snake", "{2};{1};{0};ladder", "\n", "# 1;2\n"},
    {"NewThenOld", "new\told\nSNAKES\nLADDERS", "{1}\t{0}", "{1}\t{0}", "\n", "// 1\t2\n"},
    {"Markdown",
     "## Snakes\n|tail|head|\n|-|-|\nSNAKES\n## Ladders\n|top|bottom|\n|-|-|\nLADDERS\n",
     "| {1} | {0} |", "| {1} | {0} |", "\n", "<!--\n| 1 | 2 |\n-->\n"},
    {"Arrows", "Ladders:\nLADDERS\n\nSnakes:\nSNAKES\n", "  {1} ← {0}", "{0} → {1}", "\n",
     "# 1 -> 2\n"},
    {"Sentences", "SNAKES\nLADDERS", "A snake: {0} to {1}", "A ladder: {0} to {1}", "\n",
     "# 1 to 2\n"},
    {"Python", "PRIZES = {1: 2}\nsnakes = {SNAKES}\nladders = [LADDERS]\nprint(snakes, 1, 2)\n",
     "{0}: {1}", "({0}, {1})", ", ", "'''\nsnakes = {1: 2}\n'''\n"},
    {"TypeScript",
     "const snakes: Jump[] = [\nSNAKES\n];\nconst ladders = new Map<number, number>([LADDERS]);",
     "{{ to: {1}, from: {0} }}", "[{0}, {1}]", ",\n", "/* const snakes = {1: 2}; */\n"},
    {"Java", "class Board {\n void fill() {\nSNAKES\nLADDERS\n }\n}\n", "snakes.put({0}, {1});",
     "ladders.put({0}, {1});", "\n", "// snakes.put(1, 2);\n"},
    {"C", "int snakes[][2] = {SNAKES};\nint ladders[][2] = {LADDERS};\n", "{{{0}, {1}}}",
     "{{{0}, {1}}}", ",", "/* {1, 2} */"},
    {"R", "snakes <- c(SNAKES)\nladders <- list(LADDERS)\n", "'{0}' = {1}", "c({0}, {1})", ", ",
     "# c(1, 2)\n"},
    {"Yaml", "board:\n  snakes:\nSNAKES\n  ladders:\nLADDERS\n", "  - tail: {1}\n    head: {0}",
     "    {0}: {1}", "\n", "# 1: 2\n"},
    {"Toml", "SNAKES\n[ladders]\nLADDERS\n", "[[snakes]]\ntop = {0}\nbottom = {1}", "{0} = {1}",
     "\n", "# 1 = 2\n"},
    {"Json", R"({"game": {"chutes": {SNAKES}, "ladders": [LADDERS]}})", R"("{0}": {1})",
     R"({{"end": {1}, "start": {0}}})", ",", "// [1, 2]\n"}};

// It has at least one snake and one ladder.
JumpMap draw_jump_map() {
  const auto size = draw_among<std::int64_t>({36, 100, 5000, 10'000'000});
  JumpMap jumps{{draw_between(2, size / 2), size}, {draw_between(size / 2 + 1, size - 1), 0}};
  for (std::int64_t more = draw_between(0, 12); more > 0; --more) {
    const std::int64_t from = draw_between(2, size - 1);
    const std::int64_t to = draw_between(0, size);
    if (from != to) jumps.emplace(from, to);
  }
  return jumps;
}

std::string written_board(const JumpMap& jumps, const WrittenForm& form) {
  std::vector<std::string> snakes;
  std::vector<std::string> ladders;
  for (const auto& [from, to] : jumps) {
    (to < from ? snakes : ladders)
        .push_back(
            fmt::format(fmt::runtime(to < from ? form.snake : form.ladder), from, to, to - from));
  }
  const std::size_t ladders_at = std::string_view(form.file).find("LADDERS");
  std::string text = std::string(form.file).replace(
      ladders_at, 7, fmt::to_string(fmt::join(ladders, form.between)));
  text = replace_all(text, "SNAKES", fmt::to_string(fmt::join(snakes, form.between)));
  if (draw_one_in(2)) text = form.comment + text;
  if (draw_one_in(2)) text += std::string("\n") + form.comment;
  if (draw_one_in(4)) text = "```\n" + text + "\n```\n";
  if (draw_one_in(4)) text = "\uFEFF" + text;
  return replace_all(text, "\n", draw_among({"\n", "\r\n", "\r", " \n\n"}));
}

using BoardForm = ::testing::TestWithParam<WrittenForm>;

TEST_P(BoardForm, ReadsBackAsTheSameBoard) {
  check_property(40, [] {
    const JumpMap jumps = draw_jump_map();
    const std::string text = written_board(jumps, GetParam());
    RC_LOG() << text;
    const snake::BoardFile board = snake::parse_board(text, "f");
    JumpMap read;
    for (const snake::ListedJump& listed : board.jumps)
      read.emplace(listed.jump.from, listed.jump.to);
    RC_ASSERT(read == jumps);
    RC_ASSERT(board.jumps.size() == jumps.size());
  });
}

INSTANTIATE_TEST_SUITE_P(Random, BoardForm, ::testing::ValuesIn(kWrittenForms),
                         [](const auto& form) { return std::string(form.param.name); });

}  // namespace
}  // namespace dicesim::testing
