#include "dicesim/random/stream.hpp"

#include <Random123/philox.h>

#include <random>

#include "dicesim/core/error.hpp"
#include "random/layout.hpp"

namespace dicesim {
namespace {

std::uint64_t checked_sides(std::uint64_t sides) {
  if (sides == 0) throw InputError("a die needs at least one side");
  return sides;
}

}  // namespace

PhiloxBlock philox(const PhiloxBlock& counter, const std::array<std::uint32_t, 2>& key) {
  const auto block =
      r123::Philox4x32()({{counter[0], counter[1], counter[2], counter[3]}}, {{key[0], key[1]}});
  return {block[0], block[1], block[2], block[3]};
}

void throw_stream_exhausted() {
  throw RunError("a game needs more than the 2^32 blocks that a random stream holds");
}

Stream::Stream(std::uint64_t seed, std::uint64_t game, std::uint32_t stream, std::uint64_t sides)
    : seed_(seed),
      game_(game),
      stream_(stream),
      sides_(checked_sides(sides)),
      unit_bits_(unit_bits(sides)),
      reject_below_(reject_below(sides)) {}

std::uint64_t Stream::roll() {
  while (true) {
    if (bits_used_ == kBlockBits) {
      if (next_block_ == kBlocksPerStream) throw_stream_exhausted();
      const PhiloxBlock words =
          philox({low_word(game_), high_word(game_), low_word(next_block_++), stream_},
                 {low_word(seed_), high_word(seed_)});
      block_ = {words[0] | std::uint64_t{words[1]} << 32U,
                words[2] | std::uint64_t{words[3]} << 32U};
      bits_used_ = 0;
    }
    // face_of() shifts away the bits above the unit.
    const std::uint64_t unit = block_[bits_used_ / 64] >> (bits_used_ % 64);
    bits_used_ += unit_bits_;
    if (const std::uint64_t face = face_of(unit, sides_, unit_bits_, reject_below_)) return face;
  }
}

std::uint64_t fresh_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(0, 999'999'999'999'999)(device);
}

}  // namespace dicesim
