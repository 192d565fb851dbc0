// Finds a process with few states for a script. A small game is played as it stands, which is
// quickest. Once exploring has cost some milliseconds, trial games find out what can be left out of
// its states (hidden/guesses.hpp), and if that is of any use, exploring begins again without it. So
// it does whenever a guess is refuted after all.
#pragma once

#include <memory>
#include <optional>

#include "dicesim/core/game.hpp"
#include "games/script/states/helpers.hpp"

namespace dicesim::script {

/// The solver has met a random() that is computed with. `problem` says where.
struct ContinuousGame : std::exception {
  explicit ContinuousGame(Diagnostic where) : problem(std::move(where)) {}
  [[nodiscard]] const char* what() const noexcept override { return "a continuous game"; }
  /// "line 7 computes with a random float, ..."
  [[nodiscard]] std::string reason() const;

  Diagnostic problem;
};

class Reduction {
 public:
  /// `patience` is what explorations that are given up may cost in all, in the steps of a
  /// WorkBudget.
  Reduction(const Invocation& invocation, Rolls rolls, double patience);
  Reduction(const Reduction&) = delete;
  Reduction& operator=(const Reduction&) = delete;

  /// Gives what job(process) does. The job may be abandoned at any step, and given a better
  /// process, so it must keep nothing of an earlier one. Off the stream it may throw
  /// ContinuousGame.
  template <class Job>
  auto run(Job job) {
    while (true) {
      try {
        return job(*process_);
      } catch (const Superseded&) {
        renew();
      }
    }
  }
  /// It changes with the process.
  [[nodiscard]] int generation() const { return generation_; }
  /// Whether its states mean what those of any other invocation of the script do.
  [[nodiscard]] bool is_plain() const { return stage_ != Stage::reduced; }

  /// For what another process does in the place of this one, in the steps of a WorkBudget.
  void charge(double steps);
  /// Goes straight to the trials. With a unit, numbers are put on levels too (hidden/levels.hpp).
  void reduce_now(std::int64_t level_unit = 0);
  /// Whether it seems to have too many states for any table, with all that can be left out of them.
  bool looks_vast(const RunContext& context);
  /// If any odds have been rounded, it does without them from now on, and says so.
  bool forgo_rounding();

 private:
  struct Superseded : std::exception {};
  enum class Stage : std::uint8_t { first, reduced, plain };

  void after_step(const chain::Step& step);
  bool finds_reductions();
  bool solves_a_helper();
  void renew();

  const Invocation& invocation_;
  std::shared_ptr<const Plan> plain_plan_, plan_;
  Stage stage_ = Stage::first;
  std::optional<hidden::Guesses> guesses_;
  std::optional<Helpers> helpers_;
  std::optional<ScriptProcess> process_;
  double spent_ = 0, patience_;
  int generation_ = 0;
  std::int64_t level_unit_ = 0;
  bool may_guess_ = true, may_round_;
};

}  // namespace dicesim::script
