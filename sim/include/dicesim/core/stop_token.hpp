#pragma once

#include <atomic>
#include <exception>
#include <memory>

namespace dicesim {

/// Unwinds the work of a run that was asked to stop. run() catches it.
class Stopped : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "stopped"; }
};

/// Stops a run, which then returns the games that it has, marked incomplete. Copies share one
/// state, so keep one and give another to the run.
class StopToken {
 public:
  /// From any thread, or a signal handler. `reason` is any number but 0, such as the signal's.
  void request_stop(int reason = 1) const noexcept { *state_ = reason; }
  /// 0 until a stop is requested.
  [[nodiscard]] int reason() const noexcept { return *state_; }

  /// Long loops call it now and then.
  void throw_if_stopped() const {
    if (state_->load(std::memory_order_relaxed) != 0) throw Stopped();
  }

 private:
  std::shared_ptr<std::atomic<int>> state_ = std::make_shared<std::atomic<int>>(0);
};

}  // namespace dicesim
