#pragma once

#include <exception>
#include <vector>

#include "chain/decisions/strategy_iteration.hpp"

namespace dicesim::chain {

/// What the player sees at each node, as a number from 0. The nodes of one situation have the same
/// mover and as many options.
using Situations = std::vector<std::uint32_t>;
/// At a node of chance, and at one whose choice matters to no figure.
inline constexpr std::uint32_t kNoSituation = 0xFFFFFFFF;

/// Best play needs different options at two nodes that look the same.
struct NeedsMoreInView : std::exception {
  NeedsMoreInView(Node first, Node second) : one(first), other(second) {}
  [[nodiscard]] const char* what() const noexcept override { return "best play needs to see more"; }

  Node one, other;
  bool is_proved = true;  ///< Otherwise the search ran out of budget.
};

/// A policy that takes one option in all the nodes of a situation, and is worth as much from the
/// start as the solution is. It throws NeedsMoreInView if it finds none.
Policy policy_by_situation(const DecisionGraph& graph, const Solution& solution,
                           const Situations& situations, WorkBudget& budget);

}  // namespace dicesim::chain
