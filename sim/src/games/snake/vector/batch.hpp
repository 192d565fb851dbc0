#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/snake/vector/tables.hpp"
#include "simd/selection.hpp"

namespace dicesim::snake {

/// What a pass leaves to do.
struct Unfinished {
  simd::Selection games;           ///< Those that aren't over in some row.
  std::vector<std::uint8_t> rows;  ///< For each row, 1 if it has such a game.
};

/// The vector code for a batch of games, for one instruction set and one width of lane. It holds
/// the games' state in columns, and names a game by its index in them. group.cpp drives it.
class VectorBatch {
 public:
  virtual ~VectorBatch() = default;

  /// Rows and throwers are numbered from 0 as they are added. A thrower makes one seat's moves.
  virtual void add_row(const Board& board) = 0;
  virtual void add_thrower(const ThrowRules& rules) = 0;

  /// The Highway target that it was compiled for.
  [[nodiscard]] virtual std::int64_t target() const = 0;
  /// The most that a count of turns holds.
  [[nodiscard]] virtual std::uint64_t most_turns() const = 0;

  /// Puts every player on the start. The games are rising offsets from the first of a batch from
  /// simd::for_each_batch().
  virtual void start(std::uint64_t seed, std::uint64_t first_game,
                     std::span<const std::uint16_t> games) = 0;
  /// The games that are still in the batch, as offsets from its first, in rising order.
  [[nodiscard]] virtual std::span<const std::uint16_t> games() const = 0;

  /// Readies these rows for a pass, after `blocks` earlier ones.
  virtual void begin_pass(std::uint32_t blocks, std::span<const std::size_t> rows) = 0;
  /// Makes the faces of the pass's block of a seat's stream, for the tile that starts at `at`.
  virtual void roll(std::size_t at, std::size_t seat) = 0;
  /// Plays the faces that were last rolled, in these rows. For a row's last seat, it notes which of
  /// the tile's games aren't over.
  virtual void move(std::size_t thrower, std::span<const std::size_t> rows, Unfinished& going) = 0;

  /// The games that aren't over in one row.
  [[nodiscard]] virtual simd::Selection unfinished(std::size_t row) = 0;
  /// Counts games that were found to be over, in tallies[row] for each of the rows.
  virtual void count(const simd::Selection& over, std::span<const std::size_t> rows,
                     std::span<Tally* const> tallies) = 0;
  /// The tallies are complete only after this.
  virtual void flush(std::span<Tally* const> tallies) = 0;
  /// Squeezes all other games out. Rows that aren't listed can't be played again before start().
  virtual void keep(const simd::Selection& games, std::span<const std::size_t> rows) = 0;
};

/// For lanes of 1, 2 or 4 bytes, on a Highway target that has vectors.
std::unique_ptr<VectorBatch> make_vector_batch(const DieShape& die, std::size_t lane_bytes,
                                               std::int64_t target);

}  // namespace dicesim::snake
