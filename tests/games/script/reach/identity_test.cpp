#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

constexpr const char* kGameToEdit = R"(from dicesim import d
PRIZES = [10, 1000]
def play(sides=6):
    face = d(sides)
    print("rolled", face)
    assert face > 0
    return "high" if face > 3 else "low" if PRIZES[0] else "none"
)";

std::string identity_after(const std::string& old, const std::string& edit) {
  EXPECT_THAT(kGameToEdit, ::testing::HasSubstr(old));
  return compiled(replace_all(kGameToEdit, old, edit))->identity();
}

TEST(ScriptIdentity, OutlastsEditsThatCannotChangeAGame) {
  const std::string identity = compiled(kGameToEdit)->identity();
  EXPECT_EQ(identity_after("(sides=6)", "(sides: int = 6) -> 'str'"), identity);
  EXPECT_EQ(
      identity_after("    face =", "    'A docstring.'\n    face: int  # a comment\n    face ="),
      identity);
  EXPECT_EQ(identity_after("\"", "'"), identity);
  EXPECT_EQ(identity_after("1000", "(1_000),"), identity);
  EXPECT_EQ(identity_after("face > 0", "face > 0, 'a message'"), identity);
  EXPECT_EQ(identity_after("    print(\"rolled\", face)\n", ""), identity);
  EXPECT_EQ(identity_after("print(\"rolled\", face)",
                           "if face == 6: print(f'{face}!')\n    else: print()"),
            identity);
  EXPECT_EQ(identity_after("def play(sides=6):",
                           "BANNER = 5\ndef play(sides=6):\n    print(BANNER, len(PRIZES))"),
            identity);
}

TEST(ScriptIdentity, ChangesWithWhatDecidesAGame) {
  const std::string identity = compiled(kGameToEdit)->identity();
  EXPECT_NE(identity_after("face > 3", "face >= 3"), identity);
  EXPECT_NE(identity_after("face > 3", "not face > 3"), identity);
  EXPECT_NE(identity_after("\"low\"", "\"lo\""), identity);
  EXPECT_NE(identity_after("dicesim import d", "random import randrange as d"), identity);
  EXPECT_NE(identity_after("print(\"rolled\", face)", "if d(2) == 1: print()"), identity);
  EXPECT_NE(identity_after("print(\"rolled\", face)", "print(d(2))"), identity);
  EXPECT_NE(identity_after("print(\"rolled\", face)", "print(face := 1)"), identity);
  // Only the print needs DONE, but working it out changes the prizes.
  EXPECT_NE(
      identity_after(
          "def play(sides=6):",
          "def clear(x): x[0] = 0\nDONE = clear(PRIZES)\ndef play(sides=6):\n    print(DONE)"),
      identity);
  const std::string own_print =
      "def print(x): x[0] = 1\ndef play():\n  a = [0]\n  print(a)\n  return a[0]";
  EXPECT_NE(compiled(own_print)->identity(),
            compiled(replace_all(own_print, "print(a)", "pass"))->identity());
}

}  // namespace
}  // namespace dicesim::script
