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

/// Whether the game can end from every square that a player can stand on, with no extra-move throw.
/// No rule about three of those in a row can then strand a player.
bool can_end_without_extra_moves(const Board& board, const Reach& reach);

}  // namespace dicesim::snake
