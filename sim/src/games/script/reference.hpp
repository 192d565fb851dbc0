// Plays a script the way it reads, on the interpreter.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "games/script/invocation.hpp"
#include "random/mixed_dice.hpp"

namespace dicesim::script {

[[noreturn]] void pass_max_rolls(const Machine& machine, std::uint64_t max_rolls);

/// Runs one game, with roll(sides) for each face, and gives what it returns. Throws a Fault.
template <class Roll>
Value run_game(Machine& machine, const Invocation& invocation, std::uint64_t max_rolls, Roll roll) {
  std::uint64_t sides = machine.start(invocation.values());
  for (std::uint64_t rolls = 0; sides != 0; ++rolls) {
    if (rolls == max_rolls) pass_max_rolls(machine, max_rolls);
    sides = machine.resume(roll(sides));
  }
  return machine.result();
}

/// Writes what the game that the machine has just finished came to, as GameResults or as the
/// amounts of a step. Returns false if it was set aside. Throws a Fault.
template <class Results>
bool read_outcomes(const Machine& machine, const Invocation& invocation, Results& results) {
  try {
    return invocation.reader().read(machine.result(), results);
  } catch (Fault& failure) {
    failure.at = machine.position();
    throw;
  }
}

/// Plays the games of a seed, on one thread.
class ReferencePlayer {
 public:
  ReferencePlayer(const Invocation& invocation, std::uint64_t max_rolls)
      : invocation_(invocation),
        machine_(invocation.script().silent(), invocation.script().stop()),
        max_rolls_(max_rolls) {}

  /// Writes a result for each member, or returns false if the game is set aside. A fault or a limit
  /// is a RunError.
  bool play(std::uint64_t seed, std::uint64_t game, std::span<GameResult> results);

 private:
  const Invocation& invocation_;
  Machine machine_;
  std::uint64_t max_rolls_;
};

/// What happens in a game that is shown.
struct Spectator {
  std::function<std::uint64_t(std::uint64_t sides, Position at)> roll;
  std::function<void(std::string_view text)> print;
  std::shared_ptr<const Chooser> chooser{};
};

/// Plays one game with its prints, and gives its results: none if it is set aside. A fault or a
/// limit is a RunError.
std::vector<GameResult> show_game(const Invocation& invocation, std::uint64_t max_rolls,
                                  const Spectator& spectator);

}  // namespace dicesim::script
