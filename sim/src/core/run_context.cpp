#include "dicesim/core/run_context.hpp"

#include <map>
#include <mutex>

namespace dicesim {

struct RunContext::Shared {
  std::string kernel;
  Notify on_note;
  std::mutex mutex;
  std::map<std::type_index, std::shared_ptr<void>> caches;
};

RunContext::RunContext(StopToken stop, std::string kernel, Notify on_note)
    : stop_(std::move(stop)), shared_(std::make_shared<Shared>()) {
  shared_->kernel = std::move(kernel);
  shared_->on_note = std::move(on_note);
}

const std::string& RunContext::kernel() const { return shared_->kernel; }

void RunContext::note(const Diagnostic& found) const {
  if (shared_->on_note) shared_->on_note(found);
}

void RunContext::report_progress(double fraction) const {
  if (progress_) progress_->store(fraction, std::memory_order_relaxed);
}

void RunContext::count_work(double steps) const {
  if (work_) *work_ += steps;
}

RunContext RunContext::with_progress_in(Gauge fraction) const {
  RunContext watched = *this;
  watched.progress_ = std::move(fraction);
  return watched;
}

RunContext RunContext::with_work_in(Gauge steps) const {
  RunContext watched = *this;
  watched.work_ = std::move(steps);
  return watched;
}

RunContext RunContext::with_planned_games(double games) const {
  RunContext planned = *this;
  planned.planned_games_ = games;
  return planned;
}

void* RunContext::find_cache(std::type_index type,
                             const std::function<std::shared_ptr<void>()>& make) const {
  const std::scoped_lock lock(shared_->mutex);
  std::shared_ptr<void>& cache = shared_->caches[type];
  if (!cache) cache = make();
  return cache.get();
}

}  // namespace dicesim
