#include "games/script/states/drift.hpp"

#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

class ScriptDrift : public ::testing::TestWithParam<ScriptCase> {};

TEST_P(ScriptDrift, IsToldFromALongGame) {
  const Invocation invocation(compiled(playing(GetParam().text + "\nreturn 1")), {});
  const std::optional<Diagnostic> drift = find_drift(invocation);
  EXPECT_EQ(drift ? "line " + std::to_string(drift->place->line) : "ends", GetParam().expected);
}

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptDrift,
    ::testing::ValuesIn(std::vector<ScriptCase>{
        {"biased_walk", "at = 1\nwhile at > 0: at += 1 if d(3) > 1 else -1", "line 5"},
        {"printing", "at = 1\nwhile at > 0:\n  at += d(4) - 2\n  print(f'{at:>5}', at > 3)",
         "line 5"},
        {"overshoot", "at = 0\nwhile at != 99: at += d(6)", "line 5"},
        {"plane", "x, y = 1, 0\nwhile (x, y) != (0, 0):\n  x += d(4) - 2\n  y += d(3) - 2",
         "line 5"},
        {"space", "at = [1, 0, 0]\nwhile at != [0, 0, 0]: at[d(3) - 1] += 2 * d(2) - 3", "line 5"},
        {"growing_list", "todo = [1]\nwhile todo:\n  todo.pop()\n  todo += [0] * (d(4) - 1)",
         "line 5"},
        {"far_barrier", "at = 1\nwhile 0 < at < 10 ** 7: at += d(2)", "ends"},
        {"far_point", "at = 1\nwhile at not in (0, 10 ** 7): at += d(2) - 1", "ends"},
        {"poorer_player",
         "a, b = 1, 10 ** 7\nwhile min(a, b) > 0:\n  won = d(2) - 1\n  a += won\n  b -= won",
         "ends"},
        {"fair_walk", "at = 0\nwhile abs(at) < 5000: at += 2 * d(2) - 3", "ends"},
        {"big_count", "for a in range(2000):\n  for b in range(2000): d(6)", "ends"},
        {"full_circle", "n = 1\nwhile n % 10 ** 7 != 0: n += d(2) - 1", "ends"},
        {"rare_roll", "n = 1\nwhile n > 0 and d(10 ** 8) > 1: n += 1", "ends"},
    }),
    name_of_case);

}  // namespace
}  // namespace dicesim::script
