#pragma once

#include "games/script/states/hidden/loops.hpp"
#include "games/script/types/typed_program.hpp"

namespace dicesim::script {

/// The loops that only sum, count, search or collect their items.
hidden::BlindLoops find_blind_loops(const types::TypedProgram& typed);

}  // namespace dicesim::script
