#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

using ::testing::ContainsRegex;

TEST(ScriptEncoding, AnInvalidByteInACommentOrTheTitleGetsANote) {
  const std::string code = compiled("def play(): return 1")->code();
  for (const char* text : {"\n# caf\xE9\ndef play(): return 1", "\n'caf\xE9'\ndef play(): return 1",
                           "# coding: latin-1\ndef play(): return 1  # caf\xE9"}) {
    const auto script = compiled(text);
    EXPECT_EQ(script->code(), code);
    ASSERT_EQ(script->notes().size(), 1);
    EXPECT_EQ(script->notes()[0].place->line, 2);
  }
  EXPECT_EQ(compiled("def play():\n  'caf\xE9'\n  return 1")->notes().size(), 1);
}

TEST(ScriptEncoding, AnInvalidByteElsewhereIsRefused) {
  for (const char* text : {"def play():\n  return 'caf\xE9'", "def play():\n  caf\xE9 = 1",
                           "def play(): return 1\nprint('\xE9')"}) {
    EXPECT_THAT(refusal_of(text), ContainsRegex("^game.py:2: .*save it as UTF-8"));
  }
}

TEST(ScriptEncoding, ACodingLineNeverChangesTheMeaning) {
  EXPECT_THAT(refusal_of("#!python\n# -*- coding: cp1252 -*-\ndef play(): return 'é'"),
              ContainsRegex("^game.py:3: .*save it as UTF-8"));
  EXPECT_THAT(refusal_of("# coding=utf-7\ndef play(): return 1 +AC0- 1"),
              ContainsRegex("^game.py:1: .*save it as UTF-8"));
  for (const char* head : {"# vim: set fileencoding=UTF-8 :\n", "\n\n# coding: latin-1\n",
                           "N = 1\n# coding: latin-1\n"}) {
    EXPECT_EQ(refusal_of(std::string(head) + "def play(): return 'é'"), "accepted");
  }
}

TEST(ScriptEncoding, AnArgumentMayBeNamedInEitherOfTwoEqualWays) {
  EXPECT_EQ(
      transcript(*invoked("def play(\u00B5=1): return \u03BC", {{"\u03BC", std::int64_t{7}}}), 0),
      "= 7\n");
}

}  // namespace
}  // namespace dicesim::script
