#pragma once

#include <memory>
#include <span>
#include <vector>

#include "games/snake/kernel.hpp"
#include "games/snake/vector/batch.hpp"

namespace dicesim::snake {

/// Plays the same games in one or more rows, which have one die and fit one width of lane.
class RowGroup {
 public:
  RowGroup(std::vector<KernelRules> rows, std::size_t lane_bytes, std::int64_t target);

  [[nodiscard]] std::int64_t target() const { return batch_->target(); }

  /// There is a tally for each row.
  void play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies);

 private:
  using RowList = std::vector<std::size_t>;

  // The rows in which one seat's dice make the same moves. They are listed in order of seat.
  struct Thrower {
    std::size_t seat;
    ThrowRules rules;
    RowList rows{};
    RowList playing{};
  };

  void add_throwers(std::size_t seat);
  void play_batch(std::uint64_t first_game, std::span<const std::uint16_t> offsets);
  void pass(std::uint32_t block);
  void retire_finished_rows();
  void squeeze();
  void probe(std::size_t row);
  void finish_long_games(std::size_t row);

  std::vector<KernelRules> rows_;
  std::vector<Thrower> throwers_;
  std::unique_ptr<VectorBatch> batch_;
  std::size_t batch_size_ = 0;
  std::uint64_t safe_blocks_ = 0;        // within this many, no count can overflow or pass a limit
  std::uint64_t first_probe_ = 0;        // in blocks played
  bool can_widen_ = false;               // wider lanes would be safe for longer
  std::vector<std::uint16_t> in_order_;  // the offsets of a whole batch

  std::uint64_t seed_ = 0;
  std::uint64_t first_game_ = 0;  // of the batch
  std::span<Tally* const> tallies_;
  RowList playing_;  // the rows that are still in the batch
  Unfinished going_;
  simd::Selection over_;
};

}  // namespace dicesim::snake
