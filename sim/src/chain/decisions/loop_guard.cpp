#include "chain/decisions/loop_guard.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "chain/components.hpp"

namespace dicesim::chain {
namespace {

/// A search of the graph, for each transition.
constexpr double kLoopSearchSteps = 10;
/// Mending one loop can make another. After so many rounds, all that leads to a loop is changed.
constexpr int kMostGentleRounds = 8;

bool any_option(Node /*node*/, std::uint32_t /*option*/) { return true; }

bool all_end(const Distances& distances) { return std::ranges::count(distances, kNever) == 0; }

// The largest sets of nodes in which one side can keep a game, where both take only best options.
// They are found as maximal end components are: what leaves a strongly connected component is
// dropped, until nothing does.
class Stall {
 public:
  Stall(const DecisionGraph& graph, Mover stalling, const OptionFilter& is_best,
        const Distances& distances)
      : graph_(graph), stalling_(stalling) {
    for (Node node = 0; node < graph.nodes(); ways_.finish_node(), ++node) {
      const std::span<const Transition> steps = graph.chain.from(node);
      for (std::uint32_t at = 0; at < steps.size() && distances[node] == kNever; ++at) {
        if (!graph.is_choice(node) || is_best(node, at)) ways_.transitions.push_back(steps[at]);
      }
    }
  }

  // Returns whether it dropped any.
  bool drop_leaks() {
    const Components components(ways_);
    MarkovChain kept;
    for (Node node = 0; node < ways_.nodes(); kept.finish_node(), ++node) {
      const auto stays = [&](const Transition& step) {
        return components.contains(components.of(node), step.to);
      };
      if (graph_.movers[node] == stalling_ || std::ranges::all_of(ways_.from(node), stays)) {
        std::ranges::copy_if(ways_.from(node), std::back_inserter(kept.transitions), stays);
      }
    }
    std::swap(ways_, kept);
    return ways_.transitions.size() < kept.transitions.size();
  }

  [[nodiscard]] std::optional<Node> where_other_side_may_leave() const {
    const Components components(ways_);
    for (Node node = 0; node < ways_.nodes(); ++node) {
      if (graph_.movers[node] != opponent_of(stalling_) || ways_.from(node).empty()) continue;
      const auto leaves = [&](const Transition& option) {
        return !is_barred(option) && !components.contains(components.of(node), option.to);
      };
      if (std::ranges::any_of(graph_.chain.from(node), leaves)) return node;
    }
    return std::nullopt;
  }

 private:
  const DecisionGraph& graph_;
  Mover stalling_;
  MarkovChain ways_;  // a node that is dropped has no transitions
};

}  // namespace

LoopGuard::LoopGuard(const DecisionGraph& graph, WorkBudget& budget)
    : graph_(graph),
      budget_(budget),
      attractor_(graph),
      always_ends_(all_end(attractor_.distances(any_option, [](Mover /*side*/) { return true; }))) {
}

// Nobody stalls if `stalling` is chance.
Distances LoopGuard::distances(const OptionFilter& allows, Mover stalling) const {
  budget_.spend(kLoopSearchSteps * static_cast<double>(graph_.chain.transitions.size()));
  return attractor_.distances(
      [&](Node node, std::uint32_t option) {
        return !graph_.is_choice(node) || allows(node, option);
      },
      [&](Mover side) { return side == stalling; });
}

Distances LoopGuard::distances_under(const Policy& policy) const {
  return distances([&](Node node, std::uint32_t option) { return option == policy[node]; },
                   Mover::chance);
}

std::optional<Node> LoopGuard::node_in_loop(const Policy& policy, Mover side) const {
  if (always_ends_ || all_end(distances_under(policy))) return std::nullopt;
  const MarkovChain chain = graph_.under(policy);
  const std::vector<Node> looping = Components(chain).closed(chain);
  const auto own = std::ranges::find(looping, side, [&](Node node) { return graph_.movers[node]; });
  return own != looping.end() ? *own : looping.front();
}

void LoopGuard::step_nearer(Policy& policy, Node node, const Distances& distances,
                            const OptionFilter& allows) const {
  const std::span<const Transition> options = graph_.chain.from(node);
  for (std::uint32_t at = 0; graph_.is_choice(node) && at < options.size(); ++at) {
    if (is_barred(options[at]) || distance_after(options[at], distances) >= distances[node] ||
        !allows(node, at)) {
      continue;
    }
    policy[node] = at;
    return;
  }
}

bool LoopGuard::make_end(Policy& policy, const OptionFilter& allows) const {
  if (always_ends_ || all_end(distances_under(policy))) return true;
  const Distances possible = distances(allows, Mover::chance);
  if (!all_end(possible)) return false;
  for (int round = 0; round < kMostGentleRounds; ++round) {
    const MarkovChain chain = graph_.under(policy);
    const Components components(chain);
    const std::vector<Node> looping = components.closed(chain);
    if (looping.empty()) return true;
    Distances nearest(components.count(), kNever);
    for (const Node node : looping) {
      nearest[components.of(node)] = std::min(nearest[components.of(node)], possible[node]);
    }
    for (const Node node : looping) {
      if (possible[node] == nearest[components.of(node)])
        step_nearer(policy, node, possible, allows);
    }
  }
  const Distances now = distances_under(policy);
  for (Node node = 0; node < graph_.nodes(); ++node) {
    if (now[node] == kNever) step_nearer(policy, node, possible, allows);
  }
  return true;
}

void LoopGuard::force_end(Policy& policy, Mover side) const {
  const auto keeps_to_policy = [&](Node node, std::uint32_t option) {
    return graph_.movers[node] != side || option == policy[node];
  };
  if (always_ends_ || all_end(distances(keeps_to_policy, opponent_of(side)))) return;
  const Distances forced = distances(any_option, opponent_of(side));
  const Distances possible = distances(any_option, Mover::chance);
  for (Node node = 0; node < graph_.nodes(); ++node) {
    if (graph_.movers[node] != side) continue;
    step_nearer(policy, node, forced[node] != kNever ? forced : possible, any_option);
  }
}

std::optional<Node> LoopGuard::standoff_by(Mover stalling, const OptionFilter& is_best) const {
  const Distances stalled = distances(is_best, stalling);
  if (all_end(stalled)) return std::nullopt;
  Stall stall(graph_, stalling, is_best, stalled);
  while (stall.drop_leaks()) {
    budget_.spend(kLoopSearchSteps * static_cast<double>(graph_.chain.transitions.size()));
  }
  return stall.where_other_side_may_leave();
}

std::optional<Node> LoopGuard::standoff(const OptionFilter& is_best) const {
  if (always_ends_ || !graph_.has(Mover::maximizer) || !graph_.has(Mover::minimizer)) return {};
  const std::optional<Node> found = standoff_by(Mover::maximizer, is_best);
  return found ? found : standoff_by(Mover::minimizer, is_best);
}

}  // namespace dicesim::chain
