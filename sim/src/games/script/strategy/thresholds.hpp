// A strategy in words, where its best option changes once along a variable.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/script/strategy/table.hpp"

namespace dicesim::script {

/// The place, in what the rows see, of the number that best tells their options apart by one
/// change. The rows are of one question.
std::optional<std::size_t> threshold_place(const StrategyTable& table, const StrategyRows& rows);

/// "With left=2, keep when `face` is at least 5, and otherwise roll." There may be none.
std::vector<std::string> thresholds_in_words(const StrategyTable& table, const StrategyRows& rows);

}  // namespace dicesim::script
