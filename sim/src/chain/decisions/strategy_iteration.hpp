#pragma once

#include <cstdint>
#include <vector>

#include "chain/decisions/evaluation.hpp"

namespace dicesim::chain {

/// Best play with everything in view.
struct Solution {
  std::vector<Worth> worths;  ///< Of each node.
  /// At each node the first of the best options, unless that would never end the game.
  Policy policy;
  /// For each transition, whether it is among the best options of its node. Threads write to it.
  std::vector<std::uint8_t> is_best;
};

/// Solves a graph whose nodes all have some way to the end, where a transition adds the gain of its
/// label. It throws NoValue or OverBudget.
Solution iterate_strategies(const DecisionGraph& graph, std::span<const Worth> gains,
                            WorkBudget& budget);

}  // namespace dicesim::chain
