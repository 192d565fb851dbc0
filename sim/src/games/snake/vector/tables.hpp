// The rules in the forms that vector code reads. A *place* on the board is the number of squares
// that are left to go, so the last square is place 0.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/snake/board.hpp"

namespace dicesim::snake {

/// Whether turns can't be told from the dice alone, or a player can be sent back. Such rules need
/// the family mover.
bool needs_family_mover(const Rules& rules);

/// Whether the dice alone don't tell who is waiting to enter. The family mover then follows that,
/// and adds throws too, since a waiting player's are never added to.
bool entry_depends_on_board(const Rules& rules);

/// The most turns that one random unit can count: its own, and one that is then missed.
inline std::size_t most_turns_for_unit(const Rules& rules) {
  return rules.miss_turn.empty() ? 1 : 2;
}

/// The rules that turn faces into moves, whatever the board. 0 stands for a throw that never comes
/// up.
struct ThrowRules {
  explicit ThrowRules(const Rules& rules);
  bool operator==(const ThrowRules&) const = default;

  std::int64_t dice;
  std::int64_t add_throw_on;
  std::int64_t extra_move_on;
  std::int64_t enter_on;
  bool stops_third;  ///< The third extra-move throw in a row ends the turn without its move.
  bool is_family;    ///< There is some family rule.
  bool tells_turns;  ///< Otherwise the family mover finds where they start.
};

/// The family rules that depend on the board, as the family mover reads them.
struct FamilyRules {
  /// The stages that it can leave out, a bit each.
  enum Stage : std::uint8_t { kSquares = 1, kRuns = 2, kCaptures = 4, kEntry = 8 };

  explicit FamilyRules(const Board& board);

  unsigned stages = 0;
  std::int64_t start;         ///< As a place.
  std::size_t others;         ///< The players who share the mover's dice.
  std::int64_t add_throw_on;  ///< These two are for kEntry.
  std::int64_t enter_on;
  bool stays, swaps, misses_turns, third_undoes, third_sends_back;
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
/// The same for a list of the board's squares, each as a jump to the last.
std::vector<JumpLayer> square_layers(const Board& board, const std::vector<std::int64_t>& squares);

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
