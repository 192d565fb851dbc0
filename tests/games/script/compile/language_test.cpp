// The cases in tests/data/scripts/language. One that is named "fault: WORDS" fails in Python too,
// and one named "beyond: WORDS" only here; both with those words, at the line that ends in "#
// here".

#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

using ::testing::HasSubstr;

constexpr std::uint64_t kGamesOfACase = 8;
constexpr std::string_view kImportsOfACase =
    "import abc, collections, copy, dataclasses, enum, functools, itertools, math, operator\n"
    "import random, typing\nfrom dicesim import d, pool\n";

std::string marked_place(const std::string& text) {
  const std::string_view before = std::string_view(text).substr(0, text.find("# here"));
  return "game.py:" + std::to_string(std::ranges::count(before, '\n') + 1) + ": ";
}

void expect_to_stop(const ScriptCase& one, const std::string& in_python) {
  const auto invocation = invoked(one.text);
  std::string error;
  transcript(*invocation, 0, &error);
  EXPECT_THAT(error, HasSubstr(one.name.substr(one.name.find(": ") + 2)));
  EXPECT_THAT(error, HasSubstr(marked_place(one.text)));
  EXPECT_EQ(in_python.ends_with("fault\n"), one.name.starts_with("fault"));
  EXPECT_TRUE(on_reference(*invocation, 0).empty());
}

// With its prints, without them, and saved and restored at each die.
void expect_to_play(const ScriptCase& one, const std::vector<std::string>& in_python) {
  const auto invocation = invoked(one.text);
  ScriptProcess process(*invocation);
  for (std::uint64_t game = 0; game < kGamesOfACase; ++game) {
    std::string error;
    const std::string shown = transcript(*invocation, game, &error);
    ASSERT_EQ(shown, in_python[game]) << error;
    ASSERT_EQ(error, "");
    const std::vector<GameResult> results = on_reference(*invocation, game);
    ASSERT_EQ(results.size(), 1);
    ASSERT_THAT(shown,
                ::testing::EndsWith("= " + invocation->reader().text_of(results[0], 0) + "\n"));
    if (std::holds_alternative<std::int64_t>(results[0]) || invocation->shape().is_coded()) {
      ASSERT_EQ(as_process(process, invocation->shape(), game), results);
    }
  }
}

class ScriptLanguage : public ::testing::TestWithParam<const char*> {};

// One test for a file, since Python plays its cases in one batch.
TEST_P(ScriptLanguage, MeansWhatItMeansInPython) {
  std::vector<ScriptCase> cases = cases_in("language/" + std::string(GetParam()) + ".txt");
  ASSERT_GT(cases.size(), 10);
  std::vector<std::string> sources;
  for (ScriptCase& one : cases)
    sources.push_back(one.text = std::string(kImportsOfACase) + one.text);
  const auto expected = python_transcripts(sources, kGamesOfACase);
  for (std::size_t at = 0; at < cases.size(); ++at) {
    SCOPED_TRACE(cases[at].name);
    const std::string refusal = refusal_of(sources[at]);
    EXPECT_EQ(refusal, "accepted");
    if (refusal != "accepted") continue;
    if (cases[at].name.starts_with("3.12: ") && ask_python("version", Json::object()) != "3.12")
      continue;
    const bool stops =
        cases[at].name.starts_with("fault: ") || cases[at].name.starts_with("beyond: ");
    stops ? expect_to_stop(cases[at], expected[at][0]) : expect_to_play(cases[at], expected[at]);
  }
}

TEST(ScriptLanguageSolved, ACounterBesideSpecialMethodsStaysOutOfTheStates) {
  const std::string game = std::string(kImportsOfACase) + R"(
def play():
    seen = collections.Counter()
    turns = 0
    while len(seen) < 3:
        seen[d(3)] = 1
        turns += 1
    return turns
)";
  EXPECT_NEAR(make_game(game, {})->solve(Budget::quick).mean.value(), 5.5, 1e-12);
}

TEST(ScriptLanguageCompiled, OnlyWhatIsUsedIsCompiled) {
  const auto names_in = [](const std::string& text) {
    const auto script = compiled(text);
    std::vector<std::string> names;
    for (const Function& function : script->silent().functions) names.push_back(function.name);
    return names;
  };
  using ::testing::ElementsAre;
  EXPECT_THAT(names_in(playing("return sum(x for x, _ in zip(sorted(pool(3, 6)), range(2)))")),
              ElementsAre("play"));
  EXPECT_THAT(names_in("class Die:\n  def roll(self): return 1\n  def __mul__(self, n): pass\ndef "
                       "play(): return Die().roll() + 1"),
              ElementsAre("play", "Die", "Die.roll"));
}

INSTANTIATE_TEST_SUITE_P(Files, ScriptLanguage,
                         ::testing::Values("functions", "classes", "modules"));

}  // namespace
}  // namespace dicesim::script
