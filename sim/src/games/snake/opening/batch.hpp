#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/snake/kernel.hpp"
#include "simd/config.hpp"

namespace dicesim::snake {

/// The rows whose sizes lie within this many squares start their endings from the same move.
inline constexpr std::int64_t kWindowSquares = 32;

/// The vector code that plays each game's opening once, for rows that differ only in size.
class OpeningBatch {
 public:
  /// Enough to repay a row's visit to its tally, and few enough for the second-level cache.
  static constexpr std::size_t kMostGames = 4 * simd::kTile;

  virtual ~OpeningBatch() = default;

  /// The games must come from simd::for_each_batch(). Returns, in order, the rows in which some
  /// game went where it can't follow, or might pass a limit. It adds nothing to their tallies.
  virtual std::vector<std::size_t> play(std::uint64_t seed, GameRange games,
                                        std::span<Tally* const> tallies) = 0;
};

/// For one list of rows from shared_openings(), on a Highway target that has vectors.
std::unique_ptr<OpeningBatch> make_opening_batch(std::span<const KernelRules> rows,
                                                 std::int64_t target);

}  // namespace dicesim::snake
