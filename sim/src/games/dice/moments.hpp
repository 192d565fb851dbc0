#pragma once

#include <optional>

#include "core/work_budget.hpp"
#include "games/dice/distribution.hpp"
#include "stats/moments.hpp"

namespace dicesim::dice {

/// Moments, and how far cut tails, underflow and rounding could have moved them.
struct Estimate : Moments {
  double mean_doubt = 0;
  double variance_doubt = 0;
  /// The smallest mean of any part. A sum whose doubt is far smaller hides no part's share.
  double finest = 1;

  [[nodiscard]] bool has_mean() const;
  [[nodiscard]] bool has_variance() const;
  /// Whether the mean is 0 to within the rounding of its parts.
  [[nodiscard]] bool cancels() const;
};

/// Whether some roll of the subexpression at `node` is too unlikely for a double to hold its
/// chance.
bool may_underflow(const Expression& expression, std::size_t node);

/// Of the subexpression at `node`, from its distribution.
Estimate estimate_from(const Distribution& distribution, const Expression& expression,
                       std::size_t node);

/// Whether a node's mean and variance follow from those of its operands.
bool has_closed_form(const Node& node);

/// Of the subexpression at `node`. Distributions are worked out only for the parts that have no
/// closed form; nothing if they cost more than the budget.
std::optional<Estimate> moments_by_parts(const Expression& expression, std::size_t node,
                                         WorkBudget& budget);

}  // namespace dicesim::dice
