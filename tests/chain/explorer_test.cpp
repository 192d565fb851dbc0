#include "chain/explorer.hpp"

#include "chain/kernel.hpp"
#include "chain/search.hpp"
#include "support/checks.hpp"
#include "support/toy_processes.hpp"

namespace dicesim::testing::toys {
namespace {

using chain::Defect;
using ::testing::ElementsAre;

chain::Node states_after_merging(Toy toy) {
  WorkBudget budget(Budget::full, {});
  chain::Explorer explorer(toy, budget);
  while (explorer.deepen()) {
  }
  return chain::merge_equivalent_states(explorer.automaton(), budget).states();
}

TEST(ChainExplorer, MergesTheChasesSeatsIntoGaps) {
  // Between turns the gap can't be 0, and between a turn's two dice it can.
  EXPECT_EQ(states_after_merging(chase(20)), 19 + 20);
}

TEST(ChainExplorer, MergesALongThinAutomatonWithinItsBudget) {
  // Twin tracks, whose states differ only in how far off the end is.
  EXPECT_EQ(states_after_merging({roll(0, 2),
                                  [](std::int64_t state, std::int64_t face) {
                                    return state / 2 == 4999 ? finish()
                                                             : roll(state / 2 * 2 + 1 + face, 2);
                                  }}),
            5000);
}

TEST(ChainExplorer, TakesTheLikeliestStatesFirst) {
  Toy toy(roll(0, 100), [](std::int64_t state, std::int64_t face) {
    if (state < 0 || state == 3) return finish();
    return roll(face == 1 ? -1 - state : state + 1, 100);
  });
  WorkBudget budget(Budget::quick, {});
  chain::Explorer explorer(toy, budget);
  ASSERT_TRUE(explorer.deepen());
  EXPECT_EQ(chain::unpack<std::int64_t>(explorer.state(3)), 3);
  EXPECT_EQ(explorer.surely_lost(), 0);
  EXPECT_FALSE(explorer.deepen());
}

TEST(ChainSearch, TakesNoStepTwiceAndFindsTheSameWithAMemo) {
  const auto counting_down = [](std::int64_t from) {
    return Toy(roll(from, 2), [](std::int64_t left, std::int64_t face) {
      if (left == 70) return face == 1 ? roll(69, 2) : fault();
      return left == 1 ? finish() : roll(left - 1, 2);
    });
  };
  chain::SearchMemo memo;
  Toy first = counting_down(50), second = counting_down(51), faulty = counting_down(72);
  EXPECT_FALSE(chain::find_defect(first, memo, {}));
  EXPECT_FALSE(chain::find_defect(second, memo, {}));
  EXPECT_LE(second.steps_taken(), 3);
  const auto defect = chain::find_defect(faulty, memo, {});
  ASSERT_TRUE(defect);
  EXPECT_EQ(defect->dice, chain::find_defect(faulty, {})->dice);
}

TEST(ChainExplorer, GivesUpEarlyOnAGameWhoseStatesNeverRepeat) {
  Toy toy(roll(0, 6), [](std::int64_t state, std::int64_t face) {
    return state > 1'000'000'000'000'000'000 ? finish({face}) : roll(state * 6 + face, 6);
  });
  EXPECT_EQ(chain::make_table(toy, {}), nullptr);
  EXPECT_LT(toy.steps_taken(), 1'000'000);  // the whole budget is ten million
}

TEST(ChainSearch, FindsTheShortestDiceToAFaultHoweverRare) {
  // Forty sixes running, where a 5 on the d8 is worth thirty of them.
  Toy toy(roll(-1, 8), [](std::int64_t sixes, std::int64_t face) {
    if (sixes < 0) return roll(face == 5 || face == 7 ? 30 : 0, 6);
    if (face != 6) return finish();
    return sixes == 39 ? fault() : roll(sixes + 1, 6);
  });
  const auto defect = chain::find_defect(toy, {});
  ASSERT_TRUE(defect);
  EXPECT_EQ(defect->kind, Defect::Kind::fault);
  EXPECT_EQ(Spelling()(defect->problem), "a fault");
  std::vector<chain::Roll> expected(11, {6, 6});
  expected[0] = {8, 5};
  EXPECT_EQ(defect->dice, expected);
}

TEST(ChainSearch, TriesBothEndsOfAHugeDie) {
  constexpr std::int64_t kSides = 1'000'000'000'000;
  Toy toy(roll(0, kSides), [](std::int64_t /*state*/, std::int64_t face) {
    return face == kSides ? fault() : finish();
  });
  EXPECT_THAT(chain::find_defect(toy, {}).value_or(Defect{}).dice,
              ElementsAre(chain::Roll{kSides, kSides}));
}

TEST(ChainSearch, NamesAStateThatAnEndlessGameKeepsComingBackTo) {
  Toy toy(roll(0, 3), [](std::int64_t state, std::int64_t face) {
    if (state == 0) return face == 3 ? roll(1, 2) : finish();
    return roll(state == 2 ? 3 : 2, 2);
  });
  const auto defect = chain::find_defect(toy, {});
  ASSERT_TRUE(defect);
  EXPECT_EQ(defect->kind, Defect::Kind::endless);
  EXPECT_EQ(chain::unpack<std::int64_t>(defect->state), 2);
  EXPECT_THAT(defect->dice, ElementsAre(chain::Roll{3, 3}, chain::Roll{2, 1}));
}

TEST(ChainSearch, HoldsNeitherALimitNorWhatItDidNotReachAgainstAGame) {
  Toy limited(roll(0, 2), [](std::int64_t /*state*/, std::int64_t /*face*/) { return limit(); });
  EXPECT_FALSE(chain::find_defect(limited, {}));
  // The budget is pinned, since the same games must be refused in every release.
  for (const std::int64_t depth : {100'000, 100'001}) {
    Toy deep(roll(1, 1), [depth](std::int64_t state, std::int64_t /*face*/) {
      return state == depth ? fault() : roll(state + 1, 1);
    });
    EXPECT_EQ(chain::find_defect(deep, {}).has_value(), depth == 100'000);
  }
}

}  // namespace
}  // namespace dicesim::testing::toys
