// A process with finitely many states is explored whole, and its chain is exact. One without an end
// to its states is explored until almost no game leaves what is known. That alone proves nothing,
// since the rare games might have huge outcomes. So each figure is worked out again without the
// rarest of the known states, and is given only if they made no difference to it.

#include "chain/solve.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <tuple>
#include <utility>

#include "chain/bounds.hpp"
#include "chain/explorer.hpp"
#include "chain/model.hpp"
#include "chain/moments.hpp"

namespace dicesim::chain {
namespace {

/// Exploring goes on until so few games are lost; if it can't, this many may be.
constexpr double kLostGoal = 1e-24;
constexpr double kMostLost = 1e-15;
/// The rarest states are those that are visited less than this many times as often as a game is
/// lost.
constexpr double kRarestFactor = 1000;
/// Below this, visits are too near the end of a double's range to compare.
constexpr double kFewestComparedVisits = 1e-280;
/// A figure has stopped moving if they change it by no more than this share.
constexpr double kSettledShare = 1e-12;
/// A figure that is really 0 keeps a trace of the lost games, however few they are.
constexpr double kNoChange = 1e-200;

// A mean or a variance, and a size to measure changes in it against.
struct Figure {
  double value = 0;
  double size = 0;
};

Figure mean_of(const Model& model, std::size_t result) {
  const Amounts amounts = model.automaton().amounts[result];
  Figure mean;
  CompensatedSum sum;
  for (Node node = 0; node < model.chain().nodes(); ++node) {
    for (const Transition& step : model.chain().from(node)) {
      const double term =
          model.visits()[node] * step.probability * static_cast<double>(amounts[step.label]);
      sum.add(term);
      mean.size += std::abs(term);
    }
  }
  mean.value = sum.value();
  return mean;
}

// The outcome's mean, its variance, and then the mean of each of the counters' values.
std::vector<Figure> figures_of(const Model& model, const Question& question, WorkBudget& budget) {
  std::size_t counters = 0;
  for (const Counter& counter : question.counters) counters += counter.size();
  budget.spend(static_cast<double>((10 + 2 * counters) * model.chain().transitions.size()));

  const Amounts amounts = model.automaton().amounts[question.outcome];
  const double variance =
      variance_of_total(model.matrix(), amounts, means_to_go(model.matrix(), amounts));
  const Figure mean = mean_of(model, question.outcome);
  std::vector<Figure> figures{mean, {variance, variance}};
  for (std::size_t i = 0; i < counters; ++i) {
    figures.push_back(mean_of(model, question.first_counter + i));
  }
  return figures;
}

// Of the games that end.
std::pair<std::optional<Outcome>, std::optional<Outcome>> bounds_of(const MarkovChain& chain,
                                                                    Amounts amounts,
                                                                    WorkBudget& budget) {
  MarkovChain ending;
  ending.start = chain.start;
  for (Node node = 0; node < chain.nodes(); ++node) {
    for (const Transition& step : chain.from(node)) {
      if (step.to != kLost) ending.transitions.push_back(step);
    }
    ending.finish_node();
  }
  const Components components(ending);
  return {least_total(ending, components, amounts, budget),
          greatest_total(ending, components, amounts, budget)};
}

class Solution {
 public:
  Solution(Process& process, const Question& question, Budget effort, const RunContext& context)
      : question_(question), budget_(effort, context), explorer_(process, budget_) {}

  // Explores until it has a deeper model that loses few enough games. Returns false if it can't.
  bool deepen() {
    if (!explore_until(explorer_, kLostGoal, budget_)) return false;
    if (explorer_.met_fault() || explorer_.surely_lost() > kMostLost) return false;
    auto model =
        std::make_unique<Model>(merge_equivalent_states(explorer_.automaton(), budget_), budget_);
    met_endless_state_ = model->has_endless_states();
    if (met_endless_state_ || model->lost() > kMostLost) return false;
    model_ = std::move(model);
    return true;
  }

  [[nodiscard]] std::string why_no_model() const {
    if (explorer_.met_fault()) return "some dice lead the game to a fault";
    if (met_endless_state_) return "some dice lead to a game that can never end";
    return explorer_.has_unexplored_states() ? "the game has too many states to solve"
                                             : "some games pass a limit, such as 64 bits";
  }
  [[nodiscard]] bool is_defective() const { return explorer_.met_fault() || met_endless_state_; }
  [[nodiscard]] bool has_model() const { return model_ != nullptr; }

