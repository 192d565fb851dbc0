// A Setup as it is stored: among the members of "request", and in the document's "sources".
#pragma once

#include "dicesim/core/game_type.hpp"
#include "util/json.hpp"

namespace dicesim {

/// All but the sources, which are Json(setup.sources).
Json setup_json(const GameType& type, const Setup& setup);

/// `sources` may be null. If games are played, a limit that is absent has the value that older
/// files were played with. The rules of a base are left empty, for the first row's.
Setup read_setup(const GameType& type, const Json& request, const Json& sources, bool plays_games);

}  // namespace dicesim
