// The files in tests/data/boards. Those in read/ and read-or-refuse/ all hold one board.

#include <algorithm>
#include <filesystem>
#include <map>

#include "games/snake/input/board_file.hpp"
#include "support/checks.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

using Path = std::filesystem::path;

struct SampleRefusal {
  std::size_t line;  // 0 if the fault has no one place
  const char* cause;
};

const std::map<std::string, SampleRefusal>& sample_refusals() {
  static const std::map<std::string, SampleRefusal> refusals{
      {"a-column-for-each-kind.csv", {1, "a column for each kind"}},
      {"bottom-top-without-kind.csv", {2, "bottom and top don't say which way"}},
      {"built-by-code.py", {2, "code that may change the board"}},
      {"changed-by-code.py", {3, "code that may change the board"}},
      {"circled-digits.csv", {1, "can't read"}},
      {"computed-square.py", {1, "'10 + 1' is not a square"}},
      {"coordinates.json", {1, "can't read"}},
      {"duplicate-key.json", {1, "the key '3' appears twice"}},
      {"empty.csv", {0, "the file is empty"}},
      {"first-jump-in-words.txt", {1, "whether this is a snake or a ladder"}},
      {"foreign-backwards.csv", {1, "'Nach' may be where a jump ends"}},
      {"foreign-length.csv", {1, "'Länge' is not a square"}},
      {"hashes.rb", {2, "can't read"}},
      {"heads-and-tails.py", {2, "separate lists of starts and ends"}},
      {"jump-from-last-square.csv", {2, "a jump from the last square"}},
      {"ladder-lengths.txt", {1, "'length' is not a square"}},
      {"legend-in-comment.csv", {1, "not a from and a to"}},
      {"lengths.py", {1, "not a from and a to"}},
      {"loaded-elsewhere.py", {2, "can't read"}},
      {"misspelt-ladders.py", {2, "whether 'laders' is part of the board"}},
      {"named-numbers.txt", {2, "whether this is a snake or a ladder"}},
      {"negative-steps.tsv", {1, "'steps' is not a square"}},
      {"off-the-board.csv", {3, "square 41 is off the board"}},
      {"open-comment.js", {2, "a comment is never closed"}},
      {"parallel-vectors.R", {1, "separate lists of starts and ends"}},
      {"percent-comment.txt", {2, "can't read"}},
      {"preprocessor.c", {2, "the preprocessor"}},
      {"prize-rows.csv", {3, "'prize' is neither a snake nor a ladder"}},
      {"prize-section.md", {3, "is part of the board"}},
      {"reassigned.py", {2, "given here and on line 1"}},
      {"removed-by-code.js", {2, "code that may change the board"}},
      {"row-and-column.csv", {1, "'row' is not a square"}},
      {"row-with-one-number.csv", {3, "has only one number"}},
      {"signed-distances.csv", {1, "'+13' looks like a distance"}},
      {"square-and-move.csv", {1, "'move' is not a square"}},
      {"start-and-length.csv", {1, "'length' is not a square"}},
      {"start-and-length.json", {1, "must name one pair of squares"}},
      {"tables.lua", {2, "given here and on line 1"}},
      {"two-boards.json", {2, "a file holds one board"}},
      {"two-jumps-from-one-square.csv", {4, "two jumps from square 3"}},
      {"two-unknown-names.py", {1, "whether 'portals' is part of the board"}},
      {"two-way-arrows.txt", {1, "can't read"}},
      {"wall-of-snakes.txt", {0, "from square 19"}},
      {"words-between.txt", {1, "can't read"}},
      {"zipped.py", {1, "can't read"}}};
  return refusals;
}

// A file in read-or-refuse/ is expected to be read, unless it is listed above.
std::vector<Path> board_samples(bool refused) {
  std::vector<Path> paths;
  for (const std::string folder : {"read", "read-or-refuse", "refuse"}) {
    for (const Path& path : std::filesystem::directory_iterator(data_path("boards/" + folder))) {
      const bool listed = folder != "read" && sample_refusals().contains(path.filename());
      if (refused == (listed || folder == "refuse")) paths.push_back(path);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::string board_sample_name(const ::testing::TestParamInfo<Path>& sample) {
  std::string name = sample.param.filename();
  std::ranges::replace_if(name, [](char c) { return !is_letter(c) && !is_digit(c); }, '_');
  return name;
}

snake::Rules sample_rules(const Path& path) {
  const snake::BoardFile board = snake::load_board(path);
  snake::check_board(board, {{"size", 36}});
  return snake::rules_on_board(board, {{"size", 36}});
}

using ReadBoard = ::testing::TestWithParam<Path>;

TEST_P(ReadBoard, HasItsTenJumpsAndNoOtherRules) {
  const snake::Rules rules = sample_rules(GetParam());
  const std::vector<snake::Jump> jumps{{3, 16}, {5, 7},   {12, 2},  {14, 11}, {15, 25},
                                       {17, 4}, {18, 20}, {21, 32}, {31, 19}, {35, 22}};
  EXPECT_THAT(rules.jumps, ::testing::UnorderedElementsAreArray(jumps));
  EXPECT_EQ(rules.start, 0);
  EXPECT_EQ(rules.players, 1);
  EXPECT_EQ(rules.dice, 1);
}

INSTANTIATE_TEST_SUITE_P(Samples, ReadBoard, ::testing::ValuesIn(board_samples(false)),
                         board_sample_name);

using RefusedBoard = ::testing::TestWithParam<Path>;

TEST_P(RefusedBoard, GetsTheCauseAndTheLineAsWritten) {
  const SampleRefusal expected = sample_refusals().at(GetParam().filename());
  const std::string message = refusal([] { snake::make_game(sample_rules(GetParam())); });
  EXPECT_THAT(message, HasSubstr(expected.cause));
  if (expected.line == 0) return;
  const std::string text = read_file(GetParam(), 1);
  EXPECT_THAT(message, HasSubstr(", line " + std::to_string(expected.line) + ": "));
  EXPECT_THAT(message,
              HasSubstr("\n    " + std::string(trim(split(text, '\n')[expected.line - 1]))));
}

INSTANTIATE_TEST_SUITE_P(Samples, RefusedBoard, ::testing::ValuesIn(board_samples(true)),
                         board_sample_name);

}  // namespace
}  // namespace dicesim::testing
