#pragma once

#include <functional>

#include "chain/decisions/strategy_iteration.hpp"

namespace dicesim::chain {

/// Solves a graph without dead ends, on the threads of the arena that it is called in, with the
/// same bits on any number. `on_progress` hears the share that is done. It throws NoValue or
/// OverBudget.
Solution solve_in_full_view(const DecisionGraph& graph, WorkBudget& budget,
                            const std::function<void(double)>& on_progress = {});

/// What a transition is worth: its reward, and then the rest of the game.
inline Worth worth_of(const Transition& step, const DecisionGraph& graph,
                      const Solution& solution) {
  const Worth reward = Worth::of(graph.rewards[step.label]);
  return is_node(step.to) ? reward + solution.worths[step.to] : reward;
}

}  // namespace dicesim::chain
