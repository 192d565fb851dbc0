// Strategy iteration (Howard, 1960; for two sides, Hoffman and Karp, 1966). A policy is evaluated
// by the Markov solver, and changed wherever an option is better, until none is. With two sides,
// the minimizer finds its whole best reply after each change of the maximizer's.
//
// Value iteration only supplies the first policy, so where it stops can cost time, but no digits.
//
// Every policy on the way ends the game. A change is made only for a real gain, so a loop that it
// closes gains on every round. If the other side can't break that loop, the mean has no bound.

#include "chain/decisions/strategy_iteration.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "chain/decisions/loop_guard.hpp"

namespace dicesim::chain {
namespace {

/// Value iteration stops at this change, or after so many sweeps. The policy is then nearly always
/// the best, and needs one evaluation.
constexpr double kSettledGuess = 1e-6;
constexpr int kMostGuessingSweeps = 100;
/// Taking the first of tied options may cost this much in all, well within the promise of 1e-9.
constexpr double kMostLostToTies = 1e-10;
/// Each trial of tied options that gains is followed by another, up to this many.
constexpr int kMostTrialsOfTies = 16;

class StrategyIteration {
 public:
  StrategyIteration(const DecisionGraph& graph, std::span<const Worth> gains, WorkBudget& budget)
      : graph_(graph),
        gains_(gains),
        budget_(budget),
        guard_(graph, budget),
        replier_(graph.has(Mover::minimizer) ? Mover::minimizer : Mover::maximizer),
        policy_(graph.nodes()),
        worths_(graph.nodes()) {}

  Solution solve() {
    guess();
    guard_.force_end(policy_, opponent_of(replier_));
    settle();
    for (int trial = 0; trial < kMostTrialsOfTies; ++trial) {
      if (!gains_by_ties(Mover::minimizer) && !gains_by_ties(Mover::maximizer)) break;
      settle();
    }
    mark_best(kTie);
    if (const auto node = guard_.standoff(best_options())) {
      throw NoValue(NoValue::Kind::standoff, *node);
    }
    take_first_of_ties();
    return {std::move(worths_), std::move(policy_), std::move(is_best_)};
  }

 private:
  [[nodiscard]] Worth worth_of(const Transition& step) const {
    return is_node(step.to) ? gains_[step.label] + worths_[step.to] : gains_[step.label];
  }
  [[nodiscard]] Worth worth_of(Node node, std::uint32_t option) const {
    return worth_of(graph_.chain.from(node)[option]);
  }
  [[nodiscard]] OptionFilter best_options() const {
    return [this](Node node, std::uint32_t option) {
      return is_best_[graph_.chain.first[node] + option] != 0;
    };
  }

  // The first with the best value, to the last bit.
  [[nodiscard]] std::uint32_t greedy_option(Node node) const {
    const std::span<const Transition> options = graph_.chain.from(node);
    const double sign = sign_of(graph_.movers[node]);
    std::uint32_t best = 0;
    std::optional<double> most;
    for (std::uint32_t at = 0; at < options.size(); ++at) {
      const double value = sign * worth_of(options[at]).value;
      if (is_barred(options[at]) || (most && value <= *most)) continue;
      most = value;
      best = at;
    }
    return best;
  }

  void pay_for_sweep() { budget_.spend(3 * static_cast<double>(graph_.chain.transitions.size())); }

  void guess() {
    if (!graph_.has(replier_)) return;
    bool is_moving = true;
    for (int sweep = 0; sweep < kMostGuessingSweeps && std::exchange(is_moving, false); ++sweep) {
      pay_for_sweep();
      for (Node node = 0; node < graph_.nodes(); ++node) {
        if (graph_.is_choice(node)) policy_[node] = greedy_option(node);
        double value = 0;
        for (const Transition& step : graph_.taken(node, policy_)) {
          value += step.probability * worth_of(step).value;
        }
        is_moving |= std::abs(value - worths_[node].value) > kSettledGuess * std::abs(value);
        worths_[node].value = value;
      }
    }
  }

  // Returns whether any option was better.
  bool improve(Mover side) {
    pay_for_sweep();
    bool has_changed = false;
    for (Node node = 0; node < graph_.nodes(); ++node) {
      if (graph_.movers[node] != side) continue;
      const std::uint32_t option = greedy_option(node);
      if (!beats(side, worth_of(node, option), worth_of(node, policy_[node]))) continue;
      policy_[node] = option;
      has_changed = true;
    }
    return has_changed;
  }

