#include "games/snake/tune/trials.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "dicesim/core/error.hpp"
#include "util/assert.hpp"

namespace dicesim::snake {
namespace {

/// Misses are rounded up to a multiple of this, so that rounding errors don't pass for progress.
constexpr double kLeastMiss = 1e-9;
/// What any board costs beside the steps that its solver counts.
constexpr double kStepsToSetUp = 2e4;

}  // namespace

Trials::Trials(const TuningProblem& problem, Capture capture, Budget budget, Executor& pool)
    : problem_(problem),
      capture_(capture),
      budget_(budget),
      pool_(pool),
      by_changes_(std::max<std::size_t>(problem.most_changes, 1) + 1) {}

void Trials::solve(std::span<const Plan> plans) {
  struct Job {
    const Plan* plan;
    std::shared_ptr<std::atomic<double>> steps = std::make_shared<std::atomic<double>>();
    std::optional<Trial> trial{};
  };
  std::vector<Job> jobs;
  for (const Plan& plan : plans) {
    if (tried_.emplace(plan, nullptr).second) jobs.push_back({&plan});
  }
  pool_.for_each(jobs.size(), [&](std::size_t index) {
    Job& job = jobs[index];
    job.trial = solve_one(*job.plan, pool_.context().with_work_in(job.steps));
  });
  // In order, so that neither the sum nor a tie depends on the threads.
  for (Job& job : jobs) {
    work_ += kStepsToSetUp + *job.steps;
    if (job.trial) keep(std::move(*job.trial));
  }
  pool_.context().throw_if_stopped();
}

std::optional<Trial> Trials::solve_one(const Plan& plan, const RunContext& context) const try {
  context.throw_if_stopped();
  Rules rules = problem_.rules;
  rules.capture = capture_;
  rules.jumps = problem_.changes.jumps_after(plan);
  const std::unique_ptr<Game> game = make_game(std::move(rules), kNoTurnLimit, context);
  Row row;
  row.counters = game->counters();
  const Exact& exact = row.exact.emplace(game->solve(budget_));
  ExactFigures figures(row, game.get(), budget_);

  Trial trial{.plan = plan, .score = {.distance = distance_of(plan)}};
  for (const Target& target : problem_.targets) {
    trial.values.push_back(target.value_in(exact, figures));
    trial.positions.push_back(target.position_of(trial.values.back().exact, exact));
  }
  if (!std::ranges::all_of(trial.values, &SolvedBoard::Value::is_met)) {
    const double miss = problem_.miss([&](std::size_t want) { return trial.positions[want]; });
    trial.score.miss = kLeastMiss * std::max(1.0, std::ceil(miss / kLeastMiss));
  }
  return trial;
} catch (const Stopped&) {
  return std::nullopt;
} catch (const InputError&) {
  if (plan.empty()) throw;
  return std::nullopt;
}

void Trials::keep(Trial solved) {
  DICESIM_EXPECT(solved.plan.size() <= problem_.most_changes);
  const auto rank = [](const Trial& one) {
    return std::tuple(one.score.miss, one.plan.size(), one.score.distance);
  };
  std::deque<Trial>& alike = by_changes_[solved.plan.size()];
  const Trial& trial = alike.emplace_back(std::move(solved));
  tried_[trial.plan] = &trial;
  ++count_;
  if (best_ == nullptr || rank(trial) < rank(*best_)) best_ = &trial;
}

const Trial* Trials::find(const Plan& plan) const {
  const auto found = tried_.find(plan);
  return found == tried_.end() ? nullptr : found->second;
}

}  // namespace dicesim::snake
