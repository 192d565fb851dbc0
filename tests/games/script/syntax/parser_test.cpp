#include "games/script/syntax/parser.hpp"

#include <gmock/gmock.h>

#include "support/checks.hpp"
#include "util/files.hpp"

namespace dicesim::script {
namespace {

struct ParserCase {
  std::string name, text, expected;
};

std::string outline_of(const Node& node) {
  const std::string joiner(node.joiner);
  if (node.size() == 0) return joiner + std::string(node.present() ? node.word : "_");
  std::string text;
  for (const Node& part : node.children) text += (text.empty() ? "" : " ") + outline_of(part);
  return joiner + (node.is(Syntax::unary) ? std::string(node.word) : "") + "(" + text + ")";
}

// The first statement's tree, or the refusal.
std::string parsed(const std::string& text) {
  std::string outline;
  const std::string refusal = testing::refusal([&] {
    const Source source("game.py", text);
    outline = outline_of(parse(source, tokenize(source))[0]);
  });
  return refusal == "accepted" ? outline : refusal;
}

std::string times(int count, const std::string& text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

class ScriptParser : public ::testing::TestWithParam<ParserCase> {};

TEST_P(ScriptParser, ReadsAsPythonDoes) {
  EXPECT_THAT(parsed(GetParam().text), ::testing::StartsWith(GetParam().expected));
}

constexpr const char* kTooDeep = "game.py:1: this is nested more than 100 deep";

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptParser,
    ::testing::ValuesIn(std::vector<ParserCase>{
        {"arithmetic", "a - b * c + d", "((a -(b *c) +d))"},
        {"powers", "-a ** -b ** c", "(-((a **-((b **c)))))"},
        {"logic", "not a < b or c and d", "((not((a <b)) or(c andd)))"},
        {"comparisons", "a is not b not in c | d", "((a is notb not in(c |d)))"},
        {"targets", "a, b = c[::2] = 1,", "((a b) (c (_ _ 2)) (1))"},
        {"hint", "a: list[int] = 1", "(a 1)"},
        {"long_sum", times(100'000, "1+") + "1", "((1 +1 +1"},
        {"deep_brackets", times(100, "[") + "a" + times(100, "]"), times(101, "(") + "a"},
        {"deep_signs", times(100'000, "-") + "1", kTooDeep},
        {"deep_indexes", "a" + times(100'000, "[0]"), kTooDeep},
        {"deep_lambdas", times(100'000, "lambda:") + "1", kTooDeep},
        {"deep_powers", times(100'000, "1**") + "1", kTooDeep},
        {"single_equals", "if a = 1: pass", "game.py:1: expected ':', but found '='; to compare"},
        {"no_block", "def f():\nx", "game.py:2: expected an indented block"},
        {"stray_indent", "a\n  b", "game.py:2: this line is indented"},
        {"bad_target", "f() = 1", "game.py:1: this can't be assigned to"},
        {"old_octal", "x = 007", "game.py:1: Python can't read this number"},
    }),
    [](const auto& one) { return one.param.name; });

TEST(ScriptParser, ReadsAllOfPython) {
  const Source source("all.py", read_file(testing::data_path("scripts/all_of_python.py"), 1));
  EXPECT_EQ(parse(source, tokenize(source)).size(), 16);
}

}  // namespace
}  // namespace dicesim::script
