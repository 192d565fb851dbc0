#include "games/snake/board_writer.hpp"

#include <gtest/gtest.h>

#include "games/snake/board.hpp"
#include "games/snake/input/board_file.hpp"
#include "games/snake/schema.hpp"

namespace dicesim::snake {
namespace {

class WrittenBoard : public ::testing::TestWithParam<std::string> {
 protected:
  // Gives the title that was read.
  static std::string expect_same_rules(const Rules& rules, const std::string& title) {
    const std::string text = board_text(rules, title, "board." + GetParam());
    const BoardFile file = parse_board(text, "");
    EXPECT_TRUE(file.notes.empty()) << text;
    EXPECT_TRUE(to_rule_set(Board(rules_on_board(file, {})).rules()) == to_rule_set(rules)) << text;
    return file.title;
  }
};

TEST_P(WrittenBoard, ReadsBackToTheSameRules) {
  const Rules loaded{.size = 40,
                     .sides = 3,
                     .weights = {1, 0, 5},
                     .dice = 2,
                     .extra_move_on = 6,
                     .overshoot = Overshoot::bounce,
                     .players = 3,
                     .jumps = {{0, 4}, {13, 13}, {20, 40}, {39, 0}},
                     .enter_on = 2,
                     .three_in_a_row = ThreeInARow::undo,
                     .miss_turn = {7, 19},
                     .roll_again = {5},
                     .capture = Capture::swap};
  for (const Rules& rules : {loaded, Rules(), plain_rules(), Rules{.jumps = {{26, 26}}}}) {
    EXPECT_EQ(expect_same_rules(rules, ""), "");
    EXPECT_EQ(expect_same_rules(rules, "Jungle Run"), "Jungle Run");
  }
}

TEST_P(WrittenBoard, KeepsATitleAsText) {
  for (const std::string title :
       {"Board #2", "3 -> 16", "size: 7", "a, =1+1", "\"Snakes\" & <ladders>", "/* open", "[1, 2]",
        "Snakes: 12, 2", "Échelles – 2ᵉ", "C:\\new", "1984", "it's"}) {
    const std::string read = expect_same_rules({.size = 30, .jumps = {{3, 20}, {25, 4}}}, title);
    // CSV leaves out a title that it can't hold.
    EXPECT_TRUE(read == title || (read.empty() && GetParam() == "csv")) << title << " as " << read;
  }
}

INSTANTIATE_TEST_SUITE_P(Forms, WrittenBoard, ::testing::Values("txt", "csv", "json"),
                         [](const auto& one) { return one.param; });

}  // namespace
}  // namespace dicesim::snake
