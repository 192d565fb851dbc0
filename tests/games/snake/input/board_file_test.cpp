#include "games/snake/input/board_file.hpp"

#include "games/snake/board.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

std::string jumps_read(const std::string& text) {
  std::string jumps;
  const std::string refused = refusal([&] {
    for (const snake::ListedJump& listed : snake::parse_board(text, "f").jumps) {
      jumps += std::to_string(listed.jump.from) + ">" + std::to_string(listed.jump.to) + " ";
    }
  });
  return refused == "accepted" ? jumps : refused;
}

std::vector<std::string> notes_of(const snake::BoardFile& board) {
  return {board.notes.begin(), board.notes.end()};
}

TEST(BoardFile, ReadsFamilyRulesInEveryForm) {
  for (const std::string text : {
           R"({"jumps": [[3, 16]], "enter_on": 6, "miss_turn": [19, 33], "capture": "swap"})",
           "enter-on: 6\nMiss turn: 19, 33\ncapture: swap\n3 -> 16\n",
           "enter_on: 6\nmiss_turn:\n  - 19\n  - 33\ncapture: swap\nladders:\n  3: 16\n",
           "enter_on = 6\nmiss_turn = [19, 33]\ncapture = \"swap\"\nladders = [[3, 16]]\n",
           "enter_on;6;\nmiss_turn;19;33\ncapture;swap;\nladder;3;16\n",
           "\"3\",\"16\"\n\"enter_on\",\"6\"\n\"miss_turn\",\"19\",\"33\"\n\"capture\",\"swap\"\n",
           "enter_on 6\nmiss turn 19 33\ncapture: swap\n3 16\n",
           "from,to\n3,16\nenter_on,6\nmiss_turn,19,33\ncapture,swap\n",
       }) {
    const snake::BoardFile board = snake::parse_board(text, "f");
    const snake::Rules rules = snake::rules_on_board(board, {{"size", 36}});
    EXPECT_THAT(board.notes, ::testing::IsEmpty()) << text;
    EXPECT_EQ(jumps_read(text), "3>16 ");
    EXPECT_EQ(rules.enter_on, 6) << text;
    EXPECT_THAT(rules.miss_turn, ::testing::ElementsAre(19, 33)) << text;
    EXPECT_EQ(rules.capture, snake::Capture::swap) << text;
  }
}

TEST(BoardFile, TellsAJumpWithANameFromARule) {
  EXPECT_EQ(jumps_read("name,from,to\n\"Dice\",3,16\nCapture,9,4\n"), "3>16 9>4 ");
  for (const char* text : {"name,from,to\nMiss turn,12,2\n", "Oak 3 16\nRoll again 9 4\n"})
    EXPECT_THAT(jumps_read(text), HasSubstr("line 2: can't tell whether this is a rule")) << text;
}

