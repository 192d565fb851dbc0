#include "core/work_budget.hpp"

#include <utility>

namespace dicesim {
namespace {

thread_local WorkMeter* running_meter = nullptr;

}  // namespace

WorkMeter::WorkMeter() : outer_(std::exchange(running_meter, this)) {}

WorkMeter::~WorkMeter() {
  running_meter = outer_;
  count(steps_);
}

void WorkMeter::count(double steps) {
  if (running_meter != nullptr) running_meter->steps_ += steps;
}

}  // namespace dicesim
