// The lists that a sweep takes: `2..50`, `10..100:10`, `4,6,8`, `2..10,20,50`, `stay,bounce`.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/result/document.hpp"

namespace dicesim::cli {

using ParseValue = std::function<Json(std::string_view text)>;

/// The checked values of an option. Outside a sweep there must be just one.
Json parse_values(std::string_view option, std::string_view text, bool in_sweep,
                  const ParseValue& parse);

/// The number of combinations. Refuses more than a sweep may have.
std::size_t count_rule_sets(const std::vector<Axis>& axes);

/// The values as they could be typed, with runs of numbers as ranges.
std::string list_text(const Json& values);

}  // namespace dicesim::cli
