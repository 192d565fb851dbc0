// Nothing is skipped that could be a jump or a rule, and no invalid byte changes a number.

#include <fmt/format.h>

#include "games/snake/input/board_file.hpp"
#include "support/checks.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

snake::Rules checked_rules(const std::string& text, const RuleSet& options = {}) {
  const snake::BoardFile board = snake::parse_board(text, "f");
  snake::check_board(board, options);
  return snake::rules_on_board(board, options);
}

void expect_refusals(const Cases& cases) {
  for (const auto& one : cases)
    EXPECT_THAT(refusal([&] { checked_rules(one.first); }), HasSubstr(one.second)) << one.first;
}

// A board with a snake on 97, and with the keys, in every form. A value is a number or `true`.
std::vector<std::string> in_every_form(const Cases& keys) {
  const auto written = [&](const char* form) {
    std::string text;
    for (const auto& [key, value] : keys) text += fmt::format(fmt::runtime(form), key, value);
    return text;
  };
  return {"{" + written("\"{}\": {}, ") + R"("ladders": [[3, 16]], "snakes": [[97, 2]]})",
          written("{}: {}\n") + "ladders:\n  - [3, 16]\nsnakes:\n  - [97, 2]\n",
          written("{} = {}\n") + "[ladders]\n3 = 16\n[snakes]\n97 = 2\n",
          written("{}: {}\n") + "3 -> 16\n97 -> 2\n",
          written("{},{}\n") + "from,to\n3,16\n97,2\n",
          written("{} {}\n") + "3 16\n97 2\n",
          written("const {} = {};\n") + "const ladders = {3: 16};\nconst snakes = {97: 2};\n"};
}

TEST(BoardDoubts, AMisspeltListIsRefused) {
  for (const char* text :
       {R"({"ladders": [[3, 16]], "snaks": [[97, 2]]})",
        R"({"jumps": [[3, 16]], "snaks": [{"a": 97, "b": 2}]})",
        "ladders:\n  - [3, 16]\nsnaks:\n  - [97, 2]\n", "[ladders]\n3 = 16\n[snaks]\n97 = 2\n",
        "Ladders: 3 -> 16\nSnaks: 97 -> 2\n", "Ladders\n3,16\nSnaks\n97,2\n",
        "kind,from,to\nladder,3,16\nsnak,97,2\n", "LADDERS = {3: 16}\nSNAKS = {97: 2}\n"}) {
    expect_refusals({{text, "did you mean snake"}});
  }
}

TEST(BoardDoubts, AMisspeltOrInvalidRuleIsRefusedInEveryForm) {
  for (const std::string& text : in_every_form({{"trap_evry", "9"}}))
    expect_refusals({{text, "line 1: the key 'trap_evry' is unknown; did you mean trap_every?"}});
  for (const std::string& text : in_every_form({{"capture", "true"}}))
    expect_refusals({{text, "line 1: capture must be none, start or swap"}});
  for (const std::string& text : in_every_form({{"miss_turn", "140"}}))
    expect_refusals({{text, "line 1: miss_turn names square 140"}});
}

TEST(BoardDoubts, AFamilyRuleThatIsNotValidIsRefused) {
  for (const std::string member :
       {R"("capture": {"to": "jail"})", R"("enter_on": 0)", R"("enter_on": [1, 6])",
        R"("three_in_a_row": "undo")", R"("three_in_a_row": 3)", R"("miss_turn": "jail")",
        R"("miss_turn": [5, 100])", R"("miss_turn": {"5": 2})", R"("miss_turn": [[5, 7]])",
        R"("roll_again": [-1])"}) {
    expect_refusals({{"{\"jumps\": [[97, 2]],\n" + member + "}", "f, line 2: "}});
  }
  // An option takes the place of the file's rule, and `false` can only mean none.
  EXPECT_THAT(
      checked_rules("miss_turn: 140\n97 -> 2", {{"miss_turn", RuleValue::list_of({5})}}).miss_turn,
      ::testing::ElementsAre(5));
  EXPECT_EQ(checked_rules(R"({"jumps": [[97, 2]], "capture": false})").capture,
            snake::Capture::none);
}

TEST(BoardDoubts, RowsAndColsGiveTheSizeInEveryForm) {
  for (const std::string& text : in_every_form({{"rows", "12"}, {"cols", "10"}}))
    EXPECT_EQ(checked_rules(text).size, 120) << text;
  EXPECT_EQ(checked_rules("ROWS, COLUMNS = 12, 10\njumps = {97: 2}").size, 120);
  for (const std::string& text : in_every_form({{"rows", "12"}, {"cols", "10"}, {"size", "100"}}))
    expect_refusals({{text, "line 1: 12 rows of 10 make 120 squares, but the size is 100"}});
}

