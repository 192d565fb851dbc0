// One step of backward induction: the value and the plan of a state, from the values of later ones.
// A last roll is worth its best box, a keeper the mean of the rolls that it can become, and an
// earlier roll its best keeper. Each lane of a vector holds one state. Lanes never mix and no
// operation is fused, so every instruction set gives the same bits.
#pragma once

#include "games/card/plan.hpp"

namespace dicesim::card {

/// Choices this close to the best are ties, so that rounding can't change a seeded game.
inline constexpr double kTieTolerance = 1e-9;

/// The planner's code for one instruction set.
struct Planner {
  std::int64_t target = 0;  ///< The Highway target that it was compiled for.
  /// `state_values` has, for every later state, the points still to come under optimal play.
  /// This writes it for the given states.
  void (*value_states)(const Scorer& scorer, std::span<const State> states, double* state_values);
  void (*plan_states)(const Scorer& scorer, std::span<const State> states,
                      const double* state_values, Plan* plans);
};

/// The reference kernel gets the portable version, which needs no vector instructions.
Planner planner_for(std::string_view kernel);

}  // namespace dicesim::card
