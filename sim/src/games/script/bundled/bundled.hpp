// The .py files of this folder, which embed.cmake builds into the library.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "games/script/embedded_file.hpp"

namespace dicesim::script {

/// In alphabetical order.
std::span<const EmbeddedFile> bundled_games();

/// Null if there is none.
inline const EmbeddedFile* find_bundled_game(std::string_view name) {
  const auto found = std::ranges::find(bundled_games(), name, &EmbeddedFile::name);
  return found == bundled_games().end() ? nullptr : &*found;
}

}  // namespace dicesim::script
