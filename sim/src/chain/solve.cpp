// A game that fits the budget is explored whole, and its chain is exact. Any other is explored
// until the games that leave what is known can't move its figures, as total.cpp judges, or as far
// as the budget goes. A figure that they could still move is left out, with the reason.

#include "chain/solve.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "chain/total.hpp"

namespace dicesim::chain {
namespace {

/// Stands for a chance that has underflowed, so that no chance of 0 is believed beside it.
constexpr double kUnderflowed = 1e-320;

// What one depth shows.
struct Findings {
  const Depth* depth = nullptr;
  Moments moments{};
  Finding<double> mean{}, variance{};
  Finding<Outcome> min{}, max{};
  std::vector<Finding<double>> counters{};  // the mean of each of their values

  [[nodiscard]] bool wants_depth() const {
    return mean.wants_depth || variance.wants_depth ||
           std::ranges::any_of(counters, &Finding<double>::wants_depth);
  }
};

Findings findings_at(Exploration& exploration, const Depth& depth, const Question& question,
                     bool is_last, const RunContext& context) {
  WorkBudget& budget = exploration.budget_for(depth, context);
  Total total(exploration, depth, question.outcome, budget);
  Findings found{&depth,      total.moments(), total.mean(is_last), total.variance(is_last),
                 total.min(), total.max()};
  for (const Counter& counter : question.counters) {
    for (std::size_t i = 0; i < counter.size(); ++i) {
      const std::size_t result = question.first_counter + found.counters.size();
      found.counters.push_back(Total(exploration, depth, result, budget).mean(is_last));
    }
  }
  return found;
}

// From the shallowest depth to the one that settles the most. It is empty for a defective game.
std::vector<Findings> go_deeper(Exploration& exploration, const Question& question,
                                const RunContext& context) {
  std::vector<Findings> found;
  try {
    while (found.empty() || found.back().wants_depth() || !exploration.is_boundless()) {
      const Depth* depth = exploration.depth(found.size(), context);
      if (depth == nullptr && exploration.obstacle().is_defect) return {};
      if (depth == nullptr) break;
      found.push_back(findings_at(exploration, *depth, question, false, context));
    }
  } catch (const OverBudget&) {
    // What a shallower model showed stands.
  }
  // The deepest may have left too little of the budget for a second look.
  for (; !found.empty() && found.back().wants_depth(); found.pop_back()) {
    try {
      found.back() = findings_at(exploration, *found.back().depth, question, true, context);
      break;
    } catch (const OverBudget&) {
      if (found.size() == 1) break;
    }
  }
  return found;
}

template <class Number>
void store(const Finding<Number>& found, std::optional<Number>& value,
           std::optional<Number>& unproved, std::string& why_missing) {
  value = found.value;
  unproved = found.unproved;
  if (why_missing.empty()) why_missing = found.why_missing;
}

void store_figures(const Findings& found, const Question& question, Exact& exact) {
  store(found.mean, exact.mean, exact.unproved.mean, exact.why_missing);
  store(found.variance, exact.variance, exact.unproved.variance, exact.why_missing);
  store(found.min, exact.min, exact.unproved.min, exact.why_missing);
  store(found.max, exact.max, exact.unproved.max, exact.why_missing);
  auto next = found.counters.begin();
  for (const Counter& counter : question.counters) {
    std::vector<double> means;
    for (std::size_t i = 0; i < counter.size(); ++i, ++next) {
      if (next->value) means.push_back(*next->value);
      if (exact.why_missing.empty()) exact.why_missing = next->why_missing;
    }
    if (means.size() == counter.size()) exact.counter_means[counter.mean_name] = std::move(means);
  }
}

bool may_underflow(const Model& model) {
  return !model.is_whole() || std::ranges::min(model.visits()) < kSmallestChance;
}

Distribution distribution_at(Exploration& exploration, const Depth& depth, std::size_t result,
                             Moments moments, std::optional<Outcome> through,
                             const RunContext& context) {
  const Model& model = *depth.model;
  Distribution found =
      distribution_of_total(model.matrix(), model.automaton().amounts[result], moments, through,
                            exploration.budget_for(depth, context));
  // Some of what is still in play would be lost later.
  if (through) found.unplaced = std::max(found.unplaced, model.lost());
  if (may_underflow(model)) found.unplaced = std::max(found.unplaced, kUnderflowed);
  return found;
}

}  // namespace

Exact unsolved(const Obstacle& obstacle) {
  Exact exact;
  exact.why_missing = obstacle.reason;
  exact.can_be_simulated = !obstacle.stops_simulation;
  if (obstacle.is_size) exact.shortfall = Exact::Shortfall::too_many_states;
  if (obstacle.keeps_no_game) exact.kept = 0;
  return exact;
}

Exact solve(Exploration& exploration, const Question& question, const RunContext& context) {
  const std::vector<Findings> found = go_deeper(exploration, question, context);
  if (found.empty()) return unsolved(exploration.obstacle());
  Exact exact;
  exact.kept = found.back().depth->model->kept();
  store_figures(found.back(), question, exact);
  // A shallower model is quicker to walk, and has more of the budget left.
  for (auto at = found.rbegin(); at != found.rend() && exact.pmf.empty(); ++at) {
    try {
      distribution_at(exploration, *at->depth, question.outcome, at->moments, {}, context)
          .store_in(exact);
    } catch (const OverBudget&) {
      // The figures stand without it.
    }
  }
  if (exact.pmf.empty() && (exact.mean || exact.why_missing.empty())) {
    exact.why_missing = "the outcomes are too many, or the games too long, to follow one by one";
  }
  if (exact.pmf.empty() && !found.back().depth->limit)
    exact.shortfall = Exact::Shortfall::too_much_work;
  return exact;
}

Exact solve(Process& process, const Question& question, Budget effort, const RunContext& context) {
  Exploration exploration(process, effort);
  return solve(exploration, question, context);
}

std::optional<Distribution> distribution_through(Exploration& exploration, std::size_t result,
                                                 Outcome through, const RunContext& context) {
  std::optional<Distribution> found;
  const auto answers = [&] {
    return found && found->chance(Distribution::kLowest, through) &&
           found->chance(through, Distribution::kHighest) && found->chance(through, through);
  };
  try {
    for (std::size_t index = 0; !answers(); ++index) {
      const Depth* depth = exploration.depth(index, context);
      if (depth == nullptr) return exploration.obstacle().is_defect ? std::nullopt : found;
      const Total total(exploration, *depth, result, exploration.budget_for(*depth, context));
      found = distribution_at(exploration, *depth, result, total.moments(), through, context);
    }
  } catch (const OverBudget&) {
    // What was found stands.
  }
  return found;
}

std::optional<Distribution> distribution_through(Process& process, std::size_t result,
                                                 Outcome through, Budget effort,
                                                 const RunContext& context) {
  Exploration exploration(process, effort);
  return distribution_through(exploration, result, through, context);
}

}  // namespace dicesim::chain
