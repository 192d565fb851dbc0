#include "dicesim/dice/notation.hpp"
#include "games/dice/expressions.hpp"
#include "games/dice/term_plan.hpp"

namespace dicesim::testing {
namespace {

TEST(DiceKernel, EqualsTheReference) {
  check_property(200, [] {
    const auto game = dice::make_game(draw_expression(ExpressionSize::ordinary));
    const auto seed = static_cast<std::uint64_t>(draw_between(0, 1000));
    RC_ASSERT(kernel_mismatch(*game, seed, {(std::uint64_t{1} << 32U) - 50, 450}) == "");
  });
}

// With few sides the lanes count each value, and with many a game counts its own faces.
TEST(DiceKernel, EqualsTheReferenceOnLargeKeepsAndDrops) {
  check_property(150, [] {
    const auto sides = draw_among<std::int64_t>({2, 3, 6, 20, 48, 100, 1000});
    const std::int64_t dice =
        sides > 48 ? draw_between(256, 400) : draw_among<std::int64_t>({9, 40, 150});
    const std::string count = draw_one_in(5) ? fmt::format("(1d{})", dice) : std::to_string(dice);
    const std::string text = count + (draw_one_in(8) ? "dF" : "d" + std::to_string(sides)) +
                             draw_modifiers(sides, dice + 5);
    RC_PRE(is_accepted(text));
    RC_PRE(dice::make_formula(text).rolls < 2000);
    const auto game = dice::make_game(text + "+0*1d2");  // so that some term always runs on vectors
    RC_ASSERT(kernel_mismatch(*game, 2, {7, 40}) == "");
  });
}

using DiceArithmetic = ::testing::TestWithParam<const char*>;

// Several batches, so that values come up for the first time in later ones.
TEST_P(DiceArithmetic, EqualsTheReference) {
  expect_kernels_match_reference(*dice::make_game(GetParam()), 3, {5, 9000});
}

INSTANTIATE_TEST_SUITE_P(Kernel, DiceArithmetic,
                         ::testing::Values("1d6*1000000", "1d6*1000000+1d6", "abs(7d6-24)",
                                           "1d2000", "1d200!", "7-2*3",
                                           "(1d32767-1d32767)/(2*1d9-9)",
                                           "ceil((1d32767-1d32767)/1d32767)",
                                           "round((1d32767-1d32767)/(2*1d99-99))", "1d32767+1d2"),
                         NamedByText());

using DiceSum = ::testing::TestWithParam<const char*>;

// A block holds 16 of these dice, and 129 sides reject the most. 256 sides no longer fit a byte.
TEST_P(DiceSum, MayEndAnywhereInABlock) {
  for (const std::string count : {"1", "4", "5", "15", "16", "17", "32", "260", "(1d40-1)"})
    expect_kernels_match_reference(*dice::make_game(count + GetParam()), 3, {5, 70});
}

INSTANTIATE_TEST_SUITE_P(Kernel, DiceSum,
                         ::testing::Values("d1", "d2", "dF", "d129", "d255", "d256"),
                         NamedByText());

// In the last three, about one game in a thousand or two has too few dice in the words that are
// made.
TEST(DiceKernel, RollsAFewDiceFromTheFirstWordsOfABlock) {
  for (const auto& [text, words] : {std::pair("2d6", 1U),
                                    {"4d4", 1U},
                                    {"1d255", 1U},
                                    {"4dF", 2U},
                                    {"8d2", 2U},
                                    {"9d2", 0U},
                                    {"1d129", 0U},
                                    {"3d6", 1U},
                                    {"7d5", 2U},
                                    {"5d20", 2U}}) {
    const dice::Formula formula = dice::make_formula(text);
    EXPECT_EQ(dice::plan_term(formula, formula.root()).first_words, words) << text;
    expect_kernels_match_reference(*dice::make_game(text), 3, {5, 9000});
  }
}

using LongOrWideRoll = ::testing::TestWithParam<const char*>;

TEST_P(LongOrWideRoll, EqualsTheReference) {
  expect_kernels_match_reference(*dice::make_game(GetParam()), 3, {5, 20});
}

INSTANTIATE_TEST_SUITE_P(Kernel, LongOrWideRoll,
                         ::testing::Values("40000d6", "33000d256", "5000d70000", "600d5000000000",
                                           "5000d6kh2500", "1000d6kh500", "6000d6!dl9",
                                           "1000d100rr<9dh300dl200", "600d6!", "1000dF", "252d130",
                                           "253d130", "(1d600)d6", "(1d2!)d8000", "3d400!>5",
                                           "1d2147483646", "300d20kh128", "2d6min40000",
                                           "1d5000000000+1d6"),
                         NamedByText());

TEST(DiceKernel, LeavesAFewHugeDiceToTheReference) {
  expect_kernels_match_reference(*dice::make_game("2d5000000000"), 3, {5, 20},
                                 VectorCode::declines);
}

TEST(DiceKernel, NamesTheLowestGameThatExplodesPast64Bits) {
  const auto game = dice::make_game("1d6!*300000000000000000");
  const auto failure = [&](std::string_view kernel) -> std::string {
    try {
      play(*game, kernel, 42, {0, 100'000});
    } catch (const RunError& error) {
      return error.what();
    }
    return "none";
  };
  const std::string expected = failure(kReferenceKernel);
  EXPECT_THAT(expected, HasSubstr("64 signed bits"));
  for (const std::string& kernel : all_kernels()) EXPECT_EQ(failure(kernel), expected) << kernel;
}

}  // namespace
}  // namespace dicesim::testing
