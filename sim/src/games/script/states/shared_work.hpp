// What the rows of a sweep over one script have in common. It saves time, and changes no result.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "chain/search.hpp"
#include "games/script/states/rounds.hpp"

namespace dicesim::script {

/// Threads may share it.
class SharedWork {
 public:
  std::shared_ptr<RoundCache> rounds_for(const Invocation& invocation);
  /// As chain::find_defect(), without taking again a step that another row's search took.
  std::optional<chain::Defect> find_defect(const Invocation& invocation, ScriptProcess& process,
                                           const RunContext& context);
  /// Keeps this alive, in place of whatever it kept before.
  void keep_latest(std::shared_ptr<void> work);

 private:
  // A shape and a list of labels give states and amounts their meaning.
  struct Steps {
    Shape shape;
    std::vector<std::string> labels;
    RoundCache rounds;
    std::vector<chain::SearchMemo> idle_memos;  // a search takes one for itself
  };

  std::shared_ptr<Steps> steps_for(const Invocation& invocation);

  std::mutex mutex_;
  std::shared_ptr<Steps> steps_;  // only the latest are kept
  std::shared_ptr<void> latest_;
};

}  // namespace dicesim::script