  // Sets those that have stopped moving. Returns whether exploring further would be pointless.
  bool set_figures(Exact& exact) {
    const std::vector<Figure> figures = figures_of(*model_, question_, budget_);
    moments_ = {figures[0].value, figures[1].value};
    std::vector<Figure> without_rarest = figures;
    if (!model_->is_whole()) {
      const double rarest = std::max(kRarestFactor * model_->lost(), kFewestComparedVisits);
      without_rarest =
          figures_of(Model(model_->without_rare_states(rarest), budget_), question_, budget_);
    }
    bool all_settled = true;
    const auto settled = [&](std::size_t i) -> std::optional<double> {
      const double change = std::abs(figures[i].value - without_rarest[i].value);
      if (change <= std::max(kSettledShare * figures[i].size, kNoChange)) return figures[i].value;
      all_settled = false;
      return std::nullopt;
    };
    exact.mean = settled(0);
    exact.variance = exact.mean ? settled(1) : std::nullopt;
    std::size_t next = 2;
    for (const Counter& counter : question_.counters) {
      std::vector<double> means;
      for (std::size_t i = 0; i < counter.size(); ++i) {
        if (const auto mean = settled(next++)) means.push_back(*mean);
      }
      exact.counter_means.erase(counter.mean_name);
      if (means.size() == counter.size()) exact.counter_means[counter.mean_name] = std::move(means);
    }
    return all_settled;
  }

  // A bound may move by one in many states, so it must stand without half of the explored depth.
  void set_bounds(Exact& exact) {
    std::tie(exact.min, exact.max) = bounds_of(model_->chain(), amounts(), budget_);
    if (!model_->is_whole()) {
      const double rare = std::sqrt(std::max(model_->lost(), kFewestComparedVisits));
      const auto [min, max] =
          bounds_of(to_markov_chain(model_->without_rare_states(rare)), amounts(), budget_);
      if (min != exact.min) exact.min.reset();
      if (max != exact.max) exact.max.reset();
    }
    if (exact.min && exact.min == exact.max) {
      exact.mean = static_cast<double>(*exact.min);
      exact.variance = 0;
    }
  }

  Distribution distribution(std::optional<Outcome> through) {
    if (through) {
      const std::vector<Figure> figures = figures_of(*model_, question_, budget_);
      moments_ = {figures[0].value, figures[1].value};
    }
    Distribution found =
        distribution_of_total(model_->matrix(), amounts(), moments_, through, budget_);
    // Some of what is still in play would be lost later.
    if (through) found.unplaced = std::max(found.unplaced, model_->lost());
    return found;
  }

 private:
  [[nodiscard]] Amounts amounts() const { return model_->automaton().amounts[question_.outcome]; }

  const Question& question_;
  WorkBudget budget_;
  Explorer explorer_;
  std::unique_ptr<Model> model_;
  bool met_endless_state_ = false;
  Moments moments_;
};

// If the budget runs out on a deeper model, what a shallower one showed stands.
void settle_figures(Solution& solution, Exact& exact) {
  try {
    while (solution.deepen() && !solution.set_figures(exact)) {
    }
  } catch (const OverBudget&) {
    if (!exact.mean) throw;
  }
}

}  // namespace

Exact solve(Process& process, const Question& question, Budget effort, const RunContext& context) {
  Exact exact;
  try {
    Solution solution(process, question, effort, context);
    exact.why_missing = "the game has too many states to solve";
    settle_figures(solution, exact);
    if (!solution.has_model() || solution.is_defective()) {
      exact = {};
      exact.why_missing = solution.why_no_model();
      return exact;
    }
    solution.set_bounds(exact);
    exact.why_missing = "the outcomes are too many, or the games too long, to follow one by one";
    solution.distribution(std::nullopt).store_in(exact);
    exact.why_missing =
        exact.mean ? "" : "the mean depends on games too rare or too long to follow";
  } catch (const OverBudget&) {
    // What was found stands, and why_missing names the stage that didn't fit.
  }
  return exact;
}

std::optional<Distribution> distribution_through(Process& process, std::size_t result,
                                                 Outcome through, Budget effort,
                                                 const RunContext& context) {
  const Question question{.outcome = result};
  Solution solution(process, question, effort, context);
  std::optional<Distribution> found;
  const auto answers = [&] {
    return found && found->chance(Distribution::kLowest, through) &&
           found->chance(through, Distribution::kHighest) && found->chance(through, through);
  };
  try {
    while (!answers() && solution.deepen()) found = solution.distribution(through);
  } catch (const OverBudget&) {
    // What was found stands.
  }
  return solution.is_defective() ? std::nullopt : found;
}

}  // namespace dicesim::chain
