// Refuses a file whose skipped code could rebind or change a name that the game needs, since its
// author then plays another game than we would.
//
// This is a flow-insensitive taint analysis. It follows the game's top-level lists, dicts and sets
// through assignments, loops, attributes and the file's own functions until nothing new is learnt.
// It guards against mistakes, not against a file that means to hide a change.
#pragma once

#include <map>
#include <string_view>

#include "games/script/reach/reach.hpp"
#include "games/script/reach/sharing.hpp"

namespace dicesim::script {

/// `shared` says, for each needed variable, which levels of its value can change.
void check_skipped_code(const Source& source, const Node& file, const Reach& reach,
                        const std::map<std::string_view, Sharing>& shared);

}  // namespace dicesim::script
