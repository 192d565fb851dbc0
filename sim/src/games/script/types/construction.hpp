#pragma once

#include <vector>

#include "games/script/vm/bytecode.hpp"

namespace dicesim::script::types {

/// For the Op::construct of a class: whether each slot surely gets a value before anything can read
/// it, as those that `__init__` sets usually do. No script can take a slot's value away again.
std::vector<bool> slots_set_at_once(const Program& program, const Function& function,
                                    std::size_t at);

}  // namespace dicesim::script::types
