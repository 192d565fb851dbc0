// Refuses a file whose skipped code could rebind or change what the game needs, since its author
// then plays another game than we would.
//
// This is an escape analysis. It follows the game's containers, objects and classes, and the
// modules that it rolls with, through variables and the file's own functions. They may be read, and
// given to a known reader (readers.hpp). Any other use lets them out of sight, and is refused.
#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "games/script/reach/reach.hpp"
#include "games/script/reach/sharing.hpp"

namespace dicesim::script {

/// In the place of a def, for the attributes of the game's objects.
inline const Node kAnyObject;

/// For each top-level variable, and each default with its def, what it shares with the game.
using SharedVariables = std::map<std::pair<const Node*, std::string_view>, Sharing>;

void check_skipped_code(const Source& source, const Node& file, const Reach& reach,
                        const SharedVariables& shared);

}  // namespace dicesim::script
