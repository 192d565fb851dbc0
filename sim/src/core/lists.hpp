// The lists that a sweep takes: `2..50`, `10..100:10`, `4,6,8`, `2..10,20,50`, `stay,bounce`.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/rules.hpp"

namespace dicesim {

using ParseValue = std::function<RuleValue(std::string_view text)>;

/// The values of a list, each checked by `parse`. Unless `takes_list`, there must be just one.
/// `what` names it in an error. With `takes_literals`, a range may be of floats, and a value may be
/// in brackets.
std::vector<RuleValue> parse_list(const Message& what, std::string_view text, bool takes_list,
                                  const ParseValue& parse, bool takes_literals = false);

[[noreturn]] void refuse_too_many_rule_sets();

/// The values as they could be typed, with runs of numbers as ranges.
std::string list_as_typed(const std::vector<RuleValue>& values, bool are_arguments = false);

/// The rest of a sentence about them: "varies from 2 to 50", "is stay, bounce or win".
std::string list_in_words(const std::vector<RuleValue>& values);

}  // namespace dicesim