TEST(BoardFile, ReadsTheFormsThatPeopleSave) {
  for (const std::string& text : std::vector<std::string>{
           "3,16\n12,2",
           "3;16\r\n12;2\r\n",
           "3\t16\r12\t2\r",
           "  3   16\n\n 12    2 \n",
           "3, 16,\n12, 2,\n",
           "FROM,TO\n3,16\n12,2\n",
           "End;Start\n16,0;3,0\n2,0;12,0\n",
           "sep=;\nfrom;to\n3;16\n12;2\n",
           "\"from\",\"to\"\n\"3\",\"16\"\n\"12\",\"2\"\n",
           "\"\",\"from\",\"to\"\n\"1\",3,16\n\"2\",12,2\n",

           "#,to,from\n1,16,3\n2,2,12\n",
           "# to,from\n16,3\n2,12\n",
           "3.000000000000000000e+00 1.600000000000000000e+01\n1.2e+01 2.0e+00\n",
           "My board, 2nd edition\n\n3,16\n12,2\n",
           "Board 6 by 8\n3 16\n12 2\n",
           "Snakes and Ladders 2024,,\nfrom,to,\n3,16,\n12,2,\n",
           "Snake game\n3,16\n12,2\n",
           "Board 7\n3 16\n12 2\n",
           "Saved 12:30\n3,16\n12,2\n",
           "3,16 # up\n# note 5,7\n12,2\n",
           "name,from,to,length\n\"Oak, tall\",3,16,13\nSnake #1,12,2,-10\n",
           "Big oak 3 16\nKaa 12 2\n",
           "z;do\n3;16\n12;2\n",
           "Ladder 1,3,16\nSnake 1,12,2\n",
           "From square,To square\n3,16\n12,2\n",
           "from to\n3 16\n12 2\n",
           "Ladders\n3 16\nSnakes\n12 2\n",
           "Ladders\nbottom,top\n3,16\n\nSnakes\ntail,head\n2,12\n",
           "Type,Top,Bottom\nL,16,3\nS,12,2\n",
           "| from | to |\n|---|---|\n| 3 | 16 |\n| 12 | 2 |\n",

           "    to  from\n1   16     3\n2    2    12\n",
           "3:16, 12:2",
           "kind;from;to;note\nladder;3;16;\n;;;checked\nsnake;12;2;\n",
           "jumps:\n  - from:\u00A03\n    to: 16\n  - [12, 2]\n",
           "Ladder #A: 3 -> 16\nSnake #B: 12 -> 2",
           "addLadder(3, 16)\nset_snake_size(20, 30)\naddSnake(12, 2)",
           "from,to,note\n3,16,\n,,checked\n12,2,\n",
           "name,from,to\n\"Tall\noak, 5,7\",3,16\nKaa,12,2\n",
           "```json\n[[3,16],[12,2]]\n```\n",
           "3 → 16\n12 → 2\n",
           "ladders:\n  - 3: 16\nsnakes:\n  - 12: 2\n",
           "Ladders (1):\n3->16\nSnakes (1):\n12->2\n",
           "ladder from 3 to 16\nsnake from 12 to 2\n",
           "3 -> 16 ladder\n12 -> 2 snake\n",
           "{3: 16, 12: 2}",
           "jumps = [(3, 16), (12, 2)]",
           "{'ladders': {3: 16}, 'snakes': {12: 2}}",
           "size: 36\n3 -> 16\n12 -> 2\n",
           R"({"size": 36, "ladders": [[3, 16]], "snakes": [[12, 2]],})",
           R"([[3,16],[12,2]])",
           R"({"3":16,"12":"2"})",
           R"({"Ladders":[[3.0,16.0],],"Chutes":[[12,2],],})",
           R"({"ladders":[{"top":16,"bottom":3}],"snakes":[{"tail":2,"head":12,"name":"Kaa"}]})",
           R"({"board":{"jumps":[{"End":16,"Start":3},{"type":"snake","bottom":2,"top":12}]}})"}) {
    EXPECT_EQ(jumps_read(text), "3>16 12>2 ") << text;
  }
}

