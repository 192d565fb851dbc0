#pragma once

#include <functional>
#include <memory>
#include <string>

#include "dicesim/core/run_context.hpp"
#include "games/script/invocation.hpp"

namespace dicesim::script {

/// A choice in a game that is shown.
struct ToldChoice {
  std::size_t line = 0;
  std::string picked;
  std::string seen;     ///< "face=4, left=2"
  std::string options;  ///< "keep 4, roll 4.25"; without values if no side plays its best.
};

/// A chooser for the script's shown program, which tells of each choice. It finds best play first
/// if a side needs that, and may throw as solve_script() does.
std::shared_ptr<const Chooser> commentator_for(const std::shared_ptr<const CompiledScript>& script,
                                               const Arguments& arguments,
                                               const RunContext& context,
                                               std::function<void(const ToldChoice&)> tell);

}  // namespace dicesim::script
