#include "games/script/reach/reach.hpp"

#include <gmock/gmock.h>

#include "games/script/reach/identity.hpp"
#include "games/script/reach/skipped.hpp"
#include "games/script/syntax/parser.hpp"
#include "support/checks.hpp"
#include "util/files.hpp"

namespace dicesim::script {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Reached {
  explicit Reached(const std::string& text) : source("game.py", text) {}
  Source source;
  std::vector<Token> tokens = tokenize(source);
  Node file = parse(source, tokens);
  Reach reach = find_reach(source, file, "play");

  [[nodiscard]] std::string code() const { return checksum_of(reach, tokens); }
};

struct ReachCase {
  std::string name, rest, expected;
};

// What follows a game that needs a number, a list of numbers and a list of lists.
class ScriptReach : public ::testing::TestWithParam<ReachCase> {};

TEST_P(ScriptReach, RunsSkipsOrRefuses) {
  std::string lines;
  const std::string refusal = testing::refusal([&] {
    const Reached game(
        "import random\nN = 1; FLAT = [1]; GRID = [[1]]\n"
        "def play(): return random.choice(FLAT) + len(GRID) + N\n" +
        GetParam().rest);
    game.reach.refusals.throw_if_any();
    check_skipped_code(
        game.source, game.file, game.reach,
        {{{nullptr, "FLAT"}, kItself}, {{nullptr, "GRID"}, kItself | list_holding(kItself)}});
    for (const Node* statement : game.reach.statements) {
      const std::size_t line = game.source.line_number(statement->at);
      if (line > 3) lines += " " + std::to_string(line);
    }
  });
  EXPECT_THAT(refusal == "accepted" ? "runs" + lines + "." : refusal,
              HasSubstr(GetParam().expected));
}

constexpr const char* kMain = "if __name__ == '__main__':\n  ";
constexpr const char* kSkipped = "runs.";
constexpr const char* kChanges = "could change a value";

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptReach,
    ::testing::ValuesIn(std::vector<ReachCase>{
        {"own_loop", "wins = []\nfor i in range(9): wins.append(play())", kSkipped},
        {"rebinding", "M = 2\nN += M\nM = 3", "runs 4 5."},
        {"item", "for i in range(1): FLAT[i] = 2\nfor i in range(9): print(play())", "runs 4."},
        {"loop_alias", "for row in GRID: row.append(1)", "runs 4."},
        {"seed", "random.seed(1)\nimport random", kSkipped},
        {"reading", "import pylab\npylab.bar(FLAT, GRID[0])\nfor x in FLAT: x += 1", kSkipped},
        {"copy", std::string(kMain) + "a = list(FLAT); a.sort(); b = GRID[:]; b.pop()", kSkipped},
        {"local_of_same_name", "def f():\n  FLAT = []\n  FLAT.append(1)\nf()", kSkipped},
        {"never_called", "def reset():\n  global N\n  N = 0\n  FLAT.clear()", kSkipped},
        {"own_function_reads", "def f(a, b): b.append(len(a))\nf(FLAT, [])", kSkipped},
        {"timeit", "import timeit\ntimeit.timeit('play()', globals=globals())", kSkipped},
        {"main_rebinds", std::string(kMain) + "N = 2", "game.py:5: this binds 'N'"},
        {"main_changes", std::string(kMain) + "FLAT.append(2)", kChanges},
        {"hides_builtin", std::string(kMain) + "len = 2", "this binds 'len'"},
        {"hides_module", "for random in range(2): pass", "this binds 'random'"},
        {"setup_rebinds", "def setup():\n  global N\n  N = 2\nsetup()", "could rebind 'N'"},
        {"setup_changes", "def a(): FLAT[0] = 2\ndef b(): a()\nb()", kChanges},
        {"argument", "def fill(x): x += [1]\nfill(FLAT)", kChanges},
        {"callback", "def fill(x): x.pop()\nlist(map(fill, GRID))", kChanges},
        {"alias", "a = FLAT\nb = [a]\nb[0].pop()", kChanges},
        {"shallow_copy", "a = list(GRID)\na[0].pop()", kChanges},
        {"returned", "def get(): return FLAT\nget().pop()", kChanges},
        {"attribute", "class A:\n  def __init__(s): s.x = FLAT\n  def f(s): s.x.pop()\nA().f()",
         kChanges},
        {"shuffle", "random.shuffle(FLAT)", kChanges},
        {"unknown_module", "import mine\nmine.prepare(FLAT)", kChanges},
        {"patch", std::string(kMain) + "random.choice = max", "could change a module"},
        {"globals", "globals()['N'] = 2", "could rebind any name"},
        {"exec", "exec('N = 2')", "could rebind any name"},
        {"star", "from numpy import *", "this could rebind"},
        {"too_early", "def g(): return f()\nN = g()\ndef f(): pass",
         "'f' is used before line 6 defines it"},
        {"game_changes", "def play():\n  FLAT.append(1)", "changes the top-level 'FLAT'"},
    }),
    [](const auto& one) { return one.param.name; });

TEST(ScriptReach, SkipsAllOfPython) {
  const Reached game(read_file(testing::data_path("scripts/all_of_python.py"), 1));
  check_skipped_code(game.source, game.file, game.reach, {{{nullptr, "FACES"}, kItself}});
  EXPECT_EQ(game.reach.statements.size(), 2);
}

TEST(ScriptIdentity, LabelsComeFromTheNeededText) {
  const Reached game(R"("Title"
UNUSED = "skipped"
NAMES = ["b", "a" 'x']
def play(mode: "hint" = "fast") -> "hint":
    "docstring"
    print("printed", f"{NAMES['k']}")
    assert mode != "slow", "message"
    return {"key": "b" if mode else "c"}
)");
  EXPECT_THAT(labels_of(game.reach), ElementsAre("b", "ax", "fast", "slow", "c"));
}

TEST(ScriptIdentity, OnlyNeededTokensChangeTheChecksum) {
  const std::string code = Reached("from dicesim import d\ndef play():\n  return d(6)").code();
  // Stored results hold this, so it can never change.
  EXPECT_EQ(code, "4d9b20b1c2fc66fa");
  EXPECT_EQ(Reached("'Title'\nimport os\nfrom dicesim import pool, d\r\n\r\ndef play( ):  # a\r\n"
                    "\t'Doc'\r\n\treturn d( 6 )\r\nprint(play())")
                .code(),
            code);
  EXPECT_NE(Reached("from dicesim import d\ndef play():\n  return d(8)").code(), code);
  EXPECT_NE(Reached("from random import randrange as d\ndef play():\n  return d(6)").code(), code);
  EXPECT_NE(Reached("def play():\n  if a:\n    b\n  c").code(),
            Reached("def play():\n  if a:\n    b\n    c").code());
}

}  // namespace
}  // namespace dicesim::script
