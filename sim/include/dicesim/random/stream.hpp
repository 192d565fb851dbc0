#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace dicesim {

/// The dice of one kind in one game: a pure function of the seed, the game's index and the
/// stream's number. docs/reproducibility.md gives the layout, which never changes.
class Stream {
 public:
  /// Throws std::invalid_argument if `sides` is 0.
  Stream(std::uint64_t seed, std::uint64_t game, std::uint32_t stream, std::uint64_t sides);

  /// The next face, from 1 to the number of sides, without bias.
  std::uint64_t roll();

 private:
  std::uint64_t seed_;
  std::uint64_t game_;
  std::uint32_t stream_;
  std::uint64_t sides_;
  unsigned unit_bits_;
  std::uint64_t reject_below_;
  std::uint64_t next_block_ = 0;
  std::array<std::uint64_t, 2> block_{};
  unsigned bits_used_ = 128;
};

/// A seed from the operating system, below 10^15 so that spreadsheets keep all its digits.
std::uint64_t fresh_seed();

}  // namespace dicesim