TEST(BoardFile, IsNeverHalfRead) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"3,16\n12\n", "line 2: the row has only one number"},
           {"3\n12,2\n", "line 1"},
           {"3,1O\n12,2\n", "line 1"},
           {"3,16\n12,2.5\n", "line 2: '2.5' is not a square"},
           {"3,16\n-12,2\n", "line 2"},
           {"1,3,16\n2,12,2\n", "3 numbers"},
           {"from,to\n1,000,2\n", "line 2"},
           {"3,16\n12 2\n5,7\n", "line 2"},
           {"3,16\n#REF!,2\n", "line 2"},
           {"3,16\n#N/A,#N/A\n", "line 2"},
           {"Oak,3,16\nTotal,3,16\n", "not a from and a to"},
           {"12 2\n3,16\n5,7\n", "line 2: this row has another separator"},
           {"3,16\nthree,two\n", "line 2"},
           {"3, 16; 5, 7\n", "can't read"},
           {"from,3,12\nto,16,2\n", "can't read"},
           {"starting = c(3,5,12,14)\nending = c(16,7,2,11)\n", "separate lists"},
           {"starts = [3, 12]\nends = [16, 2]\n", "separate lists"},
           {"from,to,from,to\n3,16,12,2\n", "one pair of squares"},
           {"kind,from,to\nladder,3,16\nsnake,,\n", "line 3"},
           {"snakes:\n2 -> 12\n4 -> 17\n", "ambiguous"},
           {"3 -> 16\n12 ->\n", "line 2"},
           {"3 -> 16 -> 5\n", "line 1"},
           {"{3: 16, 12: 2", "never closed"},
           {R"({"jumps": [[3,16],[12,2)", "never closed"},
           {"{\"jumps\": [\n[3,16],\n[12]]}", "line 3"},
           {R"({"size": 36, "Size": 40})", "twice"},
           {R"({"laders": [[3,16]]})", "did you mean ladders?"},
           {"PK\x03\x04", "save the sheet as CSV"},
           {"hello", "a table"},
           {"addSnake(12, 2);\naddLadder(3, x);\n", "line 2"},
           {"Kaa: 12 -> 2\nOak: 3 -> x\n", "line 2"},
           {"ladders[5] = 7\nladders[3] =\n", "line 2"},
           {"from,to\n,\n", "the file has no jumps"},
           {"Snakes:\nhead: 12, tail: 2\n", "line 2"},
           {"from to\n3 16 13\n", "3 numbers"},
           {"3 nach 16\n", "line 1"},
           {"12 -> 2\nOak: 3, 16\n", "line 2"},
           {R"({"name": "x" "snakes": [[12, 2]], "ladders": [[3, 16]]})", "can't read"},
           {"snakes = {12: 2}\nladders = {}\nfill(ladders)\n", "line 2: code may fill this list"},
           {"int snakes[][2] = {{012, 2}};", "may be octal"},
           {"3,16\n\x01", "not text"}}) {
    EXPECT_THAT(jumps_read(text), HasSubstr(cause)) << text;
  }
}

TEST(BoardFile, NotesWhatIsOddAndTakesRulesByName) {
  const snake::BoardFile board = snake::parse_board(
      R"({"snakes":[[12,2],[14,11],[5,7]],"colour":"red","addThrowOn":"max","Trap-Every":9,"weights":[0.5,1],"size":36})",
      "f");
  EXPECT_THAT(notes_of(board), ::testing::ElementsAre(HasSubstr("5 to 7 is labelled a snake"),
                                                      HasSubstr("'colour' is skipped")));
  const snake::Rules rules = snake::rules_on_board(board, {{"trap_every", 7}});
  EXPECT_EQ(rules.weights, (std::vector<std::uint64_t>{1, 2}));
  EXPECT_EQ(rules.add_throw_on, 2);
  EXPECT_EQ(rules.trap_every, 7);
  EXPECT_EQ(rules.start, 0);
}

struct BoardText {
  const char* name;
  const char* text;
  const char* expected;
};

std::string board_text_name(const ::testing::TestParamInfo<BoardText>& tested) {
  return tested.param.name;
}

using BoardNote = ::testing::TestWithParam<BoardText>;

TEST_P(BoardNote, SaysWhatWasSkippedOrAssumed) {
  EXPECT_THAT(notes_of(snake::parse_board(GetParam().text, "f")),
              ::testing::ElementsAre(HasSubstr(GetParam().expected)));
}

constexpr BoardText kBoardNotes[] = {
    {"UnknownHeader", "Von;Nach\n3;16\n",
     "line 1: the header is unknown, so jumps are read as going from 'Von' to 'Nach'"},
    {"HalfKnownHeader", "Ziel;Start\n16;3\n", "from 'Start' to 'Ziel'"},

    {"UnknownName", "portals = {3: 16}", "the name 'portals' is unknown"},
    {"OtherPairs", "jumps = {3: 16}\nPRIZES = {9: 5}", "line 2: 'PRIZES' is skipped"},

    {"Code", "jumps = {3: 16}\ndraw(1, 2)\nwait(3)", "line 2: the code here and below is not run"},
    {"ComputedRule", "jumps = {3: 16}\nsize = (640, 480)", "line 2: 'size' is skipped"}};

INSTANTIATE_TEST_SUITE_P(Boards, BoardNote, ::testing::ValuesIn(kBoardNotes), board_text_name);

using BoardTitle = ::testing::TestWithParam<BoardText>;

TEST_P(BoardTitle, IsTheFilesOwnOrEmpty) {
  EXPECT_EQ(snake::parse_board(GetParam().text, "f").title, GetParam().expected);
}

