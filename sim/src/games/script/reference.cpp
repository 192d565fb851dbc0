#include "games/script/reference.hpp"

#include "random/layout.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {

std::uint64_t MixedDice::next_byte() {
  if (bytes_used_ == kBlockBits / 8) {
    if (next_block_ == kBlocksPerStream) throw_stream_exhausted();
    block_ = philox({low_word(game_), high_word(game_), low_word(next_block_++), 0},
                    {low_word(seed_), high_word(seed_)});
    bytes_used_ = 0;
  }
  const unsigned at = bytes_used_++;
  return block_[at / 4] >> (8 * (at % 4)) & 0xFFU;
}

std::uint64_t MixedDice::roll(std::uint64_t sides) {
  const unsigned bits = unit_bits(sides);
  while (true) {
    std::uint64_t unit = 0;
    for (unsigned shift = 0; shift < bits; shift += 8) unit |= next_byte() << shift;
    // The threshold is below `sides`, and costs a division, so it is seldom worked out.
    if (const std::uint64_t face = face_of(unit, sides, bits, sides)) return face;
    if (const std::uint64_t face = face_of(unit, sides, bits, reject_below(sides))) return face;
  }
}

void pass_max_rolls(const Machine& machine, std::uint64_t max_rolls) {
  throw Fault(worded("the game has rolled {} dice, the most allowed; if it can end, raise {}",
                     with_commas(max_rolls), option("max_rolls")),
              true, machine.position());
}

void read_outcomes(const Machine& machine, const Invocation& invocation,
                   std::span<std::int64_t> outcomes) {
  try {
    invocation.read_result(machine.result(), outcomes);
  } catch (Fault& failure) {
    failure.at = machine.position();
    throw;
  }
}

void ReferencePlayer::play(std::uint64_t seed, std::uint64_t game,
                           std::span<std::int64_t> outcomes) {
  MixedDice dice(seed, game);
  try {
    run_game(machine_, invocation_, max_rolls_,
             [&](std::uint64_t sides) { return dice.roll(sides); });
    read_outcomes(machine_, invocation_, outcomes);
  } catch (const Fault& failure) {
    throw RunError(invocation_.script().source().point_at(failure.at, failure.message));
  }
}

std::vector<std::int64_t> show_game(const Invocation& invocation, std::uint64_t max_rolls,
                                    const Spectator& spectator) {
  Machine machine(invocation.script().shown(), invocation.script().stop());
  machine.listen(spectator.print);
  std::vector<std::int64_t> outcomes(invocation.shape().members.size());
  try {
    run_game(machine, invocation, max_rolls,
             [&](std::uint64_t sides) { return spectator.roll(sides, machine.position()); });
    read_outcomes(machine, invocation, outcomes);
  } catch (const Fault& failure) {
    throw RunError(invocation.script().source().point_at(failure.at, failure.message));
  }
  return outcomes;
}

}  // namespace dicesim::script
