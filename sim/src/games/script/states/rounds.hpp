// Many dice as one. In Risk a round of the `while` loop is five dice and 420 states, but it has
// only three ends, whose chances are fractions of 7,776. So for the solver the round is one roll of
// a die with 7,776 sides, and its states never reach it. Rounds are remembered, and a sweep's rows
// share them: every battle passes through smaller ones. A call of a helper is a round too
// (helpers.hpp).
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "games/script/states/process.hpp"

namespace dicesim::script {

struct Round {
  /// Each is the step for the faces up to its `same_up_to`. Its `sides` are those of a single die.
  /// There are none if the round is too large, or meets a fault, a limit or a choice.
  std::vector<chain::Step> ends;
  std::uint64_t steps = 0;  ///< How many single steps it took to find them.
  std::uint64_t work = 0;
};

struct RoundLimits {
  std::uint64_t steps = 0, work = 0, sides = 0;
};

/// Follows all the dice from a state at once, with whole weights, until the game ends or
/// `is_over()` says so of the step just taken.
Round expand_round(chain::Process& process, const chain::Waiting& from, RoundLimits limits,
                   const std::function<bool()>& is_over, const StopToken& stop);

/// The rounds that are known of one script, for one shape of result. Threads may share it.
class RoundCache {
 public:
  /// Null if the round that begins in this state has no ends.
  std::shared_ptr<const Round> round_from(const chain::State& state, std::uint64_t sides,
                                          ScriptProcess& process);

 private:
  std::mutex mutex_;
  std::map<chain::State, std::shared_ptr<const Round>> rounds_;
  std::size_t bytes_ = 0;
};

/// A round that isn't known is a limit, so that the solver gives no figure that depends on it.
class RoundProcess final : public chain::Process {
 public:
  RoundProcess(ScriptProcess& single, RoundCache& cache,
               std::function<void(const chain::Step&)> after_step = {})
      : single_(single), cache_(cache), after_step_(std::move(after_step)) {}

  /// Whether the first round has so many fewer ends than steps that this is the quicker process.
  bool is_worthwhile();
  [[nodiscard]] bool met_unknown_round() const { return met_unknown_round_; }

  [[nodiscard]] std::size_t results() const override { return single_.results(); }
  void start(chain::Step& step) override;
  void take(chain::StateView state, std::uint64_t face, chain::Step& step) override;

 private:
  std::shared_ptr<const Round> begin_round(chain::Step& step);

  ScriptProcess& single_;
  RoundCache& cache_;
  std::function<void(const chain::Step&)> after_step_;
  bool met_unknown_round_ = false;
};

}  // namespace dicesim::script
