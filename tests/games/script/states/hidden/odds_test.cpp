#include "games/script/states/hidden/odds.hpp"

#include <gtest/gtest.h>

#include <array>
#include <utility>

namespace dicesim::script::hidden {
namespace {

std::vector<double> chances_of(const Odds& odds, std::size_t outcomes) {
  std::vector<double> chances(outcomes);
  double reached = 1;
  for (std::size_t die = 0; reached > 0; ++die) {
    const double per_face = std::exchange(reached, 0) / static_cast<double>(odds.sides(die));
    for (std::uint64_t face = 1; face <= odds.sides(die);) {
      const Odds::Run& run = odds.run_of(die, face);
      (run.outcome ? chances[*run.outcome] : reached) +=
          per_face * static_cast<double>(run.last_face - face + 1);
      face = run.last_face + 1;
    }
  }
  return chances;
}

TEST(ScriptOdds, AChanceIsTheSimplestFractionThatRoundsToIt) {
  const Odds odds = Odds::of_gaps(std::array{0.0, 0.55, 1.0});
  EXPECT_EQ(odds.sides(0), 20);
  EXPECT_EQ(odds.run_of(0, 1).last_face, 11);
  EXPECT_EQ(Odds::of_gaps(std::array{0.0, 1.0 / 6, 0.1 + 0.2, 1.0}).sides(0), 30);
}

TEST(ScriptOdds, TinyChancesKeepTheirDigits) {
  const std::vector<double> wanted{1e-250, 0.3, 1e-20, 0.7, 3e-7};
  const std::vector<double> found = chances_of(Odds::of_chances(wanted), wanted.size());
  for (std::size_t at = 0; at < wanted.size(); ++at)
    EXPECT_NEAR(found[at] / wanted[at] * (1 + 3e-7), 1, 1e-11);
  const double nearly_sure = 1 - 1e-13;
  EXPECT_NEAR(
      chances_of(Odds::of_gaps(std::array{0.0, nearly_sure, 1.0}), 2)[1] / (1 - nearly_sure), 1,
      1e-9);
}

}  // namespace
}  // namespace dicesim::script::hidden
