// The .py files of this folder, which bundle.cmake builds into the library.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace dicesim::script {

struct BundledGame {
  std::string_view name;  ///< "risk"
  std::string_view source;
};

/// In alphabetical order.
std::span<const BundledGame> bundled_games();

/// Null if there is none.
inline const BundledGame* find_bundled_game(std::string_view name) {
  const auto found = std::ranges::find(bundled_games(), name, &BundledGame::name);
  return found == bundled_games().end() ? nullptr : &*found;
}

}  // namespace dicesim::script
