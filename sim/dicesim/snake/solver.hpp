#pragma once

#include <vector>

#include "dicesim/snake/elimination.hpp"
#include "dicesim/stats/moments.hpp"

namespace dicesim::snake {

/// The whole game, followed round by round.
struct Race {
  std::vector<Chance> pmf;
  double tail = 0;
  std::vector<double> win_rates;
  std::vector<double> visits;  ///< To each node of the chain, by all players in one game.
};

/// The exact answers for rules without a dead end. All of it may throw OverBudget.
class Solver {
 public:
  Solver(const Board& board, const Reach& reach, Allowance& allowance);

  [[nodiscard]] const Chain& chain() const { return chain_; }
  /// These are for one player alone. A mean too large for a double isn't finite.
  [[nodiscard]] double mean() const { return turns_to_go_[chain_.start()]; }
  [[nodiscard]] double variance() const;
  [[nodiscard]] double mean_moves() const;
  [[nodiscard]] const std::vector<double>& turns_to_go() const { return turns_to_go_; }

  /// These are for all the players.
  [[nodiscard]] Race race(Allowance& allowance) const;
  [[nodiscard]] double game_mean(Allowance& allowance) const;
  [[nodiscard]] std::vector<double> game_visits(Allowance& allowance) const;

 private:
  template <class Reward>
  [[nodiscard]] std::vector<double> expected_total(Reward reward) const;

  std::size_t players_;
  Chain chain_;
  Elimination elimination_;
  std::vector<double> turns_to_go_;
};

Exact solve(const Board& board, const Reach& reach, Budget budget);

}  // namespace dicesim::snake
