#pragma once

#include <string_view>
#include <vector>

#include "dicesim/dice/distribution.hpp"
#include "dicesim/dice/range.hpp"

namespace dicesim::dice {

/// An expression that has a value, whatever the dice show.
struct Formula : Expression {
  std::vector<Range> ranges;  ///< For each node.
  double rolls = 0;           ///< The dice in one roll, with expected rerolls and explosions.
};

/// Refuses text that is ambiguous, that could divide by 0 or overflow, or that has too many dice.
Formula make_formula(std::string_view text);

/// Moves the ends of a loose range in to those of its distribution, where no cut or underflow can
/// be hiding more. The result is tight if both are known.
Range tightened(Range range, const Distribution& distribution);

}  // namespace dicesim::dice
