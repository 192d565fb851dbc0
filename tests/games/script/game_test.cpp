#include "games/script/game.hpp"

#include "chain/solve.hpp"
#include "dicesim/core/distribution.hpp"
#include "dicesim/core/game.hpp"
#include "games/script/bundled/bundled.hpp"
#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

using ::testing::HasSubstr;

std::string refusal_to_make(const std::string& text, const Options& options = {}) {
  return testing::refusal([&] { make_game(text, options); });
}

std::string failure_of(const Game& game, const std::string& kernel) {
  try {
    testing::play(game, kernel, 1, {0, 3000});
  } catch (const RunError& error) {
    return error.what();
  }
  return "played";
}

TEST(ScriptGame, TakesArgumentsAndAResult) {
  const std::string text = "def play(n, w='a', f=False): return {'n': n + f, 'w': w}";
  const auto number = make_game(text, {.arguments = {{"n", 4}, {"f", true}}, .result = "n"});
  EXPECT_EQ(number->solve(Budget::quick).mean, 5);
  const auto word = make_game(text, {.arguments = {{"n", 4}, {"w", "b"}}, .result = "w"});
  EXPECT_THAT(labels(text, {.arguments = {{"n", 4}, {"w", "b"}}, .result = "w"}),
              ::testing::ElementsAre("a", "b"));
  EXPECT_EQ(testing::play(*word, "auto", 1, {0, 9}).min().value, 1);
  EXPECT_THAT(refusal_to_make(text), HasSubstr("needs a value for 'n'"));
  EXPECT_THAT(refusal_to_make(text, {.arguments = {{"n", 1}}}), HasSubstr("choose 'n' or 'w'"));
  EXPECT_THAT(refusal_to_make(text, {.arguments = {{"size", 1}}}), HasSubstr("no argument 'size'"));
}

class ScriptDefect : public ::testing::TestWithParam<ScriptCase> {};

TEST_P(ScriptDefect, IsFoundBeforePlaying) {
  EXPECT_THAT(refusal_to_make(playing(GetParam().text)), HasSubstr(GetParam().expected));
}

INSTANTIATE_TEST_SUITE_P(
    Cases, ScriptDefect,
    ::testing::ValuesIn(std::vector<ScriptCase>{
        {"rare_fault", "assert d(9, 6) < 54\nreturn 1", "--rolls 6,6,6,6,6,6,6,6,6"},
        {"no_return", "if d(6) < 6: return 1", "the game's result is None"},
        {"always_none", "d(6)", "the game's result is None"},
        {"always_a_list", "return [d(6)]", "a list can't be a result"},
        {"mixed", "return 'a' if d(6) < 6 else 1", "labels and numbers can't mix"},
        {"shapes", "return (1, 2) if d(6) < 6 else (1, 2, 3)", "give all the same shape"},
        {"keys", "return {'a': 1} if d(6) < 6 else {'b': 1}", "give all the same shape"},
        {"stuck", "at = n = 0\nwhile at != 9:\n  n += 1\n  at = min(at + d(2, 2), 10)\nreturn n, 1",
         "go on for ever: no dice end it once it is here with at = 10\n"},
        {"never_ends", "n = 0\nwhile True: n += d(6)", "script:5: the game can go on for ever"},
        {"rare_limit", "return 1 << 60 + d(30, 2) // 60 * 9", "accepted"},
    }),
    name_of_case);

TEST(ScriptGame, ALimitFailsTheLowestGameThatMeetsItOnEveryKernel) {
  const std::string counting = playing("n = 0\nwhile d(6) < 6: n += 1\nreturn n");
  const std::string overflowing = playing("n = 0\nwhile d(6) < 6: n += 2 ** 58\nreturn n");
  for (const auto& game : {make_game(counting, {.max_rolls = 30}), make_game(overflowing)}) {
    const std::string expected = failure_of(*game, "reference");
    EXPECT_THAT(expected, ::testing::ContainsRegex("in game [1-9][0-9]* of seed 1"));
    for (const std::string& kernel : testing::all_kernels()) {
      EXPECT_EQ(failure_of(*game, kernel), expected) << kernel;
    }
  }
}

TEST(ScriptGame, ResultsShareAPass) {
  const auto script = std::make_shared<const PreparedScript>(
      compiled(playing("n = 0\nwhile d(6) < 6: n += 1\nreturn n, d(4)")), Arguments{},
      RunContext());
  const auto first = make_game(script, {0}), second = make_game(script, {1});
  EXPECT_EQ(first->dice_key(kReferenceKernel), second->dice_key(kReferenceKernel));
  EXPECT_NE(first->dice_key(kReferenceKernel), "");
  for (const std::string& kernel : testing::all_kernels()) {
    Tally one, other;
    first->make_group_worker(std::array<const Game*, 2>{second.get(), first.get()}, kernel)
        ->play(1, {5, 9000}, std::array{&other, &one});
    EXPECT_EQ(testing::tally_text(one),
              testing::tally_text(testing::play(*first, "reference", 1, {5, 9000})));
    EXPECT_EQ(testing::tally_text(other),
              testing::tally_text(testing::play(*second, "reference", 1, {5, 9000})));
  }
}

TEST(ScriptGame, MakesATableOnlyForARunThatRepaysIt) {
  const auto kernel_for = [](double games, std::string_view asked) {
    const auto game = make_game(find_bundled_game("cherry_o")->source, {},
                                RunContext().with_planned_games(games));
    return game->make_worker(asked)->kernel();
  };
  const std::string best = kernel_for(1e9, kAutoKernel);
  EXPECT_EQ(best, make_game(playing("return d(6)"))->make_worker(kAutoKernel)->kernel());
  EXPECT_EQ(kernel_for(100, kAutoKernel), kReferenceKernel);
  EXPECT_EQ(kernel_for(100, best), best);
}

TEST(ScriptGame, TheRecordCrapsHandHasItsPublishedChance) {
  const auto game = make_game(find_bundled_game("craps")->source);
  const auto hands = game->distribution_through(154, Budget::full);
  EXPECT_NEAR(*hands->chance(154, Distribution::kHighest) / 1.7888242615224019e-10, 1, 1e-9);
}

TEST(ScriptGame, WholeRoundsSolveAsSingleDiceDo) {
  const std::string text = playing(
      "left, spent = 9, 0\nwhile left > 0:\n  dice = pool(4, 6)\n  spent += dice[0] > 5\n"
      "  left -= 1 + (dice[3] > 1 and d(10) > 3)\nreturn spent");
  const auto invocation = invoked(text);
  RoundCache cache;
  ScriptProcess within(*invocation);
  RoundProcess rounds(within, cache);
  ASSERT_TRUE(rounds.is_worthwhile());
  ScriptProcess single(*invocation);
  const Exact expected = chain::solve(single, {}, Budget::full, {});
  const Exact found = chain::solve(rounds, {}, Budget::full, {});
  ASSERT_EQ(found.pmf.size(), 10);
  for (std::size_t at = 0; at < found.pmf.size(); ++at) {
    EXPECT_NEAR(found.pmf[at].probability / expected.pmf.at(at).probability, 1, 1e-12);
  }
}

}  // namespace
}  // namespace dicesim::script
