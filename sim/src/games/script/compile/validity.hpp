// What Python's own compiler refuses in a file that parses, such as a `return` outside a function.
// Python runs none of such a file, so this goes through the skipped code too.
#pragma once

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

void check_validity(const Source& source, const Node& file);

}  // namespace dicesim::script
