// A plan is a strategy's policy for one round: its decision for every roll, in one state.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "games/card/scoring.hpp"

namespace dicesim::card {

/// What to do with one roll: the keeper before each reroll, as an index into Hand::keepers,
/// and the box that it goes in at the end.
struct Decision {
  std::uint16_t bits = 0;

  static constexpr unsigned kMostKeepers = 32;
  static Decision of(std::size_t first_keep, std::size_t second_keep, std::size_t box) {
    return {
        static_cast<std::uint16_t>(first_keep + kMostKeepers * (second_keep + kMostKeepers * box))};
  }
  [[nodiscard]] std::size_t keep(std::size_t reroll) const {
    return (reroll == 0 ? bits : bits / kMostKeepers) % kMostKeepers;
  }
  [[nodiscard]] std::size_t box() const { return bits / (kMostKeepers * kMostKeepers); }
};

/// A round's decisions in one state, by roll.
using Plan = std::array<Decision, kRolls>;

/// A strategy that depends only on the State. It can be played on vectors, and evaluated exactly.
class PlannedStrategy : public Strategy {
 public:
  [[nodiscard]] const PlannedStrategy* planned() const final { return this; }
  /// Refuses rules that it can't play.
  virtual void check_fits(Rules rules) const = 0;
  /// For states with a box still open. The kernel changes only the speed.
  virtual void plan(std::span<const State> states, Plan* plans, std::string_view kernel) const = 0;
};

/// For each number of filled boxes, every state that a game can be in, except at the end.
std::vector<std::vector<State>> states_by_round(Rules rules);

/// Calls visit(states) on runs of those states in parallel, a round at a time from the last. After
/// each round, `after_round` is told on the calling thread what fraction of the states is done.
void for_states_backwards(Rules rules, const RunContext& context,
                          const std::function<void(std::span<const State>)>& visit,
                          const std::function<void(double)>& after_round = {});

/// For showing progress: finding the optimal strategy takes about this share of a whole solve, and
/// evaluating it takes the rest.
inline constexpr double kInductionShare = 0.2;

}  // namespace dicesim::card
