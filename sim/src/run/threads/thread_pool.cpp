#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>

#include "core/limits.hpp"
#include "run/threads/cgroup.hpp"
#include "run/threads/executor.hpp"
#include "run/threads/pinning.hpp"
#include "run/threads/thread_limit.hpp"
#include "util/fail.hpp"

namespace dicesim {
namespace {

class ThreadPool final : public Executor {
 public:
  ThreadPool(std::size_t threads, RunContext context, std::vector<std::size_t> cpus)
      : context_(std::move(context)),
        arena_(static_cast<int>(threads)),
        slots_(threads),
        pinned_to_(std::move(cpus)) {
    // An arena alone gets no more threads than there are cores.
    if (std::cmp_greater(threads, tbb::info::default_concurrency())) {
      permission_.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    if (!pinned_to_.empty()) allowed_ = allowed_cpus();
  }

  [[nodiscard]] std::size_t cores() const override {
    return std::min(slots_.size(), usable_cpus());
  }
  [[nodiscard]] std::size_t threads() const override { return slots_.size(); }
  [[nodiscard]] const RunContext& context() const override { return context_; }

  [[nodiscard]] double busy_seconds() const override { return busy_seconds_; }

  std::vector<RowResult> play(std::uint64_t seed, std::span<const Slice> slices) override {
    Epoch epoch(seed, slices, context_, slots_.size());
    // Each task has a slot, and so a generator and tallies, of its own.
    for_each(slots_.size(), [&](std::size_t slot) { epoch.play(slots_[slot]); });
    std::vector<RowResult> results(epoch.rows());
    for_each(results.size(), [&](std::size_t row) { results[row] = epoch.collect(row, slots_); });
    return results;
  }

  void for_each(std::size_t count, const std::function<void(std::size_t)>& job) override {
    arena_.execute([&] {
      tbb::parallel_for(
          std::size_t{0}, count,
          [&](std::size_t index) {
            std::optional<PinScope> pin;
            if (!pinned_to_.empty()) pin.emplace(cpu_of_this_thread(), allowed_);
            const auto start = std::chrono::steady_clock::now();
            // A job that uses oneTBB itself must not be handed another job while it waits.
            tbb::this_task_arena::isolate([&] { job(index); });
            busy_seconds_ +=
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
          },
          tbb::simple_partitioner());
    });
  }

 private:
  [[nodiscard]] std::size_t cpu_of_this_thread() const {
    const auto place = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
    return pinned_to_[place % pinned_to_.size()];
  }

  RunContext context_;
  std::optional<tbb::global_control> permission_;
  tbb::task_arena arena_;
  std::vector<Slot> slots_;
  std::vector<std::size_t> pinned_to_;
  std::vector<std::size_t> allowed_;
  std::atomic<double> busy_seconds_ = 0;
};

}  // namespace

std::size_t usable_cpus() {
  static const auto cpus = static_cast<std::size_t>(std::min<double>(
      tbb::info::default_concurrency(), std::ceil(cpu_quota().value_or(kMaxThreads))));
  return cpus;
}

std::unique_ptr<Executor> make_thread_pool(std::size_t threads, RunContext context) {
  return make_pinned_pool(threads, std::move(context), {});
}

std::unique_ptr<Executor> make_pinned_pool(std::size_t threads, RunContext context,
                                           std::vector<std::size_t> cpus) {
  if (threads > kMaxThreads)
    refuse("there can be at most {} threads, not {}", kMaxThreads, threads);
  const std::size_t wanted = threads == 0 ? usable_cpus() : threads;
  const std::size_t possible =
      wanted == 1 ? 1 : std::max<std::size_t>(startable_threads(wanted), 1);
  if (threads > possible) {
    fail_and_advise(
        fmt::format(
            "the system's limits on memory or processes allow only about {} of the {} threads",
            possible, threads),
        worded("use {}, which gives the same results",
               option("threads", std::min(possible, usable_cpus()))));
  }
  return std::make_unique<ThreadPool>(possible, std::move(context), std::move(cpus));
}

}  // namespace dicesim