TEST(BoardDoubts, TheSizeIsNotGuessedAgainstAHint) {
  for (const char* text :
       {"rows: 12\n97 -> 2", R"({"width": 12, "height": 10, "jumps": [[97, 2]]})",
        "# 12 by 10 board\n97,2", "GOAL = 120\njumps = {97: 2}", "SIZE = N * N\njumps = {97: 2}"}) {
    expect_refusals({{text, "give --size"}});
    EXPECT_EQ(checked_rules(text, {{"size", 120}}).size, 120);
  }
  EXPECT_EQ(checked_rules("# 10 by 10\nWIDTH = 640\njumps = {97: 2}").size, 100);
}

TEST(BoardDoubts, OnlyWhatCanBeNoJumpAndNoRuleIsSkipped) {
  const std::string board = R"({"ladders": [[3, 16]], "snakes": [[97, 2]], )";
  expect_refusals({{board + R"("extra": [[9, 5]]})", "whether 'extra' is part of the board"},
                   {board + R"("exact_finish": true})", "could be a rule"},
                   {board + R"("rules": {"ending": "hard"}})", "could be a rule"},
                   {board + R"("more": {"overshoot": "win"}})", "not beside the jumps"},
                   {R"({"snakes": [[97, 2]], "rebriky": [{"z": 3, "do": 16}]})", "'rebriky'"},
                   {"jumps = {97: 2}\nEXTRA_SNAKES = {9: 5}", "line 2"},
                   {"jumps = {97: 2}\nSIDES = 4 + 4", "not '4 + 4'"}});
  const std::string harmless = R"("prizes": [[9, 5]], "version": 2, "cell_size": 40, "id": 7})";
  EXPECT_EQ(checked_rules(board + harmless).jumps.size(), 2);
  EXPECT_EQ(snake::parse_board(board + harmless, "f").notes.size(), 4);
  EXPECT_EQ(checked_rules("NUM_PLAYERS = 3\njumps = {97: 2}").players, 3);
}

TEST(BoardDoubts, YamlAndTomlHideNothing) {
  EXPECT_EQ(checked_rules("snakes:\n  - from: 97\n    to: 010\n").jumps[0].to, 10);
  expect_refusals(
      {{"snakes:\n  - from: 97\n    to: 2\n    to: 3\n", "one pair of squares"},
       {"snakes:\n  - [97, 2]\nsnakes:\n  - [12, 2]\n", "line 3: jumps are given here"},
       {"snakes: &all\n  - *all\n", "line 2: YAML's aliases"},
       {"snakes:\n  - [97, 2]\n---\nladders:\n  - [3, 16]\n", "a second YAML document"},
       {"snakes: " + std::string(5000, '['), "nested more than 100 deep"},
       {"---\n, 97\n", "line 2: the YAML is not valid"},
       {"snakes:\n  - [97, 2\nladders: x\n", "the YAML is not valid"},
       {"[board]\nsnakes = [[97, 2]]\nsnakes = [[12, 2]]\n", "line 3: the TOML is not valid"}});
}

TEST(BoardDoubts, AnInvalidByteGetsANoteWhereNoNumberDependsOnIt) {
  for (const char* text : {"# caf?\n97,2", "97,2 # caf?", "Caf? board;;\n97;2", "?t;?do\n97;2",
                           "from,to,pozn?mka\n97,2,x", "title: Caf?\n97 -> 2",
                           R"({"title": "Caf?", "jumps": [[97, 2]]})",
                           "title: Caf?\njumps:\n  - [97, 2]", "title = \"Caf?\"\n[jumps]\n97 = 2",
                           "/* caf? */\nconst jumps = {97: 2};", "to?,from?\n2,97"}) {
    const snake::BoardFile board = snake::parse_board(replace_all(text, "?", "\xE9"), "f");
    ASSERT_EQ(board.jumps.size(), 1) << text;
    EXPECT_EQ(board.jumps[0].jump, (snake::Jump{97, 2})) << text;
    ASSERT_FALSE(board.notes.empty()) << text;
    EXPECT_THAT(std::string(board.notes.back()), HasSubstr("f, line 1: a byte here isn't valid"))
        << text;
  }
}

TEST(BoardDoubts, AnInvalidByteIsRefusedAnywhereElse) {
  for (const char* text :
       {"3,16\n9?7,2", "3,16\n97,2,caf?", "3 -> 16\n97 ? 2", "97,2\novershoot: w?n",
        "{\"jumps\": [[97, 2]],\n\"title\": \"?\", \"sn?kes\": []}",
        "jumps = {97: 2}\nx = \"?\""}) {
    expect_refusals({{replace_all(text, "?", "\xE9"),
                      "f, line 2: a byte here isn't valid text; save it as UTF-8"}});
  }
  expect_refusals({{"Start;L\xE4nge\n3;13\n", "line 1"}});
}

TEST(BoardDoubts, AnErrorHasItsPlace) {
  try {
    snake::parse_board("{\"size\": 36,\n\"size\": 40}", "b.json");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_EQ(error.diagnostic().place->file, "b.json");
    EXPECT_EQ(error.diagnostic().place->line, 2);
    EXPECT_EQ(error.diagnostic().excerpt, "    \"size\": 40}");
  }
}

}  // namespace
}  // namespace dicesim::testing
