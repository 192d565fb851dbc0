// Numbers, strings and containers, against Python itself. Each case is an expression, which is
// tried on many values that the dice choose.

#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

using ::testing::HasSubstr;

// Where a script stops, as it may, though Python goes on.
bool is_beyond_scripts(const std::string& error) {
  return std::ranges::any_of(
      std::array{"64 bits", "complex number", "nan can't", "in scripts;", " takes no inf or nan",
                 "only f and %"},
      [&](const char* words) { return error.find(words) != std::string::npos; });
}

// A case's name says what a, b and c are chosen from, and each of its lines is an expression.
std::vector<std::string> scripts_for(const std::string& group) {
  const std::vector<ScriptCase> cases = cases_in("values.txt");
  std::vector<std::string> scripts;
  for (const ScriptCase& one : cases) {
    if (!one.name.starts_with(group + ": ")) continue;
    for (const std::string_view line : split(trim(one.text), '\n')) {
      scripts.push_back(fmt::format(
          "{}def play():\n  a, b, c = [random.choice(x) for x in ({})]\n  print(shown([a, b, c]))\n"
          "  x = {}\n  print(shown(x))\n  return 0\n",
          cases[0].text + (group == cases[1].name ? cases[1].text : ""),
          one.name.substr(group.size() + 2), line));
    }
  }
  return scripts;
}

class ScriptValues : public ::testing::TestWithParam<std::string> {};

// DICESIM_SCRIPT_VALUES=5000 makes a longer search.
TEST_P(ScriptValues, AreAsInPython) {
  DICESIM_NEEDS_RECENT_PYTHON();
  const char* wanted = std::getenv("DICESIM_SCRIPT_VALUES");
  const std::uint64_t games = wanted != nullptr ? std::stoull(wanted) : 60;
  const std::vector<std::string> scripts = scripts_for(GetParam());
  ASSERT_GT(scripts.size(), 5);
  const auto expected = python_transcripts(scripts, games);
  for (std::size_t at = 0; at < scripts.size(); ++at) {
    const std::string expression = scripts[at].substr(scripts[at].rfind("  x = "), 100);
    Invocation invocation(compiled(scripts[at]), {});
    run_trial_games(invocation, kShortTrialDice);
    std::uint64_t ended = 0;
    for (std::uint64_t game = 0; game < games; ++game) {
      std::string error;
      const std::string found = transcript(invocation, game, &error);
      ended += error.empty() ? 1U : 0U;
      if (found == expected[at][game] || is_beyond_scripts(error)) continue;
      ADD_FAILURE() << expression << "\nfound " << found << "Python " << expected[at][game]
                    << error;
      break;
    }
    EXPECT_GT(ended, 0) << expression;
  }
}

INSTANTIATE_TEST_SUITE_P(Groups, ScriptValues,
                         ::testing::Values("numbers", "math", "formats", "strings", "containers",
                                           "chance", "numpy"),
                         [](const auto& group) { return group.param; });

TEST(ScriptValue, WhatPythonLeavesOpenIsRefused) {
  const std::pair<std::string, std::string> cases[] = {
      {"str({1, 2})", "a set's order"},
      {"f'{[frozenset((1, 2))]}'", "a set's order"},
      {"'%s' % ({1, 2},)", "a set's order"},
      {"{1, 2}.pop()", "order of a set's items"},
      {"sum({0.1, 0.2, 0.3})", "order of a set's items"},
      {"''.join({'a', 'b'})", "order of a set's items"},
      {"dict(zip({1, 2}, 'ab'))", "order of a set's items"},
      {"max({frozenset([1]), frozenset([2])})", "can't be put in this order"},
      {"sorted([1.0, float('nan')])", "nan can't"},
      {"float('nan') in [float('nan')]", "nan can't"},
      {"{float('nan')}", "nan can't"},
      {"random.seed(1)", "can't set the seed"},
      {"random.Random(d(2))", "can't set the seed"},
      {"np.random.default_rng(42)", "can't set the seed"},
      {"random.sample({1, 2}, 1)", "give it sorted("},
      {"np.random.randint(1, 7, size=(2, 3))", "one dimension"},
      {"np.array([[1], [2]])", "one dimension"},
      {"np.random.choice([1, 'A'])", "into strings"},
      {"np.arange(4).reshape(2, 2)", "'reshape'"},
      {"np.arange(4).sum(axis=0)", "axis"},
      {"1 if np.arange(2) == 1 else 0", "write .any() or .all()"},
      {"sum(x / 10 for x in {1, 2, 3})", "order of a set's items"},
      {"sum([x / y for x in {1, 2, 3} for y in (3, 7)])", "order of a set's items"},
      {"(np.arange(2)[1] == 1) + (np.arange(2)[0] == 0)", "put each in int()"},
      {"(np.arange(2)[1] == 1) * (np.arange(2)[0] == 0)", "put each in int()"},
      {"~(np.random.default_rng().integers(6) == 1)", "put each in int()"},
      {"(-8) ** 0.5", "complex number"},
      {"int(1e19)", "64 bits"},
      {"'ab' * 500_001", "1,000,000 items"},
      {"'a'.center(10 ** 18)", "1,000,000 items"},
      {"('a' * 9999).replace('', 'b' * 9999)", "1,000,000 characters"},
      {"('{0:999999}' * 9999).format(1)", "1,000,000 characters"},
      {"f'{1.5:.99999999999f}'", "1,000,000 items"},
      {"[str(n) * 1000 for n in range(9999)]", "1,000,000 items"},
  };
  for (const auto& [expression, words] : cases) {
    const std::string text = "import numpy as np\n" + playing("x = " + expression + "\nreturn 0");
    std::string error = refusal_of(text);
    if (error == "accepted") transcript(Invocation(compiled(text), {}), 0, &error);
    EXPECT_THAT(error, HasSubstr(words)) << expression;
  }
}

}  // namespace
}  // namespace dicesim::script
