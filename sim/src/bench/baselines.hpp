// What the kernels are measured against. Each returns a figure that depends on all of its work.
#pragma once

#include <cstdint>

namespace dicesim::bench {

/// The loops that a careful programmer writes first, on std::mt19937. They are compiled for the
/// best instruction set present, as -march=native would. Each returns the mean outcome.
double plain_snake(int size, std::uint64_t games);
double plain_dice(int dice, int sides, int kept, std::uint64_t games);
double plain_risk(int armies, std::uint64_t games);
double plain_craps(std::uint64_t games);

/// Generates this many Philox blocks on the best kernel, and plays nothing: the ceiling.
std::uint32_t philox_alone(std::uint64_t blocks);

}  // namespace dicesim::bench
