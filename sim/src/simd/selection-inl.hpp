// Works on the selected lanes of a column. Packing them to the front is how finished games are
// squeezed out of a batch.

#if defined(DICESIM_SIMD_SELECTION_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_SELECTION_INL_HPP
#undef DICESIM_SIMD_SELECTION_INL_HPP
#else
#define DICESIM_SIMD_SELECTION_INL_HPP
#endif

#include <algorithm>
#include <utility>
#include <vector>

#include "simd/batches.hpp"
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

/// Packs many columns by one selection. Without an instruction that packs bytes, most of the cost
/// is in finding the shuffles, so those are found once.
class Packer {
 public:
  /// The selection must outlive its use. Only a column of bytes gains by `finds_shuffles`.
  HWY_NOINLINE void select(const Selection& lanes, bool finds_shuffles) {
    lanes_ = &lanes;
    runs_ = DICESIM_VBMI || !finds_shuffles ? 0 : lanes.words().size() * kRunsInGroup;
    if (ends_.size() < runs_) {
      ends_.resize(runs_);
      shuffles_.resize((runs_ + 1) * kRun);
    }
    Byte* shuffle = shuffles_.data();
    std::uint32_t* end = ends_.data();
    std::uint32_t packed = 0;
    for (const std::uint64_t word : lanes.words().first(runs_ / kRunsInGroup)) {
#pragma GCC unroll 4
      for (std::size_t at = 0; at < kGroup; at += kRun, shuffle += kRun) {
        const auto low = static_cast<Byte>(word >> at);
        const auto high = static_cast<Byte>(word >> (at + kRun / 2));
        store_half(low, 0, shuffle);
        store_half(high, kRun / 2, shuffle + std::popcount(low));
        *end++ = packed += static_cast<std::uint32_t>(std::popcount(low) + std::popcount(high));
      }
    }
  }

  [[nodiscard]] const Selection& lanes() const { return *lanes_; }

  /// As pack_selected().
  template <class T>
  std::size_t pack(const T* column, T* to) const {
    if constexpr (std::is_same_v<T, Byte>) {
      if (runs_ > 0) return pack_bytes(column, to);
    }
    return pack_selected(*lanes_, column, to);
  }

 private:
  using Byte = std::uint8_t;
  static constexpr std::size_t kRun = 16;  // the bytes that one shuffle reaches
  static constexpr std::size_t kRunsInGroup = kGroup / kRun;

  static HWY_INLINE void store_half(Byte bits, std::uint64_t first_lane, Byte* to) {
    const std::uint64_t shuffle =
        std::bit_cast<std::uint64_t>(kPackingShuffles<1, kRun / 2>[bits]) +
        first_lane * 0x0101'0101'0101'0101;
    std::memcpy(to, &shuffle, sizeof shuffle);
  }

  HWY_NOINLINE std::size_t pack_bytes(const Byte* column, Byte* to) const {
    constexpr std::size_t kReadAhead = 512;  // a group's columns don't stay in the nearest caches
    const hn::CappedTag<Byte, 2 * kRun> bytes;
    const hn::FixedTag<Byte, kRun> run;
    const Byte* const shuffles = shuffles_.data();
    const std::uint32_t* end = ends_.data();
    std::size_t packed = 0;
    for (std::size_t group = 0, size = runs_ * kRun; group < size; group += kGroup) {
      __builtin_prefetch(column + std::min(group + kReadAhead, size));
#pragma GCC unroll 4
      for (std::size_t at = 0; at < kGroup; at += hn::MaxLanes(bytes)) {
        const auto runs = hn::TableLookupBytes(hn::LoadU(bytes, column + group + at),
                                               hn::Load(bytes, shuffles + group + at));
#if HWY_MAX_BYTES > 16
        hn::StoreU(hn::LowerHalf(run, runs), run, to + std::exchange(packed, *end++));
        hn::StoreU(hn::UpperHalf(run, runs), run, to + std::exchange(packed, *end++));
#else
        hn::StoreU(runs, run, to + std::exchange(packed, *end++));
#endif
      }
    }
    return packed;
  }

  const Selection* lanes_ = nullptr;
  std::size_t runs_ = 0;
  Column<Byte> shuffles_;
  std::vector<std::uint32_t> ends_;  // how many lanes are selected, up to the end of each run
};

/// Of `count` lanes from `first`, adds those whose value in `values` is `value` (or isn't, without
/// kEqual), and returns whether there are any. Those start at the first lane, and it reads whole
/// groups.
template <bool kEqual, class T>
HWY_INLINE bool select_where(const T* values, T value, std::size_t first, std::size_t count,
                             Selection& lanes) {
  std::uint64_t* word = &lanes.words()[first / kGroup];
  std::uint64_t any = 0;
  for (std::size_t at = 0; at < count; at += kGroup) {
    const std::uint64_t bits =
        kEqual ? equal_bits(values + at, value) : ~equal_bits(values + at, value);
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
