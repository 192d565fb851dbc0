// From which nodes can a game be brought to its end? A search backwards from the end answers that,
// and is what the theory of games on graphs calls an attractor.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "chain/decisions/graph.hpp"

namespace dicesim::chain {

/// The fewest moves to the end, from each node.
using Distances = std::vector<std::uint32_t>;
inline constexpr std::uint32_t kNever = 0xFFFFFFFF;

inline std::uint32_t distance_after(const Transition& step, const Distances& distances) {
  return is_node(step.to) ? distances[step.to] : 0;
}

/// The graph must outlive it, and keep its transitions.
class Attractor {
 public:
  explicit Attractor(const DecisionGraph& graph);

  /// With the luckiest dice, over the transitions that `allows(node, option)`. A side that
  /// `stalls(side)` takes the longest way, and the other the shortest. Barred options never count.
  template <class Allows, class Stalls>
  [[nodiscard]] Distances distances(Allows allows, Stalls stalls) const {
    const auto counts = [&](Node node, std::uint32_t option) {
      return !is_barred(graph_.chain.from(node)[option]) && allows(node, option);
    };
    Distances found(graph_.nodes(), kNever);
    std::vector<std::uint32_t> missing(graph_.nodes());  // ways to the end, before it has enough
    std::vector<Node> queue;
    const auto gains_way = [&](Node node, std::uint32_t distance) {
      if (found[node] != kNever || --missing[node] > 0) return;
      found[node] = distance;
      queue.push_back(node);
    };
    for (Node node = 0; node < graph_.nodes(); ++node) {
      const std::span<const Transition> steps = graph_.chain.from(node);
      const bool needs_all = graph_.is_choice(node) && stalls(graph_.movers[node]);
      missing[node] = needs_all ? 0 : 1;
      for (std::uint32_t at = 0; needs_all && at < steps.size(); ++at) {
        if (counts(node, at)) ++missing[node];
      }
      for (std::uint32_t at = 0; at < steps.size(); ++at) {
        if (!is_node(steps[at].to) && counts(node, at)) gains_way(node, 1);
      }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {  // NOLINT(modernize-loop-convert)
      for (const Arrival arrival : arrivals_at(queue[next])) {
        if (counts(arrival.from, arrival.option)) gains_way(arrival.from, found[queue[next]] + 1);
      }
    }
    return found;
  }

  /// Where both sides want the end.
  template <class Allows>
  [[nodiscard]] Distances distances(Allows allows) const {
    return distances(allows, [](Mover /*side*/) { return false; });
  }

  struct Arrival {
    Node from = 0;
    std::uint32_t option = 0;  ///< Which of that node's transitions.
  };
  [[nodiscard]] std::span<const Arrival> arrivals_at(Node node) const {
    return {arrivals_.data() + first_[node], arrivals_.data() + first_[node + 1]};
  }

 private:
  const DecisionGraph& graph_;
  std::vector<Arrival> arrivals_;
  std::vector<std::uint32_t> first_;
};

/// Which nodes a game can come to from the start, where `next(node)` gives the transitions taken.
template <class Next>
std::vector<bool> reached_nodes(const MarkovChain& chain, Next next) {
  std::vector<bool> reached(chain.nodes());
  reached[chain.start] = true;
  for (std::vector<Node> open{chain.start}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    for (const Transition& step : next(node)) {
      if (!is_node(step.to) || reached[step.to]) continue;
      reached[step.to] = true;
      open.push_back(step.to);
    }
  }
  return reached;
}

}  // namespace dicesim::chain
