#include "games/snake/tune/trials.hpp"

#include <cmath>
#include <exception>
#include <tuple>

#include "core/work_budget.hpp"
#include "dicesim/core/run_context.hpp"

namespace dicesim::snake {
namespace {

/// Misses are rounded up to a multiple of this, so that rounding errors don't pass for progress.
constexpr double kLeastMiss = 1e-9;
/// What any board costs beside the steps that its solver counts.
constexpr double kStepsToSetUp = 2e4;

bool is_better(const Trial& one, const Trial& other) {
  return std::tuple(one.merit.miss, one.plan.size(), one.merit.distance) <
         std::tuple(other.merit.miss, other.plan.size(), other.merit.distance);
}

}  // namespace

void Trials::solve(std::span<const Plan> plans) {
  struct Job {
    const Plan* plan;
    std::optional<Reading> reading{};
    double work = 0;  // 0 until it is done
  };
  std::vector<Job> jobs;
  for (const Plan& plan : plans) {
    if (tried_.emplace(fingerprint(plan), nullptr).second) jobs.push_back({&plan});
  }
  std::exception_ptr stop;
  try {
    machinery_.for_each(jobs.size(), [&](std::size_t index) {
      machinery_.context.throw_if_stopped();
      const auto steps = std::make_shared<std::atomic<double>>();
      jobs[index].reading =
          judge_(changes_.jumps_after(*jobs[index].plan), machinery_.context.with_work_in(steps));
      jobs[index].work = kStepsToSetUp + *steps;
    });
  } catch (const Stopped&) {
    stop = std::current_exception();
  }
  for (Job& job : jobs) {
    work_ += job.work;
    if (job.work == 0) tried_.erase(fingerprint(*job.plan));
    if (job.reading) tried_[fingerprint(*job.plan)] = add(*job.plan, std::move(*job.reading));
  }
  if (stop) std::rethrow_exception(stop);
}

const Trial* Trials::add(const Plan& plan, Reading reading) {
  const double miss = miss_of(targets_, [&](std::size_t i) { return reading.positions[i]; });
  const Merit merit{
      reading.meets_all() ? 0 : kLeastMiss * std::max(1.0, std::ceil(miss / kLeastMiss)),
      distance_of(plan)};
  if (by_count_.size() <= plan.size()) by_count_.resize(plan.size() + 1);
  const Trial& trial = by_count_[plan.size()].emplace_back(Trial{plan, std::move(reading), merit});
  if (best_ == nullptr || is_better(trial, *best_)) best_ = &trial;
  return &trial;
}

const Trial* Trials::find(const Plan& plan) const {
  const auto found = tried_.find(fingerprint(plan));
  return found == tried_.end() ? nullptr : found->second;
}

const std::deque<Trial>& Trials::with_changes(std::size_t count) const {
  static const std::deque<Trial> none;
  return count < by_count_.size() ? by_count_[count] : none;
}

}  // namespace dicesim::snake
