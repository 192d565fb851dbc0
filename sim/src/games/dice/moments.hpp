#pragma once

#include <optional>

#include "core/work_budget.hpp"
#include "games/dice/expression.hpp"
#include "stats/moments.hpp"

namespace dicesim::dice {

/// Whether a node's mean and variance follow from those of its operands.
bool has_closed_form(const Node& node);

/// Of the subexpression at `node`. Distributions are worked out only for the parts that have no
/// closed form; nothing if they cost more than the budget.
std::optional<Moments> moments_by_parts(const Expression& expression, std::size_t node,
                                        WorkBudget& budget);

}  // namespace dicesim::dice
