#include "games/snake/tune/candidates.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "dicesim/tune.hpp"
#include "games/snake/tune/changes.hpp"

namespace dicesim::snake {
namespace {

double mean_turns(const Rules& rules) { return *make_game(rules)->solve(Budget::full).mean; }

TEST(AnEstimateOfGrowth, IsNearTheTrueEffectOfASmallChange) {
  const Rules rules = chutes_and_ladders();

  for (const Change& change :
       {Change{{28, 84}, Change::Kind::move_to, 90}, Change{{49, 11}, Change::Kind::move_to, 30},
        Change{{71, 91}, Change::Kind::move_from, 55}, Change{{9, 31}, Change::Kind::remove, 9}}) {
    Rules changed = rules;
    changed.jumps = Changes(rules).jumps_after({change});
    const double effect = std::log(mean_turns(changed) / mean_turns(rules));
    EXPECT_NEAR(estimate_growth(rules, {&change, 1})[0] / effect, 1, 0.35) << change.jump.from;
  }
}

TEST(AnEstimateOfGrowth, LeadsToASmallMoveAmongTooManyToTry) {
  Rules rules = plain_rules();
  rules.size = 400;
  rules.overshoot = Overshoot::win;
  std::string jumps;
  for (std::int64_t from = 4; from < rules.size; from += 4) {
    rules.jumps.push_back({from, from + 1 + from % 3});
    jumps += "," + std::to_string(from) + ":" + std::to_string(rules.jumps.back().to);
  }
  rules.jumps[50].to += 12;
  const Tuning tuning = tune({{{"preset", {"plain"}},
                               {"size", {400}},
                               {"overshoot", {"win"}},
                               {"jumps", {jumps.substr(1)}}},
                              {"mean=.." + std::to_string(mean_turns(rules) + 1e-5)}});
  EXPECT_FALSE(tuning.tried_every_single);
  ASSERT_EQ(tuning.best.changes.size(), 1);
  EXPECT_TRUE(tuning.best.meets_all);
  EXPECT_LE(tuning.best.changes[0].distance(), 12);
}

}  // namespace
}  // namespace dicesim::snake
