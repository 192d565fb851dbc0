#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <vector>

#include "dicesim/random/layout.hpp"

namespace dicesim::simd {

/// Calls play(first, count) for runs of at most `most` games that share their high 32 bits.
template <class Play>
void for_each_batch(std::uint64_t first, std::uint64_t count, std::size_t most, Play play) {
  for (const std::uint64_t end = first + count; first < end;) {
    const std::uint64_t before_carry = (std::uint64_t{1} << 32U) - low_word(first);
    const std::uint64_t size = std::min<std::uint64_t>({end - first, most, before_carry});
    play(first, static_cast<std::size_t>(size));
    first += size;
  }
}

template <class T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};
  static T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kLine));
  }
  static void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, kLine); }
  template <class Other>
  struct rebind {  // NOLINT(readability-identifier-naming): the standard names it
    using other = CacheLineAllocator<Other>;
  };
  bool operator==(const CacheLineAllocator&) const = default;
};

/// One value for each game of a batch.
template <class T>
using Column = std::vector<T, CacheLineAllocator<T>>;

}  // namespace dicesim::simd
