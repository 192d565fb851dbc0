// Rules travel as typed values, and become JSON only in a file or a message.
#pragma once

#include <span>

#include "dicesim/core/rules.hpp"
#include "util/json.hpp"

namespace dicesim {

Json json_of(const RuleValue& value);
Json json_of(const RuleSet& rules);

/// These refuse a whole number that passes 64 bits. `what` names it in the error.
RuleValue value_of(const Json& json, std::string_view what);
RuleSet rule_set_of(const Json& object, std::string_view what);

/// The rules of a stored row, checked, and in the declared order. One that the row lacks has the
/// value that its declaration gives for older files.
RuleSet read_stored_rules(std::span<const Rule> rules, const Json& stored);

}  // namespace dicesim
