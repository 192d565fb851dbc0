#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

using ::testing::HasSubstr;

class ScriptRefusal : public ::testing::TestWithParam<ScriptCase> {};

// A text with a def is a whole file, and any other is the body of play().
TEST_P(ScriptRefusal, SaysWhatToWriteInstead) {
  const std::string& text = GetParam().text;
  const std::string refusal =
      refusal_of(text.find("def play") == std::string::npos ? playing(text) : text);
  EXPECT_THAT(refusal, HasSubstr(GetParam().expected));
  EXPECT_THAT(refusal, ::testing::MatchesRegex("game.py:[0-9]+: .*\n    .*\n +\\^"));
}

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptRefusal,
    ::testing::ValuesIn(std::vector<ScriptCase>{
        {"complex", "return 2j", "no complex numbers"},
        {"numpy", "import numpy as np\ndef play(): return np.random.randint(1, 7)",
         "as random.randrange(a, b)"},
        {"seed", "random.seed(1)", "the run has one seed"},
        {"shuffle", "random.shuffle([1])", "deck.pop(random.randrange(len(deck)))"},
        {"module_value", "import math\ndef play(): return math.gamma", "'math.gamma' isn't in"},
        {"no_import", "def play(): return d(6)", "add `from dicesim import d`"},
        {"key", "return max([1], key=abs)", "no key="},
        {"lambda", "f = lambda: 1", "no lambdas"},
        {"class_", "class A: pass\ndef play(): return A()", "no classes"},
        {"try_", "try: pass\nexcept: pass", "test first with `if`"},
        {"raise", "raise ValueError()", "write `assert"},
        {"global", "n = 0\ndef play():\n  global n\n  n += 1", "no `global`"},
        {"inner_def", "def f(): pass", "must be at the top level"},
        {"walrus", "return (x := 1)", "assign on a line of its own"},
        {"decorator", "import functools\n@functools.cache\ndef play(): pass", "can't be decorated"},
        {"kept_generator", "x = (n for n in [1])", "move it into the one call"},
        {"kept_zip", "x = zip([1], [2])", "move it into the one loop"},
        {"function_value", "x = d", "can only be called"},
        {"map", "return map(abs, [1])", "(f(x) for x in values)"},
        {"identity", "return d(6) is 6", "write == or !="},
        {"dice_keyword", "return d(sides=6)", "d() takes no 'sides='"},
        {"too_few", "return pool(6)", "pool() takes 2 arguments here, not 1"},
        {"missing_argument", "def f(a): pass\ndef play(): f()", "'f' needs a value for 'a'"},
        {"twice", "def f(a): pass\ndef play(): f(1, a=1)", "given twice"},
        {"huge_number", "return 9223372036854775808", "passes 64 bits"},
        {"stray_break", "break", "must be in a loop"},
        {"print_rolls", "print(d(6))", "may not roll or change anything"},
        {"print_changes", "x = [1]\nprint(x.pop())", "may not roll or change anything"},
        {"print_calls", "def f(x): x += [1]\ndef g(x): f(x)\ndef play(): print(g([]))",
         "may not roll or change anything"},
        {"top_level_roll", "from dicesim import d\nN = d(6)\ndef play(): return N",
         "game.py:2: this rolls at the top level"},
        {"top_level_fault", "N = [][0]\ndef play(): return N", "game.py:1: index 0"},
    }),
    name_of_case);

TEST(ScriptRefusal, AMissingFunctionListsTheOthers) {
  EXPECT_THAT(refusal_of("def roll(): pass"), HasSubstr("no function 'play'; choose 'roll'"));
  EXPECT_THAT(refusal_of(""), HasSubstr("put one game in a `def play():`"));
}

TEST(ScriptRefusal, AMessageHasNoControlCharacters) {
  EXPECT_THAT(refusal_of("N = {}['\\x1b[2J']\ndef play(): return N # \xC2\x9B"),
              ::testing::Not(::testing::ContainsRegex("\x1b|\xC2\x9B")));
}

TEST(ScriptNotes, RandrangeThatMissesAFaceIsNoted) {
  const std::vector<Diagnostic> notes = compiled(playing("return random.randrange(1, 6)"))->notes();
  ASSERT_EQ(notes.size(), 1);
  EXPECT_EQ(notes[0].place->line, 4);
  EXPECT_EQ(Spelling()(notes[0]),
            "game.py:4: randrange(1, 6) never gives 6; for a d6, write randint(1, 6)");
  EXPECT_TRUE(compiled(playing("return random.randrange(1, 7)"))->notes().empty());
}

}  // namespace
}  // namespace dicesim::script
