// Processes that stand between a game with choices and the rest of chain/, which knows only dice.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chain/process.hpp"
#include "chain/state_set.hpp"
#include "dicesim/core/run_context.hpp"

namespace dicesim::chain {

/// All that a strategy may go by, as bytes: what is seen, the number of options, and the side.
struct SituationKey {
  StateView seen;
  std::uint64_t options = 0;
  bool minimize = false;

  static SituationKey of(const Step& choice) {
    return {choice.seen, choice.sides, choice.minimize};
  }
  static SituationKey from_bytes(StateView bytes);
  /// Appends all but `seen`, which must come just before.
  void finish(std::string& bytes) const;
};

/// An option for each situation. It is immutable once it is made.
struct Strategy {
  StateSet situations;                 ///< The bytes of their keys.
  std::vector<std::uint32_t> options;  ///< From 0.

  [[nodiscard]] std::optional<std::uint32_t> option_for(StateView key) const {
    const std::optional<std::uint32_t> situation = situations.find(key);
    return situation ? std::optional(options[*situation]) : std::nullopt;
  }
};

/// The limit that a game meets if it comes to a situation that the strategy lacks. Only a game that
/// wasn't explored whole has those.
Message beyond_the_strategy();

/// What a step adds to the figure that the players care about.
using Goal = std::function<double(const Step&)>;

/// Shows each choice as a die with a side for each option, so that it can be explored. A state is
/// the game's own, with any situation after it. Its one result is the bits of the goal's amount.
class ChoicesAsDice final : public Process {
 public:
  /// Without a goal it is the first result. The game must outlive this.
  explicit ChoicesAsDice(Process& game, Goal goal = {}) : game_(game), goal_(std::move(goal)) {}

  [[nodiscard]] std::size_t results() const override { return 1; }
  void start(Step& step) override;
  void take(StateView state, std::uint64_t face, Step& step) override;

  struct Parts {
    StateView state;
    StateView situation;  ///< Empty at a die.
  };
  static Parts parts_of(StateView state);

  /// What its steps have met so far.
  [[nodiscard]] bool met_side(bool minimize) const { return minimize ? met_low_ : met_high_; }
  [[nodiscard]] const std::optional<Diagnostic>& fault() const { return fault_; }

 private:
  void translate(Step& step);

  Process& game_;
  Goal goal_;
  bool met_high_ = false, met_low_ = false;
  std::optional<Diagnostic> fault_;
};

/// Whether a short search, and games of random play, meet choices of both sides.
bool has_two_sides(Process& game, const RunContext& context);

/// How one side chooses.
struct Player {
  enum class Kind : std::uint8_t { optimal, random, first };
  Kind kind = Kind::optimal;
  /// For optimal play. Without it, the side's choices are left open.
  std::shared_ptr<const Strategy> strategy{};
};

/// A game with its players' choices made.
class PlayedProcess final : public Process {
 public:
  PlayedProcess(std::unique_ptr<Process> game, Player maximizer, Player minimizer)
      : game_(std::move(game)),
        maximizer_(std::move(maximizer)),
        minimizer_(std::move(minimizer)) {}

  [[nodiscard]] std::size_t results() const override { return game_->results(); }
  [[nodiscard]] bool has_choices() const override { return true; }
  void start(Step& step) override;
  void take(StateView state, std::uint64_t face, Step& step) override;

 private:
  void make_choices(Step& step);
  void take_option(Step& step, std::uint64_t option);

  std::unique_ptr<Process> game_;
  Player maximizer_, minimizer_;
  Step choice_;
  std::string key_;
};

}  // namespace dicesim::chain
