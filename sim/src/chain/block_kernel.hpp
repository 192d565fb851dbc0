// The inner loop of a LevelWalk: weighted sums of cells, for a block of levels at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace dicesim::chain {

inline constexpr std::size_t kBlockLevels = 16;

/// Cell `target` = cell `base` + two weighted cells, at each level. A node with more inflows has
/// more sums: one fixed shape runs far quicker than loops of uneven length do.
struct CellSum {
  /// As a `base`: instead, the target at each level gains the first weight times itself a level
  /// back.
  static constexpr std::uint32_t kApplyLoop = 0xFFFFFFFE;

  std::array<double, 2> weights{};
  std::array<std::uint32_t, 2> sources{};
  std::uint32_t base = 0;
  std::uint32_t target = 0;
};

using SumBlock = void (*)(std::span<const CellSum> sums, double* cells);

/// For the best instruction set present. All of them round alike.
SumBlock best_sum_block();

}  // namespace dicesim::chain
