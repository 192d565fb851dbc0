// Keeping a policy one under which the game ends, and finding where neither side would end it.
#pragma once

#include <functional>
#include <optional>

#include "chain/decisions/attractor.hpp"
#include "core/work_budget.hpp"

namespace dicesim::chain {

/// Whether a player may take an option. It is asked of players' nodes alone.
using OptionFilter = std::function<bool(Node node, std::uint32_t option)>;

/// Every node of the graph must have some way to the end. The graph and the budget must outlive it.
class LoopGuard {
 public:
  LoopGuard(const DecisionGraph& graph, WorkBudget& budget);

  /// Whether the game ends under every policy, as most do.
  [[nodiscard]] bool always_ends() const { return always_ends_; }

  /// A node of this side in a loop that the policy never leaves, if there is such a loop.
  [[nodiscard]] std::optional<Node> node_in_loop(const Policy& policy, Mover side) const;

  /// Changes the policy in its loops until it ends the game, each time to the first allowed option
  /// that is nearer the end. Returns false, and changes nothing, if the allowed options can't.
  bool make_end(Policy& policy, const OptionFilter& allows) const;

  /// Makes one side's part of the policy force the end wherever that side can.
  void force_end(Policy& policy, Mover side) const;

  /// A node of a loop that one side can keep to by best options alone, and that the other side can
  /// leave only at a loss. Each then does best to wait for the other, so the game has no one value.
  [[nodiscard]] std::optional<Node> standoff(const OptionFilter& is_best) const;

 private:
  [[nodiscard]] Distances distances(const OptionFilter& allows, Mover stalling) const;
  [[nodiscard]] Distances distances_under(const Policy& policy) const;
  void step_nearer(Policy& policy, Node node, const Distances& distances,
                   const OptionFilter& allows) const;
  [[nodiscard]] std::optional<Node> standoff_by(Mover stalling, const OptionFilter& is_best) const;

  const DecisionGraph& graph_;
  WorkBudget& budget_;
  Attractor attractor_;
  bool always_ends_;
};

}  // namespace dicesim::chain
