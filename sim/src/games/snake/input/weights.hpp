#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim::snake {

/// Reads a loaded die, such as `1,1,2.5` or `1/3,1/6,0.5`, as the smallest whole numbers in exactly
/// that ratio. `what` names it in the error.
std::vector<std::uint64_t> parse_weights(std::string_view text, const Message& what);

}  // namespace dicesim::snake
