// The few vector primitives that Highway lacks, or has too slowly.
// Like every -inl file, it is compiled once for each instruction set, so its guard toggles.

#if defined(DICESIM_SIMD_LANES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_LANES_INL_HPP
#undef DICESIM_SIMD_LANES_INL_HPP
#else
#define DICESIM_SIMD_LANES_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstring>

#include "simd/config.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using simd::kGroup;
using simd::kTile;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
using Mask = hn::Mask<Tag<T>>;
template <class T>
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag<T>());

/// Independent vectors hide each other's latency. This many fill the registers without spilling.
inline constexpr std::size_t kInFlight = DICESIM_AVX512 || !HWY_ARCH_X86 ? 6 : 4;

template <class T>
HWY_INLINE Vector<T> load(const T* from) {
  return hn::LoadU(Tag<T>(), from);
}

template <class T>
HWY_INLINE void store(Vector<T> values, T* to) {
  hn::StoreU(values, Tag<T>(), to);
}

/// Loads as many narrow values as a vector of T holds.
template <class T, class Narrow>
HWY_INLINE Vector<T> load_widened(const Narrow* from) {
  if constexpr (sizeof(T) == sizeof(Narrow)) {
    return hn::BitCast(Tag<T>(), load(from));
  } else {
    return hn::PromoteTo(Tag<T>(), hn::LoadU(hn::Rebind<Narrow, Tag<T>>(), from));
  }
}

template <class T, class Value>
HWY_INLINE Vector<T> splat(Value value) {
  return hn::Set(Tag<T>(), static_cast<T>(value));
}

template <class T, class From>
HWY_INLINE Vector<T> view_as(From values) {
  return hn::BitCast(Tag<T>(), values);
}

/// The same values, which the compiler can then neither fold nor regroup with others. On x86, g++
/// does both for the worse.
template <class Values>
HWY_INLINE Values opaque(Values values) {
#if HWY_ARCH_X86
  asm("" : "+v"(values.raw));
#endif
  return values;
}

/// And(mask, a != b). On AVX-512 that is one instruction, which compilers don't always find.
template <class T>
HWY_INLINE Mask<T> and_differs(Mask<T> mask, Vector<T> a, Vector<T> b) {
#if DICESIM_AVX512
  if constexpr (sizeof(T) == 1) return {_mm512_mask_cmpneq_epi8_mask(mask.raw, a.raw, b.raw)};
  if constexpr (sizeof(T) == 2) return {_mm512_mask_cmpneq_epi16_mask(mask.raw, a.raw, b.raw)};
#endif
  return hn::AndNot(hn::Eq(a, b), mask);
}

/// `values`, with 0 in the lanes where `tested` is a or b.
template <class T>
HWY_INLINE Vector<T> zero_where_either(Vector<T> tested, Vector<T> a, Vector<T> b,
                                       Vector<T> values) {
#if DICESIM_AVX512
  return hn::IfThenElseZero(and_differs<T>(hn::Ne(tested, a), tested, b), values);
#else
  return hn::IfThenZeroElse(hn::Or(hn::Eq(tested, a), hn::Eq(tested, b)), values);
#endif
}

/// Adds 1 in the lanes of the mask.
template <class T>
HWY_INLINE Vector<T> count_where(Mask<T> mask, Vector<T> counts) {
#if DICESIM_AVX512
  return hn::IfThenElse(mask, hn::Add(counts, splat<T>(1)), counts);
#else
  return hn::Sub(counts, hn::VecFromMask(Tag<T>(), mask));
#endif
}

/// Adds `amounts` in the lanes of the mask.
template <class T>
HWY_INLINE Vector<T> add_where(Mask<T> mask, Vector<T> values, Vector<T> amounts) {
#if DICESIM_AVX512
  return hn::IfThenElse(mask, hn::Add(values, amounts), values);
#else
  return hn::Add(values, hn::IfThenElseZero(mask, amounts));
#endif
}

/// The sum of the two halves of each lane, as unsigned numbers. Halves of 16 bits must be below
/// 2^15.
template <class T, class Halves>
HWY_INLINE Vector<T> add_halves(Halves halves) {
#if DICESIM_AVX512
  if constexpr (sizeof(T) == 2) return {_mm512_maddubs_epi16(halves.raw, _mm512_set1_epi8(1))};
#elif HWY_TARGET == HWY_AVX2
  if constexpr (sizeof(T) == 2) return {_mm256_maddubs_epi16(halves.raw, _mm256_set1_epi8(1))};
  if constexpr (sizeof(T) == 4) return {_mm256_madd_epi16(halves.raw, _mm256_set1_epi16(1))};
#endif
  constexpr int kHalfBits = 4 * sizeof(T);
  const Vector<T> lanes = view_as<T>(halves);
  return hn::Add(hn::And(lanes, splat<T>((1U << kHalfBits) - 1)), hn::ShiftRight<kHalfBits>(lanes));
}

