// The rules in the forms that vector code reads. A *place* on the board is the number of squares
// that are left to go, so the last square is place 0.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/snake/board.hpp"

namespace dicesim::snake {

/// The rules that turn faces into moves. 0 stands for a throw that never comes up.
struct ThrowRules {
  explicit ThrowRules(const Rules& rules);
  bool operator==(const ThrowRules&) const = default;

  std::int64_t dice;
  std::int64_t add_throw_on;
  std::int64_t extra_move_on;
};

/// Where each place leads, on a board of up to 255 squares; 0 past its end.
using PlaceTable = std::array<std::uint8_t, 256>;
PlaceTable place_table(const Board& board);

/// The highest place below `limit` such that no jump or trap leads from the places up to it to any
/// beyond it.
std::uint8_t closed_end(const PlaceTable& table, std::size_t limit);

/// Sixteen slots of a hash table of jumps and traps, whose slot is the low four bits of a place.
struct alignas(16) JumpLayer {
  static constexpr std::size_t kSlots = 16;
  std::array<std::uint8_t, kSlots> from{1};  ///< An empty slot holds a place of another slot.
  std::array<std::uint8_t, kSlots> to{};
};

/// As many layers as the fullest slot needs, and at least one. The board is as for place_table().
std::vector<JumpLayer> jump_layers(const Board& board);

/// The traps of a board without jumps, where no one is ever behind the start.
///
/// Multiplying by the inverse of an odd number, modulo a power of two, maps its multiples to their
/// quotients and all else to larger numbers (Granlund and Montgomery, 1994). So, in lanes of any
/// width that holds the board, a place is a trap if `offset - place * inverse < quotients`, and its
/// low bits are right.
struct TrapPattern {
  explicit TrapPattern(const Rules& rules);

  std::uint32_t inverse = 0;
  std::uint32_t offset = 0;
  std::uint32_t quotients = 0;
  std::uint32_t low_mask = 0;  ///< For the even part of the distance between traps.
  std::uint32_t low_bits = 0;
  std::uint32_t setback = 0;
  std::uint32_t last_full_setback = 0;  ///< From a higher place, the start cuts it short.
  bool plain = false;                   ///< Neither the low bits nor the start ever matter.
};

/// Whether a player might stand on a square from which a jump or a trap leads elsewhere.
bool might_stand_on_a_jump(const Board& board);

}  // namespace dicesim::snake
