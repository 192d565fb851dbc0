#include "games/card/planner.hpp"

#include "games/card/rule_sets.hpp"
#include "simd/kernels.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

struct PlannerOutput {
  std::vector<double> values;
  std::vector<std::uint16_t> decisions;
};

// The last two rounds are solved in full. Of the earlier ones, a sample keeps the test quick: the
// states that it skips count as 0, which makes ties common.
PlannerOutput run_planner(card::Rules rules, const std::string& kernel) {
  constexpr std::size_t kSample = 101;
  const card::Planner planner = card::planner_for(kernel);
  const card::Scorer scorer(rules);
  const std::vector<std::vector<card::State>> rounds = card::states_by_round(rules);
  PlannerOutput output{std::vector<double>(card::State::count(rules)), {}};
  for (std::size_t round = rounds.size(); round-- > 0;) {
    const std::size_t stride = round + 2 >= rounds.size() ? 1 : 1 + rounds[round].size() / kSample;
    std::vector<card::State> states;
    for (std::size_t i = 0; i < rounds[round].size(); i += stride)
      states.push_back(rounds[round][i]);
    planner.value_states(scorer, states, output.values.data());
    std::vector<card::Plan> plans(states.size());
    planner.plan_states(scorer, states, output.values.data(), plans.data());
    for (const card::Plan& plan : plans) {
      for (const card::Decision decision : plan) output.decisions.push_back(decision.bits);
    }
  }
  return output;
}

using CardPlanner = ::testing::TestWithParam<card::Rules>;

TEST_P(CardPlanner, GivesTheSameBitsOnEveryInstructionSet) {
  const PlannerOutput portable = run_planner(GetParam(), "reference");
  ASSERT_GT(portable.values[0], 0);
  for (const std::string& kernel : simd::kernel_names()) {
    const PlannerOutput vector = run_planner(GetParam(), kernel);
    EXPECT_TRUE(vector.values == portable.values) << kernel;
    EXPECT_TRUE(vector.decisions == portable.decisions) << kernel;
  }
}

INSTANTIATE_TEST_SUITE_P(, CardPlanner, every_card(), card_name);

TEST(CardPlannerKernel, IsTheOneNamed) {
  ASSERT_FALSE(simd::kernel_names().empty());
  for (const std::string& kernel : simd::kernel_names())
    EXPECT_EQ(simd::kernel_name(card::planner_for(kernel).target), kernel);
  EXPECT_EQ(card::planner_for("auto").target, simd::best_target());
  EXPECT_THAT(simd::kernel_name(card::planner_for("reference").target),
              ::testing::AnyOf("scalar", "emu128"));
}

}  // namespace
}  // namespace dicesim::testing
