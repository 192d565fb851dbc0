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
  return hn::Mul(bytes, splat<std::int32_t>(0x01010101));
}

HWY_INLINE BlockSum<std::int32_t> sum_words(const BlockTile& blocks, std::size_t at,
                                            const Decoder& decoder, Vector<std::int32_t> wanted) {
  using Words = Vector<std::int32_t>;
  const Tag<std::int32_t> words;
  const auto faces_in = [&](std::size_t word) HWY_ATTR {
    return decoder.faces_in_place(view_as<std::uint8_t>(load(&blocks.word[word][at])));
  };
  const auto accepted = [](Vector<std::uint8_t> faces) HWY_ATTR {
    return view_as<std::int32_t>(hn::Min(faces, splat<std::uint8_t>(1)));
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
      const auto faces = faces_in(word);
      const Words numbers = running_totals(hn::Add(dice, accepted(faces)));
      const auto needed = hn::IfThenZeroElse(
          hn::Gt(view_as<std::int8_t>(numbers), last_in_each_byte), view_as<std::int8_t>(faces));
      pair_sums = hn::Add(pair_sums, add_halves<std::uint16_t>(needed));
      dice = hn::ShiftRight<24>(numbers);
      if (hn::AllFalse(words, hn::Lt(dice, last))) break;
    }
    dice = hn::Min(dice, last);
  }
  return {dice, view_as<std::int32_t>(add_halves<std::uint32_t>(pair_sums))};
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
    return {hn::ConcatEven(Tag<Lane>(), view_as<Lane>(second.dice), view_as<Lane>(first.dice)),
            hn::ConcatEven(Tag<Lane>(), view_as<Lane>(second.faces), view_as<Lane>(first.faces))};
  }
}

}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
