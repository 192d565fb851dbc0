#pragma once

#include <functional>

#include "games/script/invocation.hpp"
#include "games/script/states/hidden/secrets.hpp"
#include "games/script/states/span.hpp"
#include "games/script/types/typed_program.hpp"

namespace dicesim::script {

/// Takes a game that has just been restored, and the sides of the die that it waits for.
using AddGame = std::function<void(hidden::Secrets& secrets, std::uint64_t sides)>;

/// Holds all that these games can still return for one result.
Span span_of_result(const Invocation& invocation, const types::TypedProgram& typed,
                    std::size_t result, const std::function<void(const AddGame&)>& add_games);

/// The largest number that the rules count up to, of those no larger than `most`.
double horizon_of(const Invocation& invocation, const types::TypedProgram& typed, double most);

}  // namespace dicesim::script
