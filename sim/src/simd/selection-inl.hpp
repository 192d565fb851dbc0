// Works on the selected lanes of a column. Packing them to the front is how finished games are
// squeezed out of a batch.

#if defined(DICESIM_SIMD_SELECTION_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_SELECTION_INL_HPP
#undef DICESIM_SIMD_SELECTION_INL_HPP
#else
#define DICESIM_SIMD_SELECTION_INL_HPP
#endif

#include "simd/lanes-inl.hpp"
#include "simd/selection.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

static_assert(Selection::kWordLanes == kGroup);

/// Copies the selected values in order, and returns how many. It reads and writes whole groups.
/// `to` may be `column`.
template <class T>
HWY_NOINLINE std::size_t pack_selected(const Selection& lanes, const T* column, T* to) {
  T* const first = to;
  for (const std::uint64_t word : lanes.words()) {
    if (word == ~std::uint64_t{0}) {
      for (std::size_t at = 0; at < kGroup; at += kLanes<T>) store(load(column + at), to + at);
    } else if (word != 0) {
      pack_group(column, word, to);
    }
    column += kGroup;
    to += std::popcount(word);
  }
  return static_cast<std::size_t>(to - first);
}

/// Of `count` lanes from `first`, adds those whose value is `value` (or isn't, without kEqual), and
/// returns whether there are any. It reads whole groups.
template <bool kEqual, class T>
HWY_INLINE bool select_where(const T* column, T value, std::size_t first, std::size_t count,
                             Selection& lanes) {
  std::uint64_t* word = &lanes.words()[first / kGroup];
  std::uint64_t any = 0;
  for (std::size_t at = first; at < first + count; at += kGroup) {
    const std::uint64_t bits =
        kEqual ? equal_bits(column + at, value) : ~equal_bits(column + at, value);
    *word++ |= bits;
    any |= bits;
  }
  return any != 0;
}

/// How many of the selected values are `wanted`.
template <class T>
HWY_NOINLINE std::size_t count_selected(const Selection& lanes, const T* column, T wanted) {
  std::size_t found = 0;
  for (const std::uint64_t word : lanes.words()) {
    found += static_cast<std::size_t>(std::popcount(equal_bits(column, wanted) & word));
    column += kGroup;
  }
  return found;
}

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
