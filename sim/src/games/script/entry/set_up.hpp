// What has run by the time that a program first comes to its trial loop, written as one top level.
//
// The functions on the way there are opened up: a call becomes an assignment to each parameter, and
// then the statements before the next call. Their variables are then top-level names like any
// other, so only those that the game needs are worked out, they are frozen, and a variable can set
// them. What follows the loop can't bear on it, and is dropped.
#pragma once

#include "games/script/entry/game_file.hpp"
#include "games/script/entry/trial_loops.hpp"

namespace dicesim::script {

/// A trial loop in the names of that top level. A comprehension has become statements.
struct LoopBody {
  Node block;
  std::string_view index;
  Position at = 0;
};

/// Writes the top level into `game`.
LoopBody hoist_set_up(const Node& file, const TrialLoop& loop, GameFile& game);

}  // namespace dicesim::script
