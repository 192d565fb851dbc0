// Philox4x32-10 on vectors. A word lives in the low half of a 64-bit lane, whose high half is
// ignored, so that a round is two multiplications, two shifts and two three-way xors.

#if defined(DICESIM_SIMD_PHILOX_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_PHILOX_INL_HPP
#undef DICESIM_SIMD_PHILOX_INL_HPP
#else
#define DICESIM_SIMD_PHILOX_INL_HPP
#endif

#include "dicesim/random/layout.hpp"
#include "dicesim/simd/lanes-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

/// One block for each lane of a tile.
struct alignas(64) BlockTile {
  std::uint32_t word[4][kTile];
};

/// Both functions fill at least `lanes` lanes, and may read and write up to a whole tile.
class VectorPhilox {
 public:
  VectorPhilox(std::uint64_t seed, std::uint32_t stream) : stream_(stream) {
    for (std::uint32_t round = 0; round < kRounds; ++round) {
      keys_[round][0] = low_word(seed) + round * 0x9E3779B9U;
      keys_[round][1] = high_word(seed) + round * 0xBB67AE85U;
    }
  }

  /// Block `block` of the games first_game + offsets[i], which share their high 32 bits.
  template <class Offset>
  HWY_NOINLINE void across_games(std::uint64_t first_game, const Offset* offsets, std::size_t lanes,
                                 std::uint32_t block, BlockTile& out) const {
    // Only one word of the counter differs between lanes, so half of two rounds is scalar.
    const std::uint64_t first = kFactor1 * block;
    const std::uint64_t second =
        kFactor0 * low_word(high_word(first) ^ high_word(first_game) ^ keys_[0][0]);
    const Words into_first = splat<std::uint64_t>(stream_ ^ keys_[0][1]);
    const Words into_second0 = splat<std::uint64_t>(first ^ keys_[1][0]);
    const Words into_second2 = splat<std::uint64_t>(high_word(second) ^ keys_[1][1]);
    for (std::size_t at = 0; at < lanes; at += kStride) {
      Counter counters[kInFlight];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kInFlight; ++i) {
        const Words games = hn::Add(load_offsets(offsets + at + i * kLanes<std::uint64_t>),
                                    splat<std::uint64_t>(first_game));
        const Words product0 = multiply(games, kFactor0);
        const Words product1 = multiply(hn::Xor(high(product0), into_first), kFactor1);
        counters[i] = {hn::Xor(high(product1), into_second0), product1,
                       hn::Xor(product0, into_second2), splat<std::uint64_t>(second)};
      }
      finish<2>(counters, at, out);
    }
  }

  /// The blocks first_block, first_block + 1, ... of one game.
  HWY_NOINLINE void across_blocks(std::uint64_t game, std::uint32_t first_block, std::size_t lanes,
                                  BlockTile& out) const {
    const Words steps = hn::Iota(Tag<std::uint64_t>(), first_block);
    for (std::size_t at = 0; at < lanes; at += kStride) {
      Counter counters[kInFlight];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kInFlight; ++i) {
        counters[i] = {splat<std::uint64_t>(game), splat<std::uint64_t>(high_word(game)),
                       hn::Add(steps, splat<std::uint64_t>(at + i * kLanes<std::uint64_t>)),
                       splat<std::uint64_t>(stream_)};
      }
      finish<0>(counters, at, out);
    }
  }

 private:
  using Words = Vector<std::uint64_t>;
  using Packed = Vector<std::uint32_t>;
  struct Counter {
    // On Arm, g++ would make an implicit constructor without this instruction set.
    HWY_INLINE Counter() {}
    HWY_INLINE Counter(Words w0, Words w1, Words w2, Words w3) : c0(w0), c1(w1), c2(w2), c3(w3) {}
    Words c0, c1, c2, c3;
  };

  static constexpr std::uint32_t kRounds = 10;
  static constexpr std::uint64_t kFactor0 = 0xD2511F53;
  static constexpr std::uint64_t kFactor1 = 0xCD9E8D57;
  static constexpr std::size_t kStride = kInFlight * kLanes<std::uint64_t>;

  static HWY_INLINE Words load_offsets(const std::uint16_t* from) {
    const hn::Rebind<std::uint16_t, Tag<std::uint64_t>> narrow;
    const hn::Rebind<std::uint32_t, Tag<std::uint64_t>> wider;
    return hn::PromoteTo(Tag<std::uint64_t>(), hn::PromoteTo(wider, hn::LoadU(narrow, from)));
  }

  static HWY_INLINE Words load_offsets(const std::uint32_t* from) {
    return load_widened<std::uint64_t>(from);
  }

  static HWY_INLINE Words multiply(Words words, std::uint64_t factor) {
    return hn::MulEven(view_as<std::uint32_t>(words), splat<std::uint32_t>(factor));
  }

  static HWY_INLINE Words high(Words products) { return hn::ShiftRight<32>(products); }

  template <std::uint32_t kFirstRound>
  HWY_INLINE void finish(Counter (&counters)[kInFlight], std::size_t at, BlockTile& out) const {
#pragma GCC unroll 10
    for (std::uint32_t round = kFirstRound; round < kRounds - 1; ++round) {
      const Words key0 = splat<std::uint64_t>(keys_[round][0]);
      const Words key1 = splat<std::uint64_t>(keys_[round][1]);
#pragma GCC unroll 8
      for (Counter& c : counters) {
        const Words product0 = multiply(c.c0, kFactor0);
        const Words product1 = multiply(c.c2, kFactor1);
        c = {hn::Xor3(high(product1), c.c1, key0), product1, hn::Xor3(high(product0), c.c3, key1),
             product0};
      }
    }
    // The last round packs pairs of vectors into 32-bit lanes, in place of its shifts.
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kInFlight; i += 2, at += kLanes<std::uint32_t>) {
      const Counter& a = counters[i];
      const Counter& b = counters[i + 1];
      last_half_round(multiply(a.c2, kFactor1), multiply(b.c2, kFactor1), low_halves(a.c1, b.c1),
                      keys_[kRounds - 1][0], &out.word[0][at], &out.word[1][at]);
      last_half_round(multiply(a.c0, kFactor0), multiply(b.c0, kFactor0), low_halves(a.c3, b.c3),
                      keys_[kRounds - 1][1], &out.word[2][at], &out.word[3][at]);
    }
  }

  static HWY_INLINE void last_half_round(Words products_a, Words products_b, Packed other,
                                         std::uint64_t key, std::uint32_t* mixed,
                                         std::uint32_t* low) {
    const Packed highs = hn::ConcatOdd(Tag<std::uint32_t>(), view_as<std::uint32_t>(products_b),
                                       view_as<std::uint32_t>(products_a));
    store(hn::Xor3(highs, other, splat<std::uint32_t>(key)), mixed);
    store(low_halves(products_a, products_b), low);
  }

  static HWY_INLINE Packed low_halves(Words a, Words b) {
    return hn::ConcatEven(Tag<std::uint32_t>(), view_as<std::uint32_t>(b),
                          view_as<std::uint32_t>(a));
  }

  std::uint64_t keys_[kRounds][2] = {};
  std::uint32_t stream_;
};

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
