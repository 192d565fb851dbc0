#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace dicesim {

/// A fair or a loaded die: which die to draw from a stream, and the face that each number means.
class DieShape {
 public:
  explicit DieShape(std::uint64_t sides) : faces_(sides) {}
  /// The weights are the smallest whole numbers in their ratio.
  explicit DieShape(const std::vector<std::uint64_t>& weights) : faces_(weights.size()) {
    std::partial_sum(weights.begin(), weights.end(), std::back_inserter(last_numbers_));
  }

  [[nodiscard]] bool loaded() const { return !last_numbers_.empty(); }
  [[nodiscard]] std::uint64_t faces() const { return faces_; }
  [[nodiscard]] std::uint64_t drawn_sides() const {
    return loaded() ? last_numbers_.back() : faces_;
  }
  /// Of a loaded die: for each face, the highest drawn number that means it or a lower face.
  [[nodiscard]] const std::vector<std::uint64_t>& last_numbers() const { return last_numbers_; }

  /// 0, which stands for a rejected unit, stays 0.
  [[nodiscard]] std::uint64_t face(std::uint64_t drawn) const {
    if (!loaded() || drawn == 0) return drawn;
    const auto found = std::ranges::lower_bound(last_numbers_, drawn);
    return static_cast<std::uint64_t>(found - last_numbers_.begin()) + 1;
  }

 private:
  std::uint64_t faces_;
  std::vector<std::uint64_t> last_numbers_;
};

}  // namespace dicesim
