#include "chain/solve.hpp"

#include <cmath>

#include "chain/explorer.hpp"
#include "chain/moments.hpp"
#include "dicesim/snake/rules.hpp"
#include "support/checks.hpp"
#include "support/property.hpp"
#include "support/toy_processes.hpp"

namespace dicesim::testing::toys {
namespace {

using chain::Distribution;

Exact solve_toy(Toy toy, const chain::Question& question = {}) {
  return chain::solve(toy, question, Budget::quick, {});
}

double chance_of(const Exact& exact, Outcome value) {
  const auto found = std::ranges::find(exact.pmf, value, &Chance::value);
  return found == exact.pmf.end() ? 0 : found->probability;
}

// Each roll of a d6 adds `amount`, up to the first 6.
Toy until_six(std::int64_t amount, std::int64_t start = 0) {
  return {roll(0, 6, {start}), [amount](std::int64_t /*state*/, std::int64_t face) {
            return face == 6 ? finish({amount}) : roll(0, 6, {amount});
          }};
}

struct AmountsCase {
  std::string name;
  std::vector<std::int64_t> amounts;
  friend std::ostream& operator<<(std::ostream& out, const AmountsCase& c) { return out << c.name; }
};

class RandomAutomata : public ::testing::TestWithParam<AmountsCase> {};

TEST_P(RandomAutomata, AreSolvedAsEnumerationSolvesThem) {
  check_property(25, [] {
    Toy toy = draw_toy(std::array<std::uint64_t, 3>{1, 2, 3}, GetParam().amounts, 1, true);
    const Exact exact = chain::solve(toy, {}, Budget::full, {});
    RC_ASSERT(exact.why_missing == "");
    std::vector<Chance> expected;
    for (const auto& [value, chance] : enumerate(toy, 100)) {
      expected.push_back({value, chance});
      RC_ASSERT(std::abs(chance_of(exact, value) - chance) <= 1e-12 * chance + 2e-15);
    }
    double total = exact.tail;
    for (const Chance& chance : exact.pmf) total += chance.probability;
    RC_ASSERT(std::abs(total - 1) < 1e-13);
    const Moments moments = moments_of(expected);
    RC_ASSERT(std::abs(*exact.mean - moments.mean) <=
              1e-11 * (std::abs(moments.mean) + std::sqrt(moments.variance)));
    RC_ASSERT(std::abs(*exact.variance - moments.variance) <= 1e-10 * moments.variance);

    // With at most six states, a bound is reached within six dice, or there is none.
    const auto early = enumerate(toy, 6);
    const auto bound = [](Outcome soon, Outcome later) {
      return soon == later ? std::optional(soon) : std::nullopt;
    };
    RC_ASSERT(exact.min == bound(early.begin()->first, expected.front().value));
    RC_ASSERT(exact.max == bound(early.rbegin()->first, expected.back().value));
  });
}

INSTANTIATE_TEST_SUITE_P(
    ChainSolve, RandomAutomata,
    ::testing::Values(AmountsCase{"Turns", {0, 1}}, AmountsCase{"MostlyNothing", {0, 0, 0, 2, 5}},
                      AmountsCase{"Falling", {0, -1, -3}}, AmountsCase{"BothSigns", {-1, 0, 1, 2}},
                      AmountsCase{"CommonFactor", {0, 1'000'000, 3'000'000}},
                      AmountsCase{"FarApart", {0, 1'000'000'007, 2'000'000'011}}),
    ::testing::PrintToStringParamName());

TEST(ChainSolve, GivesAGameWithoutDiceItsOneOutcome) {
  const Exact exact = solve_toy({finish({-7}), {}});
  EXPECT_EQ(exact.mean, -7);
  EXPECT_EQ(exact.variance, 0);
  EXPECT_EQ(chance_of(exact, -7), 1);
}

TEST(ChainSolve, KeepsASmallVarianceBesideAHugeMean) {
  const Exact exact = solve_toy(until_six(1, 1'000'000'000'000'000));
  EXPECT_NEAR(exact.variance.value_or(0), 30, 1e-11);
  EXPECT_NEAR(chance_of(exact, 1'000'000'000'000'002), 5.0 / 36, 1e-15);
}

TEST(ChainSolve, MatchesThePublishedChaseAndCraps) {
  Toy table = chase(100);
  EXPECT_NEAR(chain::solve(table, {}, Budget::full, {}).mean.value_or(0), 3780.6186217847903, 1e-8);
  Toy craps = craps_hand();
  EXPECT_NEAR(solve_toy(craps).mean.value_or(0), 1671.0 / 196, 1e-13);
  const auto hand = chain::distribution_through(craps, 0, 154, Budget::quick, {});
  ASSERT_TRUE(hand);
  EXPECT_NEAR(hand->chance(154, Distribution::kHighest).value_or(0) / 1.7888242615224019e-10, 1,
              1e-11);
}

TEST(ChainSolve, KnowsTinyChancesAtEitherEnd) {
  const double expected = std::pow(5.0 / 6, 3699);  // about 1e-293
  for (const std::int64_t sign : {1, -1}) {
    Toy toy = until_six(sign);
    const auto found = chain::distribution_through(toy, 0, sign * 3700, Budget::quick, {});
    ASSERT_TRUE(found);
    const auto beyond = sign > 0 ? found->chance(3700, Distribution::kHighest)
                                 : found->chance(Distribution::kLowest, -3700);
    EXPECT_NEAR(beyond.value_or(0) / expected, 1, 1e-10);
    EXPECT_NEAR(found->chance(sign * 3700, sign * 3700).value_or(0) / expected, 1.0 / 6, 1e-10);
  }
  Toy toy = until_six(1);
  EXPECT_EQ(chain::distribution_through(toy, 0, 10, Budget::quick, {})->chance(500, 500),
            std::nullopt);
}

TEST(ChainSolve, AgreesWithTheSnakeSolverThoughTheStatesNeverEnd) {
  const Exact exact = solve_toy(classroom_snake(30));
  const Exact expected = snake::make_game({.size = 30})->solve(Budget::quick);
  EXPECT_NEAR(exact.mean.value_or(0), *expected.mean, 1e-12);
  EXPECT_NEAR(exact.variance.value_or(0), *expected.variance, 1e-11);
  EXPECT_EQ(exact.min, std::nullopt);  // a toy tells nothing of its unexplored states
  EXPECT_EQ(exact.unproved.min, expected.min);
  EXPECT_EQ(exact.max, std::nullopt);
  for (const Outcome turns : {1, 10, 150}) {
    EXPECT_NEAR(chance_of(exact, turns) / chance_of(expected, turns), 1, 1e-11);
  }
}

TEST(ChainSolve, ClaimsNoMaximumForACountThatIsPartOfTheState) {
  const Exact exact = solve_toy({roll(1, 2), [](std::int64_t tosses, std::int64_t face) {
                                   return face == 1 ? finish({tosses}) : roll(tosses + 1, 2);
                                 }});
  EXPECT_NEAR(exact.mean.value_or(0), 2, 1e-14);
  EXPECT_EQ(exact.unproved.min, 1);
  EXPECT_EQ(exact.max, std::nullopt);
}

TEST(ChainSolve, SettlesAtOnceOnAConstantOutcomeOfEndlessStates) {
  Toy toy(roll(0, 2), [](std::int64_t tosses, std::int64_t face) {
    return face == 1 ? finish({1}) : roll(tosses + 1, 2);
  });
  const auto always_one = [](std::size_t /*result*/, std::span<const chain::Waiting> /*games*/) {
    return chain::Prospect{1, 1};
  };
  chain::Exploration exploration(toy, Budget::full, {.prospect = always_one});
  const Exact exact = chain::solve(exploration, {}, {});
  EXPECT_EQ(exact.mean, 1);
  EXPECT_EQ(exact.variance, 0);
  EXPECT_LT(toy.steps_taken(), 200'000);
  // Without that knowledge, no depth can show that nothing else comes up.
  const Exact unforeseen = solve_toy(toy);
  EXPECT_NEAR(unforeseen.mean.value_or(0), 1, 1e-15);
  EXPECT_EQ(unforeseen.variance, std::nullopt);
  EXPECT_EQ(unforeseen.max, std::nullopt);
}

TEST(ChainSolve, KeepsItsDigitsOverTheFacesOfALargeDie) {
  const Exact exact = solve_toy(
      {roll(0, 50'000), [](std::int64_t /*state*/, std::int64_t face) { return finish({face}); }});
  EXPECT_NEAR(exact.mean.value_or(0), 25'000.5, 1e-11);
}

TEST(ChainSolve, GivesTheStPetersburgGameADistributionButNoMean) {
  const Exact exact = solve_toy({roll(0, 2), [](std::int64_t heads, std::int64_t face) {
                                   if (face == 1) return finish({std::int64_t{1} << heads});
                                   return heads == 62 ? limit() : roll(heads + 1, 2);
                                 }});
  EXPECT_EQ(exact.mean, std::nullopt);
  EXPECT_THAT(exact.why_missing, HasSubstr("pass a limit"));
  EXPECT_EQ(chance_of(exact, 8), 1.0 / 16);
}

TEST(ChainSolve, SaysWhatStandsInTheWay) {
  const auto why = [](const Move& on_one) {
    return solve_toy({roll(0, 2),
                      [&](std::int64_t state, std::int64_t face) {
                        return face == 1 || state == 1 ? on_one : finish();
                      }})
        .why_missing;
  };
  EXPECT_THAT(why(fault()), HasSubstr("fault"));
  EXPECT_THAT(why(limit()), HasSubstr("limit"));
  EXPECT_THAT(why(roll(1, 2)), HasSubstr("never end"));
  EXPECT_THAT(why(roll(1, 1'000'000'000)), HasSubstr("too many states"));
}

TEST(ChainSolve, GivesTheMeansOfCountersAndTakesRunsOfFaces) {
  const Exact exact = solve_toy(
      {roll(0, 4'000'000'000'000),
       [](std::int64_t /*state*/, std::int64_t face) {
         Move move =
             face <= 1'000'000'000'000 ? finish({1, 1, 0}) : roll(0, 4'000'000'000'000, {1, 0, -2});
         move.same_up_to = face <= 1'000'000'000'000 ? 1'000'000'000'000 : 4'000'000'000'000;
         return move;
       },
       3},
      {.counters = {{.mean_name = "both", .labels = {"a", "b"}}}});
  EXPECT_EQ(exact.mean, 4);
  EXPECT_THAT(exact.counter_means.at("both"), ::testing::ElementsAre(1, -6));
}

// Each of many states leads to others all over, so the factors would be dense.
TEST(ChainSolve, IteratesAComponentThatIsDearToEliminate) {
  constexpr std::int64_t kStates = 701;
  Toy toy(roll(1, 4), [](std::int64_t state, std::int64_t face) {
    if (face == 4) return finish({state % 3});
    return roll((state * state * face + state + face) % kStates, 4, {state % 50 == 0 ? 1 : 0});
  });
  WorkBudget ample(Budget::full, {});
  chain::Explorer explorer(toy, ample);
  while (explorer.deepen()) {
  }
  const chain::Automaton automaton = explorer.automaton();
  const chain::MarkovChain markov = chain::to_markov_chain(automaton);
  const chain::FundamentalMatrix direct(markov, chain::Method::eliminate, ample);

  WorkBudget small(8e6, {});
  const chain::FundamentalMatrix iterated(markov, chain::Method::cheapest, small);
  const std::vector<double> visits = iterated.expected_visits();
  const std::vector<double> means = chain::means_to_go(iterated, automaton.amounts[0]);
  WorkBudget as_small(8e6, {});
  EXPECT_THROW(chain::FundamentalMatrix(markov, chain::Method::eliminate, as_small), OverBudget);
  EXPECT_THAT(visits, ::testing::Pointwise(::testing::DoubleNear(1e-14), direct.expected_visits()));
  EXPECT_THAT(means, ::testing::Pointwise(::testing::DoubleNear(1e-13),
                                          chain::means_to_go(direct, automaton.amounts[0])));
  EXPECT_NEAR(moments_of(solve_toy(toy).pmf).mean, means[markov.start], 1e-12);
}

}  // namespace
}  // namespace dicesim::testing::toys
