#include "core/stop.hpp"

#include <utility>

#include "dicesim/core/game.hpp"

namespace dicesim {
namespace {

thread_local const StopFlag* watched_flag = nullptr;

}  // namespace

StopScope::StopScope(const StopFlag* flag) : outer_(std::exchange(watched_flag, flag)) {}

StopScope::~StopScope() { watched_flag = outer_; }

void throw_if_stopped() {
  if (watched_flag != nullptr && watched_flag->load(std::memory_order_relaxed) != 0) {
    throw Stopped();
  }
}

}  // namespace dicesim
