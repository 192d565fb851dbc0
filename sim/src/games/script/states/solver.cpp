#include "games/script/states/solver.hpp"

#include <cmath>

#include "chain/fractions.hpp"
#include "games/script/coded_solver.hpp"

namespace dicesim::script {
namespace {

/// Rounds have fewer states already, and are mostly known from other rows, which guesses would
/// forgo.
constexpr double kShareOfRoundCharged = 0.02;

// The rounding of a helper's odds would show in so small a mean.
bool is_mostly_cancelled(const Exact& exact) {
  constexpr double kLeastShareOfSpread = 1e-3;
  return exact.mean && exact.variance && !exact.pmf.empty() && exact.pmf[0].value < 0 &&
         std::abs(*exact.mean) < kLeastShareOfSpread * std::sqrt(*exact.variance);
}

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

ScriptSolver::ScriptSolver(const Invocation& invocation, std::shared_ptr<RoundCache> rounds,
                           Budget budget, Rolls rolls)
    : invocation_(invocation),
      shared_rounds_(std::move(rounds)),
      budget_(budget),
      rolls_(rolls),
      reduction_(invocation, rolls, WorkBudget(budget, {}).left()),
      wants_a_look_(budget == Budget::quick && rolls == Rolls::any) {}

void ScriptSolver::begin_with(ScriptProcess& process) {
  generation_ = reduction_.generation();
  by_rounds_.reset();
  by_dice_.reset();
  if (reduction_.is_plain()) {
    // The steps within rounds depend on what other rows have found, so only whole ones are charged.
    round_process_.emplace(plain_process_.emplace(invocation_, rolls_), *shared_rounds_,
                           [this](const chain::Step& step) {
                             reduction_.charge(kShareOfRoundCharged * chain::price_of(step));
                           });
  } else {
    round_process_.emplace(process, own_rounds_.emplace());
  }
  if (round_process_->is_worthwhile())
    by_rounds_.emplace(*round_process_, budget_, process.foresight());
}

// Whole rounds are quicker to explore, as long as each can be worked out.
template <class Answer, class Question>
std::optional<Answer> ScriptSolver::ask(Question question, const RunContext& context) try {
  if (why_continuous_) return std::nullopt;
  // Every run of a vast game asks, so the answer should cost little beside playing.
  if (wants_a_look_ && reduction_.looks_vast(context))
    causes_of_vastness_ =
        reduction_.run([](ScriptProcess& process) { return causes_of_states(process); });
  wants_a_look_ = false;
  if (is_vast()) return std::nullopt;
  return reduction_.run([&](ScriptProcess& process) {
    if (generation_ != reduction_.generation()) begin_with(process);
    if (by_rounds_) {
      const RunRelease release(*by_rounds_);
      auto answer = question(*by_rounds_, process);
      if (!round_process_->met_unknown_round()) return answer;
    }
    by_rounds_.reset();
    if (!by_dice_) by_dice_.emplace(process, budget_, process.foresight());
    const RunRelease release(*by_dice_);
    return question(*by_dice_, process);
  });
} catch (const ContinuousGame& game) {
  why_continuous_ = game.reason();
  return std::nullopt;
}

Exact ScriptSolver::solve(std::size_t member, const RunContext& context) {
  const auto question = [&](chain::Exploration& exploration, ScriptProcess& process) {
    Exact found = invocation_.shape().is_coded()
                      ? solve_coded(exploration, invocation_.reader(), member, context)
                      : chain::solve(exploration, {.outcome = member}, context);
    if (found.shortfall == Exact::Shortfall::too_many_states)
      found.why_missing += causes_of_states(process);
    return found;
  };
  const std::scoped_lock lock(mutex_);
  std::optional<Exact> solved = ask<Exact>(question, context);
  if (solved && is_mostly_cancelled(*solved) && reduction_.forgo_rounding())
    solved = ask<Exact>(question, context);
  Exact exact =
      std::move(solved).value_or(is_vast() ? chain::unsolved(chain::too_many_states()) : Exact());
  exact.why_missing += causes_of_vastness_.value_or("");
  if (why_continuous_) exact.why_missing = *why_continuous_;
  // Words have no mean and no bounds to miss.
  if (invocation_.shape().members[member].is_label && !exact.pmf.empty()) exact.why_missing.clear();
  return exact;
}

std::vector<PairChance> ScriptSolver::solve_pairs(MemberPair members, const RunContext& context) {
  const auto question = [&](chain::Exploration& exploration, ScriptProcess& /*process*/) {
    return script::solve_pairs(exploration, invocation_.reader(), members, context);
  };
  const std::scoped_lock lock(mutex_);
  return ask<std::vector<PairChance>>(question, context).value_or(std::vector<PairChance>());
}

std::optional<Distribution> ScriptSolver::distribution_through(std::size_t member, Outcome through,
                                                               const RunContext& context) {
  const auto question = [&](chain::Exploration& exploration, ScriptProcess& /*process*/) {
    return chain::distribution_through(exploration, member, through, context);
  };
  const std::scoped_lock lock(mutex_);
  return ask<std::optional<Distribution>>(question, context).value_or(std::nullopt);
}

std::optional<Fractions> ScriptSolver::solve_fractions_on_levels(const FractionQuestion& asked,
                                                                 std::int64_t unit,
                                                                 const RunContext& context) {
  reduction_.reduce_now(unit);
  const auto is_whole = [&](chain::Exploration& exploration, ScriptProcess& /*process*/) {
    try {
      return chain::fullest_depth(exploration, context).model->is_whole();
    } catch (const OverBudget&) {
      return false;
    }
  };
  if (!ask<bool>(is_whole, context).value_or(false)) return std::nullopt;
  return solve_fractions(asked, context);
}

Fractions ScriptSolver::solve_fractions(const FractionQuestion& asked, const RunContext& context) {
  const auto question = [&](chain::Exploration& exploration, ScriptProcess& /*process*/) {
    return invocation_.shape().is_coded()
               ? solve_coded_fractions(exploration, invocation_.reader(), asked, context)
               : chain::solve_fractions(exploration, {.outcome = asked.member}, asked.wanted,
                                        context);
  };
  const std::scoped_lock lock(mutex_);
  std::optional<Fractions> found = ask<Fractions>(question, context);
  return found ? *std::move(found) : Fractions{.why_missing = why_continuous_.value_or("")};
}

}  // namespace dicesim::script
