// Each exact figure of a script is right to a relative 1e-9, or left out with the reason.

#include "games/script/states/solver.hpp"

#include <cmath>

#include "games/script/game.hpp"
#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

constexpr std::nullopt_t kLeftOut = std::nullopt;

struct SolvedCase {
  std::string name, body;
  std::optional<double> mean, variance;
  std::optional<Outcome> min, max;
  std::string reason{};  // a part of it; empty if there must be none
  friend std::ostream& operator<<(std::ostream& out, const SolvedCase& c) { return out << c.name; }
};

void expect_figure(std::optional<double> found, std::optional<double> expected) {
  ASSERT_EQ(found.has_value(), expected.has_value()) << found.value_or(0);
  if (expected) {
    EXPECT_NEAR(*found, *expected, 1e-9 * std::abs(*expected));
  }
}

std::string martingale(int rounds) {
  return "stake, won = 1, 0\nfor _ in range(" + std::to_string(rounds) +
         "):\n  if d(2) == 1: return won + stake\n  won -= stake\n  stake *= 2\nreturn won";
}

std::string after_heads(const std::string& result) {
  return "n = 0\nwhile d(2) == 1: n += 1\nreturn " + result;
}

std::string growing_pot(int sides, const std::string& factor) {
  return "pot = n = 1\nwhile d(" + std::to_string(sides) + ") == 1:\n  n += 1\n  pot *= " + factor +
         "\nreturn pot";
}

class ScriptFigures : public ::testing::TestWithParam<SolvedCase> {};

TEST_P(ScriptFigures, AreRightOrLeftOut) {
  const SolvedCase& expected = GetParam();
  const Exact exact = make_game(playing(expected.body))->solve(Budget::quick);
  expect_figure(exact.mean, expected.mean);
  expect_figure(exact.variance, expected.variance);
  EXPECT_EQ(exact.min, expected.min);
  EXPECT_EQ(exact.max, expected.max);
  EXPECT_EQ(exact.why_missing.empty(), expected.reason.empty()) << exact.why_missing;
  EXPECT_THAT(exact.why_missing, ::testing::HasSubstr(expected.reason));
}

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptFigures,
    ::testing::ValuesIn(std::vector<SolvedCase>{
        // Overflow.
        {"martingale", martingale(70), kLeftOut, kLeftOut, kLeftOut, kLeftOut,
         "line 8: a number has passed 64 bits"},
        {"short_martingale", martingale(40), 0, 0x1p40 - 1, 1 - (Outcome{1} << 40U), 1},
        {"st_petersburg", growing_pot(2, "2"), kLeftOut, kLeftOut, 1, kLeftOut, "line 7"},
        {"pot_without_a_variance", growing_pot(4, "2"), 1.5, kLeftOut, 1, kLeftOut, "line 7"},
        {"tame_pot", growing_pot(20, "2"), 19.0 / 18, 19.0 / 16 - 361.0 / 324, 1, kLeftOut},
        {"factorial_pot", growing_pot(100, "n"), kLeftOut, kLeftOut, 1, kLeftOut, "64 bits"},
        {"prize_past_64_bits", after_heads("2 ** 300 if n >= 200 else 1"), kLeftOut, kLeftOut, 1,
         kLeftOut, "line 6"},
        {"amounts_that_overflow", "t = 2 ** 30\nreturn t + (2 ** 62 - 1) * 2 * (d(2) - 1)",
         kLeftOut, kLeftOut, 1 << 30, kLeftOut, "line 5: the result can pass 64 bits"},
        // Rare prizes.
        {"rare_prize", after_heads("10 ** 18 if n >= 500 else 0"), 1e18 * 0x1p-500, 1e36 * 0x1p-500,
         0, 1'000'000'000'000'000'000},
        {"prize_out_of_sight", after_heads("9 if n >= 10 ** 9 else 0"), kLeftOut, kLeftOut, 0,
         kLeftOut, "too rare"},
        {"loss_out_of_sight", after_heads("-9 if n >= 10 ** 9 else d(2)"), 1.5, 0.25, kLeftOut, 2,
         "the min depends"},
        // Finite games.
        {"die_of_a_die", "return d(d(6))", 2.25, 275.0 / 144, 1, 6},
        {"die_of_a_dead_variable", "n = d(3)\nreturn random.randint(1, 2 * n) == 1", 11.0 / 36,
         275.0 / 1296, 0, 1},
        {"long_run", "n = 0\nwhile n < 60000 and d(2) == 1: n += 1\nreturn n", 1, 2, 0, 60'000},
        {"underflow", "for _ in range(2000):\n  if d(2) == 1: return 0\nreturn 1", kLeftOut,
         kLeftOut, 0, 1, "below 1e-300"},
        // Gains and losses that cancel.
        {"fair", "t = 0\nfor _ in range(30): t += [-2, 1, 1][d(3) - 1]\nreturn t", 0, 60, -60, 30},
        {"nearly_fair",
         "for _ in range(300):\n  if d(3) > 1: return [-2, 1, 1][d(3) - 1]\nreturn 1",
         std::pow(3.0, -300), 2, -2, 1},
        {"small_beside_large", "return (d(3) - 2) * 10 ** 18 + d(6)", 3.5, 2e36 / 3,
         -999'999'999'999'999'999, 1'000'000'000'000'000'006},
        // Ordinary games without an end of states.
        {"square_of_a_count", after_heads("n * n"), 3, 66, 0, kLeftOut},
        {"yes_or_no", after_heads("n >= 3"), 0.125, 0.125 * 0.875, 0, 1},
        {"capped", after_heads("2 if n > 2 else n"), 0.75, 0.6875, 0, 2},
    }),
    ::testing::PrintToStringParamName());

TEST(ScriptSolver, ExploresAnUnlikelyRuinWhole) {
  const Exact exact = make_game(playing("purse = 1\nfor _ in range(700):\n"
                                        "  purse += 1 if d(2) == 2 and d(3) == 3 else -1\n"
                                        "  if purse in (0, 120): break\nreturn purse == 120"))
                          ->solve(Budget::full);
  expect_figure(exact.mean, 4 / (std::pow(5.0, 120) - 1));
  EXPECT_EQ(exact.max, 1);
}

TEST(ScriptSolver, ListsNoChanceThatLostGamesCouldChange) {
  const Exact exact = make_game(playing(growing_pot(2, "2")))->solve(Budget::quick);
  ASSERT_FALSE(exact.pmf.empty());
  EXPECT_GE(exact.pmf.back().probability, 1e9 * 0x1p-63);
  EXPECT_NEAR(exact.tail / exact.pmf.back().probability, 1, 1e-9);
}

TEST(ScriptSolver, ExploresOnceForAllResults) {
  const auto invocation =
      invoked(playing("a = b = 0\nwhile a < 99 and b < 99:\n"
                      "  a += d(6)\n  b += d(6)\nreturn a >= 99, b >= 99"));
  ScriptSolver solver(*invocation, std::make_shared<RoundCache>(), Budget::quick);
  const auto work_for = [&](std::size_t member, Exact& exact) {
    const auto work = std::make_shared<std::atomic<double>>(0);
    exact = solver.solve(member, RunContext().with_work_in(work));
    return work->load();
  };
  Exact first, second;
  const double first_work = work_for(0, first);
  EXPECT_LT(work_for(1, second), first_work / 4);
  expect_figure(second.mean, first.mean.value_or(-1));
  ScriptSolver alone(*invocation, std::make_shared<RoundCache>(), Budget::quick);
  EXPECT_EQ(alone.solve(1, {}).mean, second.mean);
}

}  // namespace
}  // namespace dicesim::script
