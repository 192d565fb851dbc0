#include "games/script/reference.hpp"

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {

void pass_max_rolls(const Machine& machine, std::uint64_t max_rolls) {
  throw Fault(worded("the game has rolled {} dice, the most allowed; if it can end, raise {}",
                     with_commas(max_rolls), option("max_rolls")),
              true, machine.position());
}

bool ReferencePlayer::play(std::uint64_t seed, std::uint64_t game, std::span<GameResult> results) {
  MixedDice dice(seed, game);
  try {
    run_game(machine_, invocation_, max_rolls_,
             [&](std::uint64_t sides) { return dice.roll(sides); });
    return read_outcomes(machine_, invocation_, results);
  } catch (const Fault& failure) {
    throw RunError(invocation_.script().source().point_at(failure.at, failure.message));
  }
}

std::vector<GameResult> show_game(const Invocation& invocation, std::uint64_t max_rolls,
                                  const Spectator& spectator) {
  Program program = invocation.script().shown();
  program.chooser = spectator.chooser;
  Machine machine(program, invocation.script().stop());
  machine.listen(spectator.print);
  std::vector<GameResult> results(invocation.shape().members.size());
  try {
    run_game(machine, invocation, max_rolls,
             [&](std::uint64_t sides) { return spectator.roll(sides, machine.position()); });
    if (!read_outcomes(machine, invocation, results)) results.clear();
  } catch (const Fault& failure) {
    throw RunError(invocation.script().source().point_at(failure.at, failure.message));
  }
  return results;
}

}  // namespace dicesim::script