/// A bit for each lane of a mask.
template <class T>
HWY_INLINE std::uint64_t bits_of(Mask<T> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag<T>(), mask, bytes.data());
  // Reading more than was stored would wait for the store to reach the cache.
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), (kLanes<T> + 7) / 8);
  return bits;
}

/// A bit for each of a group's values: whether it equals `wanted`.
template <class T>
HWY_INLINE std::uint64_t equal_bits(const T* group, T wanted) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < kGroup; at += kLanes<T>) {
    bits |= bits_of<T>(hn::Eq(load(group + at), splat<T>(wanted))) << at;
  }
  return bits;
}

/// A bit for each of a group's values: whether it is `bound` or more.
template <class T>
HWY_INLINE std::uint64_t at_least_bits(const T* group, T bound) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < kGroup; at += kLanes<T>) {
    bits |= bits_of<T>(hn::Eq(hn::Min(load(group + at), splat<T>(bound)), splat<T>(bound))) << at;
  }
  return bits;
}

/// For each mask of lanes, the byte shuffle that packs those lanes to the front.
template <std::size_t kLaneBytes, std::size_t kCount>
inline constexpr auto kPackingShuffles = [] {
  std::array<std::array<std::uint8_t, kLaneBytes * kCount>, std::size_t{1} << kCount> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t packed = 0;
    for (std::size_t byte = 0; byte < kLaneBytes * kCount; ++byte) {
      if ((mask >> (byte / kLaneBytes)) % 2 == 1) {
        table[mask][packed++] = static_cast<std::uint8_t>(byte);
      }
    }
  }
  return table;
}();

/// Copies the values of a group whose bits are set, in order. It may write a whole group, and `to`
/// may lie at or before `group`.
template <class T>
HWY_INLINE void pack_group(const T* group, std::uint64_t bits, T* to) {
#if DICESIM_AVX512
  if constexpr (DICESIM_VBMI || sizeof(T) == 4) {
    for (std::size_t at = 0; at < kGroup; at += kLanes<T>) {
      const auto part = static_cast<Mask<T>::Raw>(bits >> at);
      const auto values = load(group + at).raw;
      if constexpr (sizeof(T) == 1) store(Vector<T>{_mm512_maskz_compress_epi8(part, values)}, to);
      if constexpr (sizeof(T) == 2) store(Vector<T>{_mm512_maskz_compress_epi16(part, values)}, to);
      if constexpr (sizeof(T) == 4) store(Vector<T>{_mm512_maskz_compress_epi32(part, values)}, to);
      to += std::popcount(part);
    }
    return;
  }
#endif
  constexpr std::size_t kStep = sizeof(T) == 4 ? 4 : 8;
  const hn::FixedTag<T, kStep> values;
  const hn::Repartition<std::uint8_t, decltype(values)> bytes;
  for (std::size_t at = 0; at < kGroup; at += kStep) {
    const std::uint64_t part = (bits >> at) % (1U << kStep);
    const auto shuffle = hn::LoadU(bytes, kPackingShuffles<sizeof(T), kStep>[part].data());
    const auto packed =
        hn::TableLookupBytes(hn::BitCast(bytes, hn::LoadU(values, group + at)), shuffle);
    hn::StoreU(hn::BitCast(values, packed), values, to);
    to += std::popcount(part);
  }
}

/// Up to 128 bytes, looked up in registers. An index past the end gives some byte or other.
class ByteTable {
 public:
  static constexpr std::size_t kSize = 128;

  ByteTable(const std::uint8_t* entries, std::size_t count) : rows_((count + 15) / 16) {
    std::memcpy(bytes_.data(), entries, count);
#if HWY_ARCH_X86 && !DICESIM_VBMI
    for (std::size_t i = kSize - 1; i >= 16; --i) bytes_[i] ^= bytes_[i - 16];
#endif
  }

  HWY_INLINE Vector<std::uint8_t> operator()(Vector<std::uint8_t> index) const {
#if DICESIM_VBMI
    return {_mm512_permutex2var_epi8(load(bytes_.data()).raw, index.raw, load(&bytes_[64]).raw)};
#else
    const Tag<std::uint8_t> tag;
    auto found = hn::Zero(tag);
    // On Arm an index outside a row gives 0. On x86 only a negative one does, so every row up to
    // the right one answers, and each holds its difference from the one before.
    for (std::size_t row = 0; row < rows_; ++row) {
      found =
          hn::Xor(found, hn::TableLookupBytesOr0(hn::LoadDup128(tag, &bytes_[16 * row]), index));
      index = hn::Sub(index, splat<std::uint8_t>(16));
    }
    return found;
#endif
  }

 private:
  alignas(64) std::array<std::uint8_t, kSize> bytes_{};
  [[maybe_unused]] std::size_t rows_;
};

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
