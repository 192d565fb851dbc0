#pragma once

#include <chrono>
#include <exception>
#include <optional>

#include "result/checkpoint.hpp"
#include "run/driver.hpp"

namespace dicesim {

/// One run of an experiment, with its seed and its checkpoint. Rows are handed on as they are done,
/// so a front end that prints them need not hold a long sweep.
class Session {
 public:
  /// Refuses all that can be refused before any work. It ignores options.on_row.
  Session(const Experiment& experiment, RunOptions options);

  [[nodiscard]] const RunPlan& plan() const { return plan_; }
  /// For the executor that is to run it, so that both have the same caches.
  [[nodiscard]] const RunContext& context() const { return context_; }

  /// The checkpoint is saved before it returns or throws, and before the last rows of a stopped run
  /// are handed on: a launcher may allow very little time.
  RunReport run(Executor& executor, const std::function<void(Row)>& on_row);

  /// Call it once the rows are safe. It gives the run's notes, and throws if a save failed.
  void conclude(const RunReport& report) const;

 private:
  using Clock = std::chrono::steady_clock;

  void save(bool complete);

  RunOptions options_;
  RunContext context_;
  RunPlan plan_;
  std::optional<Checkpoint> checkpoint_;
  Checkpoint::HeadStart head_start_;
  Clock::time_point next_save_;  // the first comes at once, so that a fresh seed is never lost
  std::exception_ptr save_failure_;
};

/// Runs and concludes the session. If that throws, the document still has the rows that were done.
void run_into(Document& document, Session& session, Executor& executor,
              const std::function<void(const Row&)>& on_row = {});

/// A new run, with the stop token, the kernel and the listener of these options.
RunContext context_of(const RunOptions& options);
/// Their threads, in a new run.
std::unique_ptr<Executor> make_thread_pool(const RunOptions& options);

}  // namespace dicesim
