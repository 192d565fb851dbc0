// A game, seen as a machine that takes one die at a time. From that alone the library finds its
// faults, plays it from a table on vectors, and solves it exactly. A script is such a process, and
// so is the snake game.
//
// A game may also wait for a player to choose an option. The library then finds the best play.
//
// Most games are best written as a struct whose `start` and `step` give a Next. Process is the
// interface beneath that, for a state whose size varies.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "dicesim/core/game_type.hpp"

namespace dicesim {

/// What a process did from its start, or from one die, up to the next die or the end.
struct Step {
  /// Later releases may add kinds.
  enum class Kind : std::uint8_t {
    roll,    ///< It waits in `state` for a die of `sides` sides.
    end,     ///< The game is over. Each result is the sum of its amounts over all the steps.
    fault,   ///< The rules are wrong, as with an index out of range. However rare, it is reported.
    limit,   ///< A long loop, an overflow or the like. It fails only a game that really meets it.
    choice,  ///< It waits in `state` for a player to take one of `sides` options.
  };

  Kind kind = Kind::end;
  /// Bytes that only the process understands. They must hold all that the rest of the game depends
  /// on. Equal bytes are one state, so the less else they hold (padding, addresses, dead variables,
  /// a score that is only added to), the smaller the table is.
  std::string state;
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
  /// Of a choice: all that the player sees, as bytes. A strategy goes by nothing but these, the
  /// number of options and `minimize`.
  std::string seen;
  /// Of a choice: the player wants the outcome's mean to be low, not high.
  bool minimize = false;

  [[nodiscard]] bool has_failed() const { return kind == Kind::fault || kind == Kind::limit; }

  /// Makes it blank, and keeps its memory.
  void reset(std::size_t results) {
    kind = Kind::end;
    state.clear();
    sides = work = same_up_to = 0;
    seen.clear();
    minimize = false;

    amounts.assign(results, 0);
    if (!problem.text.empty()) problem = {};
  }
};

/// A step must depend on nothing but the state and the face. States come in any order, so a process
/// remembers no game between calls. It may keep scratch space: only one thread uses it at a time.
class Process {
 public:
  virtual ~Process() = default;

  /// How many numbers a game comes to: its outcome, and then each value of its counters.
  [[nodiscard]] virtual std::size_t results() const = 0;

  /// Runs a new game up to its first die. `step` is blank, with a 0 for each amount.
  virtual void start(Step& step) = 0;

  /// Gives `face`, from 1 to the die's sides, to a game in `state`, and runs it up to its next die.
  /// `step` is blank, and `state` is no view of it. At a choice, `face` is the option, from 1.
  virtual void take(std::string_view state, std::uint64_t face, Step& step) = 0;

