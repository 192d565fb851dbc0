#include "games/script/trial.hpp"

#include "games/script/reference.hpp"

namespace dicesim::script {
namespace {

constexpr std::uint64_t kMostTrialGames = 1000;
// Enough to judge a game's size by.
constexpr std::uint64_t kGamesMeasured = 4;
// The first half of the dice goes to at least this many games, so that those which get stuck don't
// use it up. The other half is for longer ones.
constexpr std::uint64_t kShortGamesTried = 50;

}  // namespace

GameSize run_trial_games(Invocation& invocation, std::uint64_t most_dice) {
  Machine machine(invocation.script().silent(), invocation.script().stop());
  std::uint64_t games = 0, dice = 0, work = 0;
  bool heeds_given = true;
  bool kept_a_game = false;
  while (games < (invocation.shape().is_known ? kGamesMeasured : kMostTrialGames) &&
         dice < most_dice && work < kMaxWorkPerRoll) {
    // Games that are kept may be too rare to wait for, and the others have the same shape.
    if (!invocation.shape().is_known && (games > kMostTrialGames / 2 || dice > most_dice / 2)) {
      heeds_given = false;
      machine.ignore_given();
    }
    MixedDice stream(0, games++);
    const std::uint64_t most_each = most_dice / 2 / (dice < most_dice / 2 ? kShortGamesTried : 2);
    try {
      const Value result = run_game(machine, invocation, most_each, [&](std::uint64_t sides) {
        if (machine.heap().work() > kMaxWorkPerRoll) pass_limit("it is too long for a trial");
        ++dice;
        return stream.roll(sides);
      });
      if (!invocation.shape().is_known && !is_set_aside(result)) invocation.set_shape(result);
      kept_a_game = kept_a_game || (heeds_given && !is_set_aside(result));
      work += machine.heap().work();
    } catch (const Fault&) {
      work += machine.heap().work();  // the search, or the games that are asked for, report it
    }
  }
  const auto mean = [&](std::uint64_t total) {
    return 1 + static_cast<double>(total) / static_cast<double>(games);
  };
  return {mean(dice), mean(work), dice >= most_dice, kept_a_game};
}

}  // namespace dicesim::script
