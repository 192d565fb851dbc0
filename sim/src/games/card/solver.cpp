#include "games/card/solver.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "dicesim/core/run_context.hpp"

namespace dicesim::card {
namespace {

constexpr std::size_t kUpperCardTotals = kMostUpperPoints + kUpperBonus + 1;

// States are evaluated a few at a time. The compiler puts them on vectors where it can, and
// elsewhere their additions to memory overlap.
constexpr std::size_t kStatesAtOnce = 4;
using Chances = std::array<double, kStatesAtOnce>;
using HandChances = std::array<Chances, kHands>;
// By state, box and points.
using ScoreChances =
    std::array<std::array<std::array<double, kPointValues>, kBoxes>, kStatesAtOnce>;

// Rolls the missing dice of every hand, which brings all of the probability to the rolls.
void roll_missing_dice(const Hands& table, HandChances& chances) {
  for (std::size_t hand = 0; hand < kFirstRoll; ++hand) {
    Chances each = chances[hand];
    for (double& chance : each) chance *= 1.0 / kSides;
    for (const std::size_t larger : table.with_one_more[hand]) {
      for (std::size_t i = 0; i < kStatesAtOnce; ++i) chances[larger][i] += each[i];
    }
  }
}

// Of the points still to come from a state.
struct ScoreToGo {
  double mean = 0;
  double mean_square = 0;
  double bonus_rate = 0;
  int min = 0;
  int max = 0;
};

class Evaluation {
 public:
  Evaluation(Rules rules, const PlannedStrategy& strategy, const RunContext& context)
      : scorer_(rules), to_go_(State::count(rules)) {
    first_roll_[0].fill(1);
    roll_missing_dice(hands_, first_roll_);
    if (rules.variant == Variant::upper) pmfs_.assign(State::count(rules), {1});
    const auto evaluate_run = [&](std::span<const State> states) {
      std::vector<Plan> plans(states.size() + kStatesAtOnce);  // the spare ones fill the last lanes
      strategy.plan(states, plans.data(), context.kernel());
      ScoreChances pooled{};
      for (std::size_t at = 0; at < states.size(); at += kStatesAtOnce)
        evaluate(states.subspan(at, std::min(kStatesAtOnce, states.size() - at)), &plans[at],
                 pooled);
    };
    for_states_backwards(rules, context, evaluate_run, [&](double done) {
      context.report_progress(std::lerp(kInductionShare, 1.0, done));
    });
  }

  [[nodiscard]] Exact result() const {
    const ScoreToGo& whole = to_go_[0];
    Exact exact;
    exact.mean = whole.mean;
    exact.variance = whole.mean_square - whole.mean * whole.mean;
    exact.min = whole.min;
    exact.max = whole.max;
    exact.counter_means["bonus_rate"] = {whole.bonus_rate};
    if (pmfs_.empty())
      exact.why_missing = "the full card has too many states to keep a distribution for each";
    for (std::size_t total = 0; !pmfs_.empty() && total < kUpperCardTotals; ++total) {
      if (pmfs_[0][total] > 0) exact.pmf.push_back({static_cast<Outcome>(total), pmfs_[0][total]});
    }
    return exact;
  }

 private:
  [[nodiscard]] HandChances reroll(const HandChances& before, const Plan* plans,
                                   std::size_t which) const {
    HandChances after{};
    for (std::size_t roll = 0; roll < kRolls; ++roll) {
      const std::uint16_t* keepers = hands_.roll(roll).keepers.data();
      for (std::size_t i = 0; i < kStatesAtOnce; ++i)
        after[keepers[plans[i][roll].keep(which)]][i] += before[kFirstRoll + roll][i];
    }
    roll_missing_dice(hands_, after);
    return after;
  }

  // Apart from jokers, rolls that put the same points in a box have the same future, so their
  // probabilities are pooled before it is looked up.
  void evaluate(std::span<const State> states, const Plan* plans, ScoreChances& pooled) {
    const HandChances last_roll = reroll(reroll(first_roll_, plans, 0), plans, 1);
    for (const State state : states) {
      to_go_[state.bits].min = std::numeric_limits<int>::max();
      if (!pmfs_.empty()) pmfs_[state.bits] = {};
    }
    for (std::size_t roll = 0; roll < kRolls; ++roll) {
      const Chances& chances = last_roll[kFirstRoll + roll];
      const bool may_be_joker = hands_.five_of[roll] != 0;
      for (std::size_t i = 0; i < states.size(); ++i) {
        const std::size_t box = plans[i][roll].box();
        if (may_be_joker) {
          add_outcome(states[i], scorer_.score(states[i], box, roll), chances[i]);
        } else {
          pooled[i][box][hands_.points[roll][box]] += chances[i];
        }
      }
    }
    for (std::size_t i = 0; i < states.size(); ++i) add_scores(states[i], pooled[i]);
  }

  // Leaves the chances at 0, for the next state.
  void add_scores(State state, ScoreChances::value_type& chances) {
    for (std::size_t box = 0; box < scorer_.boxes(); ++box) {
      if (!state.is_open(box)) continue;
      for (const std::uint8_t points : hands_.possible_points[box]) {
        if (const double chance = std::exchange(chances[box][points], 0); chance > 0)
          add_outcome(state, scorer_.enter(state, box, points), chance);
      }
    }
  }

  void add_outcome(State state, const Entry& entry, double chance) {
    if (chance == 0) return;
    ScoreToGo& sum = to_go_[state.bits];
    const ScoreToGo& later = to_go_[entry.next.bits];
    sum.mean += chance * (entry.gain + later.mean);
    sum.mean_square += chance * (entry.gain * (entry.gain + 2 * later.mean) + later.mean_square);
    sum.bonus_rate += chance * (entry.next.upper() == kBonusFrom ? 1 : later.bonus_rate);
    sum.min = std::min(sum.min, entry.gain + later.min);
    sum.max = std::max(sum.max, entry.gain + later.max);
    if (pmfs_.empty()) return;
    for (int rest = later.min; rest <= later.max; ++rest) {
      pmfs_[state.bits][static_cast<std::size_t>(entry.gain) + static_cast<std::size_t>(rest)] +=
          chance * pmfs_[entry.next.bits][static_cast<std::size_t>(rest)];
    }
  }

  Scorer scorer_;
  const Hands& hands_ = hands();
  HandChances first_roll_{};
  std::vector<ScoreToGo> to_go_;
  std::vector<std::array<double, kUpperCardTotals>> pmfs_;
};

}  // namespace

Exact solve(Rules rules, const PlannedStrategy& strategy, const RunContext& context) {
  return Evaluation(rules, strategy, context).result();
}

}  // namespace dicesim::card
