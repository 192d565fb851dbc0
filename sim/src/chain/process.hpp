// A game, seen as a machine that takes one die at a time. A script is one, and so is the snake game
// with family rules. Everything else in chain/ knows a game only through this interface: it walks
// the states to find faults, to make a table for the vector kernel, and to solve the game exactly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim::chain {

/// A game that waits for a die, as bytes that only its process understands. They must hold all that
/// the rest of the game depends on. Equal bytes are one state, so the less else they hold (padding,
/// addresses, dead variables, a score that is only added to), the smaller the automaton is.
using State = std::string;
using StateView = std::string_view;

/// What a process did from its start, or from one die, up to the next die or the end.
struct Step {
  enum class Kind : std::uint8_t {
    roll,   ///< It waits in `state` for a die of `sides` sides.
    end,    ///< The game is over. Each result is the sum of its amounts over all the steps.
    fault,  ///< The rules are wrong, as with an index out of range. However rare, it is reported.
    limit,  ///< A long loop, an overflow or the like. It fails only a game that really meets it.
  };

  Kind kind = Kind::end;
  State state;
  /// At least 1, and always the same for the same state. Every face is equally likely.
  std::uint64_t sides = 0;
  /// What this step adds to each result. It may be negative.
  std::vector<std::int64_t> amounts;
  /// What went wrong, for a fault or a limit.
  Diagnostic problem;
  /// The simple operations that the step took, such as an interpreter's instructions. Budgets count
  /// these and never time. Every step is also charged a fixed price, and for its state's bytes, so
  /// a process whose steps are all short can leave it 0.
  std::uint64_t work = 0;
  /// Optional: every face from the one taken up to this one makes the very same step. It lets a
  /// loaded die with weights in the millions be explored in a few steps.
  std::uint64_t same_up_to = 0;

  [[nodiscard]] bool has_failed() const { return kind == Kind::fault || kind == Kind::limit; }

  /// Makes it blank, and keeps its memory.
  void reset(std::size_t results) {
    kind = Kind::end;
    state.clear();
    sides = work = same_up_to = 0;
    amounts.assign(results, 0);
    if (!problem.text.empty()) problem = {};
  }
};

/// A step must depend on nothing but the state and the face. States come in any order, so a process
/// remembers no game between calls. It may keep scratch space: only one thread uses it at a time.
/// Faults and limits are steps, not exceptions; only Stopped may be thrown through it.
class Process {
 public:
  virtual ~Process() = default;

  /// How many numbers a game comes to: outcomes and counters alike. At least 1.
  [[nodiscard]] virtual std::size_t results() const = 0;

  /// Runs a new game up to its first die. `step` is blank, with a 0 for each amount.
  virtual void start(Step& step) = 0;

  /// Gives `face`, from 1 to the die's sides, to a game in `state`, and runs it up to its next die.
  /// `step` is blank, and `state` is no view of it.
  virtual void take(StateView state, std::uint64_t face, Step& step) = 0;
};

/// A struct of integers can be a state as it stands, if it has no padding.
template <class T>
concept PlainState = std::has_unique_object_representations_v<T>;

/// Makes `step` wait in `state` for a die.
template <PlainState T>
void wait_for_die(Step& step, const T& state, std::uint64_t sides) {
  step.kind = Step::Kind::roll;
  step.sides = sides;
  step.state.resize(sizeof(T));
  std::memcpy(step.state.data(), &state, sizeof(T));
}

/// The struct that wait_for_die() stored.
template <PlainState T>
T unpack(StateView state) {
  T value{};
  state.copy(reinterpret_cast<char*>(&value), sizeof(T));
  return value;
}

}  // namespace dicesim::chain
