#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chain/distribution.hpp"
#include "games/snake/chain.hpp"

namespace dicesim::snake {

/// The whole game, followed round by round.
struct Race {
  chain::Distribution rounds;
  std::vector<double> win_rates;  ///< For each racer.
};

/// Between players who each finish in turn `first + i` with chances[i], and never later.
Race race_of(Outcome first, std::span<const double> chances, std::size_t players);

/// The exact answers for rules without a dead end. All of it may throw OverBudget. The budget
/// that it is made with must outlive it.
class Solver {
 public:
  /// It leaves out the rarest positions only if they could change neither the mean nor any square's
  /// landings.
  Solver(const Board& board, const Reach& reach, WorkBudget& budget,
         Extent extent = Extent::likeliest);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  [[nodiscard]] const Chain& chain() const { return chain_; }
  /// These are for the chain: the seats that play together. A mean too large for a
  /// double isn't finite.
  [[nodiscard]] double mean() const { return turns_to_go_[chain_.markov.start]; }
  [[nodiscard]] double variance() const;
  [[nodiscard]] double mean_dice() const;
  [[nodiscard]] const std::vector<double>& turns_to_go() const { return turns_to_go_; }
  /// Nothing if the chain isn't whole.
  [[nodiscard]] std::optional<Outcome> fewest_turns(WorkBudget& budget) const;
  /// Within the chain. Nothing if there is no bound.
  [[nodiscard]] std::optional<Outcome> most_turns(WorkBudget& budget) const;

  /// What the positions that are left out could change in a chance, and in the variance.
  [[nodiscard]] double doubt_in_chances() const { return lost_ * static_cast<double>(racers_); }
  [[nodiscard]] double doubt_in_variance() const;

  /// How many separate copies of the chain race each other.
  [[nodiscard]] std::size_t racers() const { return racers_; }

  /// For seats that play together, each one's chance to win.
  [[nodiscard]] std::vector<double> wins_by_mover() const;

  /// These are for all the players. The race is followed at least to round `through`.
  [[nodiscard]] Race race(WorkBudget& budget, Outcome through = 0) const;
  [[nodiscard]] double game_mean(WorkBudget& budget) const;
  /// On each square, by all players in one game.
  [[nodiscard]] std::vector<double> game_landings(WorkBudget& budget) const;

 private:
  void solve_chain(Chain made, WorkBudget& budget);
  bool can_neglect_lost_games(const Reach& reach);
  [[nodiscard]] double longest_lost_game() const;
  [[nodiscard]] std::vector<double> landings_of(std::span<const double> visits) const;
  /// Adds to `visits`, unless that is null.
  Race follow_race(WorkBudget& budget, Outcome through, std::vector<double>* visits) const;

  std::size_t players_;
  std::size_t racers_;
  Chain chain_;
  std::optional<chain::FundamentalMatrix> matrix_;  // of chain_
  std::vector<double> turns_to_go_;
  double lost_ = 0;                         // the chance of leaving a chain that isn't whole
  mutable std::optional<double> variance_;  // once it has been asked for
};

}  // namespace dicesim::snake
