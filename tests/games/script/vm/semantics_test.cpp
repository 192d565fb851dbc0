#include "games/script/bundled/bundled.hpp"
#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

using ::testing::HasSubstr;

void expect_as_in_python(const std::vector<ScriptCase>& cases, std::uint64_t games) {
  std::vector<std::string> sources;
  for (const ScriptCase& one : cases) sources.push_back(one.text);
  const auto expected = python_transcripts(sources, games);
  for (std::size_t at = 0; at < cases.size(); ++at) {
    SCOPED_TRACE(cases[at].name);
    ASSERT_EQ(refusal_of(sources[at]), "accepted");
    const auto invocation = invoked(sources[at]);
    for (std::uint64_t game = 0; game < games; ++game) {
      std::string error;
      EXPECT_EQ(transcript(*invocation, game, &error), expected[at][game]) << error;
    }
  }
}

// One test, since Python plays them in one batch.
TEST(ScriptSemantics, SamplesMeanWhatTheyMeanInPython) {
  std::vector<ScriptCase> cases = cases_in("semantics.txt");
  ASSERT_GT(cases.size(), 25);
  for (ScriptCase& one : cases) one.text = playing(one.text + "return d(100)");
  cases.push_back({"functions", R"(
import dicesim as ds, random as rnd
from random import *
from dicesim import d as roll
SIZES = [2, 3]
for n in range(2):
    SIZES.append(n + 4)
GRID = [[0], [1]]
for row in GRID:
    row.append(n)
def scaled(values, by=2): return [v * by for v in values]
TABLE = scaled(SIZES, by=n + 2)
def sum(a, /, b=SIZES[0], *, c: int = 5) -> int:
    """It hides the built-in."""
    return a * 100 + b * 10 + c
def countdown(n):
    return 0 if n == 0 else ds.d(4) + countdown(n - 1)
def shown(values):
    parts = []
    for v in values:
        parts.append(v + 1)
    return parts
def play():
    x = sum(roll(6), c=rnd.randint(1, 6), b=randrange(9)), sum(1), countdown(500)
    print(x, shown(TABLE), GRID)
    return {"b": choice(["x", "y"]), "a": rnd.choice(TABLE)}
)"});
  expect_as_in_python(cases, 6);
}

TEST(ScriptSemantics, BundledGamesMeanWhatTheyMeanInPython) {
  std::vector<ScriptCase> cases;
  for (const EmbeddedFile& game : bundled_games()) {
    cases.push_back({std::string(game.name), std::string(game.source)});
  }
  ASSERT_EQ(cases.size(), 19);
  expect_as_in_python(cases, 3);
}

// The model's dice are there only while a file loads, so Python can't judge this one.
TEST(ScriptSemantics, AFunctionMayImportItsOwnDice) {
  EXPECT_EQ(transcript(*invoked("def play():\n import random as r\n return r.randint(1, 99)"), 0),
            transcript(*invoked(playing("return d(99)")), 0));
}

class ScriptFailure : public ::testing::TestWithParam<ScriptCase> {};

TEST_P(ScriptFailure, IsExplained) {
  const Invocation invocation(compiled(playing(GetParam().text)), {});
  std::string error;
  transcript(invocation, 0, &error);
  EXPECT_THAT(error, HasSubstr(GetParam().expected));
}

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptFailure,
    ::testing::ValuesIn(std::vector<ScriptCase>{
        {"caret", "x = [1]\nreturn 1 + x[3]",
         "game.py:5: index 3 is out of range for a list of 1 item\n    return 1 + x[3]\n"
         "               ^"},
        {"none", "x = d(6)", "game.py:3: the game's result is None"},
        {"list_result", "return [1]", "a list can't be a result"},
        {"assert_message", "x = 3\nassert x < 2, f'x is {x}'", "the assertion failed: x is 3"},
        {"set_loop", "for x in {1, 2}: pass", "put the set in sorted() first"},
        {"dict_grows", "t = {1: 1}\nfor k in t: t[2] = 1", "keys changed during this loop"},
        {"key_put_back", "t = {1: 1, 2: 2}\nfor k in t: t[2] = t.pop(2)",
         "keys changed during this loop"},
        {"dict_refilled", "t = {1: 1}\nfor k, v in zip(t, [1, 2]):\n  t.clear()\n  t[1] = d(6)",
         "keys changed during this loop"},

        {"endless_loop", "while True: pass", "without a roll"},
        {"endless_sum", "return sum(range(10 ** 18)) ", "without a roll"},
        {"endless_recursion", "return play()", "nested 1,000 deep"},
        {"sum_overflows", "return 2 ** 62 + 2 ** 62", "passed 64 bits"},
        {"product_overflows", "x = 2\nwhile True: x *= 3", "passed 64 bits"},
        {"negation_overflows", "x = -9223372036854775808\nreturn -x", "passed 64 bits"},
        {"quotient_overflows", "x = -9223372036854775808\nreturn x // -1", "passed 64 bits"},
        {"shift_overflows", "return 1 << 63", "passed 64 bits"},
        {"huge_list", "return [0] * 10 ** 18", "1,000,000 items"},
        {"growing_list", "x = []\nwhile True: x.append(1)", "1,000,000 items"},
        {"many_lists", "x = []\nwhile True: x.append([0] * 1000)", "1,000,000 items"},
        {"deep_list", "x = []\nwhile True: x = [x, 1, 2, 3]", "1,000,000 items"},
        {"cyclic_comparison", "a, b = [], []\na.append(a)\nb.append(b)\nreturn a == b", "nested"},
        {"deep_key", "x = ()\nfor _ in range(9999): x = (x,)\nreturn x in {1}", "nested"},
        {"doubling_comparison",
         "a = b = ()\nfor _ in range(99): a, b = (a, a), (b, b)\nreturn a == b", "without a roll"},
    }),
    name_of_case);

TEST(ScriptFailure, ChangingATopLevelValueThroughAnotherNameIsAFault) {
  for (const std::string change : {"x.append(1)", "x[0] = 1", "x += [1]", "x *= 2", "x.sort()"}) {
    std::string error;
    transcript(*invoked("X = [2]\ndef play(x=X):\n  " + change + "\n  return 1"), 0, &error);
    EXPECT_THAT(error, HasSubstr("one game would affect the next")) << change;
  }
}

}  // namespace
}  // namespace dicesim::script
