#pragma once

#include "chain/foresight.hpp"
#include "games/script/invocation.hpp"

namespace dicesim::script {

/// What the code shows of states that the solver never explores. The invocation must outlive it.
chain::Foresight foresight_of(const Invocation& invocation);

}  // namespace dicesim::script
