#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dicesim/run/experiment.hpp"
#include "games/script/strategy/table.hpp"

namespace dicesim::script {

struct StrategyRequest {
  std::shared_ptr<const GameType> type;  ///< One of make_type().
  std::vector<Axis> rules;               ///< With the script, and one value each.
  std::string at{};                      ///< "face=4,left=2" keeps only those situations.
  std::string against{};                 ///< A strategy to judge.
};

/// Finds best play on the options' threads, and tells them of its progress, which it first does
/// when all input has been read. It throws InputError or Stopped.
StrategyTable study_strategy(const StrategyRequest& request, const RunOptions& options);

}  // namespace dicesim::script
