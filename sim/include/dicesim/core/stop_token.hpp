#pragma once

#include <atomic>
#include <memory>

namespace dicesim {

/// Stops a run, which then returns the games that it has, marked incomplete. Copies share one
/// state, so keep one and give another to the run.
class StopToken {
 public:
  /// From any thread, or a signal handler. `reason` is any number but 0, such as the signal's.
  void request_stop(int reason = 1) const noexcept { *state_ = reason; }
  /// 0 until a stop is requested.
  [[nodiscard]] int reason() const noexcept { return *state_; }

 private:
  friend std::atomic<int>& flag_of(const StopToken& token);

  std::shared_ptr<std::atomic<int>> state_ = std::make_shared<std::atomic<int>>(0);
};

/// For the library's own use.
inline std::atomic<int>& flag_of(const StopToken& token) { return *token.state_; }

}  // namespace dicesim
