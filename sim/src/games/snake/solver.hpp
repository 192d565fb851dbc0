#pragma once

#include <optional>
#include <vector>

#include "chain/distribution.hpp"
#include "games/snake/chain.hpp"

namespace dicesim::snake {

/// The whole game, followed round by round.
struct Race {
  chain::Distribution rounds;
  std::vector<double> win_rates;  ///< For each racer.
};

/// The exact answers for rules without a dead end. All of it may throw OverBudget. The budget
/// that it is made with must outlive it.
class Solver {
 public:
  Solver(const Board& board, const Reach& reach, WorkBudget& budget);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  [[nodiscard]] const Chain& chain() const { return chain_; }
  /// These are for the chain: one player alone, unless there are captures. A mean too large for a
  /// double isn't finite.
  [[nodiscard]] double mean() const { return turns_to_go_[chain_.markov.start]; }
  [[nodiscard]] double variance() const;
  [[nodiscard]] double mean_dice() const;
  [[nodiscard]] const std::vector<double>& turns_to_go() const { return turns_to_go_; }
  /// Nothing if the chain isn't whole.
  [[nodiscard]] std::optional<Outcome> fewest_turns(WorkBudget& budget) const;
  /// Within the chain. Nothing if there is no bound.
  [[nodiscard]] std::optional<Outcome> most_turns(WorkBudget& budget) const;

  /// How many separate copies of the chain race each other.
  [[nodiscard]] std::size_t racers() const { return racers_; }

  /// With captures, each seat's chance to win.
  [[nodiscard]] std::vector<double> wins_by_mover() const;

  /// These are for all the players. The race is followed at least to round `through`.
  [[nodiscard]] Race race(WorkBudget& budget, Outcome through = 0) const;
  [[nodiscard]] double game_mean(WorkBudget& budget) const;
  /// To each node of the chain, by all players in one game.
  [[nodiscard]] std::vector<double> game_visits(WorkBudget& budget) const;

 private:
  /// Adds to `visits`, unless that is null.
  Race follow_race(WorkBudget& budget, Outcome through, std::vector<double>* visits) const;

  std::size_t players_;
  std::size_t racers_;
  Chain chain_;
  chain::FundamentalMatrix matrix_;
  std::vector<double> turns_to_go_;
  double lost_ = 0;                         // the chance of leaving a chain that isn't whole
  mutable std::optional<double> variance_;  // once it has been asked for
};

Exact solve(const Board& board, const Reach& reach, Budget effort);

}  // namespace dicesim::snake
