// What a policy is worth, by the Markov solver. Nothing here knows how the policy was found.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "chain/decisions/graph.hpp"
#include "core/work_budget.hpp"

namespace dicesim::chain {

/// Options whose values agree to this, relatively, are tied.
inline constexpr double kTie = 1e-11;
/// What rounding may do to a value, as a share of its size.
inline constexpr double kRounding = 1e-14;

/// The mean of what the rest of a game adds to the outcome.
struct Worth {
  double value = 0;
  /// The same if losses counted as gains. Where they cancel, it tells a small value from rounding.
  double size = 0;

  static Worth of(double reward) { return {reward, std::abs(reward)}; }
  Worth operator+(Worth more) const { return {value + more.value, size + more.size}; }
  Worth operator*(double chance) const { return {chance * value, chance * size}; }
};

/// Whether a side gains more than `tolerance`, relatively, by `one` in the place of `other`.
inline bool beats(Mover side, Worth one, Worth other, double tolerance = kTie) {
  return sign_of(side) * (one.value - other.value) >
         tolerance * std::max(std::abs(one.value), std::abs(other.value)) +
             kRounding * std::max(one.size, other.size);
}

inline bool differ(Worth one, Worth other, double tolerance) {
  return beats(Mover::maximizer, one, other, tolerance) ||
         beats(Mover::minimizer, one, other, tolerance);
}

/// From each node. `gains` has what each label adds. The policy must end the game from every node.
std::vector<Worth> evaluate(const DecisionGraph& graph, const Policy& policy,
                            std::span<const Worth> gains, WorkBudget& budget);

/// How games pass through each node.
struct Traffic {
  std::vector<double> visits;  ///< In a game, on average.
  /// The visits, times the mean of what was added to the outcome before each.
  std::vector<double> added;
};

/// Under a policy that ends the game. At each choice a player has the chance `slip` of taking any
/// option at random, which brings games to nodes that the policy would avoid.
Traffic traffic_under(const DecisionGraph& graph, const Policy& policy, double slip,
                      WorkBudget& budget);

}  // namespace dicesim::chain
