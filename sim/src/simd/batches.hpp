#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <vector>

#include "random/layout.hpp"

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

/// If games are going to pass a limit, the reference finds that out from one of them far sooner
/// than a kernel does from a whole batch. This says when a batch has gone on long enough to try
/// one.
class ProbeClock {
 public:
  /// It is first due after a few hundredths of a second's blocks, or this many if that is more.
  explicit ProbeClock(std::uint64_t blocks = 0) : due_(std::max(blocks, kFewestBlocks)) {}

  /// Counts so many more blocks.
  bool is_due_after(std::uint64_t blocks) {
    played_ += blocks;
    if (played_ <= due_) return false;
    due_ *= kGrowth;
    return true;
  }

 private:
  static constexpr std::uint64_t kFewestBlocks = 1U << 24U;
  static constexpr std::uint64_t kGrowth = 4;

  std::uint64_t due_;
  std::uint64_t played_ = 0;
};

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
