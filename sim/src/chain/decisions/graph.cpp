#include "chain/decisions/graph.hpp"

#include <algorithm>
#include <numeric>

#include "chain/components.hpp"
#include "chain/decisions/attractor.hpp"

namespace dicesim::chain {
namespace {

// A few sweeps show this for most games, in a fraction of the time that their components take.
bool plainly_has_no_dead_end(const MarkovChain& chain) {
  constexpr int kMostSweeps = 20;
  std::vector<bool> may_end(chain.nodes());
  const auto leads_on = [&](const Transition& step) {
    return !is_barred(step) && (!is_node(step.to) || may_end[step.to]);
  };
  Node found = 0;
  for (int sweep = 0; sweep < kMostSweeps && found < chain.nodes(); ++sweep) {
    for (Node node = 0; node < chain.nodes(); ++node) {
      if (may_end[node] || std::ranges::none_of(chain.from(node), leads_on)) continue;
      may_end[node] = true;
      ++found;
    }
  }
  return found == chain.nodes();
}

// Adds to `doomed` the nodes that have a chance of coming to one, whatever is chosen.
void spread_doom(const DecisionGraph& graph, const Attractor& attractor,
                 std::vector<bool>& doomed) {
  const auto is_safe = [&](const Transition& step) {
    return !is_barred(step) && !(is_node(step.to) && doomed[step.to]);
  };
  std::vector<Node> open;
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (doomed[node]) open.push_back(node);
  }
  while (!open.empty()) {
    const Node node = open.back();
    open.pop_back();
    for (const Attractor::Arrival arrival : attractor.arrivals_at(node)) {
      const Node from = arrival.from;
      if (doomed[from]) continue;
      if (graph.is_choice(from) && std::ranges::any_of(graph.chain.from(from), is_safe)) continue;
      doomed[from] = true;
      open.push_back(from);
    }
  }
}

// The nodes from which no play ends the game with a chance of 1 (de Alfaro, 1997).
std::vector<bool> doomed_nodes(const DecisionGraph& graph, const RunContext& context) {
  const Attractor attractor(graph);
  std::vector<bool> doomed(graph.nodes());
  while (true) {
    context.throw_if_stopped();
    const Distances distances =
        attractor.distances([&](Node node, std::uint32_t /*option*/) { return !doomed[node]; });
    bool has_grown = false;
    for (Node node = 0; node < graph.nodes(); ++node) {
      if (distances[node] == kNever && !doomed[node]) doomed[node] = has_grown = true;
    }
    if (!has_grown) return doomed;
    spread_doom(graph, attractor, doomed);
  }
}

}  // namespace

bool DecisionGraph::has(Mover mover) const {
  return std::ranges::find(movers, mover) != movers.end();
}

MarkovChain DecisionGraph::under(const Policy& policy) const {
  MarkovChain played;
  played.start = chain.start;
  played.transitions.reserve(chain.transitions.size());
  played.first.reserve(chain.first.size());
  for (Node node = 0; node < nodes(); ++node) {
    for (const Transition& step : taken(node, policy)) played.transitions.push_back(step);
    played.finish_node();
  }
  return played;
}

Attractor::Attractor(const DecisionGraph& graph) : graph_(graph), first_(graph.nodes() + 2) {
  for (const Transition& step : graph.chain.transitions) {
    if (is_node(step.to)) ++first_[step.to + 2];
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  arrivals_.resize(first_.back());
  for (Node node = 0; node < graph.nodes(); ++node) {
    const std::span<const Transition> steps = graph.chain.from(node);
    for (std::uint32_t at = 0; at < steps.size(); ++at) {
      if (is_node(steps[at].to)) arrivals_[first_[steps[at].to + 1]++] = {node, at};
    }
  }
}

void bar_dead_ends(DecisionGraph& graph, const RunContext& context) {
  MarkovChain& chain = graph.chain;
  if (plainly_has_no_dead_end(chain)) return;
  // A barred option is no way out.
  MarkovChain open = chain;
  for (Node node = 0; node < open.nodes(); ++node) {
    for (std::uint32_t at = open.first[node]; at < open.first[node + 1]; ++at) {
      if (is_barred(open.transitions[at])) open.transitions[at].to = node;
    }
  }
  const std::vector<Node> dead_ends = Components(open).closed(open);
  if (dead_ends.empty()) return;
  const std::vector<bool> doomed = doomed_nodes(graph, context);
  if (doomed[chain.start]) throw NoValue(NoValue::Kind::endless, dead_ends.back());
  for (Transition& step : chain.transitions) {
    if (is_node(step.to) && doomed[step.to]) step = kBarred;
  }
  const std::vector<bool> reached =
      reached_nodes(chain, [&](Node node) { return chain.from(node); });
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (reached[node]) continue;
    graph.movers[node] = Mover::chance;
    std::fill(chain.transitions.begin() + chain.first[node],
              chain.transitions.begin() + chain.first[node + 1], kBarred);
    chain.transitions[chain.first[node]].probability = 1;
  }
}

}  // namespace dicesim::chain
