#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace dicesim::simd {

/// A set of the lanes of a batch, a bit each.
class Selection {
 public:
  static constexpr std::size_t kWordLanes = 64;

  /// Makes it the empty set, out of this many lanes.
  void clear(std::size_t lanes) {
    lanes_ = lanes;
    words_.assign((lanes + kWordLanes - 1) / kWordLanes, 0);
  }

  void invert() {
    for (std::uint64_t& word : words_) word = ~word;
    if (lanes_ % kWordLanes != 0) words_.back() &= (std::uint64_t{1} << lanes_ % kWordLanes) - 1;
  }

  [[nodiscard]] bool contains(std::size_t lane) const {
    return (words_[lane / kWordLanes] >> lane % kWordLanes) % 2 == 1;
  }

  [[nodiscard]] std::size_t size() const {
    std::size_t size = 0;
    for (const std::uint64_t word : words_) size += static_cast<std::size_t>(std::popcount(word));
    return size;
  }

  /// No bit past the last lane may be set.
  [[nodiscard]] std::span<std::uint64_t> words() { return words_; }
  [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }

 private:
  std::vector<std::uint64_t> words_;
  std::size_t lanes_ = 0;
};

}  // namespace dicesim::simd
