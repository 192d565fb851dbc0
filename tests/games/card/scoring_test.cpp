#include "games/card/scoring.hpp"

#include <set>

#include "games/card/plan.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

TEST(CardState, MergesUpperTotalsThatNeedTheSameDice) {
  constexpr std::size_t kAllButSixes = 0b011111;
  const auto& lowest = card::equivalent_totals()[kAllButSixes];
  EXPECT_EQ(lowest[32], 0);  // five sixes aren't enough
  EXPECT_EQ(lowest[33], 33);
  EXPECT_EQ(lowest[44], 39);
  EXPECT_EQ(lowest[50], 45);
  EXPECT_EQ(lowest[62], 57);
  EXPECT_EQ(lowest[63], 63);
}

// Follows every way to fill the upper boxes, in an order that isn't the card's.
void expect_true_gains(const card::Scorer& scorer, card::State state, int total, std::size_t step) {
  if (step == card::kSides) return;
  const std::size_t box = std::array{2U, 5U, 0U, 4U, 1U, 3U}[step];
  for (int dice = 0; dice <= 5; ++dice) {
    const int points = dice * static_cast<int>(box + 1);
    const card::Entry entry = scorer.enter(state, box, points);
    ASSERT_EQ(entry.gain, points + (total < 63 && total + points >= 63 ? 35 : 0));
    ASSERT_EQ(entry.next.upper() == card::kBonusFrom, total + points >= 63);
    expect_true_gains(scorer, entry.next, total + points, step + 1);
  }
}

TEST(CardState, EarnsTheBonusWhenTheTrueTotalDoes) {
  expect_true_gains(card::Scorer({}), {}, 0, 0);
}

TEST(CardState, LeadsOnlyToStatesThatAreSolved) {
  const card::Scorer scorer({});
  const std::vector<std::vector<card::State>> rounds = card::states_by_round({});
  for (std::size_t round = 0; round + 1 < rounds.size(); ++round) {
    std::set<std::uint32_t> reached;
    for (const card::State state : rounds[round]) {
      for (std::size_t box = 0; box < card::kSides; ++box) {
        for (std::size_t dice = 0; dice <= card::kDice && state.is_open(box); ++dice)
          reached.insert(scorer.enter(state, box, static_cast<int>(dice * (box + 1))).next.bits);
      }
    }
    std::set<std::uint32_t> listed;
    for (const card::State state : rounds[round + 1]) listed.insert(state.bits);
    EXPECT_EQ(listed, reached) << "round " << round;
  }
}

}  // namespace
}  // namespace dicesim::testing
