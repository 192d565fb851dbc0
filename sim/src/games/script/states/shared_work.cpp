#include "games/script/states/shared_work.hpp"

#include <utility>

namespace dicesim::script {

std::shared_ptr<SharedWork::Steps> SharedWork::steps_for(const Invocation& invocation) {
  // Words that aren't the script's own are numbered as they are given, so only their list tells.
  const std::scoped_lock lock(mutex_);
  if (!steps_ || steps_->shape != invocation.shape() || steps_->labels != invocation.labels()) {
    steps_ = std::make_shared<Steps>();
    steps_->shape = invocation.shape();
    steps_->labels = invocation.labels();
  }
  return steps_;
}

std::shared_ptr<RoundCache> SharedWork::rounds_for(const Invocation& invocation) {
  const std::shared_ptr<Steps> steps = steps_for(invocation);
  return {steps, &steps->rounds};
}

std::optional<chain::Defect> SharedWork::find_defect(const Invocation& invocation,
                                                     ScriptProcess& process,
                                                     const RunContext& context) {
  const std::shared_ptr<Steps> steps = steps_for(invocation);
  chain::SearchMemo memo;
  std::unique_lock lock(mutex_);
  if (!steps->idle_memos.empty()) {
    memo = std::move(steps->idle_memos.back());
    steps->idle_memos.pop_back();
  }
  lock.unlock();
  std::optional<chain::Defect> defect = chain::find_defect(process, memo, context);
  lock.lock();
  steps->idle_memos.push_back(std::move(memo));
  return defect;
}

void SharedWork::keep_latest(std::shared_ptr<void> work) {
  const std::scoped_lock lock(mutex_);
  latest_ = std::move(work);
}

}  // namespace dicesim::script
