#pragma once

#include <atomic>
#include <exception>

namespace dicesim {

/// Set, from any thread or a signal handler, to stop a run. Its value tells who asked.
using StopFlag = std::atomic<int>;

/// Thrown by throw_if_stopped().
class Stopped : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "stopped"; }
};

/// While it lives, throw_if_stopped() on this thread watches `flag`, which may be null.
class StopScope {
 public:
  explicit StopScope(const StopFlag* flag);
  ~StopScope();
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;

 private:
  const StopFlag* outer_;
};

}  // namespace dicesim