  /// Whether any step may be a choice.
  [[nodiscard]] virtual bool has_choices() const { return false; }
};

/// A struct of integers can be a state as it stands, if it has no padding.
template <class T>
concept PlainState = std::has_unique_object_representations_v<T>;

/// Makes `step` wait in `state` for a die.
template <PlainState T>
void wait_for_die(Step& step, const T& state, std::uint64_t sides) {
  step.kind = Step::Kind::roll;
  step.sides = sides;
  step.state.assign(reinterpret_cast<const char*>(&state), sizeof(T));
}

/// The struct that wait_for_die() stored.
template <PlainState T>
T unpack(std::string_view state) {
  T value{};
  state.copy(reinterpret_cast<char*>(&value), sizeof(T));
  return value;
}

/// Makes a process. Each thread has its own, so it is called from several.
using ProcessMaker = std::function<std::unique_ptr<Process>()>;

struct ProcessOptions {
  std::string name = "process";
  /// Their values are the process's results after the first, in order.
  std::vector<Counter> counters{};
  /// Playing a game of more dice than this throws RunError.
  std::uint64_t max_rolls = 100'000'000;
  RunContext context{};
  /// Who makes a game's choices: "optimal", "random" or "first". In a game of two sides, `opponent`
  /// makes those that minimize.
  std::string strategy = "optimal";
  std::string opponent = "optimal";
};

/// Throws InputError if some dice lead to a fault, or to a state from which no dice end the game.
/// An exception from the process is a fault. It may also throw as find_best_play() does.

std::unique_ptr<Game> make_process_game(ProcessMaker make_process, ProcessOptions options = {});

/// For experiments. It adds the limit `max_rolls` to the declared rules. `make` must pass the
/// options on to make_process_game(), with any counters. A game with choices declares
/// strategy_rules() too.

std::shared_ptr<const GameType> make_process_type(
    GameType::Declaration declaration,
    std::function<std::unique_ptr<Game>(const RuleSet&, ProcessOptions)> make);

/// The rules `strategy` and `opponent`.
std::vector<Rule> strategy_rules();

/// What a player sees at a choice, and what to do there.
struct Situation {
  std::string seen;  ///< As Step has it. unpack() gives a struct back.
  bool minimize = false;
  std::size_t best = 0;  ///< Which option to take, from 0.
  /// The outcome's mean after each option, with best play from then on. It is NaN for an option
  /// after which the game may never end.
  std::vector<double> values{};
  double frequency = 0;  ///< How often it comes up in a game, on average.
};

struct BestPlay {
  double mean = 0;                    ///< Of the outcome.
  std::vector<Situation> situations;  ///< All that best play can meet.
};

/// Solves the choices that `options` leaves to "optimal". Throws InputError if the mean has no
/// bound, if neither side will end the game, if best play needs what a player can't see, or if the
/// game has too many states.
BestPlay find_best_play(const ProcessMaker& make_process, const ProcessOptions& options = {});

// A game as a struct

/// What a game does next: it waits in a state for a die or a choice, or it ends.
template <class State>
class [[nodiscard]] Next {
  static_assert(PlainState<State>,
                "States are compared by their bytes, so a state must be an integer or a struct of "
                "them without padding. Give all its members one size, such as int, and use "
                "std::array for a list; it can't hold a double, a std::string or a std::vector.");

 public:
  static Next roll(std::int64_t sides, const State& state) {
    if (sides < 1 || sides > std::numeric_limits<int>::max()) {
      throw InputError("a die must have from 1 to 2,147,483,647 sides, not " +
                       std::to_string(sides));
    }
    return Next(state, static_cast<std::uint32_t>(sides));
  }
  static Next end() { return Next({}, 0); }
  /// A player who sees the whole state, and wants a high outcome, takes one of `options`.
  static Next choose(std::int64_t options, const State& state) {
    if (options < 1 || options > std::numeric_limits<int>::max()) {
      throw InputError("a choice must have from 1 to 2,147,483,647 options, not " +
                       std::to_string(options));
    }
    return Next(state, static_cast<std::uint32_t>(options) | kChoice).seeing(state);
  }

  /// Of a choice: the player sees only this.
  template <PlainState Seen>
  Next seeing(const Seen& seen) const {
    Next changed = *this;
    changed.seen_.assign(reinterpret_cast<const char*>(&seen), sizeof seen);
    return changed;
  }
  /// Of a choice: the player wants a low outcome.
  Next minimize(bool wants_low = true) const {
    Next changed = *this;
    changed.minimize_ = wants_low;
    return changed;
  }

  /// A game's outcome is the sum of all that its steps add.
  Next add(std::int64_t amount) const {
    Next more = *this;
    more.amount_ += amount;
    return more;
  }
  /// Adds to one value of the game's counters. They are numbered from 0, through all of them.
  Next count(std::size_t value, std::int64_t amount = 1) const {
    Next more = *this;
    more.counts_.emplace_back(value, amount);
    return more;
  }

  /// `step` is blank.
  void write_to(Step& step) const {
    if (sides_ != 0) {
      // With the die in its bytes, one State can wait for different dice.
      wait_for_die(step, state_, sides_ & ~kChoice);
      step.state.append(reinterpret_cast<const char*>(&sides_), sizeof sides_);
    }
    if ((sides_ & kChoice) != 0) {
      step.kind = Step::Kind::choice;
      step.seen = seen_;
      step.minimize = minimize_;
    }
    step.amounts[0] = amount_;
    for (const auto& [value, amount] : counts_) {
      if (value >= step.amounts.size() - 1) {
        throw InputError("the game's counters() have no value number " + std::to_string(value));
      }
      step.amounts[1 + value] += amount;
    }
  }
  static State state_in(std::string_view bytes) { return unpack<State>(bytes); }
  static bool is_choice(std::string_view bytes) {
    return (unpack<std::uint32_t>(bytes.substr(sizeof(State))) & kChoice) != 0;
  }

