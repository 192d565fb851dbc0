#include "games/script/states/solver.hpp"

#include "games/script/coded_solver.hpp"
#include "games/script/states/foresight.hpp"

namespace dicesim::script {
namespace {

// However a question ends, the exploration lets go of its run.
class RunRelease {
 public:
  explicit RunRelease(chain::Exploration& exploration) : exploration_(exploration) {}
  RunRelease(const RunRelease&) = delete;
  RunRelease& operator=(const RunRelease&) = delete;
  ~RunRelease() { exploration_.release_run(); }

 private:
  chain::Exploration& exploration_;
};

}  // namespace

// Whole rounds are quicker to explore, as long as each can be worked out.
template <class Question>
auto ScriptSolver::ask(Question question) {
  const std::scoped_lock lock(mutex_);
  if (!round_process_ && round_process_.emplace(invocation_, *rounds_).is_worthwhile()) {
    by_rounds_.emplace(*round_process_, budget_, foresight_of(invocation_));
  }
  if (by_rounds_) {
    const RunRelease release(*by_rounds_);
    auto answer = question(*by_rounds_);
    if (!round_process_->met_unknown_round()) return answer;
  }
  by_rounds_.reset();
  if (!by_dice_) {
    by_dice_.emplace(die_process_.emplace(invocation_), budget_, foresight_of(invocation_));
  }
  const RunRelease release(*by_dice_);
  return question(*by_dice_);
}

Exact ScriptSolver::solve(std::size_t member, const RunContext& context) {
  Exact exact = ask([&](chain::Exploration& exploration) {
    if (invocation_.shape().is_coded())
      return solve_coded(exploration, invocation_.reader(), member, context);
    return chain::solve(exploration, {.outcome = member}, context);
  });
  // Words have no mean and no bounds to miss.
  if (invocation_.shape().members[member].is_label && !exact.pmf.empty()) exact.why_missing.clear();
  return exact;
}

std::vector<PairChance> ScriptSolver::solve_pairs(MemberPair members, const RunContext& context) {
  return ask([&](chain::Exploration& exploration) {
    return script::solve_pairs(exploration, invocation_.reader(), members, context);
  });
}

std::optional<Distribution> ScriptSolver::distribution_through(std::size_t member, Outcome through,
                                                               const RunContext& context) {
  return ask([&](chain::Exploration& exploration) {
    return chain::distribution_through(exploration, member, through, context);
  });
}

}  // namespace dicesim::script
