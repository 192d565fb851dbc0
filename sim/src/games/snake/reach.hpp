// What can happen on a board, from its graph alone, in time linear in its size. It is a shortcut,
// which knows no family rule.
#pragma once

#include <optional>
#include <vector>

#include "games/snake/board.hpp"

namespace dicesim::snake {

/// An origin is where a throw starts from: a player's square, plus the added throws so far.
struct Reach {
  std::vector<bool> squares;   ///< Those that a player can stand on.
  std::vector<bool> landings;  ///< Those that a move can land on.
  std::vector<bool> origins;   ///< Those that come up, and from which the game can end.
  std::int64_t fewest_turns = 0;
  /// The highest square that a player can reach, and never finish from.
  std::optional<std::int64_t> dead_end{};
};

Reach explore(const Board& board);

}  // namespace dicesim::snake
