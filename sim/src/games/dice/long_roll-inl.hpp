// One roll of very many dice, on vectors whose lanes are the blocks of one game.

#if defined(DICESIM_DICE_LONG_ROLL_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_DICE_LONG_ROLL_INL_HPP
#undef DICESIM_DICE_LONG_ROLL_INL_HPP
#else
#define DICESIM_DICE_LONG_ROLL_INL_HPP
#endif

#include <numeric>

#include "dicesim/core/game.hpp"
#include "games/dice/reference.hpp"
#include "simd/decode-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::dice::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

class LongRoll final : public FaceSource {
 public:
  LongRoll(const Pool& pool, std::uint64_t seed, std::uint64_t game, const StopToken& stop)
      : pool_(pool),
        stop_(stop),
        philox_(seed, pool.stream),
        game_(game),
        sides_(static_cast<std::uint64_t>(pool.sides)),
        bits_(unit_bits(sides_)),
        threshold_(reject_below(sides_)) {}

  /// `decoder` is for the pool's die, or null if that has too many sides.
  Value total(Value count, const Decoder* decoder) {
    check_count(count);
    if (decoder == nullptr) return roll_pool(pool_, count, *this);
    if (!pool_.is_plain_sum())
      return can_count_faces(count) ? total_by_faces(count, *decoder)
                                    : roll_pool(pool_, count, *this);
    Value left = count;
    Value sum = 0;
    if (sides_ <= 0xFF) {
      sum = add_whole_tiles<std::uint8_t, std::uint16_t>(left, *decoder);
    } else {
      sum = add_whole_tiles<std::uint32_t, std::uint64_t>(left, *decoder);
    }
    for (; left > 0; --left) sum += roll();
    return sum + count * pool_.offset;
  }

  Value roll() override {
    while (true) {
      if (next_bit_ == generated_ * kBlockBits) generate(kGroup);
      const std::size_t lane = next_bit_ / kBlockBits;
      const std::size_t word = next_bit_ % kBlockBits / 64 * 2;
      const std::uint64_t half =
          blocks_.word[word][lane] | std::uint64_t{blocks_.word[word + 1][lane]} << 32U;
      const std::uint64_t face = face_of(half >> next_bit_ % 64, sides_, bits_, threshold_);
      next_bit_ += bits_;
      if (face != 0) return static_cast<Value>(face);
    }
  }

 private:
  // Counting beats sorting while there are at most this many faces for each die, and the counts
  // stay in the cache.
  static constexpr Value kFacesPerDie = 16;
  static constexpr Value kMostCountedFaces = 65'536;

  // Whether what a unit does depends only on its face, so that counts of the faces tell all.
  [[nodiscard]] bool can_count_faces(Value count) const {
    return pool_.reroll != Reroll::once &&
           (pool_.explode == Explode::never || pool_.explode == Explode::adds_die) &&
           pool_.sides <= std::min(kMostCountedFaces, kFacesPerDie * count);
  }

  // A counting sort.
  Value total_by_faces(Value count, const Decoder& decoder) {
    const Interval again = pool_.faces().within(pool_.grows() ? pool_.explode_on : pool_.reroll_on);
    const auto first_again =
        static_cast<std::uint64_t>(again.empty() ? 0 : again.low - pool_.offset);
    const auto faces_again = static_cast<std::uint64_t>(again.size());
    std::vector<Bin> bins(sides_ + 1);
    FaceTile<std::int32_t> faces;
    const std::size_t units = decoder.units();
    for (Value left = count; left > 0;) {
      generate(kGroup);
      decoder.decode(blocks_, kGroup, faces);
      for (std::size_t lane = 0; lane < kGroup && left > 0; ++lane) {
        for (std::size_t unit = 0; unit < units && left > 0; ++unit) {
          const auto face = static_cast<std::uint64_t>(faces.unit[unit][lane]);
          ++bins[face].count;
          left -=
              static_cast<Value>(face != 0) & static_cast<Value>(face - first_again >= faces_again);
        }
      }
    }
    for (std::size_t face = 1; face < bins.size(); ++face) {
      const Value shown = static_cast<Value>(face) + pool_.offset;
      bins[face].value = std::clamp(shown, pool_.clamp.low, pool_.clamp.high);
      if (pool_.reroll_on.holds(shown)) bins[face].count = 0;
    }
    return checked(kept_total(pool_, std::span(bins).subspan(1)));
  }

  void generate(std::size_t lanes) {
    stop_.throw_if_stopped();
    if (next_block_ + lanes > kBlocksPerStream) throw_stream_exhausted();
    philox_.across_blocks(game_, low_word(next_block_), lanes, blocks_);
    next_block_ += lanes;
    generated_ = lanes;
    next_bit_ = 0;
  }

  // A sum needs no order, so this takes blocks whole, while they can't hold more dice than are
  // left.
  template <class Face, class Sum>
  Value add_whole_tiles(Value& left, const Decoder& decoder) {
    FaceTile<Face> faces;
    const std::size_t units = decoder.units();
    Value total = 0;
    while (const std::size_t lanes = std::min(kTile, static_cast<std::size_t>(left) / units)) {
      generate(lanes);
      decoder.decode(blocks_, lanes, faces);
      Sum sums[kTile] = {};
      Face dice[kTile] = {};
      for (std::size_t unit = 0; unit < units; ++unit) {
        for (std::size_t lane = 0; lane < (lanes + kGroup - 1) / kGroup * kGroup; ++lane) {
          sums[lane] = static_cast<Sum>(sums[lane] + faces.unit[unit][lane]);
          dice[lane] = static_cast<Face>(dice[lane] + (faces.unit[unit][lane] != 0 ? 1 : 0));
        }
      }
      total += static_cast<Value>(std::accumulate(sums, sums + lanes, std::uint64_t{0}));
      left -= std::accumulate(dice, dice + lanes, 0U);
      generated_ = 0;
    }
    return total;
  }

  BlockTile blocks_;
  const Pool& pool_;
  const StopToken& stop_;
  VectorPhilox philox_;
  std::uint64_t game_;
  std::uint64_t sides_;
  unsigned bits_;
  std::uint64_t threshold_;
  std::uint64_t next_block_ = 0;
  std::size_t generated_ = 0;  // blocks in the tile
  std::size_t next_bit_ = 0;
};

}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
