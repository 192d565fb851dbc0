#include "dicesim/dice/notation.hpp"

#include <cmath>

#include "dicesim/core/error.hpp"
#include "dicesim/dice/roller.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

Exact solve_dice(std::string_view text) { return dice::make_game(text)->solve(Budget::full); }

TEST(DiceNotation, NeverGuessesWhereToolsDisagree) {
  for (const auto& [text, parts] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"3d6>=10", {"column 4", "3d6cs>=10", "(3d6)>=10"}},
           {"1+3d6 >= 10", {"1+3d6cs>=10", "1+(3d6) >= 10"}},
           {"4d6r1", {"column 4", "4d6rr1", "4d6ro1"}},
           {"1d6!=6", {"column 4", "1d6!6", "(1d6)!=6"}},
           {"4d6kh3!", {"column 7", "4d6!kh3"}},
           {"5d6kh3dl1", {"column 7", "one dh and one dl"}},
           {"2d6ro1!", {"column 7"}},
           {"2d6!min2", {"column 5"}},
           {"8d6//2", {"column 4", "8d6/2"}},
           {"1d6x", {"column 4", "1d6!"}},
           {"3d1!", {"never end"}},
           {"1d6rr<=6", {"never end"}},
           {"1d0", {"column 3"}},
           {"(1d4-2)d6", {"below 0"}},
           {"6/(1d2-1)", {"could be 0"}},
           {"1d18446744073709551617", {"column 3", "64"}},
           {"9223372036854775807+1d6", {"64"}},
           {"10d1000000000000000000", {"64"}},
           {"1000000000d6!", {"at most"}},
           {"2 d6", {"spaces"}},
           {"2d6foo", {"column 4"}},
           {"2d6+", {"column 5"}},
           {"(2d6", {"never closed"}},
           {"", {"empty"}},
           {"ceil(1d6)", {"one division"}},
           {"ceil(1d6/2/2)", {"one division"}},
           {"abs(1,2)", {"one argument"}},
           {"1<2<3", {"one comparison"}},
           {"1d6min5max2", {"min is above max"}},
           {"4dF!-1", {"4dF!<=-1"}},
           {std::string(101, '(') + "1" + std::string(101, ')'), {"nested"}},
           {std::string(10'001, '1'), {"10,000 characters"}}}) {
    const std::string message = refusal([&typed = text] { dice::make_game(typed); });
    for (const std::string& part : parts) EXPECT_THAT(message, HasSubstr(part)) << text;
  }
}

TEST(DiceNotation, NotesWhatOtherToolsWouldReadDifferently) {
  EXPECT_THAT(dice::parse("10d6cs>4").notes, ::testing::ElementsAre(HasSubstr("Roll20")));
  EXPECT_THAT(dice::parse("4d6!kh3").notes, ::testing::ElementsAre(HasSubstr("!!")));
  EXPECT_THAT(dice::parse("d66").notes, ::testing::ElementsAre(HasSubstr("1d6*10+1d6")));
  EXPECT_THAT(dice::parse("4d6kh3").notes, ::testing::IsEmpty());
}

TEST(DiceNotation, HasTheseMeans) {
  for (const auto& [text, mean] : std::vector<std::pair<std::string, double>>{
           {"2d8kh5", 9},
           {"2d20kl1", 7.175},
           {"6d10!cs>=8", 2},
           {"2D6 + 3", 10},
           {"1d8 − 1", 3.5},
           {"3d6\u00A0×\u00A010", 105},
           {"0d6", 0},
           {"3d6dl5", 0},
           {"1d6!-1", 3.2},
           {"-7/2", -4},
           {"round(-7/2)", -3},
           {"ceil(7/-2)", -3},
           {"6/(2*1d2-3)", 0},
           {"min(3,2,1d1)", 1},
           {"40000d6", 140'000},
           {"1d1000000000000", 500'000'000'000.5},
           {"900000000d6+2d20kl1", 3'150'000'007.175},
           {std::string(100, '(') + "1" + std::string(100, ')'), 1}}) {
    EXPECT_NEAR(solve_dice(text).mean.value_or(-1), mean, 1e-12 * std::max(1.0, mean)) << text;
  }
}

TEST(DiceSolver, KnowsTheTrueBounds) {
  const auto bounds = [](std::string_view text) {
    const Exact exact = solve_dice(text);
    return std::pair(exact.min, exact.max);
  };
  using Bounds = std::pair<std::optional<Outcome>, std::optional<Outcome>>;
  EXPECT_EQ(bounds("1d8+-3"), Bounds(-2, 5));
  EXPECT_EQ(bounds("3d6!"), Bounds(3, std::nullopt));
  EXPECT_EQ(bounds("-3d6!"), Bounds(std::nullopt, -3));
  EXPECT_EQ(bounds("2000d6"), Bounds(2000, 12'000));  // though the chance of each underflows
  EXPECT_EQ(bounds("1d6!p1"), Bounds(2, 6));
  EXPECT_EQ(bounds("(1d6!)==6"), Bounds(0, 0));
  EXPECT_EQ(bounds("4d6!kh3"), Bounds(3, 18));
}

TEST(DiceSolver, KeepsTheRelativeAccuracyOfSmallChances) {
  EXPECT_NEAR(solve_dice("380d6").pmf.front().probability / std::pow(6.0, -380), 1, 1e-12);
  EXPECT_NEAR(solve_dice("100d20kh50").pmf.front().probability / std::pow(20.0, -100), 1, 1e-11);
  const Exact exploding = solve_dice("1d2!");
  EXPECT_NEAR(exploding.pmf.at(900).probability / std::ldexp(1, -901), 1, 1e-12);
  EXPECT_LT(exploding.tail, 1e-12);
}

TEST(DiceSolver, GivesUpOnWhatIsTooLarge) {
  EXPECT_FALSE(solve_dice("1000000d100kh500000").mean);
  EXPECT_TRUE(solve_dice("1000000000d6").pmf.empty());
}

TEST(DiceRoll, ThatExplodesPast64BitsIsAnErrorOnEveryKernel) {
  const auto game = dice::make_game("1d6!*1500000000000000000");
  for (const std::string& kernel : all_kernels()) {
    EXPECT_THAT([&] { play(*game, kernel, 42, {0, 100}); },
                ::testing::ThrowsMessage<RunError>(HasSubstr("64 signed bits")));
  }
}

// The first d6 faces of seed 42 are 2 6 6 4 2 2 6 3.
TEST(DiceRoll, ShowsItsDice) {
  const auto shown = [](std::string_view text) {
    return dice::show_roll(dice::make_formula(text), 42, 0);
  };
  EXPECT_EQ(shown("4d6kh3+1"), "4d6kh3+1: [(2), 6, 6, 4]+1 = 17");
  EXPECT_EQ(shown("2d6!p"), "2d6!p: [2, 6!, 5!, 3] = 16");
  EXPECT_EQ(shown("3d6ro2cs6f4"), "3d6ro2cs6f4: [(2r), 6*, 6*, 4f] = 1");
}

}  // namespace
}  // namespace dicesim::testing
