#pragma once

#include <optional>
#include <vector>

#include "chain/explorer.hpp"
#include "chain/fundamental.hpp"

namespace dicesim::chain {

/// An automaton as a Markov chain that is ready to solve. The budget must outlive it.
class Model {
 public:
  /// It may throw OverBudget. Given the result that sets games aside, it is of those that are kept,
  /// and the automaton must have no doomed states.
  Model(Automaton automaton, WorkBudget& budget, std::optional<std::size_t> set_aside = {});
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  [[nodiscard]] const Automaton& automaton() const { return automaton_; }
  /// A state from which the game can never end leads straight to kLost here.
  [[nodiscard]] const MarkovChain& chain() const { return chain_; }
  [[nodiscard]] const FundamentalMatrix& matrix() const { return matrix_; }
  /// The expected visits to each node.
  [[nodiscard]] const std::vector<double>& visits() const { return visits_; }

  [[nodiscard]] bool has_endless_states() const { return has_endless_states_; }
  /// Whether no transition leads to kLost; and if one does, the chance of going there.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] double lost() const { return lost_; }

  [[nodiscard]] std::optional<std::size_t> set_aside() const { return set_aside_; }
  /// The chance that a game is kept, or lost. It is absent unless some may be set aside.
  [[nodiscard]] std::optional<double> kept() const { return kept_; }

  /// Without the states that are visited less often than this.
  [[nodiscard]] Automaton without_rare_states(double fewest_visits) const;

 private:
  Automaton automaton_;
  MarkovChain chain_;
  std::optional<std::size_t> set_aside_;
  std::optional<double> kept_;
  bool has_endless_states_;
  FundamentalMatrix matrix_;
  std::vector<double> visits_;
  bool is_whole_ = true;
  double lost_ = 0;
};

/// Explores at least one more stage, and then until no more than `most_lost` of the games leave
/// what is known, or until it can't go on. Returns false if it couldn't even begin.
bool explore_until(Explorer& explorer, double most_lost, WorkBudget& budget);

}  // namespace dicesim::chain
