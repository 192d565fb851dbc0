// With numpy, a trial loop is often an array: `die = np.random.randint(1, 7, size=100000)`. Each
// place in it is then a game, and so is each place in what is worked out from it item by item.
#pragma once

#include <optional>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// The file with the first such lines of its top level written as a loop, on the first one's line,
/// that keeps each of their variables. Nothing, if it draws no array of many trials there.
std::optional<Node> with_arrays_as_a_loop(const Node& file);

}  // namespace dicesim::script
