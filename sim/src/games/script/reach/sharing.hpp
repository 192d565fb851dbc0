// How much of a value may be shared with the game's top-level lists, dicts and sets.
#pragma once

#include <cstdint>
#include <string_view>

namespace dicesim::script {

/// Bit 0 is for the value itself, bit 1 for its items, and so on. The top bit is for all the rest.
using Sharing = std::uint8_t;
inline constexpr Sharing kItself = 1;
inline constexpr Sharing kDeepest = 0x80;
inline constexpr Sharing kAllShared = 0xFF;

inline Sharing either(Sharing a, Sharing b) { return static_cast<Sharing>(a | b); }
inline Sharing sharing_of_item(Sharing whole) { return either(whole >> 1U, whole & kDeepest); }
inline Sharing sharing_of_holder(Sharing item) {
  return either(static_cast<Sharing>(item << 1U), item & kDeepest);
}
inline Sharing sharing_of_copy(Sharing whole) { return sharing_of_holder(sharing_of_item(whole)); }

/// Of what a library's function or a method returns. `first` is its object, or its first argument.
Sharing sharing_of_result(std::string_view function, Sharing first, Sharing others);

/// Whether a library's function of this name changes its first argument.
bool changes_its_argument(std::string_view function);

/// Whether this module's other functions are known to leave their arguments alone.
bool is_known_module(std::string_view imported);

}  // namespace dicesim::script
