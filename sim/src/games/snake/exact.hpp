// A game's exact figures, as far as a budget allows.
#pragma once

#include <memory>
#include <optional>

#include "games/snake/solver.hpp"

namespace dicesim::snake {

/// What making a game may spend on its mean, to size tasks and to refuse games that are too long.
inline constexpr double kCheapSolveSteps = 4e7;

/// A solver with a budget of its own.
struct FundedSolver {
  /// It may throw OverBudget.
  FundedSolver(const Board& board, const Reach& reach, double steps)
      : budget(steps, board.context()),
        solver(board, reach, budget),
        price(steps - budget.left()) {}

  WorkBudget budget;
  Solver solver;
  double price;  ///< Of making it.
};

/// `made` saves making the chain of squares again, and changes no figure. It may be null.
Exact solve(const Board& board, const Reach& reach, Budget effort,
            std::unique_ptr<FundedSolver> made);

/// As Game has it.
std::optional<Distribution> distribution_through(const Board& board, const Reach& reach,
                                                 Outcome through, Budget effort);

}  // namespace dicesim::snake
