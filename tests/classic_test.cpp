#include "dicesim/classic.hpp"

#include <sstream>

#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

using classic::Seed;

template <class Size>
concept PlaysAsASize = requires(Size size) { classic::game_snake(size, false); };
static_assert(PlaysAsASize<int> && PlaysAsASize<std::size_t> && !PlaysAsASize<double> &&
              !PlaysAsASize<const char*>);

TEST(Classic, PlaysAndAnalysesTheSnakeGame) {
  std::ostringstream trace;
  const std::int64_t turns = classic::game_snake(30, true, Seed{42}, trace);
  EXPECT_THAT(trace.str(),
              ::testing::EndsWith("Game over! in " + std::to_string(turns) + " round\n"));
  EXPECT_EQ(classic::analyze_game(1, 30, Seed{42}).min, turns);
  const auto [mean, min, max, median] = classic::analyze_game(1000, 100, Seed{42});
  EXPECT_EQ(std::tuple(mean, min, max, median), std::tuple(30.668, 15, 82, 30));
  EXPECT_THAT(refusal([] { classic::game_snake(1, false); }), HasSubstr("size must be"));
  EXPECT_THAT(refusal([] { classic::analyze_game(-1, 10); }), HasSubstr("at least 1"));

  std::ostringstream lines;
  classic::iterative_game_analysis(Seed{42}, lines);
  EXPECT_EQ(std::ranges::count(lines.str(), '\n'), 49);
  EXPECT_THAT(lines.str(), ::testing::StartsWith("Average of 100 games for game plan size 2 is "));
}

// The first d6 faces of seed 42 are 2 6 6 4 2 2 6 3, and its first d20 is 7.
TEST(Classic, RollsDice) {
  EXPECT_EQ(classic::rollDice("3d6", Seed{42}), 14);
  EXPECT_THAT(refusal([] { classic::rollDice("3d"); }), HasSubstr("column 3"));

  classic::Die die(20, Seed{42});
  EXPECT_EQ(die.getCurrentValue(), 0);
  EXPECT_EQ(die.roll(), 7);
  EXPECT_EQ(die.getCurrentValue(), 7);
  EXPECT_EQ(die.toString(), "d20: 7");
  EXPECT_EQ(classic::Die().getNumSides(), 6);
  EXPECT_THROW(classic::Die(0), InputError);

  classic::Dice five(Seed{42});
  five.roll();
  EXPECT_EQ(five.faces(), (std::array{2, 6, 6, 4, 2}));
  EXPECT_EQ(five.toString(), "2 6 6 4 2");
  EXPECT_EQ((std::array{five.onesValue(), five.twosValue(), five.threesValue(), five.foursValue(),
                        five.fivesValue(), five.sixesValue()}),
            (std::array{0, 4, 0, 4, 0, 12}));
}

std::string sheet_of(const classic::DiceScoreCard& card) {
  std::ostringstream text;
  card.displayScoresheet(text);
  return text.str();
}

TEST(Classic, ScoreCardStartsEmptyAndRollsOnlyMarkedDice) {
  classic::DiceScoreCard card(Seed{42});
  EXPECT_EQ(sheet_of(card),
            "Current Scoresheet:\n1. Ones:\n2. Twos:\n3. Threes:\n4. Fours:\n5. Fives:\n6. "
            "Sixes:\nBONUS:\nTOTAL:\n");
  EXPECT_EQ(std::tuple(card.onesScore(), card.bonusScore(), card.totalScore()),
            std::tuple(-1, -1, -1));
  card.rollDice(true, true, true, true, true);
  const bool marked[5] = {true, false, false, true, true};
  card.rollDice(marked);
  EXPECT_EQ(card.getDice().toString(), "2 6 6 6 3");
  card.scoreSixes();
  EXPECT_THROW(card.scoreSixes(), InputError);
  EXPECT_EQ(std::tuple(card.sixesScore(), card.bonusScore(), card.totalScore()),
            std::tuple(18, 0, 18));
  EXPECT_THAT(
      sheet_of(card),
      ::testing::EndsWith("5. Fives:\n6. Sixes:    18\nBONUS:        0\nTOTAL:       18\n"));
}

TEST(Classic, ScoreCardEarnsTheBonusAtExactly63) {
  using Card = classic::DiceScoreCard;
  Card card(Seed{1});
  int face = 0;
  for (const auto score : {&Card::scoreOnes, &Card::scoreTwos, &Card::scoreThrees,
                           &Card::scoreFours, &Card::scoreFives, &Card::scoreSixes}) {
    EXPECT_LE(card.bonusScore(), 0);
    for (++face; std::ranges::count(card.getDice().faces(), face) != 3;)
      card.rollDice({true, true, true, true, true});
    (card.*score)();
  }
  EXPECT_EQ(
      (std::array{card.onesScore(), card.twosScore(), card.threesScore(), card.foursScore(),
                  card.fivesScore(), card.sixesScore(), card.bonusScore(), card.totalScore()}),
      (std::array{3, 6, 9, 12, 15, 18, 35, 98}));
}

}  // namespace
}  // namespace dicesim::testing
