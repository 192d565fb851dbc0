#pragma once

#include <random>

#include "chain/process.hpp"

namespace dicesim::chain {

/// Plays the games of a process one after another, with the same dice every time, so that a verdict
/// on them repeats. It comes only to states that an Explorer would.
class RandomGames {
 public:
  /// A game is cut short after `longest` dice.
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  RandomGames(Process& process, std::size_t longest) : process_(process), longest_(longest) {}

  /// Takes a step. If the last game is over, that is the start of another.
  const Step& next();
  /// The same game so far, which goes on with other dice for at most so many more.
  [[nodiscard]] RandomGames fork(std::size_t dice);
  [[nodiscard]] bool is_over() const { return is_over_; }
  /// How many steps the last die may have had: 1 if other faces did as its own did.
  [[nodiscard]] std::uint64_t ways() const { return ways_; }
  /// In the steps of a WorkBudget.
  [[nodiscard]] double spent() const { return spent_; }

 private:
  void roll();

  Process& process_;
  std::size_t longest_, dice_ = 0;
  std::mt19937_64 luck_;
  State from_;
  Step step_;
  std::uint64_t ways_ = 1;
  bool is_over_ = true;
  double spent_ = 0;
};

}  // namespace dicesim::chain
