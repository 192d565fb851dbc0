#pragma once

#include "chain/foresight.hpp"
#include "games/script/invocation.hpp"
#include "games/script/states/hidden/guesses.hpp"

namespace dicesim::script {

class Helpers;

/// What the code shows of states that the solver never explores. The helpers and the guesses are
/// those of the states' process. All three must outlive it.
chain::Foresight foresight_of(const Invocation& invocation, const Helpers* helpers = nullptr,
                              const hidden::Guesses* guesses = nullptr);

}  // namespace dicesim::script
