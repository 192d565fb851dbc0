#include "core/progress.hpp"

#include <utility>

namespace dicesim {
namespace {

thread_local std::atomic<double>* watched_fraction = nullptr;

}  // namespace

void report_progress(double fraction) {
  if (watched_fraction != nullptr) watched_fraction->store(fraction, std::memory_order_relaxed);
}

ProgressScope::ProgressScope(std::atomic<double>& fraction)
    : outer_(std::exchange(watched_fraction, &fraction)) {}

ProgressScope::~ProgressScope() { watched_fraction = outer_; }

}  // namespace dicesim