  void refuse_loop(Mover side) const {
    if (const auto node = guard_.node_in_loop(policy_, side)) {
      throw NoValue(NoValue::Kind::unbounded, *node);
    }
  }

  void settle() {
    const Mover leader = opponent_of(replier_);
    const auto is_reply = [&](Node node, std::uint32_t option) {
      return graph_.movers[node] == replier_ || option == policy_[node];
    };
    do {
      if (!guard_.make_end(policy_, is_reply)) refuse_loop(leader);
      worths_ = evaluate(graph_, policy_, gains_, budget_);
      while (improve(replier_)) {
        refuse_loop(replier_);
        worths_ = evaluate(graph_, policy_, gains_, budget_);
      }
    } while (improve(leader));
  }

  void mark_best(std::optional<double> tolerance) {
    is_best_.assign(graph_.chain.transitions.size(), 0);
    for (Node node = 0; node < graph_.nodes(); ++node) {
      const std::span<const Transition> options = graph_.chain.from(node);
      for (std::uint32_t at = 0; graph_.is_choice(node) && at < options.size(); ++at) {
        const bool is_tied = tolerance && !is_barred(options[at]) &&
                             !beats(graph_.movers[node], worth_of(node, policy_[node]),
                                    worth_of(options[at]), *tolerance);
        is_best_[graph_.chain.first[node] + at] = is_tied || at == policy_[node] ? 1 : 0;
      }
    }
  }

  // A gain too small to see in one move adds up in a loop that is hardly ever left, as when a
  // player may try for twenty sixes as often as they like. So tied options that loop get an
  // evaluation.
  bool gains_by_ties(Mover side) {
    mark_best(kTie);
    const OptionFilter is_best = best_options();
    Policy trial = policy_;
    for (Node node = 0; node < graph_.nodes(); ++node) {
      const std::span<const Transition> options = graph_.chain.from(node);
      for (std::uint32_t at = 0; graph_.movers[node] == side && at < options.size(); ++at) {
        const bool loops = is_node(options[at].to) && options[at].to != node;
        if (at != policy_[node] && loops && is_best(node, at)) trial[node] = at;
      }
    }
    const auto allows = [&](Node node, std::uint32_t option) {
      return graph_.movers[node] == side ? is_best(node, option) : option == policy_[node];
    };
    if (trial == policy_ || !guard_.make_end(trial, allows)) return false;
    const std::vector<Worth> tried = evaluate(graph_, trial, gains_, budget_);
    bool has_gained = false;
    for (Node node = 0; node < graph_.nodes(); ++node) {
      if (!beats(side, tried[node], worths_[node], kMostLostToTies)) continue;
      policy_[node] = trial[node];
      has_gained = true;
    }
    return has_gained;
  }

  // Losses add up in a loop too. If they do, the options weren't really tied.
  void take_first_of_ties() {
    if (takes_first_best()) return;
    mark_best(0);
    if (!takes_first_best()) mark_best(std::nullopt);
  }

  bool takes_first_best() {
    const OptionFilter is_best = best_options();
    Policy first(graph_.nodes());
    for (Node node = 0; node < graph_.nodes(); ++node) {
      while (graph_.is_choice(node) && !is_best(node, first[node])) ++first[node];
    }
    guard_.make_end(first, is_best);
    if (first == policy_) return true;
    const std::vector<Worth> tried = evaluate(graph_, first, gains_, budget_);
    for (Node node = 0; node < graph_.nodes(); ++node) {
      if (differ(tried[node], worths_[node], kMostLostToTies)) return false;
    }
    policy_ = std::move(first);
    return true;
  }

  const DecisionGraph& graph_;
  std::span<const Worth> gains_;
  WorkBudget& budget_;
  LoopGuard guard_;
  Mover replier_;  // the minimizer, or the only side
  Policy policy_;
  std::vector<Worth> worths_;
  std::vector<std::uint8_t> is_best_;
};

}  // namespace

Solution iterate_strategies(const DecisionGraph& graph, std::span<const Worth> gains,
                            WorkBudget& budget) {
  return StrategyIteration(graph, gains, budget).solve();
}

}  // namespace dicesim::chain
