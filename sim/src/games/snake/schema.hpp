// The declaration of the snake game's rules.
#pragma once

#include <vector>

#include "dicesim/core/rules.hpp"
#include "dicesim/snake/rules.hpp"

namespace dicesim::snake {

const std::vector<Rule>& declared_rules();

RuleSet to_rule_set(const Rules& rules);
/// Lays the values over `base`. It checks only their types; a Board checks the rest.
Rules from_rule_set(const RuleSet& values, Rules base = {});

/// Throws RuleError for a rule that is out of its declared range.
void check_ranges(const Rules& rules);

std::vector<Counter> counters_for(std::int64_t players);

}  // namespace dicesim::snake
