// How a seed becomes dice: the parts that the scalar and the vector streams share.
#pragma once

#include <array>
#include <cstdint>

namespace dicesim {

inline constexpr int kStreamVersion = 1;
inline constexpr unsigned kBlockBits = 128;
inline constexpr std::uint64_t kBlocksPerStream = std::uint64_t{1} << 32U;

using PhiloxBlock = std::array<std::uint32_t, 4>;

/// Philox4x32-10, by its authors' code.
PhiloxBlock philox(const PhiloxBlock& counter, const std::array<std::uint32_t, 2>& key);

[[noreturn]] void throw_stream_exhausted();

constexpr std::uint32_t low_word(std::uint64_t value) { return static_cast<std::uint32_t>(value); }
constexpr std::uint32_t high_word(std::uint64_t value) { return low_word(value >> 32U); }

/// The width of the random units that a die reads.
constexpr unsigned unit_bits(std::uint64_t sides) {
  unsigned bits = 8;
  while (bits < 64 && sides > std::uint64_t{1} << bits) bits *= 2;
  return bits;
}

/// 2^bits mod sides: that many of the units are rejected.
constexpr std::uint64_t reject_below(std::uint64_t sides) {
  const unsigned bits = unit_bits(sides);
  return (bits == 64 ? 0 - sides : std::uint64_t{1} << bits) % sides;
}

/// The face for a unit, or 0 if the unit is rejected (Lemire, 2019).
constexpr std::uint64_t face_of(std::uint64_t unit, std::uint64_t sides, unsigned bits,
                                std::uint64_t threshold) {
  __extension__ using Product = unsigned __int128;
  const Product product = Product{unit << (64 - bits)} * sides;
  if (static_cast<std::uint64_t>(product) >> (64 - bits) < threshold) return 0;
  return static_cast<std::uint64_t>(product >> 64U) + 1;
}

}  // namespace dicesim