 private:
  static constexpr std::uint32_t kChoice = 1U << 31U;  // a flag in `sides_`

  Next(const State& state, std::uint32_t sides) : state_(state), sides_(sides) {}

  State state_;
  std::uint32_t sides_;  // 0 at the end
  bool minimize_ = false;
  std::string seen_;
  std::int64_t amount_ = 0;

  std::vector<std::pair<std::size_t, std::int64_t>> counts_;
};

/// `Rules` has `Next<State> start() const` and `Next<State> step(State, int face) const`. It may
/// have `std::vector<Counter> counters() const`.
template <class Rules>
concept SteppedRules = requires(const Rules& rules) {
  { rules.step(decltype(rules.start())::state_in(""), 1) } -> std::same_as<decltype(rules.start())>;
};

/// A game with choices also has `Next<State> decide(State, int option) const`. Options are numbered
/// from 0.
template <class Rules>
concept RulesWithChoices = requires(const Rules& rules) {
  {
    rules.decide(decltype(rules.start())::state_in(""), 0)
  } -> std::same_as<decltype(rules.start())>;
};

/// The process of such a struct.
template <SteppedRules Rules>
class SteppedProcess final : public Process {
 public:
  SteppedProcess(Rules rules, std::size_t results) : rules_(std::move(rules)), results_(results) {}

  [[nodiscard]] std::size_t results() const override { return results_; }
  void start(Step& step) override { rules_.start().write_to(step); }
  void take(std::string_view state, std::uint64_t face, Step& step) override {
    using Move = decltype(rules_.start());
    if constexpr (RulesWithChoices<Rules>) {
      if (Move::is_choice(state)) {
        rules_.decide(Move::state_in(state), static_cast<int>(face - 1)).write_to(step);
        return;
      }
    }
    rules_.step(Move::state_in(state), static_cast<int>(face)).write_to(step);
  }
  [[nodiscard]] bool has_choices() const override { return RulesWithChoices<Rules>; }

 private:
  Rules rules_;
  std::size_t results_;
};

/// Makes the processes of such a struct, and gives `options` its counters.
template <class Rules>
ProcessMaker process_maker_of(Rules rules, ProcessOptions& options) {
  static_assert(SteppedRules<Rules>,
                "A game needs `Next<State> start() const` and `Next<State> step(State, int face) "
                "const`. Both must be const: all that changes in a game belongs in its State.");
  if constexpr (requires { rules.counters(); }) options.counters = rules.counters();
  std::size_t results = 1;
  for (const Counter& counter : options.counters) results += counter.size();
  return [rules = std::move(rules), results] {
    return std::make_unique<SteppedProcess<Rules>>(rules, results);
  };
}

/// The game of such a struct. It throws as make_process_game() does for a process.
template <class Rules>
  requires(!std::convertible_to<Rules, ProcessMaker>)
std::unique_ptr<Game> make_process_game(Rules rules, ProcessOptions options = {}) {
  ProcessMaker maker = process_maker_of(std::move(rules), options);
  return make_process_game(std::move(maker), std::move(options));
}

template <RulesWithChoices Rules>
BestPlay find_best_play(Rules rules, ProcessOptions options = {}) {
  const ProcessMaker maker = process_maker_of(std::move(rules), options);
  return find_best_play(maker, options);
}

/// For experiments. `rules_of` makes the struct from the values of the declared rules.
template <std::invocable<const RuleSet&> RulesOf>
std::shared_ptr<const GameType> make_process_type(GameType::Declaration declaration,
                                                  const RulesOf& rules_of) {
  if constexpr (RulesWithChoices<std::invoke_result_t<RulesOf, const RuleSet&>>) {
    for (Rule& rule : strategy_rules()) declaration.rules.push_back(std::move(rule));
  }

  return make_process_type(std::move(declaration),
                           [rules_of](const RuleSet& values, ProcessOptions options) {
                             return make_process_game(rules_of(values), std::move(options));
                           });
}

}  // namespace dicesim
