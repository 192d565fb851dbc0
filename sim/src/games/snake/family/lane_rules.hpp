// The rules in the form that the family machine reads. A lane holds a player: the square, or
// `waiting` for one who hasn't entered, with the `owes_turn` bit above it.
#pragma once

#include <cstdint>
#include <vector>

#include "games/snake/board.hpp"

namespace dicesim::snake {

struct LaneRules {
  /// The board must outlive it, and have throws that fit a lane.
  explicit LaneRules(const Board& played);

  const Board& board;
  bool fits_bytes;  ///< Otherwise a lane has 32 bits.
  std::uint32_t owes_turn;
  std::uint32_t waiting;
  std::uint32_t sent_to_start;  ///< A player as a game begins.

  /// The throws that rules name. 0 stands for one that never comes up.
  std::uint32_t add_throw_on;
  std::uint32_t extra_move_on;
  std::uint32_t enter_on;

  /// For each square, a player who has landed there, after any jump or trap. kRollAgain is added if
  /// that earns another move.
  std::vector<std::uint32_t> arrivals;
  static constexpr std::uint32_t kRollAgain = 1U << 31U;
};

}  // namespace dicesim::snake
