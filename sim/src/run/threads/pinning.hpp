// Binding a pool's threads to CPUs, so that the system doesn't move them during a measurement.
#pragma once

#include <span>
#include <vector>

#include "run/threads/executor.hpp"

namespace dicesim {

/// The system's numbers of the CPUs that the calling thread may run on, in rising order.
std::vector<std::size_t> allowed_cpus();

/// Binds the calling thread to one CPU, and at the end of its scope lets it run on `afterwards`.
class PinScope {
 public:
  /// Throws RunError if the system refuses.
  PinScope(std::size_t cpu, std::span<const std::size_t> afterwards);
  ~PinScope();
  PinScope(const PinScope&) = delete;
  PinScope& operator=(const PinScope&) = delete;

 private:
  std::span<const std::size_t> afterwards_;
};

/// As make_thread_pool, with the threads bound to `cpus` in that order while they run a job, unless
/// it is empty. Threads beyond the list go round it again.
std::unique_ptr<Executor> make_pinned_pool(std::size_t threads, RunContext context,
                                           std::vector<std::size_t> cpus);

}  // namespace dicesim
