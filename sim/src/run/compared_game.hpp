#pragma once

#include <memory>

#include "core/game_types.hpp"

namespace dicesim {

/// The game that a row plays. If the row is compared with the first, its workers play the first's
/// games too, and its tallies get their PairedSums.
std::unique_ptr<Game> make_row_game(const GameType& type, const RuleSet& rules, const Setup& setup,
                                    const RunContext& context);

}  // namespace dicesim
