#include "run/threads/thread_limit.hpp"

#include <oneapi/tbb/global_control.h>
#include <pthread.h>

#include <atomic>
#include <mutex>
#include <vector>

namespace dicesim {
namespace {

// Beside its stack, a worker needs address space for its batch of games and its tallies.
constexpr std::size_t kWorkingBytes = std::size_t{4} << 20U;

void* wait_at_gate(void* gate) {
  const std::scoped_lock pass(*static_cast<std::mutex*>(gate));
  return nullptr;
}

std::size_t start_threads(std::size_t wanted) {
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(
      &attributes,
      tbb::global_control::active_value(tbb::global_control::thread_stack_size) + kWorkingBytes);
  std::vector<pthread_t> started;
  started.reserve(wanted);
  std::mutex gate;
  {
    const std::scoped_lock closed(gate);
    for (pthread_t thread{}; started.size() < wanted &&
                             ::pthread_create(&thread, &attributes, wait_at_gate, &gate) == 0;) {
      started.push_back(thread);
    }
  }
  for (const pthread_t thread : started) ::pthread_join(thread, nullptr);
  ::pthread_attr_destroy(&attributes);
  return started.size();
}

}  // namespace

std::size_t startable_threads(std::size_t wanted) {
  // oneTBB keeps its threads for the next pool, so another trial would count them twice.
  static std::atomic<std::size_t> known_to_start = 0;
  if (wanted <= known_to_start) return wanted;
  const std::size_t started = start_threads(wanted);
  if (started == wanted) known_to_start = wanted;
  return started;
}

}  // namespace dicesim
