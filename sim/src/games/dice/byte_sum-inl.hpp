// Plain sums of dice that fit a byte. A sum needs no rows of faces, so each Philox word is added
// where it lies: four units of one game in a 32-bit lane.

#if defined(DICESIM_DICE_BYTE_SUM_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_DICE_BYTE_SUM_INL_HPP
#undef DICESIM_DICE_BYTE_SUM_INL_HPP
#else
#define DICESIM_DICE_BYTE_SUM_INL_HPP
#endif

#include "simd/decode-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::dice::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

template <class Lane>
struct BlockSum {
  Vector<Lane> dice;
  Vector<Lane> faces;
};

/// Each byte becomes the sum of itself and those below it in its word.
HWY_INLINE Vector<std::int32_t> running_totals(Vector<std::int32_t> bytes) {
  return hn::Mul(bytes, opaque(splat<std::int32_t>(0x01010101)));
}

HWY_INLINE Vector<std::int32_t> accepted(Vector<std::uint8_t> faces) {
  return view_as<std::int32_t>(hn::Min(faces, splat<std::uint8_t>(1)));
}

/// Numbers a word's dice on from `dice`, which it updates, and adds up those that aren't past
/// `last`, in pairs. That has the number in each byte.
HWY_INLINE Vector<std::uint16_t> sum_needed(Vector<std::uint8_t> faces, Vector<std::int8_t> last,
                                            Vector<std::int32_t>& dice) {
  const Vector<std::int32_t> numbers = running_totals(hn::Add(dice, accepted(faces)));
  dice = hn::ShiftRight<24>(numbers);
  return add_halves<std::uint16_t>(
      hn::IfThenZeroElse(hn::Gt(view_as<std::int8_t>(numbers), last), view_as<std::int8_t>(faces)));
}

HWY_INLINE BlockSum<std::int32_t> sum_words(const BlockTile& blocks, std::size_t at,
                                            const Decoder& decoder, Vector<std::int32_t> wanted) {
  using Words = Vector<std::int32_t>;
  const Tag<std::int32_t> words;
  const auto faces_in = [&](std::size_t word) HWY_ATTR {
    return decoder.faces_in_place(view_as<std::uint8_t>(load(&blocks.word[word][at])));
  };
  const Words most = splat<std::int32_t>(kMostUnits);
  Vector<std::uint16_t> pair_sums = splat<std::uint16_t>(0);
  Words dice = hn::Zero(words);
  if (hn::AllFalse(words, hn::Lt(wanted, most))) {
#pragma GCC unroll 4
    for (std::size_t word = 0; word < 4; ++word) {
      const auto faces = faces_in(word);
      pair_sums = hn::Add(pair_sums, add_halves<std::uint16_t>(faces));
      dice = hn::Add(dice, accepted(faces));
    }
    dice = hn::ShiftRight<24>(running_totals(dice));
  } else {
    // Some game may end in this block, so the dice are numbered, and those past its last dropped.
    const Words last = hn::Min(wanted, most);
    const auto last_in_each_byte = view_as<std::int8_t>(running_totals(last));
    for (std::size_t word = 0; word < 4; ++word) {
      pair_sums = hn::Add(pair_sums, sum_needed(faces_in(word), last_in_each_byte, dice));
      if (hn::AllFalse(words, hn::Lt(dice, last))) break;
    }
    dice = hn::Min(dice, last);
  }
  return {dice, view_as<std::int32_t>(add_halves<std::uint32_t>(pair_sums))};
}

/// The lanes of both, in order, as 16 bits. None is negative.
HWY_INLINE Vector<std::int16_t> join_halves(Vector<std::int32_t> first,
                                            Vector<std::int32_t> second) {
#if HWY_TARGET == HWY_AVX2
  return {
      _mm256_permute4x64_epi64(_mm256_packs_epi32(first.raw, second.raw), _MM_SHUFFLE(3, 1, 2, 0))};
#else
  return hn::ConcatEven(Tag<std::int16_t>(), view_as<std::int16_t>(second),
                        view_as<std::int16_t>(first));
#endif
}

/// For a vector of games from lane `at`: up to wanted[i] dice of each one's block.
template <class Lane>
HWY_INLINE BlockSum<Lane> sum_block(const BlockTile& blocks, std::size_t at, const Decoder& decoder,
                                    const Lane* wanted) {
  const auto first = sum_words(blocks, at, decoder, load_widened<std::int32_t>(wanted));
  if constexpr (sizeof(Lane) == sizeof(std::int32_t)) {
    return first;
  } else {
    constexpr std::size_t kHalf = kLanes<std::int32_t>;
    const auto second =
        sum_words(blocks, at + kHalf, decoder, load_widened<std::int32_t>(wanted + kHalf));
    return {join_halves(first.dice, second.dice), join_halves(first.faces, second.faces)};
  }
}

/// Adds up `count` dice in each game, and `offset` for each die, from just the first words of its
/// block. It lists in `lacking` the lanes where those hold too few, perhaps past the last game, and
/// returns how many.
template <std::size_t kWords, ByteMethod kMethod>
HWY_NOINLINE std::size_t sum_first_words(const BlockTile& blocks, std::size_t games,
                                         const ByteFaces& faces, std::int16_t count,
                                         std::int16_t offset, std::int16_t* HWY_RESTRICT totals,
                                         std::uint16_t* HWY_RESTRICT lacking) {
  std::size_t listed = 0;
  using Lane = std::int16_t;
  const Vector<std::int8_t> last = splat<std::int8_t>(count);
  for (std::size_t at = 0; at < games; at += kLanes<Lane>) {
    Vector<std::int32_t> dice[2];
    Vector<std::int32_t> sums[2];
#pragma GCC unroll 2
    for (std::size_t half = 0; half < 2; ++half) {
      dice[half] = splat<std::int32_t>(0);
      Vector<std::uint16_t> pair_sums = splat<std::uint16_t>(0);
#pragma GCC unroll 2
      for (std::size_t word = 0; word < kWords; ++word) {
        const auto units = load(&blocks.word[word][at + half * kLanes<std::int32_t>]);
        pair_sums = hn::Add(pair_sums, sum_needed(faces.of<kMethod>(view_as<std::uint8_t>(units)),
                                                  last, dice[half]));
      }
      sums[half] = view_as<std::int32_t>(add_halves<std::uint32_t>(pair_sums));
    }
    store(hn::Add(join_halves(sums[0], sums[1]), splat<Lane>(count * offset)), totals + at);
    const Vector<std::int32_t> wanted = splat<std::int32_t>(count);
    if (HWY_LIKELY(hn::AllFalse(Tag<std::int32_t>(), hn::Lt(hn::Min(dice[0], dice[1]), wanted))))
      continue;
    for (std::uint64_t lanes =
             bits_of<Lane>(hn::Lt(join_halves(dice[0], dice[1]), splat<Lane>(count)));
         lanes != 0; lanes &= lanes - 1) {
      lacking[listed++] =
          static_cast<std::uint16_t>(at + static_cast<std::size_t>(std::countr_zero(lanes)));
    }
  }
  return listed;
}

}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
