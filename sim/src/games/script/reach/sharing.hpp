// How much of a value may be the game's own lists, dicts and sets.
#pragma once

#include <cstdint>

namespace dicesim::script {

/// Three bits for the value itself, three for its items, and so on; the last three are for all
/// that lies deeper. It is 0 if nothing is shared, and `|` gives what holds for either of two.
using Sharing = std::uint32_t;
inline constexpr Sharing kItself = 1;    ///< It may be one of them.
inline constexpr Sharing kNoNumber = 2;  ///< So are its neighbours, so `+=` surely changes it.
inline constexpr Sharing kSequence = 4;  ///< A loop gives its shared items, and not a dict's keys.
inline constexpr unsigned kLevelBits = 3;
inline constexpr int kLevels = 10;
inline constexpr Sharing kAllShared = (1U << kLevels * kLevelBits) - 1;
inline constexpr Sharing kDeepest = kAllShared & ~(kAllShared >> kLevelBits);

inline Sharing item_in(Sharing whole) { return whole >> kLevelBits | (whole & kDeepest); }
inline Sharing looped_from(Sharing whole) { return (whole & kSequence) != 0 ? item_in(whole) : 0; }
inline Sharing dict_holding(Sharing item) {
  return (item << kLevelBits & kAllShared) | (item & kDeepest);
}
inline Sharing list_holding(Sharing item) { return item == 0 ? 0 : dict_holding(item) | kSequence; }
inline Sharing shallow_copy(Sharing whole) { return whole & ~(kItself | kNoNumber); }

}  // namespace dicesim::script
