#include "games/dice/trimmed_sum.hpp"

#include <cmath>

#include "dicesim/dice/notation.hpp"
#include "games/dice/expressions.hpp"
#include "games/dice/ranked_sum.hpp"

namespace dicesim::testing {
namespace {

// The largest relative difference between the two methods, on a term that doesn't explode.
double difference_from_ranked_sum(const std::string& text) {
  const dice::Formula formula = dice::make_formula(text);
  const dice::Pool& pool = formula.nodes.back().pool;
  const dice::Value count = formula.nodes.front().constant;
  WorkBudget budget(Budget::full, {});
  const dice::Pmf die = dice::to_pmf(dice::settled_die(pool), budget);
  const dice::Pmf trimmed = dice::trimmed_sum(pool, die, count, budget);
  const dice::Pmf ranked = dice::ranked_sum(pool, {die}, {{{count}, 1}}, budget);
  if (trimmed.size() != ranked.size()) return 1;
  double largest = 0;
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    if (trimmed[i].value != ranked[i].value) return 1;
    largest = std::max(largest, std::abs(trimmed[i].probability / ranked[i].probability - 1));
  }
  return largest;
}

TEST(TrimmedSum, EqualsTheRankedSum) {
  check_property(300, [] {
    const std::int64_t sides = draw_between(1, 8);
    const std::string text =
        draw_number(1, 14) + "d" + std::to_string(sides) + draw_modifiers(sides, 9);
    RC_PRE(text.find('!') == std::string::npos && is_accepted(text));
    RC_LOG() << text;
    RC_ASSERT(difference_from_ranked_sum(text) < 1e-13);
  });
}

using LargeTrimmedSum = ::testing::TestWithParam<const char*>;

TEST_P(LargeTrimmedSum, EqualsTheRankedSum) {
  EXPECT_LT(difference_from_ranked_sum(GetParam()), 1e-12);
}

INSTANTIATE_TEST_SUITE_P(Solver, LargeTrimmedSum,
                         ::testing::Values("120d6dl1", "120d6ro1dh2", "100d6dh3dl2", "60d20kh30",
                                           "100dFdl5cs1f-1"),
                         NamedByText());

// Dropping the lowest of so many dice nearly always drops a 1.
TEST(TrimmedSum, SolvesAThousandDiceBesideASimulation) {
  const Exact exact = dice::make_game("1000d6dl1")->solve(Budget::quick);
  EXPECT_NEAR(exact.mean.value_or(0), 3499, 1e-9);
  EXPECT_NEAR(exact.variance.value_or(0), 1000 * 35.0 / 12, 1e-9);
}

}  // namespace
}  // namespace dicesim::testing
