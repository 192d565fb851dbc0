#pragma once

#include <vector>

#include "core/work_budget.hpp"
#include "games/dice/formula.hpp"

namespace dicesim::dice {

/// A set that holds every value that can come up, however unlikely it is.
struct Support {
  /// Rising, with gaps between them. An end at kLowest or kHighest may stand for no end.
  std::vector<Interval> runs;
  bool exact = true;  ///< It holds no other value.

  [[nodiscard]] bool holds(Value value) const;
};

/// Of the subexpression at `node`, whose ranges must be known. When the budget runs out, this
/// gives just the node's range.
Support support_of(const Formula& formula, std::size_t node, WorkBudget& budget);

/// Moves the ends of a range in to those of the support.
Range narrowed(Range range, const Support& support);

}  // namespace dicesim::dice
