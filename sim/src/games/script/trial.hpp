#pragma once

#include "games/script/invocation.hpp"

namespace dicesim::script {

/// Enough for nearly any game.
inline constexpr std::uint64_t kShortTrialDice = 200'000;

/// About what one game takes.
struct GameSize {
  double dice = 1;
  double instructions = 1;
  bool was_cut_short = false;  ///< The trial ran out of dice.
  bool kept_a_game = false;
};

/// Plays the first games of seed 0, with up to about `most_dice` in all, and gives the invocation
/// the shape of the first result. It is left unknown if no game ends well.
GameSize run_trial_games(Invocation& invocation, std::uint64_t most_dice);

}  // namespace dicesim::script
