#include "run/watched.hpp"

#include <future>

#include "run/session.hpp"

namespace dicesim {

void run_watched(const std::function<void()>& work, const std::function<void()>& on_wait) {
  constexpr std::chrono::milliseconds kProgressInterval{250};
  // If no thread can be started, get() does the work.
  std::future<void> done = std::async(std::launch::async | std::launch::deferred, work);
  while (done.wait_for(kProgressInterval) == std::future_status::timeout) on_wait();
  done.get();
}

void solve_with_progress(const RunOptions& options,
                         const std::function<void(const RunContext&)>& solve) {
  const std::unique_ptr<Executor> pool = make_thread_pool(options);
  const RunContext::Gauge fraction = std::make_shared<std::atomic<double>>();
  const auto work = [&] {
    pool->for_each(
        1, [&](std::size_t /*only*/) { solve(pool->context().with_progress_in(fraction)); });
  };
  const auto report = [&] {
    if (options.on_progress) options.on_progress({.fraction = *fraction, .solving = true});
  };
  report();
  run_watched(work, report);
}

}  // namespace dicesim
