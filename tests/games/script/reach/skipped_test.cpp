#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

// It returns 116 unless something changes it.
constexpr const char* kGameBeforeSkippedCode = R"(import random
N = 1
FLAT = [1, 2]
GRID = [[3], [4]]
TABLE = {"a": [5]}
def bump(items=FLAT):
    items.append(1)
    return len(items)
def play(log=None, prizes=FLAT):
    bump([] if log is None else log)
    rows = sum(sum(row) for row in GRID) + sum(TABLE["a"])
    return random.randint(100, 100) + N + sum(prizes) + rows
)";

// Each case's whole file, and what Python's play() returns after it has run.
std::vector<ScriptCase> skipped_cases(const std::string& file) {
  std::vector<ScriptCase> cases = cases_in(file);
  std::vector<std::string> sources;
  for (ScriptCase& one : cases) sources.push_back(one.text = kGameBeforeSkippedCode + one.text);
  const Json answers = ask_python("run", {{"sources", sources}});
  for (std::size_t at = 0; at < cases.size(); ++at)
    cases[at].expected = answers[at].get<std::string>();
  return cases;
}

TEST(SkippedCode, ThatChangesTheGameIsRefusedOrRun) {
  const std::vector<ScriptCase> cases = skipped_cases("skipped_changes.txt");
  ASSERT_GT(cases.size(), 100);
  for (const ScriptCase& one : cases) {
    SCOPED_TRACE(one.name);
    EXPECT_NE(one.expected, "= 116\n");
    const std::string refusal = refusal_of(one.text);
    if (refusal == "accepted") {
      EXPECT_EQ(transcript(*invoked(one.text), 0), one.expected);
    } else {
      EXPECT_THAT(refusal, ::testing::ContainsRegex("^game.py:[0-9]+: "));
    }
  }
}

TEST(SkippedCode, ThatOnlyReadsIsAccepted) {
  const std::vector<ScriptCase> cases = skipped_cases("skipped_readers.txt");
  ASSERT_GT(cases.size(), 30);
  for (const ScriptCase& one : cases) {
    SCOPED_TRACE(one.name);
    EXPECT_EQ(one.expected, "= 116\n");
    const std::string refusal = refusal_of(one.text);
    EXPECT_EQ(refusal, "accepted");
    if (refusal == "accepted") {
      EXPECT_EQ(transcript(*invoked(one.text), 0), one.expected);
    }
  }
}

TEST(SkippedCode, DoesNotStrandAStoredResult) {
  const std::string text =
      "# coding: latin-1\nimport mine\nA = ['é']\nmine.show(A)\ndef play(): return A[0]";
  EXPECT_NE(refusal_of(text), "accepted");
  EXPECT_EQ(CompiledScript("game.py", text, {}, {}, Origin::stored_result).labels()[0], "é");
}

TEST(SkippedCode, IsRefusedAllAtOnceWithTheGame) {
  const std::string game =
      "A, B = [1], [2]\ndef play():\n  try: return A[0] + B[0]\n  except: pass\n";
  EXPECT_THAT(refusal_of(game + "import mine\nmine.edit(A)\nmine.edit(B)"),
              ::testing::ContainsRegex("^game.py:3: .*game.py:6: .*game.py:7: "));
  EXPECT_THAT(refusal_of(game + "  A.pop()\n  B.pop()\nif __name__ == '__main__': A = 1"),
              ::testing::ContainsRegex("^game.py:3: .*game.py:5: .*game.py:6: .*game.py:7: "));
}

TEST(SkippedCode, AFailingAssertIsNamedByItsLine) {
  EXPECT_THAT(refusal_of("SIDES = 6\nassert SIDES > 10, 'too few'\ndef play(): return SIDES"),
              ::testing::StartsWith("game.py:2: the assertion failed: too few"));
}

TEST(SkippedCode, AGameMayAddToANumberFromADictThatHoldsLists) {
  EXPECT_EQ(refusal_of(
                "HERO = {'hp': 3, 'dice': [6]}\ndef play(hero=HERO):\n  hp = hero['hp']\n"
                "  hp += len(hero['dice'])\n  return hp\nfor _ in range(9): print(play(HERO) / 2)\n"
                "def unused(): pass"),
            "accepted");
}

}  // namespace
}  // namespace dicesim::script
