// The family rules, through the real binary.

#include <algorithm>

#include "support/drawing.hpp"
#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

using FamilyCommand = Shell;

TEST_F(FamilyCommand, TracesEachRule) {
  EXPECT_EQ(output("dicesim snake play --preset plain --size 14 --players 2 --extra-move-on 6 "
                   "--enter-on 6 --three-in-a-row undo --miss-turn 2 --roll-again 3 "
                   "--capture start --rolls 6,6,6,6,2,6,2,1,1,5,6,5,6"),
            "Turn: 1 Player: 1 Roll: 6 Finished move on position: 0\n"
            "Entered by throwing 6\nExtra move for throwing 6\n"
            "Turn: 1 Player: 1 Roll: 6 Finished move on position: 6\nExtra move for throwing 6\n"
            "Turn: 1 Player: 1 Roll: 6 Finished turn on position: 0\n"
            "Third 6 in a row, so the move is not made; the turn is undone, back to 0\n"
            "Turn: 1 Player: 2 Roll: 6 Finished move on position: 0\n"
            "Entered by throwing 6\nExtra move for throwing 6\n"
            "Turn: 1 Player: 2 Roll: 2 Finished turn on position: 2\n"
            "The next turn is missed, for ending on 2\n"
            "Turn: 2 Player: 1 Roll: 6 Finished move on position: 0\n"
            "Entered by throwing 6\nExtra move for throwing 6\n"
            "Turn: 2 Player: 1 Roll: 2 Finished turn on position: 2\n"
            "Player 2 is captured on 2 and goes to 0\nThe next turn is missed, for ending on 2\n"
            "Turn: 2 Player: 2 Missed turn on position: 0\n"
            "Turn: 3 Player: 1 Missed turn on position: 2\n"
            "Turn: 3 Player: 2 Roll: 1 Finished turn on position: 0\nWaiting for 6 to enter\n"
            "Turn: 4 Player: 1 Roll: 1 Finished move on position: 3\nExtra move for ending on 3\n"
            "Turn: 4 Player: 1 Roll: 5 Finished turn on position: 8\n"
            "Turn: 4 Player: 2 Roll: 6 Finished move on position: 0\n"
            "Entered by throwing 6\nExtra move for throwing 6\n"
            "Turn: 4 Player: 2 Roll: 5 Finished turn on position: 5\n"
            "Turn: 5 Player: 1 Roll: 6\nPlayer 1 wins\nGame over! in 5 round\n");
}

TEST_F(FamilyCommand, SweepsTheRulesAndStoresThem) {
  const std::string rules =
      " --preset plain --size 20 --players 2 --extra-move-on 6 --miss-turn 9,4 -n 999 --seed 1";
  output("dicesim snake sweep --enter-on none,max --capture none,swap -o r.json" + rules);
  output("dicesim verify r.json");
  const Json rows = parse_json(read("r.json"))["results"];
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[0]["rules"]["capture"], nullptr);
  EXPECT_EQ(rows[3]["rules"]["miss_turn"], parse_json("[4, 9]"));
  EXPECT_EQ(rows[3], first_result("dicesim snake analyze --enter-on 6 --capture swap" + rules));
}

TEST_F(FamilyCommand, PrintsTheRulesBack) {
  std::string text = output(
      "dicesim snake solve --size 20 --players 2 --extra-move-on 6 --enter-on 1 "
      "--three-in-a-row start --miss-turn 4,9 --roll-again 5 --capture swap");
  std::ranges::replace(text, '\n', ' ');
  for (const char* words : {"until they throw 1", "A third 6 in a row", "on 4 or 9 costs",
                            "on 5 earns", "to where the move began"})
    EXPECT_THAT(text, HasSubstr(words));
}

TEST_F(FamilyCommand, LetsOptionsOverrideABoardsRules) {
  write("b.txt", "size: 20\nmiss_turn: 4, 9\nthree_in_a_row: undo\n3 -> 11\n");
  expect_error("dicesim snake solve --board b.txt", "b.txt, line 3: three_in_a_row counts");
  const Json rules =
      first_result("dicesim snake solve --board b.txt --extra-move-on 6 --miss-turn none")["rules"];
  EXPECT_EQ(rules["three_in_a_row"], "undo");
  EXPECT_EQ(rules["miss_turn"], nullptr);
}

TEST_F(FamilyCommand, NotesARuleThatChangesNothing) {
  EXPECT_THAT(run("dicesim snake solve --capture start").err, HasSubstr("add --players 2"));
  EXPECT_THAT(run("dicesim snake solve --miss-turn 26").err, HasSubstr("leads on to 23"));
  EXPECT_EQ(run("dicesim snake solve --miss-turn 23").err, "");
}

TEST_F(FamilyCommand, MarksSpecialSquaresOnTheBoard) {
  output("dicesim snake explain --size 30 --miss-turn 4,9 --roll-again 5 --plot b.svg");
  const Drawing drawing(read("b.svg"));
  EXPECT_EQ(drawing.all("miss-turn").size(), 2);
  EXPECT_EQ(drawing.all("roll-again").size(), 1);
  EXPECT_THAT(read("b.svg"), HasSubstr(">miss a turn<"));
  EXPECT_THAT(drawing.faults(), ::testing::IsEmpty());
}

}  // namespace
}  // namespace dicesim::testing
