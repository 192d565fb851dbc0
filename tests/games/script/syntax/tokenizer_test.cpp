#include "games/script/syntax/tokenizer.hpp"

#include <gmock/gmock.h>

#include "games/script/syntax/literals.hpp"
#include "support/checks.hpp"

namespace dicesim::script {
namespace {

struct TokenCase {
  std::string name, text, expected;
};

// The tokens with bars between them, or the refusal.
std::string tokens_in(const std::string& text) {
  std::string shown;
  const std::string refusal = testing::refusal([&] {
    const Source source("game.py", text);
    for (const Token& token : tokenize(source)) {
      shown += token.kind == TokenKind::newline  ? "$"
               : token.kind == TokenKind::indent ? ">"
               : token.kind == TokenKind::dedent ? "<"
                                                 : token.text;
      shown += "|";
    }
  });
  return refusal == "accepted" ? shown : refusal;
}

class ScriptTokens : public ::testing::TestWithParam<TokenCase> {};

TEST_P(ScriptTokens, AreAsInPython) {
  EXPECT_THAT(tokens_in(GetParam().text), ::testing::StartsWith(GetParam().expected));
}

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptTokens,
    ::testing::ValuesIn(std::vector<TokenCase>{
        {"blocks", "if a:\n\tb # é\n\n  # c\n\tc\nd", "if|a|:|$|>|b|$|c|$|<|d|$||"},
        {"windows",
         "\xEF\xBB\xBF"
         "a\r\nb\rc",
         "a|$|b|$|c|$||"},
        {"continued", "a = (1,\n   2) + \\\n 3", "a|=|(|1|,|2|)|+|3|$||"},
        {"numbers", "1_0 0xFe 1.5e-3j .5 1.e3 1if", "1_0|0xFe|1.5e-3j|.5|1.e3|1|if|$||"},
        {"symbols", "a**=b//c->d:=...", "a|**=|b|//|c|->|d|:=|...|$||"},
        {"strings", R"(rb'\'#' """a"b""" '')", R"(rb'|\'#|'|"""|a"b|"""|'|'|$||)"},
        {"fields", R"(f"a{{{x["k"]!r:#>{w}}")", R"(f"|a{{|{|x|[|"|k|"|]|!|r|:|#>|{|w|}|}|"|$||)"},
        {"names", "größe = 点", "größe|=|点|$||"},
        {"open_string", "\nx = 'a\n",
         "game.py:2: this string is never closed\n    x = 'a\n        ^"},
        {"open_bracket", "x = (1,\n", "game.py:1: this bracket is never closed"},
        {"wrong_bracket", "(]", "game.py:1: this bracket matches no open one"},
        {"mixed_tabs", "if a:\n        b\n\tc", "game.py:3: tabs and spaces are mixed"},
        {"bad_dedent", "if a:\n    b\n  c", "game.py:3: this line's indentation"},
        {"curly_quotes", "x = “a”", "game.py:1: the character U+201C"},
        {"notation", "x = 2d6", "game.py:1: dice notation isn't Python; write 2d6 as d(2, 6)"},
        {"too_deep", std::string(101, '('), "game.py:1: this is nested more than 100 deep"},
        {"too_long", std::string(kMaxScriptBytes + 1, '#'), "game.py: a script may have at most"},
        {"binary", "\x01\x02", "game.py, line 1: it is not text"},
    }),
    [](const auto& one) { return one.param.name; });

TEST(ScriptLiterals, HaveTheirValues) {
  EXPECT_EQ(integer_value("0x_1F"), 31);
  EXPECT_EQ(integer_value("000"), 0);
  EXPECT_EQ(integer_value("007"), std::nullopt);
  EXPECT_EQ(integer_value("1__0"), std::nullopt);
  EXPECT_EQ(string_value(R"(\x41\u00e9\101\q\n)", ""), "AéA\\q\n");
  EXPECT_EQ(string_value(R"(\n{{)", "rf"), "\\n{");
  EXPECT_EQ(string_value(R"(\x4)", ""), std::nullopt);
}

}  // namespace
}  // namespace dicesim::script
