#pragma once

#include <span>
#include <vector>

#include "chain/decisions/best_play.hpp"

namespace dicesim::chain {

/// What the options are worth in each situation. It is the mean of the whole outcome, over all that
/// the player doesn't see.
class OptionValues {
 public:
  /// With `slips`, it also covers the situations that best play never meets, and takes longer.
  OptionValues(const SolvedGame& game, bool slips, const RunContext& context);

  /// How often best play meets it in a game, on average.
  [[nodiscard]] double frequency(std::uint32_t situation) const { return frequencies_[situation]; }
  /// Empty if it isn't covered. NaN stands for an option that may never end, or wasn't explored.
  [[nodiscard]] std::span<const double> of(std::uint32_t situation) const {
    const std::size_t first = first_[situation];
    return {values_.data() + first, is_covered_[situation] ? first_[situation + 1] - first : 0};
  }

 private:
  std::vector<double> cover(const SolvedGame& game, const Traffic& traffic);

  std::vector<double> frequencies_;
  std::vector<bool> is_covered_;
  std::vector<double> values_;
  std::vector<std::size_t> first_{0};
};

}  // namespace dicesim::chain
