#pragma once

#include <string_view>
#include <vector>

#include "dicesim/core/game.hpp"
#include "games/dice/range.hpp"

namespace dicesim::dice {

/// An expression that has a value, whatever the dice show.
struct Formula : Expression {
  std::vector<Range> ranges;  ///< For each node.
  double rolls = 0;           ///< The dice in one roll, with expected rerolls and explosions.
  RunContext context{};       ///< Of the run that it is rolled and solved for.
};

/// Refuses text that is ambiguous, that could divide by 0 or overflow, or that has too many dice.
/// It accepts every rewrite that its NotationError offers.
Formula make_formula(std::string_view text, const RunContext& context = {});

/// For a row of an experiment. It leaves out an explosion or a reroll that no face matches, which
/// may be so for only some values of a variable.
Formula make_row_formula(std::string_view text, const RunContext& context);

}  // namespace dicesim::dice
