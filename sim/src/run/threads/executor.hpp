#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "dicesim/core/run_context.hpp"
#include "run/threads/epoch.hpp"

namespace dicesim {

/// Where games are played: this process's threads, or those of a cluster.
class Executor {
 public:
  virtual ~Executor() = default;
  /// How many games can really be played at once.
  [[nodiscard]] virtual std::size_t cores() const = 0;
  /// How many keep tallies of their own. They may be more than the cores.
  [[nodiscard]] virtual std::size_t threads() const { return cores(); }
  [[nodiscard]] virtual const RunContext& context() const = 0;
  /// A result for each row of each slice. Both of these throw Stopped if the run is stopped.
  virtual std::vector<RowResult> play(std::uint64_t seed, std::span<const Slice> slices) = 0;
  /// Calls job(0) to job(count - 1) on this process's threads.
  virtual void for_each(std::size_t count, const std::function<void(std::size_t)>& job) = 0;
  /// The time that this process's threads have spent on those two, added up.
  [[nodiscard]] virtual double busy_seconds() const = 0;
};

/// The CPUs that this process may use, by its affinity and its cgroup's quota.
std::size_t usable_cpus();

/// Exactly `threads` threads of oneTBB, or a RunError if the system won't start them; for 0, as
/// many of usable_cpus() as it will.
std::unique_ptr<Executor> make_thread_pool(std::size_t threads, RunContext context = {});

}  // namespace dicesim
