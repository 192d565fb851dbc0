// `card play`
#pragma once

#include <functional>
#include <memory>

#include "dicesim/core/diagnostic.hpp"
#include "games/card/optimal.hpp"
#include "options/common.hpp"

namespace dicesim::cli {

/// Five faces or fewer, as `3 3 5`, `3,3,5` or `335`. `what` names one of them in an error.
std::vector<int> parse_digits(std::string_view text, const Message& what, int highest);

/// A person plays, by commands on standard input. `solve` is called at the first hint.
void play_at_table(card::Rules rules, Replay replay, bool quiet,
                   const std::function<std::unique_ptr<card::OptimalStrategy>()>& solve);

/// A strategy plays.
void watch_strategy(card::Rules rules, const card::Strategy& strategy, Replay replay, bool quiet);

}  // namespace dicesim::cli
