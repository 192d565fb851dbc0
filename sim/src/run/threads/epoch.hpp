// One step of a run: ranges of games, cut into chunks that threads claim in order. A thread writes
// only to its own slot, so there are no locks.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "dicesim/core/game.hpp"
#include "dicesim/core/rules.hpp"

namespace dicesim {

struct SliceRow {
  std::shared_ptr<const Game> game;
  const RuleSet* rules = nullptr;  ///< For another process to make the game.

  bool operator==(const SliceRow&) const = default;
};

/// A range of games for one row, or for a group of rows with one Game::dice_key().
struct Slice {
  std::vector<SliceRow> rows;
  GameRange games;
};

/// An epoch gives one of these for each row of each slice, in order.
struct RowResult {
  Tally tally;
  /// From the lowest game that failed, or from any game of a group. Then this tally, the group's
  /// and those of later slices are worthless.
  std::exception_ptr failure;

  void add(const Tally& more);
};

/// What one thread keeps. Its worker lasts from one epoch to the next.
struct alignas(128) Slot {
  std::vector<SliceRow> rows;
  std::unique_ptr<Worker> worker;
  std::unique_ptr<GroupWorker> group_worker;
  std::map<std::size_t, std::vector<Tally>> tallies;  ///< By slice.
};

class Epoch {
 public:
  Epoch(std::uint64_t seed, std::span<const Slice> slices, RunContext context, std::size_t threads);

  /// Plays chunks until none is left. Each thread calls it with its own slot. Throws only Stopped.
  void play(Slot& slot);

  [[nodiscard]] std::size_t rows() const { return places_.size(); }
  /// Once every chunk is played. Different rows may be collected at the same time.
  RowResult collect(std::size_t row, std::span<Slot> slots) const;

 private:
  struct Chunk {
    std::size_t slice;
    GameRange games;
    std::exception_ptr failure;
  };
  struct Place {
    std::size_t slice;
    std::size_t member;
  };

  void play_chunk(const Chunk& chunk, Slot& slot) const;

  std::uint64_t seed_;
  std::span<const Slice> slices_;
  RunContext context_;
  std::vector<Place> places_;
  std::vector<Chunk> chunks_;
  std::atomic<std::size_t> next_chunk_ = 0;
  std::atomic<std::size_t> lowest_failure_;
};

/// The work of a game, in dice.
double work_per_game(const Game& game);

/// Part `index` of `count` nearly equal parts.
GameRange share_of(GameRange games, std::uint64_t index, std::uint64_t count);

}  // namespace dicesim
