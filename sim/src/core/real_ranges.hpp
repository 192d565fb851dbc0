// Ranges of floats, such as 0.1..0.9:0.1. They step in decimal, so that one has 0.3, and not the
// 0.30000000000000004 that adding floats would give.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "dicesim/core/rule_value.hpp"

namespace dicesim {

/// Up to `most` of them. The step is above 0. There are none if the three differ too much in size
/// for their digits to be added.
std::vector<double> real_range(double first, double last, double step, std::size_t most);

/// How many of the values, from the first, are such a range, and its step. The first is a float.
std::pair<std::size_t, double> real_run(std::span<const RuleValue> values);

}  // namespace dicesim
