// A distribution that knows how much of it is missing, and where.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "dicesim/stats/exact.hpp"

namespace dicesim {

/// Every probability here is a sum of positive terms, and never 1 minus the rest.
struct Distribution {
  static constexpr Outcome kLowest = std::numeric_limits<Outcome>::min();
  static constexpr Outcome kHighest = std::numeric_limits<Outcome>::max();
  /// A chance is given if no more than this share of it is in doubt.
  static constexpr double kDoubtfulShare = 1e-10;

  std::vector<Chance> pmf{};  ///< In rising order, down to the smallest chance that a double holds.
  Outcome through = kHighest;  ///< It was followed as far as this outcome.
  double above = 0;            ///< The chance of a higher one.
  double unplaced = 0;  ///< The chance of games that were not followed, and could end anywhere.
  /// The chance of other outcomes than those in `pmf`, which are not known to lie above them.
  double unlisted = 0;

  /// The chance of an outcome from `low` to `high`, if it is known to a relative 1e-9. So it is
  /// nothing for a chance below 1e-300, unless that is 0 as far as a double can tell.
  [[nodiscard]] std::optional<double> chance(Outcome low, Outcome high) const;

  /// Sets the distribution and the tail of `exact`. A chance that the unplaced games could change
  /// joins the tail; if that would move a quantile, there is no distribution.
  void store_in(Exact& exact) const;
};

}  // namespace dicesim
