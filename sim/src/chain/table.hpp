// An automaton, laid out for gathers. A game's state is the index of its row, and each entry of a
// row holds the next row's index, with the amounts packed above it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "chain/automaton.hpp"

namespace dicesim::chain {

enum class Layout : std::uint8_t {
  /// A row has an entry for each class of byte: those that mean the same on every die of the game.
  bytes,
  /// A row has an entry for each pair of classes, so one step takes two bytes.
  byte_pairs,
  /// For dice wider than a byte. A row has the die's sides, its threshold for rejection at the top
  /// of
  /// 32 bits, an entry that stays put, and then an entry for each face.
  faces,
};

/// Some bits of the entries, which add to a result. A large amount is spread over several fields.
struct Field {
  std::size_t result = 0;
  unsigned scale = 0;  ///< The field counts in units of 2^scale.
  std::size_t word = 0;
  unsigned shift = 0;       ///< Within the word; within word 0, above the row.
  unsigned bits = 0;        ///< That the sum of a block's steps takes.
  std::int32_t lowest = 0;  ///< What a field of 0 stands for.
};

struct Table {
  /// Games stay in these two rows once they are there: one that has ended, and one to be replayed.
  static constexpr std::uint32_t kEndRow = 0;
  std::uint32_t replay_row = 0;
  /// The entries of a row of Layout::faces that come before the one that stays put.
  static constexpr std::uint32_t kDieEntries = 2;

  Layout layout = Layout::bytes;
  std::uint32_t classes = 0;
  std::array<std::uint8_t, 256> class_of_byte{};
  /// If the game has one kind of die, and classes are its faces (0 for a rejected byte): its sides.
  std::optional<std::uint64_t> only_die;

  unsigned row_bits = 0;
  std::vector<std::vector<std::uint32_t>> words;  ///< For each word of an entry, all the entries.
  std::vector<Field> fields;

  std::uint32_t start_row = 0;
  std::vector<std::int64_t> start_amounts;
  /// Within this many blocks, no field's sum passes 32 bits, and no result passes 64.
  std::uint64_t safe_blocks = 0;
  double dice_per_game = 0;
};

/// Nothing if it would be too large, or if its amounts could overflow at once. `layout` is the best
/// that may be used.
std::optional<Table> lay_out(const Automaton& automaton, Layout layout = Layout::byte_pairs);

}  // namespace dicesim::chain
