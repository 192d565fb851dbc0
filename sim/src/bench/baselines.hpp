// What the kernels are measured against. Each returns a figure that depends on all of its work.
#pragma once

#include <cstdint>

namespace dicesim::bench {

struct Yardsticks {
  // The loops that a careful programmer writes first, on std::mt19937. Each gives the mean outcome.
  double (*snake)(int size, std::uint64_t games);
  double (*dice)(int dice, int sides, int kept, std::uint64_t games);
  double (*risk)(int armies, std::uint64_t games);
  double (*craps)(std::uint64_t games);
  /// Generates this many Philox blocks, and plays nothing: the ceiling.
  std::uint32_t (*philox)(std::uint64_t blocks);
};

/// Compiled for the best instruction set present, as -march=native would.
Yardsticks yardsticks();

}  // namespace dicesim::bench
