// The declaration of the score card's rules.
#pragma once

#include <string>
#include <vector>

#include "dicesim/card/card.hpp"
#include "dicesim/core/rules.hpp"

namespace dicesim::card {

const std::vector<Rule>& declared_rules();

RuleSet to_rule_set(Rules rules, const std::string& strategy);
/// The strategy stays behind, as values["strategy"].
Rules from_rule_set(const RuleSet& values);

}  // namespace dicesim::card
