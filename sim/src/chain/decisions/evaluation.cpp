#include "chain/decisions/evaluation.hpp"

#include <algorithm>
#include <utility>

#include "chain/decisions/attractor.hpp"
#include "chain/fundamental.hpp"

namespace dicesim::chain {
namespace {

/// A policy's chain is sparse, so up to this many nodes it isn't worth a trial of iteration.
constexpr Node kMostEliminatedUnasked = 500;

// Nodes that no game comes to end at once, and so cost nothing to solve.
MarkovChain chain_with_slips(const DecisionGraph& graph, const Policy& policy, double slip) {
  const auto possible = [&](Node node) {
    return slip > 0 ? graph.chain.from(node) : graph.taken(node, policy);
  };
  const std::vector<bool> reached = reached_nodes(graph.chain, possible);
  MarkovChain chain;
  chain.start = graph.chain.start;
  for (Node node = 0; node < graph.nodes(); chain.finish_node(), ++node) {
    if (!reached[node]) {
      chain.transitions.push_back({1, kEnd, 0});
      continue;
    }
    const std::span<const Transition> steps = possible(node);
    const auto open =
        static_cast<double>(std::ssize(steps) - std::ranges::count_if(steps, is_barred));
    for (std::uint32_t at = 0; at < steps.size(); ++at) {
      if (is_barred(steps[at])) continue;
      Transition& step = chain.transitions.emplace_back(steps[at]);
      if (slip > 0 && graph.is_choice(node)) {
        step.probability = slip / open + (at == policy[node] ? 1 - slip : 0);
      }
    }
  }
  return chain;
}

}  // namespace

std::vector<Worth> evaluate(const DecisionGraph& graph, const Policy& policy,
                            std::span<const Worth> gains, WorkBudget& budget) {
  const MarkovChain chain = graph.under(policy);
  const FundamentalMatrix matrix(
      chain, chain.nodes() <= kMostEliminatedUnasked ? Method::eliminate : Method::cheapest,
      budget);
  const std::vector<double> values = matrix.expected_totals(
      [&](Node /*node*/, const Transition& step) { return gains[step.label].value; });
  std::vector<Worth> worths(values.size());
  std::ranges::transform(values, worths.begin(), Worth::of);
  const auto all_have_sign = [&](double sign) {
    return std::ranges::all_of(gains, [&](Worth gain) { return sign * gain.value == gain.size; });
  };
  if (all_have_sign(1) || all_have_sign(-1)) return worths;
  const std::vector<double> sizes = matrix.expected_totals(
      [&](Node /*node*/, const Transition& step) { return gains[step.label].size; });
  for (Node node = 0; node < chain.nodes(); ++node) worths[node].size = sizes[node];
  return worths;
}

Traffic traffic_under(const DecisionGraph& graph, const Policy& policy, double slip,
                      WorkBudget& budget) {
  const MarkovChain chain = chain_with_slips(graph, policy, slip);
  const FundamentalMatrix matrix(chain, Method::cheapest, budget);
  Traffic traffic{matrix.expected_visits(), std::vector<double>(chain.nodes())};
  // What a transition adds is carried along as games are. The solver carries nothing negative, so
  // gains and losses go apart.
  for (const double sign : {1.0, -1.0}) {
    std::vector<double> added(chain.nodes());
    for (Node node = 0; node < chain.nodes(); ++node) {
      for (const Transition& step : chain.from(node)) {
        const double reward = std::max(0.0, sign * graph.rewards[step.label]);
        if (is_node(step.to)) added[step.to] += traffic.visits[node] * step.probability * reward;
      }
    }
    if (std::ranges::max(added) == 0) continue;
    added = matrix.expected_visits(std::move(added));
    for (Node node = 0; node < chain.nodes(); ++node) traffic.added[node] += sign * added[node];
  }
  return traffic;
}

}  // namespace dicesim::chain
