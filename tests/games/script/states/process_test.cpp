#include "games/script/states/process.hpp"

#include <set>

#include "games/script/bundled/bundled.hpp"
#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

// How many states a script has, up to `most`.
std::size_t count_states(const std::string& text, std::size_t most) {
  const auto invocation = invoked(text);
  ScriptProcess process(*invocation);
  std::set<chain::State> seen;
  std::vector<chain::Step> waiting;
  chain::Step step;
  const auto note = [&] {
    if (step.kind == chain::Step::Kind::roll && seen.insert(step.state).second) {
      waiting.push_back(step);
    }
    step.reset(process.results());
  };
  step.reset(process.results());
  process.start(step);
  note();
  for (std::size_t done = 0; done < waiting.size() && seen.size() < most; ++done) {
    const chain::Step from = std::move(waiting[done]);
    for (std::uint64_t face = 1; face <= from.sides; ++face) {
      process.take(from.state, face, step);
      note();
    }
  }
  return std::min(seen.size(), most);
}

std::string bundled(std::string_view name) { return std::string(find_bundled_game(name)->source); }

class ScriptStates : public ::testing::TestWithParam<ScriptCase> {};

TEST_P(ScriptStates, AreFew) {
  constexpr std::size_t kMany = 500;
  const std::size_t states = count_states(GetParam().text, kMany);
  EXPECT_EQ(states == kMany ? "many" : std::to_string(states), GetParam().expected);
}

constexpr const char* kUntilSix = "while d(6) < 6:\n  ";

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptStates,
    ::testing::ValuesIn(std::vector<ScriptCase>{
        {"dead_variable", playing("x = d(6)\nx = d(6) % 2\nreturn x * d(6)"), "4"},
        {"sorted_pool", playing("return pool(4, 6)[1]"), "84"},
        {"summed_dice", playing("return d(4, 6) > 9"), "34"},
        {"summed_list", playing("return sum([d(6) for _ in range(4)]) > 9"), "34"},
        {"counter", playing("n = 0\n" + std::string(kUntilSix) + "n += 1\nreturn 3 * n - 1"), "1"},
        {"printed_counter",
         playing("n = 0\n" + std::string(kUntilSix) + "n += 1; print(n)\nreturn 0"), "1"},
        {"checked_counter",
         playing("n = 0\n" + std::string(kUntilSix) + "n += 1; assert d(2)\nreturn n"), "2"},
        {"two_results",
         playing("a = b = 0\n" + std::string(kUntilSix) + "a += 1; b -= 2\nreturn b, a + 1"), "1"},
        {"dict_results",
         playing("a = 0\n" + std::string(kUntilSix) + "a += 1\nreturn {'x': 1, 'y': a}"), "1"},
        {"measured_list",
         playing("h = []\n" + std::string(kUntilSix) + "h += [2]\nreturn len(h) + sum(h)"), "1"},
        {"list_with_two_names",
         playing("g = h = []\n" + std::string(kUntilSix) + "h.append(1)\nreturn g[0]"), "many"},
        {"tested_counter", playing("n = 0\n" + std::string(kUntilSix) + "n += 1\nreturn n > 2"),
         "many"},
        {"counter_that_may_be_lost",
         playing("n = 0\n" + std::string(kUntilSix) + "n += 1\nreturn n if d(2) == 1 else 0"),
         "many"},
        {"doubling", playing("n = 1\n" + std::string(kUntilSix) + "n += n\nreturn 0"), "63"},
        {"counter_in_a_helper",
         playing("return 1 + f()") + "def f():\n n = 0\n while d(6) < 6: n += 1\n return n", "1"},
        {"sets_in_any_order", bundled("every_face"), "63"},
        {"craps", bundled("craps"), "49"},
        {"cherry_o", bundled("cherry_o"), "10"},
    }),
    name_of_case);

}  // namespace
}  // namespace dicesim::script
