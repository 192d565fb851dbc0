// Why a script has no best play, by its lines and its variables.
#pragma once

#include "chain/decisions/best_play.hpp"
#include "chain/search.hpp"
#include "games/script/states/process.hpp"

namespace dicesim::script {

/// The process is the one that was solved.
Diagnostic explained(const chain::NoBestPlay& problem, const Invocation& invocation,
                     ScriptProcess& process);

/// For a fault that was found with each open choice taken for a die.
[[noreturn]] void refuse_fault(const Invocation& invocation, const chain::Defect& defect);

/// The strategies that need no solving, to end a piece of advice.
Message other_strategies();

}  // namespace dicesim::script