constexpr BoardText kBoardTitles[] = {
    {"Spreadsheet", "Hady a rebríky;;\n;;\nKind;Start;End\nladder;3;16\n", "Hady a rebríky"},
    {"QuotedCell", "\"Jungle, 2nd edition\",\nfrom,to\n3,16\n", "Jungle, 2nd edition"},
    {"WithACommaAndADigit", "My board, 2nd edition\n3,16\n", "My board, 2nd edition"},
    {"WithAColon", "Jungle: the return\n3,16\n", "Jungle: the return"},
    {"SavedCell", "\"title: f(1,2)\"\nsize,30\nfrom,to\n3,16\n", "f(1,2)"},
    {"AboveUnknownHeader", "Dschungel\nVon;Nach\n3;16\n", "Dschungel"},
    {"LabelledLine", "Title: Ann’s board\n3,16\n", "Ann’s board"},
    {"AboveHeadings", "Snakes and Ladders\n=====\nLadders:\n3 -> 16\n", "Snakes and Ladders"},
    {"Markdown", "# Jungle Run\n\n## Ladders\n- 3 -> 16\n", "Jungle Run"},
    {"Comment", "#!/usr/bin/env python3\n# 6 by 6 board\nLADDERS = {3: 16}\n", "6 by 6 board"},
    {"BlockComment", "/**\n * Jungle Run\n */\nconst ladders = {3: 16};", "Jungle Run"},
    {"JsonName", R"({"name": "\u017daba \ud83d\udc0d", "ladders": [[3, 16]]})", "Žaba 🐍"},
    {"TitleBeforeName", R"({"title": "Jungle", "name": "j2", "ladders": [[3, 16]]})", "Jungle"},
    {"KeyBeforeComment", "# My boards\ntitle: Up – and down (2)\nladders:\n  3: 16\n",
     "Up – and down (2)"},
    {"Constant", "TITLE = \"Jungle\"\nLADDERS = {3: 16}\n", "Jungle"},
    {"NoControls", R"({"title": "a\u001b[2J", "ladders": [[3, 16]]})", "a?[2J"},
    {"NotARule", "overshoot win\n3 16\n", ""},
    {"NotAHeader", "Von Nach\n3 16\n", ""},
    {"NotACommentedHeader", "# from, to\n3,16\n", ""},
    {"NotAHeading", "Ladders\n3 16\n", ""},
    {"NotACommentedJump", "# 9 -> 5\n3 -> 16\n", ""},
    {"NotARemark", "# TODO: check these\n3,16\n", ""},
    {"NotCode", "import random\nLADDERS = {3: 16}\n", ""},
    {"NotAJumpsName", R"({"ladders": [{"name": "Oak", "from": 3, "to": 16}]})", ""}};

INSTANTIATE_TEST_SUITE_P(Boards, BoardTitle, ::testing::ValuesIn(kBoardTitles), board_text_name);

TEST(BoardFile, QuotesALineBeforeItIsTidied) {
  EXPECT_THAT(jumps_read("3 → 16\n１２ → “two” // sic\n"), HasSubstr("\n    １２ → “two” // sic"));
  EXPECT_THAT(jumps_read("3,16\n#REF!,2\n"), HasSubstr("\n    #REF!,2"));
}

TEST(BoardFile, RefusesDeepNesting) {
  EXPECT_THAT(jumps_read("snakes = " + std::string(100'000, '(')),
              HasSubstr("nested more than 100 deep"));
  std::string bullets;
  for (int depth = 0; depth < 10'000; ++depth) bullets += "- ";
  EXPECT_THAT(jumps_read(bullets + "3"), HasSubstr("nested more than 100 deep"));
}

TEST(BoardFile, HasSize100OnlyIfItsSquaresSaySo) {
  EXPECT_EQ(snake::board_size(snake::parse_board("91,3", "f"), {}), 100);
  for (const char* text : {"90,3", "101,3"}) {
    EXPECT_THAT(refusal([&] { snake::board_size(snake::parse_board(text, "f"), {}); }),
                HasSubstr("give --size"));
  }
}

}  // namespace
}  // namespace dicesim::testing
