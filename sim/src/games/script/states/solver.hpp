#pragma once

#include <mutex>
#include <optional>

#include "chain/solve.hpp"
#include "games/script/coded_fractions.hpp"
#include "games/script/states/reduction.hpp"
#include "games/script/states/rounds.hpp"

namespace dicesim::script {

/// Solves each result of an invocation from one exploration. Threads may share it, and take turns.
/// It keeps no RunContext, and may be destroyed after the invocation.
class ScriptSolver {
 public:
  ScriptSolver(const Invocation& invocation, std::shared_ptr<RoundCache> rounds, Budget budget,
               Rolls rolls = Rolls::any);

  [[nodiscard]] Budget budget() const { return budget_; }
  /// Whether a quick solve was given up at a glance, which a table would be too.
  [[nodiscard]] bool is_vast() const { return causes_of_vastness_.has_value(); }
  Exact solve(std::size_t member, const RunContext& context);
  /// For a coded shape.
  std::vector<PairChance> solve_pairs(MemberPair members, const RunContext& context);
  std::optional<Distribution> distribution_through(std::size_t member, Outcome through,
                                                   const RunContext& context);

  /// With Rolls::exact. It may throw NoFraction, and is then of no more use.
  Fractions solve_fractions(const FractionQuestion& asked, const RunContext& context);

  /// The same, of a new solver, for a game that has no end of states until its numbers are put on
  /// levels (hidden/levels.hpp). Nothing if it has none even so.
  std::optional<Fractions> solve_fractions_on_levels(const FractionQuestion& asked,
                                                     std::int64_t unit, const RunContext& context);

  /// For tests: it reduces the states of even the smallest game.
  void reduce_now() { reduction_.reduce_now(); }

 private:
  /// Nothing for a game that computes with a random float, or one that is vast.
  template <class Answer, class Question>
  std::optional<Answer> ask(Question question, const RunContext& context);
  void begin_with(ScriptProcess& process);

  const Invocation& invocation_;
  std::shared_ptr<RoundCache> shared_rounds_;
  Budget budget_;
  Rolls rolls_;
  std::mutex mutex_;
  Reduction reduction_;
  std::optional<std::string> why_continuous_;
  bool wants_a_look_;
  std::optional<std::string> causes_of_vastness_;
  // These are for one of its processes.
  int generation_ = 0;
  std::optional<ScriptProcess> plain_process_;
  std::optional<RoundCache> own_rounds_;
  std::optional<RoundProcess> round_process_;
  std::optional<chain::Exploration> by_rounds_, by_dice_;
};

}  // namespace dicesim::script
