#include "games/script/compile/validity.hpp"

#include "games/script/scripts.hpp"
#include "games/script/syntax/parser.hpp"

namespace dicesim::script {
namespace {

std::string verdict_on(const std::string& text) {
  return testing::refusal([&] {
    const Source source("game.py", text);
    const std::vector<Token> tokens = tokenize(source);
    check_validity(source, parse(source, tokens));
  });
}

TEST(ScriptValidity, WhatPythonRejectsIsRefusedWithItsLine) {
  const std::vector<std::string> sources{"return 1",
                                         "class A: return",
                                         "break",
                                         "while a:\n  def f(): continue",
                                         "yield 1",
                                         "await a",
                                         "def f(): [(yield) for a in b]",
                                         "def f(a, a): pass",
                                         "def f(a=1, b): pass",
                                         "f(a=1, a=2)",
                                         "f(**a, *b)",
                                         "f(a for a in b, 1)",
                                         "a, b += 1",
                                         "*a = b",
                                         "*a, *b = c",
                                         "a := 1",
                                         "del *a",
                                         "a, b: int",
                                         "None = 1",
                                         "__debug__ = 1",
                                         "with a as f(): pass",
                                         "try: pass",
                                         "nonlocal a",
                                         "def f(a): global a",
                                         "def f():\n  a = 1\n  global a",
                                         "def f(): from a import *",
                                         "a\nfrom __future__ import annotations",
                                         "from __future__ import braces",
                                         "[a := 1 for a in b]",
                                         "case 1: pass",
                                         "print 'a'",
                                         "f'{a!x}'",
                                         "f'{}'",
                                         "f'{a'",
                                         "f'}'",
                                         "f'{a b}'",
                                         "f'{*a}'",
                                         R"('\x4')",
                                         R"('C:\Users')",
                                         R"('\N{NO SUCH NAME}')",
                                         "b'é'",
                                         "b'a' 'b'",
                                         "1_.0",
                                         "1__0",
                                         "0777",
                                         "1abc",
                                         "a = 1 \\\n",
                                         "if a:\n\tb\n        c",
                                         "a\v= 1",
                                         "a€ = 1",
                                         "·a = 1",
                                         std::string("a = 1 # \0", 9)};
  const Json verdicts = ask_python("judge", {{"sources", sources}});
  for (std::size_t at = 0; at < sources.size(); ++at) {
    EXPECT_FALSE(verdicts[at].get<bool>()) << sources[at];
    EXPECT_THAT(verdict_on(sources[at]), ::testing::ContainsRegex("^game.py(:|, line )[0-9]"))
        << sources[at];
  }
}

TEST(ScriptValidity, AllOfPythonIsValid) {
  EXPECT_EQ(verdict_on(read_file(testing::data_path("scripts/all_of_python.py"), 1)), "accepted");
}

// DICESIM_SCRIPT_MUTANTS=100000 makes a longer search.
TEST(ScriptValidity, MutantsAreJudgedAsPythonJudgesThem) {
  std::vector<std::string> sources;
  for (const ScriptCase& one : cases_in("grammar.txt")) sources.push_back(one.text);
  const char* wanted = std::getenv("DICESIM_SCRIPT_MUTANTS");
  const int count = wanted != nullptr ? std::stoi(wanted) : 3000;
  int valid = 0;
  for (const Json& mutant :
       ask_python("mutate", {{"sources", sources}, {"seed", kTestSeed}, {"count", count}})) {
    const std::string text = mutant[0].get<std::string>(), verdict = verdict_on(text);
    EXPECT_EQ(verdict == "accepted", mutant[1].get<bool>()) << text << verdict;
    valid += mutant[1].get<bool>() ? 1 : 0;
  }
  EXPECT_GT(valid, count / 10);
  EXPECT_LT(valid, count * 9 / 10);
}

}  // namespace
}  // namespace dicesim::script
