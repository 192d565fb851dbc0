#pragma once

#include <atomic>

namespace dicesim {

/// A solver that can tell how far it has come, from 0 to 1, says so here. It does nothing unless
/// the thread works for a run that shows progress.
void report_progress(double fraction);

/// While it lives, report_progress() on this thread writes to `fraction`.
class ProgressScope {
 public:
  explicit ProgressScope(std::atomic<double>& fraction);
  ~ProgressScope();
  ProgressScope(const ProgressScope&) = delete;
  ProgressScope& operator=(const ProgressScope&) = delete;

 private:
  std::atomic<double>* outer_;
};

}  // namespace dicesim
