// Loops whose effect doesn't depend on the order of their items, so that they may run over a list
// or a dict that has been scrambled.
#pragma once

#include <vector>

#include "games/script/vm/bytecode.hpp"

namespace dicesim::script::hidden {

struct BlindLoop {
  Register container = 0;          ///< Its cursor is the next register.
  std::size_t first = 0, end = 0;  ///< Its instructions, with its steps.

  [[nodiscard]] bool holds(std::size_t at) const { return at >= first && at < end; }
};

/// For each of a program's functions; or empty.
using BlindLoops = std::vector<std::vector<BlindLoop>>;

}  // namespace dicesim::script::hidden
