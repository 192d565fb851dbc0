#pragma once

#include <mutex>
#include <optional>

#include "chain/solve.hpp"
#include "games/script/states/rounds.hpp"

namespace dicesim::script {

/// Solves each result of an invocation from one exploration. Threads may share it, and take turns.
/// It keeps no RunContext, and may be destroyed after the invocation.
class ScriptSolver {
 public:
  ScriptSolver(const Invocation& invocation, std::shared_ptr<RoundCache> rounds, Budget budget)
      : invocation_(invocation), rounds_(std::move(rounds)), budget_(budget) {}

  [[nodiscard]] Budget budget() const { return budget_; }
  Exact solve(std::size_t member, const RunContext& context);
  /// For a coded shape.
  std::vector<PairChance> solve_pairs(MemberPair members, const RunContext& context);
  std::optional<Distribution> distribution_through(std::size_t member, Outcome through,
                                                   const RunContext& context);

 private:
  template <class Question>
  auto ask(Question question);

  const Invocation& invocation_;
  std::shared_ptr<RoundCache> rounds_;
  Budget budget_;
  std::mutex mutex_;
  std::optional<RoundProcess> round_process_;
  std::optional<ScriptProcess> die_process_;
  std::optional<chain::Exploration> by_rounds_, by_dice_;
};

}  // namespace dicesim::script
