#include "chain/model.hpp"

#include <utility>

#include "chain/conditioning.hpp"

namespace dicesim::chain {
namespace {

// Returns whether there were any.
bool open_closed_components(MarkovChain& chain) {
  const std::vector<Node> dead_ends = Components(chain).closed(chain);
  for (const Node node : dead_ends) {
    for (std::size_t at = chain.first[node]; at < chain.first[node + 1]; ++at) {
      chain.transitions[at].to = kLost;
    }
  }
  return !dead_ends.empty();
}

// A part of an automaton can be far harder to solve than the whole, since fewer of its states
// merge. So checking a stage may cost only a few times what exploring has; if that fails, exploring
// goes on.
bool seems_enough(const Explorer& explorer, double most_lost, WorkBudget& budget) {
  constexpr double kCheckingShare = 3;
  if (explorer.surely_lost() > most_lost) return false;
  const double steps = kCheckingShare * explorer.steps_spent();
  try {
    budget.expect(2 * steps);
  } catch (const OverBudget&) {
    return false;
  }
  try {
    WorkBudget trial(steps, budget.context());
    return Model(merge_equivalent_states(explorer.automaton(), trial), trial).lost() <= most_lost;
  } catch (const OverBudget&) {
    budget.spend(steps);
    return false;
  }
}

}  // namespace

bool explore_until(Explorer& explorer, double most_lost, WorkBudget& budget) {
  if (!explorer.deepen()) return false;
  while (!explorer.is_finished() && !seems_enough(explorer, most_lost, budget)) explorer.deepen();
  return true;
}

Model::Model(Automaton automaton, WorkBudget& budget, std::optional<std::size_t> set_aside)
    : automaton_(std::move(automaton)),
      chain_(to_markov_chain(automaton_)),
      set_aside_(set_aside),
      kept_(set_aside ? std::optional(
                            keep_only_kept_games(chain_, automaton_.amounts[*set_aside], budget))
                      : std::nullopt),
      has_endless_states_(open_closed_components(chain_)),
      matrix_(chain_, Method::cheapest, budget),
      visits_(matrix_.expected_visits()) {
  for (Node node = 0; node < chain_.nodes(); ++node) {
    for (const Transition& step : chain_.from(node)) {
      if (step.to != kLost) continue;
      is_whole_ = false;
      lost_ += visits_[node] * step.probability;
    }
  }
}

Automaton Model::without_rare_states(double fewest_visits) const {
  std::vector<Node> numbers;
  Node kept = 0;
  for (Node state = 0; state < automaton_.states(); ++state) {
    numbers.push_back(visits_[node_of_state(automaton_, state)] < fewest_visits ? kLost : kept++);
  }
  return renumbered(automaton_, numbers);
}

}  // namespace dicesim::chain
